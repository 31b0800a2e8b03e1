// Says where two runs part. Floats are compared by their bits.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/state/scene.hpp"

namespace cellstep::test {

/// One value of an object's state, such as `agent.move.goal.origin.x`.
struct StateField {
  std::string path;
  std::string text;  ///< tells any two values apart
};

/// All of an object's state.
std::vector<StateField> list_fields(const detail::Scene& scene, const physics::Object& object);

/// Names the first object and field in which two scenes with different hashes differ.
std::string state_difference(const detail::Scene& expected, const detail::Scene& actual);

/// Names the first event that differs in any field, or is empty.
std::string event_difference(std::span<const Event> expected, std::span<const Event> actual);

}  // namespace cellstep::test
