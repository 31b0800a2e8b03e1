// The C struct of each command and event with members. `c_form` is only named, not called.
// `./dev generate` writes this from commands.hpp and events.hpp. Do not edit it.
#pragma once

#include "messages.hpp"

namespace cellstep::capi {

// clang-format off

cellstep_spawn c_form(Spawn);
cellstep_enter_world c_form(EnterWorld);
cellstep_attach c_form(Attach);
cellstep_set_position c_form(SetPosition);
cellstep_report_position c_form(ReportPosition);
cellstep_client_move c_form(ClientMove);
cellstep_set_velocity c_form(SetVelocity);
cellstep_set_spin c_form(SetSpin);
cellstep_hold_motions c_form(HoldMotions);
cellstep_start_motion c_form(StartMotion);
cellstep_stop_motion c_form(StopMotion);
cellstep_set_motion_rate c_form(SetMotionRate);
cellstep_set_run_key c_form(SetRunKey);
cellstep_jump c_form(Jump);
cellstep_start_action c_form(StartAction);
cellstep_move_to_object c_form(MoveToObject);
cellstep_move_to_position c_form(MoveToPosition);
cellstep_turn_to_object c_form(TurnToObject);
cellstep_turn_to_heading c_form(TurnToHeading);
cellstep_stick_to c_form(StickTo);
cellstep_constrain_to c_form(ConstrainTo);
cellstep_interpolate_to c_form(InterpolateTo);
cellstep_set_target c_form(SetTarget);
cellstep_set_target_quantum c_form(SetTargetQuantum);
cellstep_add_detector c_form(AddDetector);
cellstep_remove_detector c_form(RemoveDetector);
cellstep_observe c_form(Observe);
cellstep_set_viewer c_form(SetViewer);
cellstep_set_flags c_form(SetFlags);
cellstep_set_run_rate c_form(SetRunRate);
cellstep_set_scale c_form(SetScale);
cellstep_set_material c_form(SetMaterial);
cellstep_set_missile_target c_form(SetMissileTarget);
cellstep_set_lifetime c_form(SetLifetime);
cellstep_set_user_value c_form(SetUserValue);
cellstep_do_motion c_form(DoMotion);
cellstep_end_motion c_form(EndMotion);
cellstep_set_motion_table c_form(SetMotionTable);
cellstep_set_rotation c_form(SetRotation);
cellstep_launch c_form(Launch);
cellstep_set_shape c_form(SetShape);
cellstep_forget c_form(Forget);
cellstep_admit c_form(Admit);
cellstep_target_update c_form(TargetUpdate);
cellstep_move_done c_form(MoveDone);
cellstep_action_done c_form(ActionDone);
cellstep_placed c_form(Placed);
cellstep_collision_began c_form(CollisionBegan);
cellstep_collision_ended c_form(CollisionEnded);
cellstep_environment_hit c_form(EnvironmentHit);
cellstep_cell_changed c_form(CellChanged);
cellstep_detection c_form(Detection);
cellstep_lost c_form(Lost);
cellstep_still_lost c_form(StillLost);
cellstep_found c_form(Found);
cellstep_spawned c_form(Spawned);
cellstep_despawned c_form(Despawned);
cellstep_attached c_form(Attached);
cellstep_detached c_form(Detached);
cellstep_client_moved c_form(ClientMoved);
cellstep_refused c_form(Refused);
cellstep_command_failed c_form(CommandFailed);
cellstep_motion_done c_form(MotionDone);
cellstep_animation_hook c_form(AnimationHook);
cellstep_flags_changed c_form(FlagsChanged);
cellstep_stalled c_form(Stalled);

/// Gives their defaults to the members that came after the caller was built. Its bytes there are
/// padding or the rest of the union, and may be anything.
void reset_newer_members(auto& /*command*/, std::size_t /*size*/) {}

inline void reset_newer_members(Spawn& v, std::size_t size) {
  if (predates<2>(size)) v.motion_table = Spawn{}.motion_table;
  if (predates<2>(size)) v.flags = Spawn{}.flags;
  if (predates<2>(size)) v.scatter = Spawn{}.scatter;
  if (predates<2>(size)) v.velocity = Spawn{}.velocity;
  if (predates<2>(size)) v.missile_target = Spawn{}.missile_target;
  if (predates<2>(size)) v.parent = Spawn{}.parent;
}

inline void reset_newer_members(ClientMove& v, std::size_t size) {
  if (predates<2>(size)) v.max_speed = ClientMove{}.max_speed;
  if (predates<2>(size)) v.max_rise = ClientMove{}.max_rise;
}

inline void reset_newer_members(MoveToObject& v, std::size_t size) {
  if (predates<2>(size)) v.token = MoveToObject{}.token;
}

inline void reset_newer_members(MoveToPosition& v, std::size_t size) {
  if (predates<2>(size)) v.token = MoveToPosition{}.token;
}

inline void reset_newer_members(TurnToObject& v, std::size_t size) {
  if (predates<2>(size)) v.token = TurnToObject{}.token;
}

inline void reset_newer_members(TurnToHeading& v, std::size_t size) {
  if (predates<2>(size)) v.token = TurnToHeading{}.token;
}

inline void reset_newer_members(Observe& v, std::size_t size) {
  if (predates<2>(size)) v.keep_range = Observe{}.keep_range;
  if (predates<2>(size)) v.ignored = Observe{}.ignored;
}

// clang-format on

}  // namespace cellstep::capi
