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
  edit(batch.tag);
  edit(batch.levels);
  edit(batch.busy);
  edit(batch.permeable);
}

bool belongs_in(const BatchSummary& summary, const Batches::Entry& entry) {
  return summary.region.distance_to(entry.disc.x, entry.disc.y) == 0 &&
         summary.region_levels.holds(entry.levels.middle());
}

std::int32_t overhang_of(const BatchSummary& summary) {
  const Rect& bounds = summary.bounds;
  if (summary.size == 0) return 0;
  return std::max(summary.region.distance_to(bounds.west, bounds.south),
                  summary.region.distance_to(bounds.east, bounds.north));
}

enum class Axis : std::uint8_t { x, y, level };

/// Levels go first, once the outermost items are well apart in them.
Axis axis_to_halve(std::span<const Batches::Entry> entries) {
  Rect spread;
  Levels middles{entries[0].levels.middle(), entries[0].levels.middle()};
  std::int32_t tallest = 0;
  for (const Batches::Entry& entry : entries) {
    spread.add(Rect::around({entry.disc.x, entry.disc.y, 0}));
    middles.add({entry.levels.middle(), entry.levels.middle()});
    tallest = std::max(tallest, entry.levels.height());
  }
  if (middles.height() / 2 > tallest / 4) return Axis::level;
  return spread.east - spread.west > spread.north - spread.south ? Axis::x : Axis::y;
}

}  // namespace

Batches::Batches(std::int32_t block_size, std::uint32_t largest)
    : block_size_(block_size),
      inverse_size_((std::uint64_t{1} << 40U) / static_cast<std::uint64_t>(block_size) + 1),
      largest_(std::clamp(largest, 2U, batch_capacity)) {}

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
  return {members.disc(member),   members.key[member], members.item[member],
          members.levels[member], members.tag[member], members.permeable[member]};
}

void Batches::put(std::uint32_t batch, std::uint32_t member, const Entry& entry) {
  BatchSummary& summary = summaries_[batch];
  Batch& members = batches_[batch];
  const Disc& disc = entry.disc;
  members.set_disc(member, disc, disc.radius);
  members.levels[member] = entry.levels;
  members.tag[member] = entry.tag;
  members.permeable[member] = entry.permeable;
  if (entry.permeable) ++summary.permeable;
  summary.bounds.add(Rect::around(disc));
  summary.levels.add(entry.levels);
  widen_search(disc.radius + summary.region.distance_to(disc.x, disc.y));
}

void Batches::measure_levels(std::uint32_t batch) {
  BatchSummary& summary = summaries_[batch];
  const Batch& members = batches_[batch];
  summary.levels = members.levels[0];
  for (const Levels& levels : std::span(members.levels).first(summary.size)) {
    summary.levels.add(levels);
  }
}

/// After a vast disc has gone, or shrunk.
void Batches::shrink_bounds(std::uint32_t batch) {
  MemberBits migrants{};
  refresh(batch, migrants);
  measure_levels(batch);
}

bool Batches::set_levels(std::uint32_t batch, std::uint32_t member, const Levels& levels) {
  BatchSummary& summary = summaries_[batch];
  const Levels old = std::exchange(batches_[batch].levels[member], levels);
  if (old.height() / 2 > levels.height()) measure_levels(batch);
  summary.levels.add(levels);
  return summary.region_levels.holds(levels.middle());
}

std::int32_t Batches::refresh(std::uint32_t batch, MemberBits& migrants) {
  BatchSummary& summary = summaries_[batch];
  summary.bounds = measure(batches_[batch], summary.size, summary.region, migrants);
  return overhang_of(summary);
}

void Batches::narrow_search() {
  if (!is_vast(overhang_)) return;
  overhang_ = 0;
  for (const std::uint32_t batch : in_order()) widen_search(overhang_of(summaries_[batch]));
}

