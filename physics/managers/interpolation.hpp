// Gliding through reported poses: docs/rules/position-managers.md.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "motion/offset.hpp"

namespace cellstep::physics {

struct Context;
struct Object;

struct Interpolation {
  /// Five steps, after which progress is judged.
  struct Window {
    std::uint32_t steps = 0;
    float time = 0;
    float baseline = 999'999;
  };

  std::vector<Pose> queue;
  Window window;
  Pose abandoned;
  std::uint32_t failures = 0;
  bool keep_heading = false;

  void stop() {
    queue.clear();
    window = {};
    abandoned = {};
    failures = 0;
  }

  [[nodiscard]] bool is_at_rest() const { return queue.empty() && failures == 0; }

  /// Where the object must be placed at the end of this step, if anywhere.
  [[nodiscard]] std::optional<Pose> blip() const {
    if (failures == 0 || (failures <= 3 && !queue.empty())) return std::nullopt;
    return queue.empty() ? abandoned : queue.back();
  }
};

/// `own_player` is a client's own player, whose blip distance indoors is longer.
void interpolate_to(Object& object, Pose pose, bool keep_heading, bool own_player);

/// Replaces the offset, while there is a pose to chase. The object needs its extras.
void apply_interpolation(Object& object, Offset& offset, const Context& context);

}  // namespace cellstep::physics
