// A handle is a slot's number and generation. Using one takes no lock and never waits.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <tuple>
#include <type_traits>
#include <utility>

#include "cellstep/world.hpp"
#include "status.hpp"

namespace cellstep::capi {

/// A world, with a record of who is in it.
struct HostedWorld {
  static constexpr int one_writer = -1;

  explicit HostedWorld(World made) : world(std::move(made)) {}

  World world;
  std::atomic<int> readers{0};
};

class HostedShape;
struct HostedFiles;
struct HostedStreamer;

enum class HandleType : std::uint8_t {
  world,
  pool,
  landblock,
  shared_shape,
  room_shape,
  data_files,
  streamer,
  motion_table,
};
// Only declared: they say which class each type of handle holds.
template <HandleType Type>
using TypeTag = std::integral_constant<HandleType, Type>;
TypeTag<HandleType::world> tag_of(HostedWorld*);
TypeTag<HandleType::pool> tag_of(ThreadPool*);
TypeTag<HandleType::landblock> tag_of(Landblock*);
TypeTag<HandleType::shared_shape> tag_of(HostedShape*);
TypeTag<HandleType::room_shape> tag_of(RoomShape*);
TypeTag<HandleType::data_files> tag_of(HostedFiles*);
TypeTag<HandleType::streamer> tag_of(HostedStreamer*);
TypeTag<HandleType::motion_table> tag_of(MotionTable*);
template <class T>
inline constexpr HandleType handle_type = decltype(tag_of(std::declval<T*>()))::value;

[[nodiscard]] std::uint64_t open_handle(HandleType type, void* object);
/// Makes a handle stale, waits until nobody has it pinned, and gives back its object.
[[nodiscard]] void* close_handle(HandleType type, std::uint64_t handle);
[[nodiscard]] void* pin_handle(HandleType type, std::uint64_t handle);
void unpin_handle(std::uint64_t handle) noexcept;

/// The body of a C function that gives out a handle to what `make` results in, or else 0.
template <class T, class Make>
cellstep_status make_handle(const char* function, std::uint64_t* handle,
                            const Make& make) noexcept {
  return guard(function, [&] {
    required(handle, "the place for the handle") = 0;
    auto object = std::make_unique<T>(must(make()));
    *handle = open_handle(handle_type<T>, object.get());
    std::ignore = object.release();
  });
}

template <class T>
cellstep_status destroy_handle(const char* function, std::uint64_t handle) noexcept {
  return guard(function, [&] { delete static_cast<T*>(close_handle(handle_type<T>, handle)); });
}

/// Keeps a handle's object alive for a scope.
template <class T>
class Pinned {
 public:
  explicit Pinned(std::uint64_t handle)
      : handle_(handle), object_(static_cast<T*>(pin_handle(handle_type<T>, handle))) {}
  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;
  ~Pinned() { unpin_handle(handle_); }

  T& operator*() const { return *object_; }
  T* operator->() const { return object_; }

 private:
  std::uint64_t handle_;
  T* object_;
};

/// The right to read or to change a world, for a scope. It is refused, never waited for.
class Visit {
 public:
  Visit(cellstep_world handle, bool changes);
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit() { hosted_->readers.fetch_sub(step_, std::memory_order_release); }

  [[nodiscard]] World& world() const { return hosted_->world; }

 private:
  Pinned<HostedWorld> hosted_;
  int step_;
};

/// Runs the body of a C function that changes a world.
template <class Body>
cellstep_status change(const char* function, cellstep_world handle, const Body& body) noexcept {
  return guard(function, [&] { body(Visit(handle, true).world()); });
}

/// Runs the body of a C function that only reads one.
template <class Body>
cellstep_status inspect(const char* function, cellstep_world handle, const Body& body) noexcept {
  return guard(function, [&] { body(std::as_const(Visit(handle, false).world())); });
}

}  // namespace cellstep::capi
