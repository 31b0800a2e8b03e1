#include "jobs/batches.hpp"

#include <cassert>
#include <utility>

namespace cellstep::jobs {
namespace {

template <class Edit>
void for_each_column(Batch& batch, Edit edit) {
  edit(batch.x);
  edit(batch.y);
  edit(batch.radius);
  edit(batch.core);
  edit(batch.key);
  edit(batch.item);
  edit(batch.busy);
}

}  // namespace

Batches::Batches(std::int32_t block_size, std::uint32_t largest)
    : block_size_(block_size), largest_(std::clamp(largest, 2U, batch_capacity)) {}

std::uint32_t& Batches::first_batch(std::uint32_t block) {
  std::unique_ptr<BlockColumn>& column = columns_[block / blocks_per_side];
  if (!column) {
    column = std::make_unique<BlockColumn>();
    column->fill(none);
  }
  return (*column)[block % blocks_per_side];
}

Rect Batches::region_of(std::uint32_t block) const {
  const auto edge = [&](std::uint32_t index) {
    if (index == 0) return -Rect::far;
    return index == blocks_per_side ? Rect::far : static_cast<std::int32_t>(index) * block_size_;
  };
  const std::uint32_t x = block / blocks_per_side;
  const std::uint32_t y = block % blocks_per_side;
  return {edge(x), edge(y), edge(x + 1) - 1, edge(y + 1) - 1};
}

std::uint32_t Batches::place_of(std::uint32_t batch, std::uint32_t key) const {
  const std::uint32_t* keys = batches_[batch].key.data();
  return static_cast<std::uint32_t>(std::lower_bound(keys, keys + summaries_[batch].size, key) -
                                    keys);
}

Batches::Entry Batches::entry_at(std::uint32_t batch, std::uint32_t member) const {
  const Batch& members = batches_[batch];
  return {members.disc(member), members.key[member], members.item[member]};
}

void Batches::put_disc(std::uint32_t batch, std::uint32_t member, const Disc& disc) {
  BatchSummary& summary = summaries_[batch];
  batches_[batch].set_disc(member, disc, disc.radius);
  summary.bounds.add(Rect::around(disc));
  widen_search(disc.radius + summary.region.distance_to(disc.x, disc.y));
}

void Batches::add(std::uint32_t batch, const Entry& entry) {
  BatchSummary& summary = summaries_[batch];
  Batch& members = batches_[batch];
  const std::uint32_t place = place_of(batch, entry.key);
  for_each_column(members, [&](auto& column) {
    std::copy_backward(column.begin() + place, column.begin() + summary.size,
                       column.begin() + summary.size + 1);
  });
  put_disc(batch, place, entry.disc);
  members.key[place] = entry.key;
  members.item[place] = entry.item;
  members.busy[place] = is_busy(entry.item);
  std::uint32_t* const end = members.ascending.data() + summary.size;
  std::uint32_t* const later = std::lower_bound(members.ascending.data(), end, entry.item);
  std::copy_backward(later, end, end + 1);
  *later = entry.item;
  ++summary.size;
  summary.busy += busy_[entry.item];
  batch_of_[entry.item] = batch;
}

void Batches::collect(std::uint32_t batch) {
  for (std::uint32_t member = 0; member < summaries_[batch].size; ++member) {
    collected_.push_back(entry_at(batch, member));
  }
  batches_.give_back(batch);
  order_is_stale_ = true;
}

/// Makes batches that share out a region, ahead of `next` in a block's list, and answers the first.
std::uint32_t Batches::build(std::span<Entry> entries, const Rect& region, std::uint32_t block,
                             std::uint32_t next) {
  order_is_stale_ = true;
  if (entries.size() <= largest_) {
    const std::uint32_t batch = batches_.take();
    summaries_.resize(batches_.size());
    summaries_[batch] = {.region = region, .next = next, .block = block};
    for (const Entry& entry : entries) add(batch, entry);
    return batch;
  }
  Rect spread;
  for (const Entry& entry : entries) spread.add(Rect::around({entry.disc.x, entry.disc.y, 0}));
  const bool wide = spread.east - spread.west > spread.north - spread.south;
  const auto along = [wide](const Entry& entry) { return wide ? entry.disc.x : entry.disc.y; };
  const std::size_t half = entries.size() / 2;
  std::nth_element(entries.begin(), entries.begin() + static_cast<std::ptrdiff_t>(half),
                   entries.end(),
                   [&](const Entry& a, const Entry& b) { return along(a) < along(b); });
  // Both regions include the dividing line, so that items in one spot can be split between them.
  Rect lower = region;
  Rect upper = region;
  if (wide) {
    lower.east = upper.west = std::clamp(along(entries[half]), region.west, region.east);
  } else {
    lower.north = upper.south = std::clamp(along(entries[half]), region.south, region.north);
  }
  return build(entries.first(half), lower, block, build(entries.subspan(half), upper, block, next));
}

void Batches::insert(const Entry& entry) {
  add_items(entry.item + 1);
  const std::uint32_t block = block_at(entry.disc.x) * blocks_per_side + block_at(entry.disc.y);
  collected_.assign(1, entry);
  std::uint32_t previous = none;
  std::uint32_t batch = first_batch(block);
  while (batch != none && summaries_[batch].region.distance_to(entry.disc.x, entry.disc.y) > 0) {
    previous = batch;
    batch = summaries_[batch].next;
  }
  if (batch == none) {
    assert(previous == none && "a block's batches cover it");
    first_batch(block) = build(collected_, region_of(block), block, none);
  } else if (summaries_[batch].size < largest_) {
    add(batch, entry);
  } else {
    const BatchSummary full = summaries_[batch];
    collect(batch);
    const std::uint32_t first = build(collected_, full.region, block, full.next);
    (previous == none ? first_batch(block) : summaries_[previous].next) = first;
  }
}

void Batches::erase(std::uint32_t item, std::uint32_t key) {
  const std::uint32_t batch = batch_of_[item];
  BatchSummary& summary = summaries_[batch];
  const std::uint32_t place = place_of(batch, key);
  assert(place < summary.size && batches_[batch].item[place] == item);
  summary.busy -= std::exchange(busy_[item], 0);
  for_each_column(batches_[batch], [&](auto& column) {
    std::copy(column.begin() + place + 1, column.begin() + summary.size, column.begin() + place);
  });
  std::uint32_t* const first = batches_[batch].ascending.data();
  std::uint32_t* const gone = std::lower_bound(first, first + summary.size, item);
  std::copy(gone + 1, first + summary.size, gone);
  --summary.size;
  batch_of_[item] = none;
  if (summary.size <= largest_ / 2) merge_if_sparse(summary.block);
}

void Batches::merge_if_sparse(std::uint32_t block) {
  std::uint32_t batches = 0;
  std::uint32_t members = 0;
  for (std::uint32_t at = first_batch(block); at != none; at = summaries_[at].next) {
    ++batches;
    members += summaries_[at].size;
  }
  // Rebuilt batches are over half full, so this leaves a margin against rebuilding again.
  if (members != 0 && (batches == 1 || 5 * members > 2 * batches * largest_)) return;
  collected_.clear();
  for (std::uint32_t at = first_batch(block); at != none; at = summaries_[at].next) collect(at);
  first_batch(block) = members == 0 ? none : build(collected_, region_of(block), block, none);
}

void Batches::file(const Entry& entry) {
  if (holds(entry.item)) {
    const std::uint32_t batch = batch_of_[entry.item];
    if (summaries_[batch].region.distance_to(entry.disc.x, entry.disc.y) == 0) {
      return put_disc(batch, place_of(batch, entry.key), entry.disc);
    }
    erase(entry.item, entry.key);
  }
  insert(entry);
}

void Batches::refile(std::uint32_t item, std::uint32_t key) {
  const Entry entry = entry_at(batch_of_[item], place_of(batch_of_[item], key));
  const bool busy = is_busy(item);
  erase(item, key);
  insert(entry);
  if (busy) mark_busy(item);
}

void Batches::add_items(std::uint32_t count) {
  if (count <= batch_of_.size()) return;
  batch_of_.resize(count, none);
  busy_.resize(count);
}

void Batches::mark(std::uint32_t item, bool busy) {
  if (is_busy(item) == busy) return;
  busy_[item] = busy ? 1 : 0;
  BatchSummary& summary = summaries_[batch_of_[item]];
  std::atomic_ref(summary.busy).fetch_add(busy ? 1U : ~0U, std::memory_order_relaxed);
  std::atomic_ref(summary.busy_has_changed).store(true, std::memory_order_relaxed);
}

void Batches::list_busy(std::uint32_t batch) {
  BatchSummary& summary = summaries_[batch];
  if (!summary.busy_has_changed) return;
  summary.busy_has_changed = false;
  Batch& members = batches_[batch];
  const std::uint32_t size = summary.size;
  const std::uint8_t* const busy = busy_.data();
  for (std::uint32_t place = 0; place < size; ++place) {
    members.busy[place] = busy[members.item[place]] != 0;
  }
}

std::span<const std::uint32_t> Batches::in_order() {
  if (!order_is_stale_) return order_;
  order_.clear();
  for (const auto& column : columns_) {
    if (!column) continue;
    for (const std::uint32_t first : *column) {
      for (std::uint32_t at = first; at != none; at = summaries_[at].next) order_.push_back(at);
    }
  }
  order_is_stale_ = false;
  return order_;
}

std::size_t Batches::bytes() const {
  std::size_t bytes =
      batches_.bytes() + capacity_bytes(summaries_, batch_of_, busy_, order_, collected_);
  for (const auto& column : columns_) bytes += column ? sizeof(BlockColumn) : 0;
  return bytes;
}

}  // namespace cellstep::jobs
