#include "status.hpp"

#include <array>
#include <cstdio>
#include <exception>
#include <new>

namespace cellstep::capi {
namespace {

thread_local std::array<char, 1024> last_error{};

}  // namespace

void reject(std::string message, cellstep_status status) {
  throw Failure(static_cast<ErrorCode>(status), std::move(message));
}

void reject_at(const std::string& place, const Failure& failure) {
  throw Failure(failure.error().code, place + ": " + failure.error().message);
}

cellstep_status report(const char* function, cellstep_status status, const char* message) noexcept {
  std::snprintf(last_error.data(), last_error.size(), "%s: %s", function, message);
  return status;
}

cellstep_status report_exception(const char* function) noexcept {
  try {
    throw;
  } catch (const Failure& failure) {
    return report(function, static_cast<cellstep_status>(failure.error().code), failure.what());
  } catch (const std::bad_alloc&) {
    return report(function, CELLSTEP_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& exception) {
    return report(function, CELLSTEP_INTERNAL, exception.what());
  } catch (...) {
    return report(function, CELLSTEP_INTERNAL, "an unknown exception");
  }
}

}  // namespace cellstep::capi

const char* cellstep_last_error() { return cellstep::capi::last_error.data(); }
