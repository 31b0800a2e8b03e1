// How a reader turns down a file.
#pragma once

#include <string>
#include <utility>

#include "common/failure.hpp"
#include "space/checks.hpp"

namespace cellstep::detail {

/// Turns down the file that is being read.
[[noreturn]] inline void refuse(std::string cause) {
  throw Failure(ErrorCode::bad_file, std::move(cause));
}

inline void refuse_if(const physics::Fault& fault) {
  if (fault) refuse(fault->message);
}

/// Runs `work`, and puts a noun and its number in front of any failure's message.
template <class Work>
void within(const char* noun, std::uint64_t number, Work&& work) {
  try {
    work();
  } catch (const Failure& failure) {
    throw Failure(physics::located(noun + (" " + std::to_string(number)), failure.error()));
  }
}

}  // namespace cellstep::detail
