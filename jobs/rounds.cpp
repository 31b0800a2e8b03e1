#include "jobs/rounds.hpp"

namespace cellstep::jobs {
namespace {

/// Lengthens a vector but never shortens it, so that steady use writes each item only once.
template <class T>
void grow(Vector<T>& items, std::size_t size) {
  if (items.size() < size) items.resize(2 * size);
}

}  // namespace

bool Rounds::survey(const Batches& batches, std::uint32_t batch) {
  const Batch& members = batches[batch];
  size_ = batches.summary(batch).size;
  subjects_.resize(batch_capacity);
  std::size_t subjects = 0;
  for (std::uint32_t member = 0; member < size_; ++member) {
    subjects_[subjects] = static_cast<std::uint8_t>(member);
    subjects += members.pending[member].load(std::memory_order_relaxed) ? 1 : 0;
  }
  subjects_.resize(subjects);
  if (subjects == 0) return false;

  Rect reach = batches.summary(batch).bounds;
  if (2 * subjects < size_) {
    reach = {};
    for (const std::uint32_t member : subjects_) reach.add(Rect::around(members.disc(member)));
  }
  visitors_.clear();
  batches.search(
      reach,
      [&](std::uint32_t other, std::uint32_t place) {
        visitors_.push_back({other, place});
      },
      batch);

  const std::size_t count = size_ + visitors_.size();
  words_ = (count + 63) / 64;
  for (Vector<float>* column : {&discs_.x, &discs_.y, &discs_.radius}) grow(*column, words_ * 64);
  grow(items_, words_ * 64);
  grow(neighbours_, count);
  grow(rows_, words_ * batch_capacity);
  const auto list = [&](std::size_t index, const Batch& from, std::uint32_t place) {
    discs_.x[index] = static_cast<float>(from.x[place]);
    discs_.y[index] = static_cast<float>(from.y[place]);
    discs_.radius[index] = static_cast<float>(from.radius[place]);
    items_[index] = from.item[place];
  };
  for (std::uint32_t member = 0; member < size_; ++member) list(member, members, member);
  for (std::size_t index = 0; index < visitors_.size(); ++index) {
    list(size_ + index, batches[visitors_[index].batch], visitors_[index].place);
  }
  find_overlaps(discs_, count, subjects_, words_, rows_.data());
  return true;
}

void Rounds::put_off(Batches& batches, const Member& member, std::uint32_t ticket,
                     std::span<const std::uint64_t> row,
                     std::span<const std::uint32_t> neighbours) {
  Batch& members = batches[member.batch];
  const std::uint32_t key = members.key[member.place];
  const auto first_blocker = static_cast<std::uint32_t>(blockers_.size());
  for_each_bit(row, [&](std::uint32_t index) {
    const Member other = index < size_ ? Member{member.batch, index} : visitors_[index - size_];
    if (blocks(batches, other, key))
      blockers_.push_back(&batches[other.batch].pending[other.place]);
  });
  waiting_.push_back({&members.pending[member.place], key, members.item[member.place], ticket,
                      first_blocker, static_cast<std::uint32_t>(blockers_.size()),
                      static_cast<std::uint32_t>(kept_neighbours_.size()),
                      static_cast<std::uint32_t>(neighbours.size())});
  kept_neighbours_.insert(kept_neighbours_.end(), neighbours.begin(), neighbours.end());
  sorted_ = false;
}

std::size_t Rounds::bytes() const {
  return capacity_bytes(subjects_, visitors_, discs_.x, discs_.y, discs_.radius, items_, rows_,
                        neighbours_, waiting_, blockers_, kept_neighbours_);
}

}  // namespace cellstep::jobs
