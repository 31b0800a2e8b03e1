#pragma once

#include <array>

#include "jobs/batch.hpp"

namespace cellstep::detail {

/// All that a disc on the grid covers as it moves along a line.
struct GridCapsule {
  jobs::Disc start;
  float dx = 0;
  float dy = 0;
};

/// Marks the members of a batch whose discs meet a capsule, but for those with one of two keys.
jobs::MemberBits members_in_capsule(const jobs::Batch& batch, std::uint32_t size,
                                    const GridCapsule& capsule,
                                    const std::array<std::uint32_t, 2>& skipped_keys);

}  // namespace cellstep::detail
