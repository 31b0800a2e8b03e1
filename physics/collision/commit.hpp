// Storing the result of a sweep or placement: docs/rules/collision.md, section 9.
#pragma once

#include "collision/touches.hpp"
#include "collision/transition.hpp"
#include "state/residence.hpp"

namespace cellstep::physics {

/// What a commit does with the shadows, given the cell list that was built last.
inline ShadowAction shadow_action_of(const Shape& shape, const CellList& cells) {
  if (!shape.mesh.empty()) return ShadowAction::recalculate;
  return cells.empty() ? ShadowAction::preserve : ShadowAction::replace;
}

/// Commits a successful sweep, which may lose the object.
void commit_sweep(Object& object, const Transition& t, const RuleContext& context);

/// Stores a contact plane or its absence, and tells the gait of any change of ground.
void set_contact(Object& object, const std::optional<Contact>& contact, const RuleContext& context);

void set_on_walkable(Object& object, bool on_walkable, const RuleContext& context);

void set_sliding_normal(Body& body, const std::optional<Vec3>& normal);

/// Reflects or stops the velocity.
void bounce(Object& object, const Vec3& normal);

/// The `CollisionInfo` of a step that met nothing but its floor. The rest is constant, so that a
/// fast path's `commit` compiles to little.
struct FloorOnly {
  std::optional<Contact> contact;
  static constexpr std::optional<Vec3> collision_normal{};
  static constexpr std::optional<Vec3> sliding_normal{};
  static constexpr std::span<const Body* const> hits{};
  static constexpr std::uint8_t fall_counter = 0;
  static constexpr bool environment = false;
  static constexpr bool on_object = false;
};

/// Reports and bounces. `before` holds the object's states from before the commit.
template <class Info>
bool handle_collisions(Object& object, const Info& info, States before,
                       const RuleContext& context) {
  const bool had_contact = before.has(State::contact);
  const bool was_walking = before.has(State::on_walkable);
  const bool walking = object.is(State::on_walkable);
  bool reported = !info.hits.empty() && stamp_touches(object, info.hits, had_contact, context);
  if (object.may_have_stale_touch(context.clock.now)) expire_touches(object, context);

  if (object.is(State::environment_latch)) {
    object.states.set(State::environment_latch, info.environment);
  } else if (info.environment || (walking && !was_walking)) {
    reported |= report_environment(object, had_contact, context);
  }

  if (info.fall_counter > 1) {
    object.velocity = {};
  } else if (info.collision_normal && (!was_walking || !walking || object.is(Flag::sledding))) {
    bounce(object, *info.collision_normal);
  }
  object.fall_counter = info.fall_counter % 3;
  return reported;
}

/// How much of an object a commit may change. A fast path names the narrowest scope that it has
/// proved, and so leaves out only steps that would change nothing.
enum class CommitScope : std::uint8_t {
  pose,     ///< its origin and rotation, within its cell
  latches,  ///< and its sliding normal, environment latch and touches
  all,      ///< and its cell, contact and shadows
};

/// Commits an accepted pose that has a cell. True if a new collision was reported.
template <CommitScope Scope = CommitScope::all, class Info>
CELLSTEP_INLINE bool commit(Object& object, const Pose& pose, const Info& info,
                            const CellList& cells, const RuleContext& context) {
  if constexpr (Scope == CommitScope::pose) {
    object.pose = pose;
    return false;
  }
  const States before = object.states;
  move_into_cell(object, pose, context);
  if constexpr (Scope == CommitScope::all) set_contact(object, info.contact, context);
  if (info.on_object && object.has_shard_rules()) object.states.set(State::perched);
  set_sliding_normal(object, info.sliding_normal);
  const bool reported = handle_collisions(object, info, before, context);
  if constexpr (Scope == CommitScope::all) {
    const ShadowAction action = shadow_action_of(*object.shape, cells);
    if (action == ShadowAction::recalculate) recalculate_shadows(object, context.geometry);
    if (action == ShadowAction::replace) replace_shadows(object, cells);
  }
  return reported;
}

}  // namespace cellstep::physics
