// Detectors, which report what comes near their owner: docs/rules/targeting.md.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "object/handle.hpp"

namespace cellstep::physics {

struct Context;
struct Object;

struct Detector {
  std::uint32_t context = 0;
  float radius = 0;
  ObjectId target = 0;           ///< 0 for everything
  std::vector<Handle> inside{};  ///< ascending
  std::optional<Position> chosen_at{};
  std::vector<CellId> cells{};  ///< what a detector of everything watches; ascending
};

struct Detectors {
  std::vector<Detector> list;  ///< by context
  double last_check = 0;
};

inline constexpr double detection_interval = 1;  // s

/// Replaces any detector with that context and, for one of everything, any other such.
void add_detector(Object& object, std::uint32_t detector_context, float radius, ObjectId target);
void remove_detector(Object& object, std::uint32_t detector_context);

/// Checks all of an object's detectors, if that is due. The object needs its extras.
void check_detectors(Object& object, const Context& context);

}  // namespace cellstep::physics
