// Inside storage, the readers, the writers and the C API, a failure is an exception. At their
// surface it is a `Result` or a status: no host ever sees a `Failure`.
#pragma once

#include <exception>
#include <new>
#include <string>
#include <type_traits>
#include <utility>

#include "cellstep/result.hpp"

namespace cellstep {

/// An `Error` in flight.
class Failure : public std::exception {
 public:
  explicit Failure(Error error) : error_(std::move(error)) {}
  Failure(ErrorCode code, std::string message) : error_{code, std::move(message)} {}

  [[nodiscard]] const Error& error() const { return error_; }
  [[nodiscard]] const char* what() const noexcept override { return error_.message.c_str(); }

 private:
  Error error_;
};

/// The value of a success. Throws a failure.
template <class T>
T must(Result<T> result) {
  if (!result) throw Failure(result.error());
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

/// The same for what was read from a file, or built from one. Any failure but a lack of memory is
/// then the file's.
template <class T>
T must_read(Result<T> result) {
  if (!result && result.error().code == ErrorCode::out_of_memory) throw std::bad_alloc();
  if (!result) throw Failure(ErrorCode::bad_file, result.error().message);
  return must(std::move(result));
}

/// What `work` returns, or the failure that it throws.
template <class Work>
Result<std::invoke_result_t<Work>> caught(Work&& work) {
  try {
    if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
      std::forward<Work>(work)();
      return {};
    } else {
      return std::forward<Work>(work)();
    }
  } catch (const Failure& failure) {
    return failure.error();
  } catch (const std::bad_alloc&) {
    return Error{ErrorCode::out_of_memory, "out of memory"};
  }
}

}  // namespace cellstep
