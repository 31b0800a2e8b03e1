// The keys of a trace's events. They are only written, and always.
#pragma once

#include "cellstep/world.hpp"
#include "formats/scenario/animation_schema.hpp"
#include "formats/scenario/schema.hpp"

namespace cellstep::formats {

/// A part of a target's position, under a key of its own.
template <auto Member, class Value>
constexpr DerivedField<TargetUpdate, Value> target_position_field(Key key) {
  return {key, nullptr,
          [](const TargetUpdate& update) { return std::optional(update.position.*Member); }};
}

constexpr auto schema(Of<TargetUpdate>) {
  return record(
      "target_update", required("target", &TargetUpdate::target),
      required("status", &TargetUpdate::status),
      target_position_field<&Position::origin, Vec3>({"position"}),
      required("interpolated", &TargetUpdate::predicted),
      target_position_field<&Position::cell, CellId>({.name = "cell", .hex = true}),
      required("velocity", &TargetUpdate::velocity),
      required("direction", &TargetUpdate::direction), required("context", &TargetUpdate::context),
      required("radius", &TargetUpdate::radius), required("quantum", &TargetUpdate::quantum));
}
constexpr auto schema(Of<MoveDone>) {
  return record("move_done", required("result", &MoveDone::result),
                required("token", &MoveDone::token));
}
constexpr auto schema(Of<ActionDone>) {
  return record("action_done", required("action", &ActionDone::action),
                required("finished", &ActionDone::finished));
}
constexpr auto schema(Of<Placed>) {
  return record("placed", required("result", &Placed::error),
                required("residence", &Placed::residence), part(&Placed::pose));
}
constexpr auto schema(Of<CollisionBegan>) {
  return record("collision_began", required("other", &CollisionBegan::other),
                required("relative_velocity", &CollisionBegan::relative_velocity),
                required("is_mover", &CollisionBegan::is_mover),
                required("contact", &CollisionBegan::contact),
                required("other_contact", &CollisionBegan::other_contact));
}
constexpr auto schema(Of<CollisionEnded>) {
  return record("collision_ended", required("other", &CollisionEnded::other));
}
constexpr auto schema(Of<EnvironmentHit>) {
  return record("environment_hit", required("velocity", &EnvironmentHit::velocity),
                required("had_contact", &EnvironmentHit::had_contact));
}
constexpr auto schema(Of<CellChanged>) {
  return record("cell_changed", in_hex(required("from", &CellChanged::from)),
                in_hex(required("to", &CellChanged::to)));
}
constexpr auto schema(Of<Detection>) {
  return record("detection", required("context", &Detection::context),
                required("other", &Detection::other), required("entered", &Detection::entered));
}
constexpr auto schema(Of<Lost>) {
  return record("lost", in_hex(required("cell", &Lost::cell)), required("flags", &Lost::flags));
}
constexpr auto schema(Of<StillLost>) {
  return record("still_lost", in_hex(required("cell", &StillLost::cell)));
}
constexpr auto schema(Of<Found>) { return record("found", in_hex(required("cell", &Found::cell))); }
constexpr auto schema(Of<Spawned>) {
  return record("spawned", required("kind", &Spawned::kind), part(&Spawned::pose));
}
constexpr auto schema(Of<Despawned>) {
  return record("despawned", required("user_value", &Despawned::user_value),
                required("expired", &Despawned::expired));
}
constexpr auto schema(Of<Attached>) {
  return record("attached", required("parent", &Attached::parent));
}
constexpr auto schema(Of<Detached>) {
  return record("detached", required("parent", &Detached::parent));
}
constexpr auto schema(Of<ClientMoved>) {
  return record("client_moved", part(&ClientMoved::reached),
                required("arrived", &ClientMoved::arrived),
                required("verdict", &ClientMoved::verdict),
                required("hit_environment", &ClientMoved::hit_environment),
                required("hit", &ClientMoved::hit), required("fault", &ClientMoved::fault));
}
constexpr auto schema(Of<Refused>) {
  return record("refused", required("reason", &Refused::reason),
                required("token", &Refused::token));
}
constexpr auto schema(Of<CommandFailed>) {
  return record("command_failed", required("error", &CommandFailed::code));
}
constexpr auto schema(Of<MotionDone>) {
  return record("motion_done", in_hex(required("motion", &MotionDone::motion)),
                required("finished", &MotionDone::finished));
}
constexpr auto schema(Of<AnimationHook>) {
  return record("animation_hook", required("hook", &AnimationHook::hook),
                in_hex(required("animation", &AnimationHook::animation)),
                required("frame", &AnimationHook::frame),
                DerivedField<AnimationHook, bool>{{"ethereal"},
                                                  nullptr,
                                                  [](const AnimationHook& event) {
                                                    return event.hook == HookKind::ethereal
                                                               ? std::optional(event.ethereal)
                                                               : std::nullopt;
                                                  }},
                part(&AnimationHook::attack));
}
constexpr auto schema(Of<FlagsChanged>) {
  return record("flags_changed", required("flags", &FlagsChanged::flags),
                required("changed", &FlagsChanged::changed));
}
constexpr auto schema(Of<Stalled>) { return record("stalled", required("token", &Stalled::token)); }
constexpr auto schema(Of<Sighting>) {
  return record("sighting", required("other", &Sighting::object),
                required("entered", &Sighting::entered));
}

}  // namespace cellstep::formats
