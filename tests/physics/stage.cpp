#include "stage.hpp"

#include <algorithm>

#include "collision/commit.hpp"
#include "collision/sweep.hpp"
#include "state/residence.hpp"

namespace cellstep::physics {

void Stage::publish(const LandblockDef& def) { geometry.publish(*build_landblock(def)); }

Object& Stage::make(const ShapeDef& shape, ObjectDef def) {
  Object& object = objects_.emplace_back();
  object.handle = {static_cast<ObjectId>(objects_.size()), 1};
  object.agent = &agents_.emplace_back();
  set_up(object, def, shapes_.emplace_back(shape, ShapeId{}));
  return object;
}

Placement Stage::ask(Object& object, const PlacementRequest& request) {
  Placement result;
  physics::place(object, request, random, context(), result);
  return result;
}

Placement Stage::place(Object& object, const Vec3& origin, PlacementFlags flags) {
  return ask(object, {.pose = {cell, origin}, .flags = flags});
}

Object& Stage::stand(const Vec3& origin, const ShapeDef& shape, ObjectDef def) {
  Object& object = make(shape, def);
  EXPECT_EQ(place(object, origin).residence, Residence::committed);
  return object;
}

Object& Stage::hang(const Vec3& origin, const ShapeDef& shape, ObjectDef def) {
  Object& object = make(shape, def);
  ask(object, {.pose = {cell, origin}, .forced = true});
  return object;
}

bool Stage::push(Object& object, const Vec3& offset) {
  Transition t(geometry, object);
  const Pose goal{object.pose.cell, object.pose.origin + offset, object.pose.rotation};
  const bool succeeded = sweep(t, goal, *this, object.extent(), scratch);
  if (succeeded) commit_sweep(object, t, context());
  met = t.info;
  return succeeded;
}

std::pair<Vec3, std::optional<Vec3>> Stage::view(const Vec3& from, const Vec3& to, float radius) {
  Transition t(geometry, Mover::for_camera(radius), {cell, from});
  EXPECT_TRUE(sweep(t, {cell, to}, *this, radius, scratch));
  return {t.accepted.origin, t.info.collision_normal};
}

int Stage::count(EventKind kind) const {
  return static_cast<int>(std::count_if(events.begin(), events.end(),
                                        [&](const Event& event) { return event.kind() == kind; }));
}

const Object* Stage::find(ObjectId id) const {
  return id >= 1 && id <= objects_.size() ? &objects_[id - 1] : nullptr;
}

void Stage::gather(const Position& center, float /*radius*/,
                   std::vector<const Body*>& found) const {
  if (on_gather) on_gather(center);
  for (const Object& object : objects_) {
    if (object.is_resident()) found.push_back(&object);
  }
}

}  // namespace cellstep::physics
