#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>

#include "jobs/memory.hpp"

namespace cellstep::jobs {

/// A number that stays with the calling thread. Threads count up from 0 as they first ask, so
/// take it modulo the number of lanes.
[[nodiscard]] unsigned this_thread_lane() noexcept;

/// Bounded queues that any thread may push to and one thread drains. Neither side ever waits.
///
/// Each lane is a ring after Dmitry Vyukov's bounded queue: a producer claims a position, and the
/// slot's stamp says whose turn it is. A ring is allocated on its lane's first push.
template <class T>
class Lanes {
  static_assert(std::is_nothrow_copy_constructible_v<T>);

 public:
  /// `capacity` items fit in each lane; it is at least 1.
  Lanes(unsigned lanes, std::size_t capacity)
      : lanes_(lanes), capacity_(std::max<std::size_t>(capacity, 1)) {}
  Lanes(const Lanes&) = delete;
  Lanes& operator=(const Lanes&) = delete;
  ~Lanes() {
    for (Lane& lane : lanes_) destroy(lane.ring.load(std::memory_order_acquire));
  }

  /// False if the lane is full, does not exist or could not be allocated.
  [[nodiscard]] bool try_push(unsigned lane, const T& item) noexcept {
    Slot* const ring = lane < size() ? ring_of(lanes_[lane]) : nullptr;
    if (ring == nullptr) return false;
    std::atomic<std::uint64_t>& tail = lanes_[lane].tail;
    for (;;) {
      std::uint64_t position = tail.load(std::memory_order_relaxed);
      Slot& slot = ring[position % capacity_];
      const std::uint64_t empty = empty_stamp(position);
      if (slot.stamp.load(std::memory_order_acquire) < empty) return false;
      if (tail.compare_exchange_weak(position, position + 1, std::memory_order_acq_rel)) {
        slot.item.emplace(item);
        slot.stamp.store(empty + 1, std::memory_order_release);
        return true;
      }
    }
  }

  /// Hands `each` every item whose push returned before this call, by lane and then in the order
  /// of pushing. Pushes that begin later wait for the next drain, as does an item on which `each`
  /// throws.
  template <class F>
  void drain(F&& each) {
    for (Lane& lane : lanes_) lane.drain_end = lane.tail.load(std::memory_order_acquire);
    for (Lane& lane : lanes_) drain_lane(lane, each);
  }

  /// The number of lanes.
  [[nodiscard]] unsigned size() const { return static_cast<unsigned>(lanes_.size()); }

  [[nodiscard]] std::size_t bytes() const {
    std::size_t total = lanes_.capacity() * sizeof(Lane);
    for (const Lane& lane : lanes_) {
      if (lane.ring.load(std::memory_order_relaxed) != nullptr) total += capacity_ * sizeof(Slot);
    }
    return total;
  }

 private:
  struct Slot {
    std::atomic<std::uint64_t> stamp{0};  ///< twice the lap, plus one while it holds an item
    std::optional<T> item;
  };

  struct alignas(cache_line) Lane {
    std::atomic<Slot*> ring{nullptr};
    std::atomic<std::uint64_t> tail{0};  ///< the next position to claim
    std::uint64_t head = 0;              ///< the first position not yet drained
    std::uint64_t drain_end = 0;
  };

  [[nodiscard]] std::uint64_t empty_stamp(std::uint64_t position) const {
    return position / capacity_ * 2;
  }

  // A producer that stalls between its claim and its write is stepped over, and holds up nobody.
  template <class F>
  void drain_lane(Lane& lane, F& each) {
    Slot* const ring = lane.ring.load(std::memory_order_acquire);
    for (std::uint64_t position = lane.head; position < lane.drain_end; ++position) {
      Slot& slot = ring[position % capacity_];
      const std::uint64_t empty = empty_stamp(position);
      const std::uint64_t stamp = slot.stamp.load(std::memory_order_acquire);
      if (stamp == empty + 1) {
        each(*slot.item);
        slot.item.reset();
        slot.stamp.store(empty + 2, std::memory_order_release);
      }
      if (stamp > empty && position == lane.head) ++lane.head;
    }
  }

  Slot* ring_of(Lane& lane) noexcept {
    Slot* ring = lane.ring.load(std::memory_order_acquire);
    if (ring != nullptr || capacity_ > SIZE_MAX / sizeof(Slot)) return ring;
    auto* const fresh = static_cast<Slot*>(try_allocate(capacity_ * sizeof(Slot), alignof(Slot)));
    if (fresh == nullptr) return nullptr;
    std::uninitialized_default_construct_n(fresh, capacity_);
    if (lane.ring.compare_exchange_strong(ring, fresh, std::memory_order_acq_rel)) return fresh;
    destroy(fresh);
    return ring;
  }

  void destroy(Slot* ring) noexcept {
    if (ring != nullptr) std::destroy_n(ring, capacity_);
    release(ring);
  }

  Vector<Lane> lanes_;
  std::size_t capacity_;
};

}  // namespace cellstep::jobs