void Batches::add(std::uint32_t batch, const Entry& entry) {
  BatchSummary& summary = summaries_[batch];
  Batch& members = batches_[batch];
  const std::uint32_t place = place_of(batch, entry.key);
  for_each_column(members, [&](auto& column) {
    std::copy_backward(column.begin() + place, column.begin() + summary.size,
                       column.begin() + summary.size + 1);
  });
  if (summary.size == 0) summary.levels = entry.levels;
  put(batch, place, entry);
  members.key[place] = entry.key;
  members.item[place] = entry.item;
  members.busy[place] = is_busy(entry.item);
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
std::uint32_t Batches::build(std::span<Entry> entries, const Rect& region,
                             const Levels& region_levels, std::uint32_t block, std::uint32_t next) {
  order_is_stale_ = true;
  if (entries.size() <= largest_) {
    const std::uint32_t batch = batches_.take();
    summaries_.resize(batches_.size());
    summaries_[batch] = {.next = next,
                         .block = static_cast<std::uint16_t>(block),
                         .region = region,
                         .region_levels = region_levels};
    std::ranges::sort(entries, {}, &Entry::key);  // so that no column is shifted
    for (const Entry& entry : entries) add(batch, entry);
    return batch;
  }
  const Axis axis = axis_to_halve(entries);
  const auto along = [axis](const Entry& entry) {
    if (axis == Axis::level) return entry.levels.middle();
    return axis == Axis::x ? entry.disc.x : entry.disc.y;
  };
  const std::size_t half = entries.size() / 2;
  std::nth_element(entries.begin(), entries.begin() + static_cast<std::ptrdiff_t>(half),
                   entries.end(),
                   [&](const Entry& a, const Entry& b) { return along(a) < along(b); });
  // Both regions include the dividing line, so that items in one spot can be split between them.
  const std::int32_t line = along(entries[half]);
  Rect lower = region;
  Rect upper = region;
  Levels below = region_levels;
  Levels above = region_levels;
  if (axis == Axis::x) lower.east = upper.west = std::clamp(line, region.west, region.east);
  if (axis == Axis::y) lower.north = upper.south = std::clamp(line, region.south, region.north);
  if (axis == Axis::level) below.high = above.low = std::clamp(line, below.low, below.high);
  return build(entries.first(half), lower, below, block,
               build(entries.subspan(half), upper, above, block, next));
}

void Batches::insert(const Entry& entry) {
  add_items(entry.item + 1);
  const std::uint32_t block = block_at(entry.disc.x) * blocks_per_side + block_at(entry.disc.y);
  collected_.assign(1, entry);
  std::uint32_t previous = none;
  std::uint32_t batch = first_batch(block);
  while (batch != none && !belongs_in(summaries_[batch], entry)) {
    previous = batch;
    batch = summaries_[batch].next;
  }
  if (batch == none) {
    assert(previous == none && "a block's batches cover it");
    first_batch(block) = build(collected_, region_of(block), Levels::all(), block, none);
  } else if (summaries_[batch].size < largest_) {
    add(batch, entry);
  } else {
    const BatchSummary full = summaries_[batch];
    collect(batch);
    const std::uint32_t first =
        build(collected_, full.region, full.region_levels, block, full.next);
    (previous == none ? first_batch(block) : summaries_[previous].next) = first;
  }
}

void Batches::erase(std::uint32_t item, std::uint32_t key) {
  const std::uint32_t batch = batch_of_[item];
  BatchSummary& summary = summaries_[batch];
  const std::uint32_t place = place_of(batch, key);
  assert(place < summary.size && batches_[batch].item[place] == item);
  summary.busy -= std::exchange(busy_[item], 0);
  if (batches_[batch].permeable[place]) --summary.permeable;
  const bool was_vast = is_vast(batches_[batch].radius[place]);
  for_each_column(batches_[batch], [&](auto& column) {
    std::copy(column.begin() + place + 1, column.begin() + summary.size, column.begin() + place);
  });
  --summary.size;
  batch_of_[item] = none;
  if (was_vast) shrink_bounds(batch);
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
  first_batch(block) =
      members == 0 ? none : build(collected_, region_of(block), Levels::all(), block, none);
}

void Batches::file(const Entry& entry) {
  if (holds(entry.item)) {
    const std::uint32_t batch = batch_of_[entry.item];
    if (belongs_in(summaries_[batch], entry)) {
      const std::uint32_t place = place_of(batch, entry.key);
      if (batches_[batch].permeable[place]) --summaries_[batch].permeable;
      const bool was_vast = is_vast(batches_[batch].radius[place]);
      put(batch, place, entry);
      if (was_vast) shrink_bounds(batch);
      return;
    }
    erase(entry.item, entry.key);
  }
  insert(entry);
}

void Batches::refile(std::uint32_t item, std::uint32_t key) {
  const Entry entry = entry_of(item, key);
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
