// What a `Camera` takes and gives. docs/rules/camera.md has the rule.
#pragma once

#include <cstdint>

#include "cellstep/object.hpp"

namespace cellstep {

/// A new camera. The defaults are retail's.
struct CameraDef {
  Vec3 pivot_offset{0, 0, 1.5F};        ///< in the player's axes
  Vec3 offset{0, -2.5F, 0.75F};         ///< of the eye from the pivot: right, forward, up
  Vec3 target_offset{0, 0, 0.5F};       ///< in the target's axes
  float scale = 1;                      ///< multiplies `offset`, once
  float translation_stiffness = 0.45F;  ///< 0 to 1
  float rotation_stiffness = 0.45F;     ///< 0 to 1
  float radius = 0.3F;                  ///< of the sphere that keeps the eye out of walls
  bool align_to_slope = true;
};

/// The offset that means first person.
inline constexpr Vec3 first_person_offset{0, 0.18F, 0};

/// How many notches a held key gives in a second.
inline constexpr float held_key_notches = 40;

/// What the player is fighting with.
enum class CombatMode : std::uint8_t { peace, melee, missile, magic };

/// Whom a camera follows. It tracks if the option is on, the mode is melee or missile, and there is
/// a target.
struct CameraFocus {
  ObjectId player = 0;
  ObjectId target = 0;
  CombatMode mode = CombatMode::peace;
  bool view_combat_target = true;  ///< the player's option
};

/// A manual edit of the offset. A positive orbit is counter-clockwise from above.
enum class CameraInput : std::uint8_t { orbit, raise, lower, closer, farther };

/// What to draw from.
struct CameraView {
  Pose eye{};              ///< it looks along its own +Y; the cell is 0 until it has had a player
  float translucency = 0;  ///< of the player, from 0 to 1
  bool tracking = false;
  friend bool operator==(const CameraView&, const CameraView&) = default;
};

}  // namespace cellstep
