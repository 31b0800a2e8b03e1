#pragma once

#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "cellstep/world.hpp"
#include "support/near.hpp"
#include "support/scenes.hpp"

namespace cellstep {

using scenes::first_cell;
using scenes::first_room;
using scenes::Side;
using scenes::standing;

/// Where a human stands that is at (x, y) from the middle of the first cell.
inline Pose at(float x, float y, float height = 0) {
  return {first_cell, {12 + x, 12 + y, standing + height}};
}

inline constexpr std::array<Rules, 2> both_rules{Rules::retail, Rules::shard};

/// A world on one thread with level ground, which keeps its events. Any error fails the test.
class Sandbox {
 public:
  explicit Sandbox(double tick_rate = 16, std::uint64_t seed = 0, Rules rules = Rules::retail);

  void publish(const LandblockDef& def);
  Outcome order(ObjectId id, const Command::Action& action);
  /// Spawns a human. `def` gives all but the shape and the pose, here and below.
  Outcome spawn(ObjectId id, const Pose& pose, const ObjectDef& def = {});
  Outcome spawn(ObjectId id, const Pose& pose, const ShapeDef& shape, ObjectDef def);
  void run(int ticks = 1);
  void run_to(int tick) { run(tick - static_cast<int>(world.tick())); }

  [[nodiscard]] ObjectState operator[](ObjectId id) const { return world.object(id).value(); }
  /// An object's offset from `at(0, 0)`.
  [[nodiscard]] Vec3 where(ObjectId id) const;
  [[nodiscard]] float heading(ObjectId id) const { return heading_of((*this)[id].pose.rotation); }

  /// The ticks in which an object had an event of a kind.
  [[nodiscard]] std::vector<int> ticks_of(ObjectId id, EventKind kind) const;
  /// An object's latest event of a kind.
  template <class Data>
  [[nodiscard]] Data last(ObjectId id) const {
    return std::get<Data>(last_of(id, Event{id, Data{}}.kind()).data);
  }

  World world;

 private:
  [[nodiscard]] const Event& last_of(ObjectId id, EventKind kind) const;

  ShapeId human_;
  std::vector<std::pair<int, Event>> history_;
};

using Ticks = std::vector<int>;

}  // namespace cellstep
