#include "core/commands/returning.hpp"

#include <algorithm>

#include "core/state/hash.hpp"
#include "state/residence.hpp"

namespace cellstep::detail {
namespace {

/// Whether a creature is on bare terrain, with nothing but other creatures near it. An ordinary
/// placement cannot trap such a one, and it is what released workloads have always had.
bool is_in_open_country(Scene& scene, const Object& object) {
  constexpr float max_height = 0.25F;  // m, as is the next
  constexpr float range = 6;           // beyond any placement's search
  const Position at = object.position();
  if (object.kind != Kind::creature || !object.is(Flag::gravity) || object.is(Flag::frozen) ||
      !physics::is_outdoor(at.cell)) {
    return false;
  }
  const physics::WorldGeometry::Block& block =
      *scene.geometry.block(physics::landblock_of(at.cell));
  if (block.cluttered() != 0 || physics::distance_to(block.terrain->plane_under(at.cell, at.origin),
                                                     at.origin) > max_height) {
    return false;
  }
  std::vector<const Body*>& nearby = scene.scratch.nearby;
  nearby.clear();
  scene.gather(at, range, nearby);
  return std::ranges::none_of(nearby, [&](const Body* other) {
    const Vec3 apart = physics::horizontal(physics::offset(at, other->position()));
    return other->kind != Kind::creature && physics::length(apart) <= range + other->extent();
  });
}

}  // namespace

std::uint64_t return_key(Scene& scene, const Object& object) {
  // Release 0.1 placed everything afresh, so its recordings must.
  if (scene.version == 1 || is_in_open_country(scene, object)) return 0;
  return hash_cell(scene.geometry, object.pose.cell);
}

void return_arrivals(Scene& scene) {
  const physics::RuleContext context = scene.context_at(scene.clock.command_time());
  for (const ObjectId id : scene.waiters.arrivals()) {
    const Slot slot = scene.objects.slot_of(id);
    const Pose pose = scene.objects[slot].pose;
    const std::uint64_t key = scene.objects[slot].extras->wait.evicted_from;
    if (key == 0 || !scene.geometry.is_resident(pose.cell) ||
        key != hash_cell(scene.geometry, pose.cell)) {
      continue;
    }
    scene.change(slot, context, [&](Object& object) {
      physics::move_into_cell(object, pose, context);
      physics::recalculate_shadows(object, scene.geometry);
      physics::wake(object);
    });
  }
}

}  // namespace cellstep::detail
