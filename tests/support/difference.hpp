// Says where two runs part. Floats are compared by their bits.
#pragma once

#include <span>
#include <string>

#include "core/state/scene.hpp"

namespace cellstep::test {

/// Names the first object and field in which two scenes with different hashes differ.
std::string state_difference(const detail::Scene& expected, const detail::Scene& actual);

/// Names the first event that differs in any field, or is empty.
std::string event_difference(std::span<const Event> expected, std::span<const Event> actual);

/// Names a field that is infinite or not a number, or is empty.
std::string non_finite_field(const detail::Scene& scene, const physics::Object& object);
std::string non_finite_field(const Event& event);

}  // namespace cellstep::test
