#pragma once

#include <cstddef>
#include <cstdint>

#include "motion/object_run.hpp"
#include "object/context.hpp"

namespace cellstep::physics {

/// An object that its caller must look at after `manage`: it blips, is idle, or may have children.
struct Managed {
  std::uint8_t index;
  bool blips;
  bool idle;
};

inline constexpr std::size_t longest_managed_run = 128;

/// Runs `manage` for the awake objects of a run, lists the notable ones, and answers their number.
std::size_t manage_run(const ObjectRun& run, Managed* notable, const Context& context);

}  // namespace cellstep::physics
