#include "core/commands/hierarchy.hpp"

#include <algorithm>

#include "cellstep/limits.hpp"
#include "collision/touches.hpp"
#include "managers/move_to.hpp"
#include "managers/targeting.hpp"
#include "step/lifecycle.hpp"

namespace cellstep::detail {
namespace {

Object& relative(Scene& scene, ObjectId id) { return scene.objects[scene.objects.slot_of(id)]; }

std::size_t generations_below(const Scene& scene, const Object& object) {
  std::size_t deepest = 0;
  if (!object.extras) return deepest;
  for (const ObjectId child : object.extras->children) {
    deepest = std::max(deepest, 1 + generations_below(scene, *scene.find(child)));
  }
  return deepest;
}

bool descends_from(const Scene& scene, const Object* object, const Object& ancestor) {
  while (object != nullptr && object != &ancestor) object = scene.find(object->parent());
  return object != nullptr;
}

void free_slot(Scene& scene, Slot slot) {
  const ObjectId id = scene.objects[slot].id();
  if (scene.viewer.id == id) scene.viewer = {};
  scene.waiters.forget(id);
  scene.perched.erase(id);
  scene.houses.erase(id);
  scene.visibility.forget(slot, scene.objects[slot]);
  scene.objects.destroy(slot);
}

}  // namespace

physics::Fault check_family_depth(const Scene& scene, const Object& child, const Object& parent) {
  if (descends_from(scene, &parent, child)) return std::nullopt;  // a cycle, which the rules refuse
  std::size_t depth = generations_below(scene, child);
  for (const Object* above = &parent; above != nullptr; above = scene.find(above->parent()))
    ++depth;
  return physics::check_count("parents above a child", depth, limits::max_attach_depth);
}

Refusal attach(Scene& scene, Object& child, const physics::Attachment& attachment,
               const physics::RuleContext& context) {
  Object& parent = relative(scene, attachment.parent);
  if (descends_from(scene, &parent, child)) return Refusal::cycle;
  detach(scene, child, context);
  physics::leave_world(child, context);
  physics::cancel_move_without_cell(child, context);
  std::vector<ObjectId>& children = parent.own_extras().children;
  children.insert(std::lower_bound(children.begin(), children.end(), child.id()), child.id());
  parent.cache.invalidate();
  child.own_extras().attachment = attachment;
  child.presence = Presence::attached;
  child.pose = physics::pose_on(parent.pose, attachment);
  context.raise(child, Attached{parent.id()});
  physics::notify_voyeurs(child, TargetStatus::parented, context);
  return Refusal::none;
}

void detach(Scene& scene, Object& child, const physics::RuleContext& context) {
  const ObjectId parent = child.parent();
  if (parent == 0) return;
  std::vector<ObjectId>& children = relative(scene, parent).extras->children;
  children.erase(std::lower_bound(children.begin(), children.end(), child.id()));
  child.extras->attachment = {};
  if (child.presence == Presence::attached) child.presence = Presence::outside;
  context.raise(child, Detached{parent});
}

void despawn(Scene& scene, Slot slot, bool expired, const physics::RuleContext& context) {
  // Children go first, so that they stay where they were.
  const Object& parent = scene.objects[slot];
  while (parent.extras && !parent.extras->children.empty()) {
    scene.change(scene.objects.slot_of(parent.extras->children.back()), context,
                 [&](Object& child) { detach(scene, child, context); });
  }
  scene.change(slot, context, [&](Object& object) {
    physics::exit_world(object, context);
    detach(scene, object, context);
    physics::leave_world(object, context);
  });
  ++scene.outbox.moment;
  context.raise(parent, Despawned{parent.user_value, expired});
  free_slot(scene, slot);
}

void discard(Scene& scene, Slot slot, const physics::RuleContext& context) {
  physics::end_touches(scene.objects[slot], context);
  free_slot(scene, slot);
}

}  // namespace cellstep::detail
