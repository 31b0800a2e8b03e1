#include "handles.hpp"

#include <array>
#include <chrono>
#include <mutex>
#include <thread>

#include "cellstep/limits.hpp"

namespace cellstep::capi {
namespace {

// A handle is [generation: 36][type: 4][slot: 24]. A slot's state is the same word with a count of
// pins in place of the slot, so one exchange both checks a handle and pins it. No generation is 0.
constexpr unsigned type_shift = 24;
constexpr unsigned generation_shift = 28;
constexpr std::uint64_t low_mask = (std::uint64_t{1} << type_shift) - 1;
static_assert(limits::max_handles <= low_mask);

struct HandleSlot {
  std::atomic<std::uint64_t> state{0};
  void* object = nullptr;
  HandleSlot* next_free = nullptr;
};

// All zeros and never destroyed: it costs no memory until it is used, and a host's finalizers may
// still destroy handles while the process exits.
constinit std::array<HandleSlot, limits::max_handles> handle_slots{};
std::mutex opening;  // guards the three below
constinit HandleSlot* first_free = nullptr;
constinit std::size_t slots_used = 0;
constinit std::uint64_t last_generation = 0;

/// Replaces the state of a live handle's slot with `next` of it.
template <class Next>
HandleSlot& exchange_state(HandleType type, std::uint64_t handle, const Next& next) {
  const std::uint64_t index = handle & low_mask;
  const bool plausible = index < handle_slots.size() && handle >> generation_shift != 0 &&
                         static_cast<HandleType>(handle >> type_shift & 15U) == type;
  if (plausible) {
    HandleSlot& slot = handle_slots[index];
    std::uint64_t state = slot.state.load();
    while ((state & ~low_mask) == (handle & ~low_mask)) {
      if (slot.state.compare_exchange_weak(state, next(state))) return slot;
    }
  }
  constexpr std::array names{"world",      "pool",       "landblock", "shared shape",
                             "room shape", "data files", "streamer",  "motion table"};
  reject(std::string("the ") + names.at(static_cast<std::size_t>(type)) +
             " handle is 0, destroyed, or of another type",
         CELLSTEP_BAD_HANDLE);
}

}  // namespace

std::uint64_t open_handle(HandleType type, void* object) {
  const std::lock_guard lock(opening);
  HandleSlot* slot = first_free;
  if (slot != nullptr) {
    first_free = slot->next_free;
  } else if (slots_used < handle_slots.size()) {
    slot = &handle_slots[slots_used++];
  } else {
    reject("there are already " + std::to_string(slots_used) + " handles", CELLSTEP_OVER_LIMIT);
  }
  const std::uint64_t name =
      ++last_generation << generation_shift | static_cast<std::uint64_t>(type) << type_shift;
  slot->object = object;
  slot->state.store(name);
  return name | static_cast<std::uint64_t>(slot - handle_slots.data());
}

void* close_handle(HandleType type, std::uint64_t handle) {
  HandleSlot& slot =
      exchange_state(type, handle, [](std::uint64_t state) { return state & low_mask; });
  while (slot.state.load() != 0) std::this_thread::sleep_for(std::chrono::microseconds(50));
  const std::lock_guard lock(opening);
  slot.next_free = std::exchange(first_free, &slot);
  return std::exchange(slot.object, nullptr);
}

void* pin_handle(HandleType type, std::uint64_t handle) {
  return exchange_state(type, handle, [](std::uint64_t state) { return state + 1; }).object;
}

void unpin_handle(std::uint64_t handle) noexcept { --handle_slots[handle & low_mask].state; }

Visit::Visit(cellstep_world handle, bool changes)
    : hosted_(handle), step_(changes ? HostedWorld::one_writer : 1) {
  int readers = 0;
  while (!hosted_->readers.compare_exchange_strong(readers, readers + step_)) {
    if (changes || readers == HostedWorld::one_writer) {
      reject("another thread is using the world", CELLSTEP_BUSY);
    }
  }
}

}  // namespace cellstep::capi
