// Detectors, which report what comes near their owner: docs/rules/targeting.md.
#pragma once

#include "state/context.hpp"

namespace cellstep::physics {

inline constexpr double detection_interval = 1;  // s

/// Replaces any detector with that context and, for one of everything, any other such.
void add_detector(Object& object, std::uint32_t detector_context, float radius, ObjectId target);
void remove_detector(Object& object, std::uint32_t detector_context);

/// Checks all of an object's detectors, if that is due. The object needs its extras.
void check_detectors(Object& object, const RuleContext& context);

}  // namespace cellstep::physics
