// Structs whose size is the caller's, which may be that of an earlier or a later release.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <functional>
#include <span>
#include <string>

#include "status.hpp"

namespace cellstep::capi {

/// A struct's size when it was first released. Specialize it when the struct grows. A new field
/// goes after the old padding, and its 0 means what happened without it.
template <class T>
inline constexpr std::size_t first_size = sizeof(T);
template <>
inline constexpr std::size_t first_size<cellstep_cell_def> = offsetof(cellstep_cell_def, shape);
template <>
inline constexpr std::size_t first_size<cellstep_building_def> = offsetof(cellstep_building_def,
                                                                          bsp);
template <>
inline constexpr std::size_t first_size<cellstep_landblock_def> = offsetof(cellstep_landblock_def,
                                                                           statics);
template <>
inline constexpr std::size_t first_size<cellstep_shape_def> = offsetof(cellstep_shape_def, bsp);
template <>
inline constexpr std::size_t first_size<cellstep_data_counts> = offsetof(cellstep_data_counts,
                                                                         animations);
template <>
inline constexpr std::size_t first_size<cellstep_change> = offsetof(cellstep_change,
                                                                    physics_velocity);
template <>
inline constexpr std::size_t first_size<cellstep_object_state> = offsetof(cellstep_object_state,
                                                                          spin);
template <>
inline constexpr std::size_t first_size<cellstep_world_def> = offsetof(cellstep_world_def, rules);
// These hold generated structs, and so grow with the commands and events.
template <>
inline constexpr std::size_t first_size<cellstep_command> = offsetof(cellstep_command, as) + 64;
template <>
inline constexpr std::size_t first_size<cellstep_event> = offsetof(cellstep_event, as) + 72;
template <>
inline constexpr std::size_t first_size<cellstep_outcome> = 84;

void check_size(std::string_view name, std::size_t size, std::size_t least);
/// Refuses a null array that is not empty, and one that could not fit in memory.
void check_array(std::string_view name, const void* first, std::size_t count, std::size_t stride);
/// Copies the caller's struct. What it lacks is zero, and what it has beyond ours must be.
void read_bytes(std::string_view name, std::span<const std::byte> from, std::span<std::byte> to);

/// Reads the struct of `size` bytes that lies `offset` bytes into an array.
template <class T>
T read_element(std::string_view name, const T* first, std::size_t offset, std::size_t size) {
  check_size(name, size, first_size<T>);
  T value;
  read_bytes(name, {reinterpret_cast<const std::byte*>(first) + offset, size},
             std::as_writable_bytes(std::span(&value, 1)));
  return value;
}

template <class T>
T read_sized(const T* from, std::string_view name) {
  return read_element(name, from, 0, required(from, name).size);
}

/// Writes as much of a struct as the caller has room for, and zeros in any room beyond.
template <class T>
void write_bytes(const T& value, void* to, std::size_t size) {
  std::memcpy(to, &value, std::min(size, sizeof value));
  if (size > sizeof value) {
    std::memset(static_cast<std::byte*>(to) + sizeof value, 0, size - sizeof value);
  }
}

/// A caller's struct that is to take a result. It is checked before the work is done.
template <class T>
class Output {
 public:
  Output(T* to, std::string_view name) : Output(to, name, required(to, name).size) {}
  Output(T* to, std::string_view name, std::size_t size) : to_(&required(to, name)), size_(size) {
    check_size(name, size, first_size<T>);
  }

  void write(T value) const {
    value.size = static_cast<std::uint32_t>(size_);
    write_bytes(value, to_, size_);
  }

 private:
  T* to_;
  std::size_t size_;
};

/// A caller's array that is to take the first of a list of results.
template <class T>
class OutputArray {
 public:
  OutputArray(T* first, std::size_t capacity, std::size_t stride, std::size_t* count)
      : first_(first), capacity_(capacity), stride_(stride), count_(required(count, "count")) {
    check_size("an element", stride, first_size<T>);
    check_array("the array", first, capacity, stride);
  }

  template <class Values, class Convert = std::identity>
  void write(const Values& values, const Convert& convert = {}) const {
    count_ = values.size();
    for (std::size_t i = 0; i < std::min(capacity_, values.size()); ++i) {
      write_bytes<T>(convert(values[i]), reinterpret_cast<std::byte*>(first_) + i * stride_,
                     stride_);
    }
  }

 private:
  T* first_;
  std::size_t capacity_;
  std::size_t stride_;
  std::size_t& count_;
};

}  // namespace cellstep::capi
