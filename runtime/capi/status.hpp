// Inside the C API a `Failure` is thrown. `guard` turns it into a status and a message.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "cellstep/cellstep.h"
#include "common/failure.hpp"

namespace cellstep::capi {

/// A status that only the C API has travels as an `ErrorCode` of the same value.
[[noreturn]] void reject(std::string message, cellstep_status status = CELLSTEP_INVALID_ARGUMENT);
/// Throws `failure` again, with `place` in front of its message.
[[noreturn]] void reject_at(const std::string& place, const Failure& failure);

/// Keeps a message for `cellstep_last_error`, without allocating.
cellstep_status report(const char* function, cellstep_status status, const char* message) noexcept;
/// Reports the exception that is being handled.
cellstep_status report_exception(const char* function) noexcept;

/// Runs the body of a C function, and lets no exception out.
template <class Body>
cellstep_status guard(const char* function, const Body& body) noexcept {
  try {
    body();
    return CELLSTEP_OK;
  } catch (...) {
    return report_exception(function);
  }
}

/// What an argument points to.
template <class T>
T& required(T* pointer, std::string_view name) {
  if (pointer == nullptr) reject(std::string(name) + " is null");
  return *pointer;
}

}  // namespace cellstep::capi
