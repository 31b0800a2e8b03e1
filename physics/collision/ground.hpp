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
  if (spheres == 1 && 2 * radius <= height) height = radius / 2;
  return 2 * radius > height ? ProbeSchedule{height, 1} : ProbeSchedule{height / 2, 2};
}

}  // namespace cellstep::physics
