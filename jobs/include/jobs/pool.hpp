#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "jobs/memory.hpp"

namespace cellstep::jobs {

/// Numbered slots that never move. A free slot holds a default `T`. Slabs double up to a huge page,
/// so a small pool stays small and a large one is easy on the TLB.
template <class T, std::uint32_t PageSlots = 64>
class Pool {
 public:
  Pool() = default;
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool() {
    for (std::uint32_t slot = 0; slot < size_; ++slot) std::destroy_at(&(*this)[slot]);
  }

  [[nodiscard]] T& operator[](std::uint32_t slot) {
    return pages_[slot / PageSlots][slot % PageSlots];
  }
  [[nodiscard]] const T& operator[](std::uint32_t slot) const {
    return pages_[slot / PageSlots][slot % PageSlots];
  }

  /// Finds slots until the next `take`. A loop's stores do not make it look for the pages again.
  struct View {
    T* const* pages;
    [[nodiscard]] T& operator[](std::uint32_t slot) const {
      return pages[slot / PageSlots][slot % PageSlots];
    }
  };
  [[nodiscard]] View view() { return {pages_.data()}; }

  /// One more than the highest slot ever taken.
  [[nodiscard]] std::uint32_t size() const { return size_; }

  [[nodiscard]] std::uint32_t take() {
    if (!free_.empty()) {
      const std::uint32_t slot = free_.back();
      free_.pop_back();
      return slot;
    }
    if (size_ == pages_.size() * PageSlots) add_slab();
    std::construct_at(&(*this)[size_]);
    return size_++;
  }

  void give_back(std::uint32_t slot) {
    free_.push_back(slot);
    std::destroy_at(&(*this)[slot]);
    std::construct_at(&(*this)[slot]);
  }

  [[nodiscard]] std::size_t bytes() const {
    return pages_.size() * page_bytes + capacity_bytes(pages_, slabs_, free_);
  }

 private:
  static constexpr std::size_t page_bytes = PageSlots * sizeof(T);

  void add_slab() {
    const std::size_t wanted = std::max<std::size_t>(pages_.size(), 1) * page_bytes;
    const std::size_t bytes = std::max(page_bytes, wanted < huge_page / 4 ? wanted : huge_page);
    std::unique_ptr<void, Release> slab(allocate(bytes, std::max(alignof(T), cache_line)));
    T* const first = static_cast<T*>(slabs_.emplace_back(std::move(slab)).get());
    for (std::size_t page = 0; page < bytes / page_bytes; ++page) {
      pages_.push_back(first + page * PageSlots);
    }
  }

  Vector<T*> pages_;
  Vector<std::unique_ptr<void, Release>> slabs_;
  Vector<std::uint32_t> free_;
  std::uint32_t size_ = 0;
};

}  // namespace cellstep::jobs
