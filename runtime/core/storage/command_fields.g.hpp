// The stored fields of each command.
// `./dev generate` writes this from commands.hpp and events.hpp. Do not edit it.
#pragma once

#include "cellstep/commands.hpp"
#include "core/state/versioning.hpp"

namespace cellstep::detail {

// clang-format off

static_assert(std::is_same_v<Command::Action, std::variant<
    Spawn, Despawn, EnterWorld, LeaveWorld, ExitWorld, Contain, Attach, Detach, Sleep, Wake,
    SetPosition, ReportPosition, ClientMove, SetVelocity, SetSpin, HoldMotions, StartMotion,
    StopMotion, SetMotionRate, SetRunKey, FullStop, ChargeJump, Jump, StartAction, MoveToObject,
    MoveToPosition, TurnToObject, TurnToHeading, CancelMove, StickTo, Unstick, ConstrainTo,
    Unconstrain, InterpolateTo, StopInterpolating, SetTarget, ClearTarget, SetTargetQuantum,
    AddDetector, RemoveDetector, Observe, StopObserving, SetViewer, SetFlags, SetRunRate, SetScale,
    SetMaterial, SetMissileTarget, SetLifetime, SetUserValue, DoMotion, EndMotion, SetMotionTable,
    FlushMotions, SetRotation, Launch, SetShape, Forget, Admit>>,
    "run ./dev generate");

void fields(auto& a, Is<Spawn> auto& v) {
  members<7>(v);
  a("def", v.def);
  since<2>(a, "motion_table", v.motion_table);
  since<2>(a, "flags", v.flags);
  since<2>(a, "scatter", v.scatter);
  since<2>(a, "velocity", v.velocity);
  since<2>(a, "missile_target", v.missile_target);
  since<2>(a, "parent", v.parent);
}
void fields(auto&, Is<Despawn> auto& v) { members<0>(v); }
void fields(auto& a, Is<EnterWorld> auto& v) { members<1>(v); a("pose", v.pose); }
void fields(auto&, Is<LeaveWorld> auto& v) { members<0>(v); }
void fields(auto&, Is<ExitWorld> auto& v) { members<0>(v); }
void fields(auto&, Is<Contain> auto& v) { members<0>(v); }
void fields(auto& a, Is<Attach> auto& v) {
  members<3>(v);
  a("parent", v.parent);
  a("origin", v.origin);
  a("rotation", v.rotation);
}
void fields(auto&, Is<Detach> auto& v) { members<0>(v); }
void fields(auto&, Is<Sleep> auto& v) { members<0>(v); }
void fields(auto&, Is<Wake> auto& v) { members<0>(v); }
void fields(auto& a, Is<SetPosition> auto& v) {
  members<3>(v);
  a("pose", v.pose);
  a("flags", v.flags);
  a("scatter", v.scatter);
}
void fields(auto& a, Is<ReportPosition> auto& v) {
  members<4>(v);
  a("pose", v.pose);
  a("sequence", v.sequence);
  a("teleport", v.teleport);
  a("grounded", v.grounded);
}
void fields(auto& a, Is<ClientMove> auto& v) {
  members<5>(v);
  a("pose", v.pose);
  a("if_blocked", v.if_blocked);
  a("tolerance", v.tolerance);
  since<2>(a, "max_speed", v.max_speed);
  since<2>(a, "max_rise", v.max_rise);
}
void fields(auto& a, Is<SetVelocity> auto& v) { members<1>(v); a("velocity", v.velocity); }
void fields(auto& a, Is<SetSpin> auto& v) { members<1>(v); a("spin", v.spin); }
void fields(auto& a, Is<HoldMotions> auto& v) {
  members<4>(v);
  a("forward", v.forward);
  a("sidestep", v.sidestep);
  a("turn", v.turn);
  a("run_key", v.run_key);
}
void fields(auto& a, Is<StartMotion> auto& v) {
  members<3>(v);
  a("motion", v.motion);
  a("speed", v.speed);
  a("key", v.key);
}
void fields(auto& a, Is<StopMotion> auto& v) { members<1>(v); a("motion", v.motion); }
void fields(auto& a, Is<SetMotionRate> auto& v) {
  members<2>(v);
  a("motion", v.motion);
  a("rate", v.rate);
}
void fields(auto& a, Is<SetRunKey> auto& v) { members<1>(v); a("held", v.held); }
void fields(auto&, Is<FullStop> auto& v) { members<0>(v); }
void fields(auto&, Is<ChargeJump> auto& v) { members<0>(v); }
void fields(auto& a, Is<Jump> auto& v) {
  members<3>(v);
  a("extent", v.extent);
  a("speed", v.speed);
  a("vetoed", v.vetoed);
}
void fields(auto& a, Is<StartAction> auto& v) {
  members<2>(v);
  a("action", v.action);
  a("duration", v.duration);
}
void fields(auto& a, Is<MoveToObject> auto& v) {
  members<3>(v);
  a("target", v.target);
  a("options", v.options);
  since<2>(a, "token", v.token);
}
void fields(auto& a, Is<MoveToPosition> auto& v) {
  members<3>(v);
  a("position", v.position);
  a("options", v.options);
  since<2>(a, "token", v.token);
}
void fields(auto& a, Is<TurnToObject> auto& v) {
  members<3>(v);
  a("target", v.target);
  a("options", v.options);
  since<2>(a, "token", v.token);
}
void fields(auto& a, Is<TurnToHeading> auto& v) {
  members<3>(v);
  a("heading", v.heading);
  a("options", v.options);
  since<2>(a, "token", v.token);
}
void fields(auto&, Is<CancelMove> auto& v) { members<0>(v); }
void fields(auto& a, Is<StickTo> auto& v) { members<1>(v); a("target", v.target); }
void fields(auto&, Is<Unstick> auto& v) { members<0>(v); }
void fields(auto& a, Is<ConstrainTo> auto& v) {
  members<3>(v);
  a("anchor", v.anchor);
  a("start", v.start);
  a("max", v.max);
}
void fields(auto&, Is<Unconstrain> auto& v) { members<0>(v); }
void fields(auto& a, Is<InterpolateTo> auto& v) {
  members<2>(v);
  a("pose", v.pose);
  a("keep_heading", v.keep_heading);
}
void fields(auto&, Is<StopInterpolating> auto& v) { members<0>(v); }
void fields(auto& a, Is<SetTarget> auto& v) {
  members<4>(v);
  a("target", v.target);
  a("radius", v.radius);
  a("quantum", v.quantum);
  a("context", v.context);
}
void fields(auto&, Is<ClearTarget> auto& v) { members<0>(v); }
void fields(auto& a, Is<SetTargetQuantum> auto& v) { members<1>(v); a("quantum", v.quantum); }
void fields(auto& a, Is<AddDetector> auto& v) {
  members<3>(v);
  a("context", v.context);
  a("radius", v.radius);
  a("target", v.target);
}
void fields(auto& a, Is<RemoveDetector> auto& v) { members<1>(v); a("context", v.context); }
void fields(auto& a, Is<Observe> auto& v) {
  members<4>(v);
  a("range", v.range);
  a("forget_after", v.forget_after);
  since<2>(a, "keep_range", v.keep_range);
  since<2>(a, "ignored", v.ignored);
}
void fields(auto&, Is<StopObserving> auto& v) { members<0>(v); }
void fields(auto& a, Is<SetViewer> auto& v) {
  members<2>(v);
  a("enabled", v.enabled);
  a("server_controlled", v.server_controlled);
}
void fields(auto& a, Is<SetFlags> auto& v) {
  members<2>(v);
  a("with", v.with);
  a("without", v.without);
}
void fields(auto& a, Is<SetRunRate> auto& v) { members<1>(v); a("run_rate", v.run_rate); }
void fields(auto& a, Is<SetScale> auto& v) { members<1>(v); a("scale", v.scale); }
void fields(auto& a, Is<SetMaterial> auto& v) {
  members<2>(v);
  a("friction", v.friction);
  a("elasticity", v.elasticity);
}
void fields(auto& a, Is<SetMissileTarget> auto& v) { members<1>(v); a("target", v.target); }
void fields(auto& a, Is<SetLifetime> auto& v) { members<1>(v); a("seconds", v.seconds); }
void fields(auto& a, Is<SetUserValue> auto& v) { members<1>(v); a("value", v.value); }
void fields(auto& a, Is<DoMotion> auto& v) {
  members<3>(v);
  a("motion", v.motion);
  a("speed", v.speed);
  a("key", v.key);
}
void fields(auto& a, Is<EndMotion> auto& v) {
  members<2>(v);
  a("motion", v.motion);
  a("key", v.key);
}
void fields(auto& a, Is<SetMotionTable> auto& v) { members<1>(v); a("table", v.table); }
void fields(auto&, Is<FlushMotions> auto& v) { members<0>(v); }
void fields(auto& a, Is<SetRotation> auto& v) { members<1>(v); a("rotation", v.rotation); }
void fields(auto& a, Is<Launch> auto& v) { members<1>(v); a("velocity", v.velocity); }
void fields(auto& a, Is<SetShape> auto& v) { members<1>(v); a("shape", v.shape); }
void fields(auto& a, Is<Forget> auto& v) { members<1>(v); a("object", v.object); }
void fields(auto& a, Is<Admit> auto& v) {
  members<2>(v);
  a("guest", v.guest);
  a("allowed", v.allowed);
}

// clang-format on

}  // namespace cellstep::detail
