#include "core/commands/upkeep.hpp"

#include "core/commands/hierarchy.hpp"
#include "placement/footing.hpp"
#include "state/residence.hpp"

namespace cellstep::detail {

void apply_viewer_gate(Scene& scene) {
  const Object* viewer = scene.find(scene.viewer.id);
  if (viewer == nullptr || !viewer->is_resident()) return;
  for (Slot slot = 0; slot < scene.objects.slots(); ++slot) {
    Object& object = scene.objects[slot];
    if (!object.is_resident()) continue;
    const bool near =
        physics::distance(viewer->position(), object.position()) <= physics::viewer_range;
    if (near == object.is(physics::State::awake)) continue;
    near ? physics::wake(object) : physics::fall_asleep(object);
    scene.index.mark_changed(slot, object);
  }
}

void invalidate_caches(Scene& scene) {
  for (Slot slot = 0; slot < scene.objects.slots(); ++slot) scene.objects[slot].cache.invalidate();
}

void blip(Scene& scene, Slot slot, const physics::RuleContext& context) {
  scene.change(slot, context, [&](Object& object) {
    physics::Interpolation& interpolation = object.extras->interpolation;
    const std::optional<Pose> pose = interpolation.blip();
    if (!pose) return;
    physics::place(object, {*pose, {PlacementFlag::slide}}, scene.random, context, scene.placement);
    if (scene.placement.error == PlacementError::ok) interpolation.stop();
  });
}

void check_footing(Scene& scene, Slot slot) {
  const physics::RuleContext context = scene.context_at(scene.clock.time());
  const physics::Footing footing = physics::footing_of(scene.objects[slot], context);
  if (footing == physics::Footing::object) return;
  scene.change(slot, context,
               [&](Object& object) { physics::apply_footing(object, footing, context); });
}

void check_footings(Scene& scene) {
  for (auto next = scene.perched.begin(); next != scene.perched.end();) {
    const ObjectId id = *next++;  // the check may take it off the list
    if (physics::is_due_for_footing(id, scene.clock.tick))
      check_footing(scene, scene.objects.slot_of(id));
  }
}

void run_timers(Scene& scene, double now) {
  const physics::RuleContext context = scene.context_at(now);
  while (const std::optional<ObjectId> id = scene.waiters.next_due(now)) {
    const Slot slot = scene.objects.slot_of(*id);
    const std::optional<double> expires = scene.objects[slot].extras->expires;
    if (expires && *expires <= now) {
      despawn(scene, slot, true, context);
      continue;
    }
    scene.change(slot, context, [&](Object& object) {
      object.extras->wait.reported = true;
      context.raise(object, StillLost{object.pose.cell});
    });
  }
}

}  // namespace cellstep::detail
