// The arithmetic of ground.inl on plain floats.
#pragma once

#include "math/vector.hpp"
#include "space/terrain.hpp"

namespace cellstep::physics {

#include "collision/ground.inl"

/// The probes that look for ground down to `height`.
struct ProbeSchedule {
  float depth;
  int count;
};

inline ProbeSchedule probe_schedule(std::size_t spheres, float radius, float height) {
  const float whole = probed_height(spheres > 1, radius, height);
  return {probe_depth(radius, whole), is_one_probe(radius, whole) ? 1 : 2};
}

}  // namespace cellstep::physics
