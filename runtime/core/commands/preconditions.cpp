#include "core/commands/preconditions.hpp"

#include <algorithm>
#include <string>

#include "cellstep/limits.hpp"
#include "core/commands/hierarchy.hpp"

namespace cellstep::detail {
namespace {

using physics::Fault;

/// Bodies in one spot all test each other, so their cost grows with the square of their number.
Fault check_crowding(Scene& scene, const Pose& pose) {
  constexpr float spot_radius = 0.5F;  // m
  Position spot = claimed(pose.position());
  if (physics::is_outdoor(spot.cell)) spot = physics::normalize_outdoors(spot);
  scene.nearby.clear();
  scene.gather_in_reach(spot, spot_radius, spot_radius, scene.nearby);
  const auto count = std::count_if(scene.nearby.begin(), scene.nearby.end(), [&](const Body* body) {
    return scene.geometry.share_space(spot.cell, body->pose.cell) &&
           physics::distance(spot, body->position()) <= spot_radius;
  });
  return physics::check_count("bodies in one spot", static_cast<std::size_t>(count) + 1,
                              limits::max_bodies_in_one_spot);
}

Fault check_motion_table(const Scene& scene, Kind kind, std::uint32_t table) {
  if (table == 0) return std::nullopt;
  if (kind == Kind::scenery) {
    return Error{ErrorCode::invalid_argument, "scenery cannot have a motion table"};
  }
  if (scene.motion_tables.contains(table)) return std::nullopt;
  return Error{ErrorCode::invalid_argument, "there is no motion table " + physics::hex(table)};
}

Fault check_shape_use(const Scene& scene, ShapeId id, float scale) {
  const auto shape = static_cast<std::size_t>(id);
  if (shape < scene.shapes.size()) return scene.shapes[shape].check_scale(scale);
  return Error{ErrorCode::unknown_shape, "there is no shape " + std::to_string(shape)};
}

Fault check_parent(const Scene& scene, const Object& child, ObjectId id) {
  if (const Object* parent = scene.find(id)) return check_family_depth(scene, child, *parent);
  return Error{ErrorCode::unknown_object, "there is no parent " + std::to_string(id)};
}

Fault check_spawn(Scene& scene, ObjectId id, const Spawn& spawn) {
  const ObjectDef& def = spawn.def;
  if (id == 0) return Error{ErrorCode::duplicate_id, "id 0 means no object"};
  if (scene.find(id) != nullptr) return Error{ErrorCode::duplicate_id, "the id is in use"};
  return physics::first_fault(
      [&] {
        return physics::check_count("objects", scene.objects.size() + 1, limits::max_objects);
      },
      [&] { return check_shape_use(scene, def.shape, def.scale); },
      [&] { return check_motion_table(scene, def.kind, spawn.motion_table); },
      [&] {
        return spawn.parent != 0 ? check_parent(scene, Object{}, spawn.parent)
                                 : check_crowding(scene, def.pose);
      });
}

Fault check_guest_count(const Object& house, const Admit& admit) {
  if (!house.extras || !admit.allowed) return std::nullopt;
  const std::vector<ObjectId>& guests = house.extras->guests;
  const std::size_t added = std::ranges::binary_search(guests, admit.guest) ? 0 : 1;
  return physics::check_count("guests", guests.size() + added, limits::max_guests);
}

Fault check_detector_count(const Object& object, const AddDetector& added) {
  if (!object.extras) return std::nullopt;
  const auto& list = object.extras->detectors.list;
  const auto kept = std::count_if(list.begin(), list.end(), [&](const physics::Detector& old) {
    return old.context != added.context;
  });
  return physics::check_count("detectors", static_cast<std::size_t>(kept) + 1,
                              limits::max_detectors);
}

}  // namespace

Fault check_preconditions(Scene& scene, const Command& command) {
  if (Result<> valid = validate(command); !valid) return valid.error();
  const Command::Action& action = command.action;
  if (const auto* c = std::get_if<Spawn>(&action)) return check_spawn(scene, command.object, *c);
  const Object* object = scene.find(command.object);
  if (object == nullptr) return Error{ErrorCode::unknown_object, "no such object"};
  if (const auto* c = std::get_if<SetPosition>(&action)) return check_crowding(scene, c->pose);
  if (const auto* c = std::get_if<EnterWorld>(&action)) return check_crowding(scene, c->pose);
  if (const auto* c = std::get_if<SetScale>(&action)) return object->shape->check_scale(c->scale);
  if (const auto* c = std::get_if<AddDetector>(&action)) return check_detector_count(*object, *c);
  if (const auto* c = std::get_if<SetMotionTable>(&action)) {
    return check_motion_table(scene, object->kind, c->table);
  }
  if (const auto* c = std::get_if<Attach>(&action)) return check_parent(scene, *object, c->parent);
  if (const auto* c = std::get_if<SetShape>(&action))
    return check_shape_use(scene, c->shape, object->scale);
  if (const auto* c = std::get_if<Admit>(&action)) return check_guest_count(*object, *c);
  return std::nullopt;
}

}  // namespace cellstep::detail
