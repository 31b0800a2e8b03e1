// Steering and the open-ground fast path for a batch of objects at once. The results are the bits
// of `steer` and `move` in step.hpp; docs/rules/collision.md, section 12, says why.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "motion/object_run.hpp"
#include "motion/step.hpp"
#include "object/context.hpp"

namespace cellstep::physics {

/// What an intent's sweep comes to, if no body is in the way. Each promises more than the last.
enum class Route : std::uint8_t {
  unknown,        ///< it takes the general sweep
  open_ground,    ///< it ends at the landing
  same_triangle,  ///< and its contact plane, cell and shadow all stay as they are
};

/// What steering hands to the sweep.
struct Intent {
  Vec3 origin;  ///< wanted, as is the rotation
  Quat rotation;
  Vec3 landing;
  std::uint8_t triangle = 0;  ///< of its landblock's terrain, under `landing`
  Route route = Route::unknown;
};

/// The fields of many objects, for the vector code to work on. They arrive and leave as rows of
/// four floats, which are quick to copy, and are turned into registers on the way.
struct WalkerTable {
  static constexpr std::size_t capacity = 128;
  // The odd sizes keep the arrays from sharing cache sets.
  using Column = std::array<float, capacity + 16>;
  using Row = std::array<float, 4>;
  using Rows = std::array<Row, capacity + 4>;

  alignas(64) Rows origin;  // after the bits of the cell, as in a Pose
  Rows rotation;            // becomes the wanted one
  Rows translation;         // becomes the wanted origin, and the distance to it
  Rows turn;
  Rows contact;
  Rows foot;                       // the centre and the radius
  Rows sizes;                      // the probe's depth and the extent, and then the sliding normal
  Rows ground;                     // the plane of the triangle under the foot
  Column route;                    // a Route: the best that is still possible
  std::array<Column, 2> triangle;  // under the foot, if its cell's diagonal falls, and if it rises
  // From one half of the stride to the other.
  std::array<Column, 3> start;
  std::array<Column, 3> turned_foot;
  std::array<Column, 3> end;
  Column radius;
  Column depth;
};

// walkers_simd.cpp
void begin_strides(WalkerTable& table, std::size_t count);
void finish_strides(WalkerTable& table, std::size_t count);

/// Radii about an object's origin, for one step.
struct Range {
  float reach;  ///< see `reach_of`
  float core;   ///< it stays within this unless something deflects it
  bool moves;   ///< if not, its move is already done, and it has no intent
};

/// Steers a batch of objects.
class Walkers {
 public:
  /// Runs the managers that edit the offsets, and works out the wanted poses. Each object
  /// gets a range, and those that move get intents, in order.
  void steer(const ObjectRun& run, Range* ranges, Intent* intents, const Context& context);

 private:
  /// What the table needs of a shape at a scale. Neighbours mostly share one.
  struct Build {
    const Shape* shape = nullptr;
    float scale = 0;
    bool walks = false;
    WalkerTable::Row foot{};
    std::array<float, 2> sizes{};
  };

  void measure(const Body& body);
  void add(std::size_t place, Object& object, const Context& context);
  void find_ground(const ObjectRun& run, const Atlas& atlas);
  void finish(std::size_t place, Object& object, Range& range, Intent& intent,
              const Context& context);

  WalkerTable table_{};
  std::array<std::uint8_t, WalkerTable::capacity> triangles_{};
  Build build_;
};

/// Whether a body could touch a mover of this extent at `origin`, seen from above.
CELLSTEP_INLINE bool is_in_the_way(const Body& other, CellId cell, const Vec3& origin,
                                   float extent) {
  const float touch = extent + other.extent() + extent_slack;
  return horizontal_squared(rebased(other.pose.origin, other.pose.cell, cell) - origin) <=
         touch * touch;
}

/// Commits an open-ground intent that no body is in the way of, and answers the distance covered.
/// The answer is negative, and nothing has changed, if a building is near.
float walk_open_ground(Object& object, const Intent& intent, const Context& context);

/// The same for `Route::same_triangle`: all that `commit` would change.
CELLSTEP_INLINE float walk_same_triangle(Object& object, const Intent& intent,
                                         const Context& context) {
  const float covered =
      report_velocity(object, {object.pose.cell, intent.landing}, context.clock.quantum);
  object.pose.origin = intent.landing;
  object.pose.rotation = intent.rotation;
  object.states = object.states - States{State::sliding, State::environment_latch};
  object.sliding_x = object.sliding_y = 0;
  if (object.may_be_touching) expire_touches(object, context);
  return covered;
}

}  // namespace cellstep::physics
