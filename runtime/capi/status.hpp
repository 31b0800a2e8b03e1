// Inside the C API a fault is thrown. `guard` turns it into a status and a message.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "cellstep/cellstep.h"
#include "cellstep/result.hpp"

namespace cellstep::capi {

struct Fault {
  cellstep_status status = CELLSTEP_INVALID_ARGUMENT;
  std::string message{};
};

[[noreturn]] void reject(std::string message, cellstep_status status = CELLSTEP_INVALID_ARGUMENT);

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

/// The value of a result, whose error is thrown.
template <class T>
T must(Result<T> result) {
  if (!result) reject(result.error().message, static_cast<cellstep_status>(result.error().code));
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

/// What an argument points to.
template <class T>
T& required(T* pointer, std::string_view name) {
  if (pointer == nullptr) reject(std::string(name) + " is null");
  return *pointer;
}

}  // namespace cellstep::capi
