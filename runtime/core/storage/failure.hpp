// Inside this folder a failure is an exception. At its surface it is a `Result`.
#pragma once

#include <string>
#include <utility>

#include "space/checks.hpp"

namespace cellstep::detail {

struct StorageFailure {
  Error error;
};

/// Turns down the file that is being read.
[[noreturn]] inline void refuse(std::string cause) {
  throw StorageFailure{{ErrorCode::bad_file, std::move(cause)}};
}

inline void refuse_if(const physics::Fault& fault) {
  if (fault) refuse(fault->message);
}

/// The value of a success. A failure is the fault of the file that asked for it.
template <class T>
T or_refuse(Result<T> result) {
  if (!result && result.error().code == ErrorCode::out_of_memory) throw std::bad_alloc();
  if (!result) refuse(result.error().message);
  return *std::move(result);
}

/// Runs `work`, and puts a noun and its number in front of any failure's message.
template <class Work>
void within(const char* noun, std::uint64_t number, Work&& work) {
  try {
    work();
  } catch (const StorageFailure& failure) {
    throw StorageFailure{physics::located(noun + (" " + std::to_string(number)), failure.error)};
  }
}

}  // namespace cellstep::detail
