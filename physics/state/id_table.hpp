#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "cellstep/object.hpp"

namespace cellstep::physics {

/// Entries by their `id` member, which is never 0: open addressing with linear probing. Unlike a
/// library's map it can be prefetched.
template <class Entry, class Allocator = std::allocator<Entry>>
class IdTable {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const { return entries_.capacity() * sizeof(Entry); }

  [[nodiscard]] const Entry* find(ObjectId id) const {
    if (size_ == 0 || id == 0) return nullptr;
    const Entry& entry = entries_[place_of(id)];
    return entry.id == id ? &entry : nullptr;
  }
  [[nodiscard]] Entry* find(ObjectId id) {
    return const_cast<Entry*>(static_cast<const IdTable*>(this)->find(id));
  }
  /// Where a search for `id` begins.
  [[nodiscard]] const void* address_of(ObjectId id) const {
    return size_ == 0 ? nullptr : &entries_[home_of(id)];
  }

  /// Adds an entry whose id is not there yet.
  Entry& insert(const Entry& entry) {
    if (5 * (std::size_t{size_} + 1) > 4 * entries_.size()) rehash(entries_.size() * 2);
    ++size_;
    return entries_[place_of(entry.id)] = entry;
  }

  void erase(ObjectId id) {
    if (find(id) == nullptr) return;
    // Later entries of the run move back, so that no search meets a hole.
    std::size_t hole = place_of(id);
    for (std::size_t next = wrapped(hole + 1); entries_[next].id != 0; next = wrapped(next + 1)) {
      if (wrapped(next - home_of(entries_[next].id)) < wrapped(next - hole)) continue;
      entries_[hole] = entries_[next];
      hole = next;
    }
    entries_[hole] = {};
    --size_;
    // A visit costs the capacity, so a table that has emptied must not keep it.
    if (entries_.size() > 1024 && size_ < entries_.size() / 16) rehash(entries_.size() / 4);
  }

  /// Visits the entries, in no particular order.
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (const Entry& entry : entries_) {
      if (entry.id != 0) visit(entry);
    }
  }

 private:
  [[nodiscard]] std::size_t wrapped(std::size_t place) const { return place & mask_; }
  /// Fibonacci hashing, which spreads a run of ids so evenly that even a full table seldom probes.
  [[nodiscard]] std::size_t home_of(ObjectId id) const {
    return static_cast<std::size_t>(id * 0x9E3779B97F4A7C15ULL >> shift_);
  }
  [[nodiscard]] std::size_t place_of(ObjectId id) const {
    std::size_t place = home_of(id);
    while (entries_[place].id != id && entries_[place].id != 0) place = wrapped(place + 1);
    return place;
  }
  void rehash(std::size_t capacity) {
    std::vector<Entry, Allocator> old(capacity < 4 ? 4 : capacity);
    old.swap(entries_);
    mask_ = static_cast<std::uint32_t>(entries_.size() - 1);
    shift_ = std::countl_zero(std::uint64_t{mask_});
    for (const Entry& entry : old) {
      if (entry.id != 0) entries_[place_of(entry.id)] = entry;
    }
  }

  std::vector<Entry, Allocator> entries_;
  std::uint32_t size_ = 0;
  std::uint32_t mask_ = 0;
  int shift_ = 0;
};

}  // namespace cellstep::physics
