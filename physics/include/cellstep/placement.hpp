// Putting an object at a pose without travelling there: docs/rules/placement.md.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cellstep/object.hpp"
#include "cellstep/space.hpp"

namespace cellstep {

/// Retail's placement flags. The values are bit numbers, so `PlacementFlags::bits` is retail's
/// word.
enum class PlacementFlag : std::uint8_t {
  placement = 0,
  teleport = 1,  ///< the teleport hook runs first
  restore = 2,
  slide = 4,                ///< a nearby pose will do
  do_not_create_cells = 5,  ///< only passed back to the host, in `Lost`
  scatter = 8,              ///< try random poses if the requested one fails
  random_scatter = 9,       ///< try only random poses
  line = 10,
  send_position_event = 12,
};
using PlacementFlags = EnumSet<PlacementFlag>;

/// Random poses to try around the requested one.
struct Scatter {
  float x_radius = 0;
  float y_radius = 0;
  std::uint32_t count = 0;
  friend bool operator==(const Scatter&, const Scatter&) = default;
};

/// Retail's placement errors, with retail's values.
enum class PlacementError : std::uint16_t {
  ok = 0,  ///< committed, or deferred
  general_failure = 1,
  no_valid_position = 2,  ///< no room, and no collision was reported
  no_cell = 3,
  collided = 4,  ///< no room, and a collision was reported
  invalid_args = 0x100,
};

/// What a placement did with the object.
enum class Residence : std::uint8_t {
  committed,
  deferred,   ///< it is lost until its cell is published
  unchanged,  ///< there was an error
};

/// What a placement did with the object's shadows, the cells in which others can hit it.
enum class ShadowAction : std::uint8_t { none, recalculate, replace, preserve };

/// A surface that a body rests on, in the coordinates of `cell`.
struct Contact {
  Plane plane{};
  CellId cell = 0;
  bool water = false;
};

/// What a sweep or placement met.
struct CollisionRecord {
  std::optional<Contact> contact{};
  std::optional<Contact> last_contact{};
  std::optional<Vec3> collision_normal{};
  std::optional<Vec3> sliding_normal{};
  Vec3 adjustment{};  ///< part of retail's record; no rule sets it
  std::uint8_t fall_counter = 0;
  bool environment = false;      ///< terrain, a wall or scenery was struck
  std::vector<ObjectId> hits{};  ///< in order, without repeats
  ObjectId last_blocker = 0;
};

/// The whole result of a placement.
struct Placement {
  PlacementError error = PlacementError::ok;
  Residence residence = Residence::unchanged;
  bool reported = false;  ///< a new collision was reported
  Pose pose{};            ///< after an error, the pose last asked for
  bool cell_changed = false;
  bool contact = false;
  bool on_walkable = false;
  bool in_water = false;
  CollisionRecord collisions{};
  ShadowAction shadow_action = ShadowAction::none;
  std::vector<CellId> shadows{};          ///< the new list, for `replace`
  std::vector<CellId> cells_consulted{};  ///< absent ones too, in order of first use
};

}  // namespace cellstep
