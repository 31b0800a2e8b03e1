#include "managers/interpreter.hpp"

#include "animation/queue.hpp"
#include "animation/transitions.hpp"
#include "managers/animated.hpp"
#include "managers/gait.hpp"

namespace cellstep::physics {
namespace {

/// A request as it was made, and as it resolves. `asked.motion` is none unless the id is a gait's.
struct Request {
  MotionRequest asked;
  HeldMotion resolved;
  bool reported = false;
};

Request request_by_id(const Object& object, HeldMotion given, HoldKey key) {
  const MotionRequest asked{given.speed, motion_with_id(given.motion), key};
  return {asked, asked.motion != Motion::none ? resolve(object, asked) : given, true};
}

bool is_no_jump(MotionId motion) {
  const auto within = [motion](MotionId first, MotionId last) {
    return motion >= first && motion <= last;
  };
  return motion == motions::fallen || within(motions::crouch, motions::sleep) ||
         within(0x4000'0016, 0x4000'0018) ||  // reloading, unloading and picking up
         within(0x4000'001E, 0x4000'0039) ||  // aiming and casting
         within(0x1000'006F, 0x1000'0078) || within(0x1000'012B, 0x1000'0134);  // wind-ups
}

bool is_peaceful_only(MotionId motion) {
  return (motion >= motions::crouch && motion <= motions::sleep) ||
         (motion & motions::emote_bit) != 0;
}

/// Whether a start or a stop reaches the table now. Otherwise it is only recorded.
bool reaches_table(const Object& object, MotionId motion) {
  using namespace motions;
  if (!is_supported(object)) {
    return motion == dead || motion == falling || motion == turn_right || motion == turn_left;
  }
  return !object.agent->gait.long_jump ||
         (motion != walk && motion != run && motion != sidestep_right && motion != sidestep_left);
}

void add_entry(Object& object, HeldMotion motion, std::size_t count, bool reported,
               bool forbids_jump) {
  enqueue(*object.animator,
          {motion.motion, motion.speed, static_cast<std::uint16_t>(count), reported, forbids_jump});
}

/// Only a resident plays, so nothing else may wait.
void flush_without_cell(Object& object, const RuleContext& context) {
  if (!object.is_resident()) flush_motions(object, context);
}

/// The turn or the sidestep that goes the other way, or 0.
MotionId opposite_of(MotionId motion) {
  using namespace motions;
  if (motion == turn_right || motion == turn_left) return turn_right + turn_left - motion;
  const bool sidesteps = motion == sidestep_right || motion == sidestep_left;
  return sidesteps ? sidestep_right + sidestep_left - motion : 0;
}

Refusal send_start(Object& object, HeldMotion request, bool reported, const RuleContext& context) {
  const MotionId motion = request.motion;
  if (!reaches_table(object, motion)) {
    return is_action(motion) ? Refusal::unsupported : Refusal::none;
  }
  if (motion == motions::dead) flush_motions(object, context);
  const ClipCount count = start_in_table(*object.animator, request);
  if (!count) return Refusal::no_motion;
  // A creature's left is its right at a negative speed, and so replaces that by itself.
  const MotionId opposite = object.is_creature() ? 0 : opposite_of(motion);
  if (opposite != 0 && opposite != object.animator->substate.motion) {
    stop_in_table(*object.animator, opposite);
  }
  add_entry(
      object, request, *count, reported,
      is_no_jump(motion) || (!is_action(motion) && is_no_jump(forward_motion(object).motion)));
  return Refusal::none;
}

/// False if the table has nothing of the kind to stop.
bool send_stop(Object& object, MotionId motion, bool reported) {
  if (!reaches_table(object, motion)) return true;
  const ClipCount count = stop_in_table(*object.animator, motion);
  if (count) add_entry(object, {motions::ready}, *count, reported, false);
  return count.has_value();
}

/// Puts a substate that is not a gait's on the forward axis.
void hold_substate(Object& object, HeldMotion substate) {
  Gait& gait = object.agent->gait;
  hold(gait, gait.forward, {substate.speed});
  object.animator->held_substate = substate.motion;
}

void record_start(Object& object, const Request& request) {
  Gait& gait = object.agent->gait;
  const MotionId motion = request.resolved.motion;
  if (request.asked.motion != Motion::none) {
    Axis& axis = axis_of(gait, request.asked.motion);
    if (&axis == &gait.forward) object.animator->held_substate = motions::ready;
    hold(gait, axis, request.asked);
  } else if (is_substate(motion)) {
    hold_substate(object, request.resolved);
  } else if (is_style(motion)) {
    object.animator->held_style = motion;
    hold_substate(object, {motions::ready, forward_motion(object).speed});
  }
}

void record_stop(Object& object, MotionId motion) {
  Gait& gait = object.agent->gait;
  if (forward_motion(object).motion == motion) hold_substate(object, {motions::ready});
  for (Axis* axis : {&gait.sidestep, &gait.turn}) {
    if (resolve(object, axis->request).motion == motion) hold(gait, *axis, {});
  }
}

Refusal start_request(Object& object, const Request& request, const RuleContext& context) {
  const Refusal refusal = send_start(object, request.resolved, request.reported, context);
  if (refusal != Refusal::none) return refusal;
  record_start(object, request);
  flush_without_cell(object, context);
  return Refusal::none;
}

void stop_request(Object& object, const Request& request, const RuleContext& context) {
  if (!send_stop(object, request.resolved.motion, request.reported)) return;
  record_stop(object, request.resolved.motion);
  flush_without_cell(object, context);
}

Refusal host_refusal(const Animator& animator, MotionId motion) {
  if (animator.held_style != motions::non_combat && is_peaceful_only(motion)) {
    return Refusal::in_combat;
  }
  const auto actions = std::ranges::count_if(animator.queue, is_action, &PendingMotion::motion);
  const bool is_full = static_cast<std::size_t>(actions) >= max_actions;
  return is_action(motion) && is_full ? Refusal::too_many_actions : Refusal::none;
}

/// Starts what a sidestep or turn axis holds, or stops its motion.
void reapply_axis(Object& object, const Axis& axis, MotionId right, const RuleContext& context) {
  if (axis.request.motion != Motion::none) {
    send_start(object, resolve(object, axis.request), false, context);
    return;
  }
  send_stop(object, right, false);
  if (!object.is_creature()) send_stop(object, opposite_of(right), false);
}

}  // namespace

Refusal do_motion(Object& object, HeldMotion request, HoldKey key, const RuleContext& context) {
  if (object.animator == nullptr) return Refusal::no_motion;
  begin_host_request(object, context);
  Refusal refusal = host_refusal(*object.animator, request.motion);
  if (refusal == Refusal::none) {
    refusal = start_request(object, request_by_id(object, request, key), context);
  }
  remove_finished_entries(object, context);
  return refusal;
}

Refusal end_motion(Object& object, MotionId motion, HoldKey key, const RuleContext& context) {
  if (object.animator == nullptr) return Refusal::no_motion;
  begin_host_request(object, context);
  stop_request(object, request_by_id(object, {motion}, key), context);
  remove_finished_entries(object, context);
  return Refusal::none;
}

CELLSTEP_OUT_OF_LINE Refusal interpret_start(Object& object, const MotionRequest& request,
                                             const RuleContext& context) {
  return start_request(object, {request, resolve(object, request)}, context);
}

CELLSTEP_OUT_OF_LINE void interpret_stop(Object& object, const MotionRequest& request,
                                         const RuleContext& context) {
  stop_request(object, {request, resolve(object, request)}, context);
}

CELLSTEP_OUT_OF_LINE void interpret_full_stop(Object& object, const RuleContext& context) {
  const bool forbids_jump = is_no_jump(forward_motion(object).motion);
  object.animator->held_substate = motions::ready;
  add_entry(object, {motions::ready}, stop_all_in_table(*object.animator), false, forbids_jump);
  flush_without_cell(object, context);
}

CELLSTEP_OUT_OF_LINE void reapply_motions(Object& object, const RuleContext& context) {
  using namespace motions;
  const Gait& gait = object.agent->gait;
  send_start(object, {object.animator->held_style}, false, context);
  const HeldMotion forward = forward_motion(object);
  if (!is_supported(object) && forward.motion != dead && forward.motion != falling) {
    send_start(object, {falling}, false, context);
  } else if (gait.long_jump && forward.motion != dead) {
    send_start(object, {ready}, false, context);
  } else {
    send_start(object, forward, false, context);
    reapply_axis(object, gait.sidestep, sidestep_right, context);
  }
  reapply_axis(object, gait.turn, turn_right, context);
  flush_without_cell(object, context);
}

HeldMotion forward_motion(const Object& object) {
  const MotionRequest& request = object.agent->gait.forward.request;
  if (request.motion != Motion::none) return resolve(object, request);
  return {object.animator != nullptr ? object.animator->held_substate : motions::ready,
          request.speed};
}

bool motion_forbids_jump(const Object& object) {
  if (object.animator == nullptr) return false;
  const auto& queue = object.animator->queue;
  return is_no_jump(forward_motion(object).motion) ||
         (!queue.empty() && queue.front().forbids_jump);
}

}  // namespace cellstep::physics
