#pragma once

#include <deque>
#include <functional>
#include <utility>
#include <vector>

#include "collision/transition.hpp"
#include "placement/place.hpp"
#include "state/context.hpp"
#include "state/object.hpp"
#include "state/residence.hpp"
#include "support/near.hpp"
#include "support/scenes.hpp"

namespace cellstep::physics {

/// All that the rules need around them, in plain lists: no world, index or tick.
class Stage : public ObjectLookup, public Outbox {
 public:
  void publish(const LandblockDef& def);
  /// A new object, outside the world.
  Object& make(const ShapeDef& shape = scenes::human(), ObjectDef def = {});
  Placement ask(Object& object, const PlacementRequest& request);
  Placement place(Object& object, const Vec3& origin, PlacementFlags flags = entering_world);
  /// A new object that was placed as on entering the world.
  Object& stand(const Vec3& origin, const ShapeDef& shape = scenes::human(), ObjectDef def = {});
  /// A new object that is at `origin`, without contact.
  Object& hang(const Vec3& origin, const ShapeDef& shape = scenes::human(), ObjectDef def = {});
  /// Sweeps by an offset and commits. False if the sweep failed.
  bool push(Object& object, const Vec3& offset);
  /// Where a viewer ends, and its collision normal.
  std::pair<Vec3, std::optional<Vec3>> view(const Vec3& from, const Vec3& to, float radius);
  [[nodiscard]] RuleContext context() {
    return {geometry, *this, *this, scratch, {now, now, 0.0625F}};
  }
  [[nodiscard]] int count(EventKind kind) const;

  [[nodiscard]] const Object* find(ObjectId id) const override;
  void gather(const Position& center, float radius, std::vector<const Body*>& found) const override;
  Mail& emplace_mail(ObjectId /*to*/) override { return unsent; }
  Event& emplace_event(ObjectId /*author*/) override { return events.emplace_back(); }

  WorldGeometry geometry;
  Scratch scratch;
  CellId cell = scenes::first_cell;  ///< the claim that goes with a bare origin
  double now = 100;
  CollisionInfo met;  ///< by the last `push`
  std::vector<Event> events;
  Mail unsent;
  SplitMix64 random;
  std::function<void(const Position&)> on_gather;

 private:
  std::deque<Shape> shapes_;
  std::deque<Agent> agents_;
  std::deque<Object> objects_;
};

/// Level ground at 20.
struct Field : Stage {
  Field() { publish(scenes::flat_ground()); }
};

/// One room, and no ground.
struct Indoors : Stage {
  explicit Indoors(const CellDef& room = scenes::box_room()) {
    publish({.id = scenes::home, .cells = {room}});
    cell = room.id;
  }
};

}  // namespace cellstep::physics
