#include "managers/animated.hpp"

#include <utility>

#include "animation/queue.hpp"
#include "animation/transitions.hpp"
#include "managers/gait.hpp"
#include "managers/interpreter.hpp"
#include "managers/sticky.hpp"
#include "state/residence.hpp"

namespace cellstep::physics {
namespace {

// Unsticking may cancel a move, whose full stop comes back here. So the entry goes first.
void remove_front_entry(Object& object, const RuleContext& context) {
  auto& queue = object.animator->queue;
  const PendingMotion entry = queue.front();
  queue.erase(queue.begin());
  if (queue.empty()) queue.shrink_to_fit();
  if (entry.reported) context.raise(object, MotionDone{entry.motion, true});
  if (is_action(entry.motion)) unstick(object, context);
}

void apply_hook(Object& object, const Note& note, const RuleContext& context) {
  const HookDef& hook = *note.hook;
  context.raise(
      object, AnimationHook{hook.kind, hook.ethereal, note.animation->id, hook.frame, hook.attack});
  if (hook.kind != HookKind::ethereal) return;
  // Only the sweep may look at who is in the way, so it is left to grant a wish to be solid.
  if (hook.ethereal) context.change_flags(object, object.flags | Flags{Flag::ethereal});
  object.states.set(State::wants_solid, !hook.ethereal && object.is(Flag::ethereal));
}

}  // namespace

void set_up_animation(Object& object, const BuiltMotionTable& table, const RuleContext& context) {
  object.states.set(State::has_interpreter);
  reset_to_default(*object.animator, table);
  if (!is_supported(object)) reapply_motions(object, context);
}

void change_table(Object& object, const BuiltMotionTable& table, const RuleContext& context) {
  const bool holds_motions = object.is_creature() || object.animator->sequence.table != nullptr;
  object.states.set(State::has_interpreter);
  wake(object);
  reset_to_default(*object.animator, table);
  if (!holds_motions) return;
  reapply_motions(object, context);
  flush_motions(object, context);
}

void end_animation(Object& object, const RuleContext& context) {
  if (!object.is_creature()) {
    full_stop(object, context);
    object.agent->gait = {};
  }
  flush_motions(object, context);
  Axis& forward = object.agent->gait.forward;
  if (forward.request.motion == Motion::none) forward = {};
}

bool sequence_advances(const Object& object) {
  return !is_still(object.animator->sequence) || !is_supported(object);
}

CELLSTEP_OUT_OF_LINE Offset animation_offset(Object& object, float quantum, Notes& notes) {
  if (!sequence_advances(object)) return {};
  const Offset offset = advance(object.animator->sequence, quantum, notes);
  return {object.is(State::on_walkable) ? offset.translation * object.scale : Vec3{}, offset.turn};
}

CELLSTEP_OUT_OF_LINE void apply_notes(Object& object, const Notes& notes,
                                      const RuleContext& context) {
  for (const Note& note : notes) {
    if (note.hook != nullptr) {
      apply_hook(object, note, context);
    } else {
      count_ended_clip(*object.animator);
      remove_finished_entries(object, context);
    }
  }
  if (!notes.empty()) object.cache.invalidate();
}

CELLSTEP_OUT_OF_LINE void remove_finished_entries(Object& object, const RuleContext& context) {
  while (front_is_finished(*object.animator)) remove_front_entry(object, context);
  if (overflows(*object.animator)) flush_motions(object, context);
}

CELLSTEP_OUT_OF_LINE void flush_motions(Object& object, const RuleContext& context) {
  Animator& animator = *object.animator;
  do {
    remove_links(animator.sequence, animator.sequence.clips.size());
    const auto abandoned = animator.queue;
    animator.queue.clear();
    for (const PendingMotion& entry : abandoned) {
      if (entry.reported) context.raise(object, MotionDone{entry.motion, false});
    }
    if (std::ranges::any_of(abandoned, is_action, &PendingMotion::motion)) unstick(object, context);
  } while (!animator.queue.empty() || animator.sequence.clips.size() > 1);
}

}  // namespace cellstep::physics
