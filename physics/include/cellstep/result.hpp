#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace cellstep {

/// The kind of a failure. Unless it is `out_of_memory`, the world is as it was before the call.
enum class ErrorCode : std::uint8_t {
  invalid_argument = 1,  ///< a number that is not finite or out of range, or a meaningless request
  unknown_object,
  duplicate_id,  ///< a spawn with an id that is in use, or 0
  unknown_shape,
  broken_geometry,
  over_limit,     ///< see limits.hpp
  out_of_memory,  ///< see `World::failed`
  bad_file,       ///< malformed, damaged, or written by a later release
  io,             ///< the operating system refused a read or a write
};

/// A failure, with a message that names the place and the cause.
struct Error {
  ErrorCode code = ErrorCode::invalid_argument;
  std::string message{};
};

/// A value, or the error that took its place.
///
///     auto world = World::create({});
///     if (!world) return report(world.error().message);
///     world->step();
template <class T = void>
class Result {
 public:
  /// A success.
  Result(T value) : held_(std::move(value)) {}
  /// A failure.
  Result(Error error) : held_(std::move(error)) {}

  /// Whether this is a success.
  explicit operator bool() const { return held_.index() == 0; }
  /// The value. Throws std::bad_variant_access on a failure.
  T& operator*() & { return std::get<0>(held_); }
  const T& operator*() const& { return std::get<0>(held_); }
  T operator*() && { return std::get<0>(std::move(held_)); }
  T* operator->() { return &std::get<0>(held_); }
  const T* operator->() const { return &std::get<0>(held_); }
  /// The error. Throws std::bad_variant_access on a success.
  [[nodiscard]] const Error& error() const { return std::get<1>(held_); }

 private:
  std::variant<T, Error> held_;
};

/// Success, or an error.
template <>
class Result<void> {
 public:
  /// A success.
  Result() = default;
  /// A failure.
  Result(Error error) : error_(std::move(error)) {}

  /// Whether this is a success.
  explicit operator bool() const { return !error_; }
  /// The error. Throws std::bad_optional_access on a success.
  [[nodiscard]] const Error& error() const { return error_.value(); }

 private:
  std::optional<Error> error_;
};

}  // namespace cellstep
