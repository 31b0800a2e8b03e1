// The stored fields of each event.
// `./dev generate` writes this from commands.hpp and events.hpp. Do not edit it.
#pragma once

#include "cellstep/events.hpp"
#include "core/state/versioning.hpp"

namespace cellstep::detail {

// clang-format off

static_assert(std::is_same_v<Event::Data, std::variant<
    TargetUpdate, MoveDone, ActionDone, Placed, CollisionBegan, CollisionEnded, EnvironmentHit,
    CellChanged, Detection, Lost, StillLost, Found, Spawned, Despawned, Attached, Detached,
    ClientMoved, Refused, CommandFailed, MotionDone, AnimationHook, FlagsChanged, Stalled>>,
    "run ./dev generate");

void fields(auto& a, Is<TargetUpdate> auto& v) {
  members<9>(v);
  a("target", v.target);
  a("context", v.context);
  a("status", v.status);
  a("radius", v.radius);
  a("quantum", v.quantum);
  a("position", v.position);
  a("predicted", v.predicted);
  a("velocity", v.velocity);
  a("direction", v.direction);
}
void fields(auto& a, Is<MoveDone> auto& v) {
  members<2>(v);
  a("result", v.result);
  since<2>(a, "token", v.token);
}
void fields(auto& a, Is<ActionDone> auto& v) {
  members<2>(v);
  a("action", v.action);
  a("finished", v.finished);
}
void fields(auto& a, Is<Placed> auto& v) {
  members<3>(v);
  a("error", v.error);
  a("residence", v.residence);
  a("pose", v.pose);
}
void fields(auto& a, Is<CollisionBegan> auto& v) {
  members<5>(v);
  a("other", v.other);
  a("relative_velocity", v.relative_velocity);
  a("is_mover", v.is_mover);
  a("contact", v.contact);
  a("other_contact", v.other_contact);
}
void fields(auto& a, Is<CollisionEnded> auto& v) { members<1>(v); a("other", v.other); }
void fields(auto& a, Is<EnvironmentHit> auto& v) {
  members<2>(v);
  a("velocity", v.velocity);
  a("had_contact", v.had_contact);
}
void fields(auto& a, Is<CellChanged> auto& v) { members<2>(v); a("from", v.from); a("to", v.to); }
void fields(auto& a, Is<Detection> auto& v) {
  members<3>(v);
  a("context", v.context);
  a("other", v.other);
  a("entered", v.entered);
}
void fields(auto& a, Is<Lost> auto& v) { members<2>(v); a("cell", v.cell); a("flags", v.flags); }
void fields(auto& a, Is<StillLost> auto& v) { members<1>(v); a("cell", v.cell); }
void fields(auto& a, Is<Found> auto& v) { members<1>(v); a("cell", v.cell); }
void fields(auto& a, Is<Spawned> auto& v) { members<2>(v); a("kind", v.kind); a("pose", v.pose); }
void fields(auto& a, Is<Despawned> auto& v) {
  members<2>(v);
  a("user_value", v.user_value);
  a("expired", v.expired);
}
void fields(auto& a, Is<Attached> auto& v) { members<1>(v); a("parent", v.parent); }
void fields(auto& a, Is<Detached> auto& v) { members<1>(v); a("parent", v.parent); }
void fields(auto& a, Is<ClientMoved> auto& v) {
  members<6>(v);
  a("reached", v.reached);
  a("arrived", v.arrived);
  a("verdict", v.verdict);
  a("hit_environment", v.hit_environment);
  a("hit", v.hit);
  since<2>(a, "fault", v.fault);
}
void fields(auto& a, Is<Refused> auto& v) {
  members<2>(v);
  a("reason", v.reason);
  since<2>(a, "token", v.token);
}
void fields(auto& a, Is<CommandFailed> auto& v) {
  members<2>(v);
  a("code", v.code);
  a("index", v.index);
}
void fields(auto& a, Is<MotionDone> auto& v) {
  members<2>(v);
  a("motion", v.motion);
  a("finished", v.finished);
}
void fields(auto& a, Is<AnimationHook> auto& v) {
  members<5>(v);
  a("hook", v.hook);
  a("ethereal", v.ethereal);
  a("animation", v.animation);
  a("frame", v.frame);
  a("attack", v.attack);
}
void fields(auto& a, Is<FlagsChanged> auto& v) {
  members<2>(v);
  a("flags", v.flags);
  a("changed", v.changed);
}
void fields(auto& a, Is<Stalled> auto& v) { members<1>(v); a("token", v.token); }

// clang-format on

}  // namespace cellstep::detail
