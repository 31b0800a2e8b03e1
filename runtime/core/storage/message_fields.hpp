// How commands and events are stored: each by a number that is its own for ever, and then by its
// fields, listed as in state/fields.hpp.
#pragma once

#include <cstdint>
#include <variant>

#include "cellstep/commands.hpp"
#include "core/state/encoder.hpp"

namespace cellstep::detail {

template <std::uint8_t Number, class Message>
struct No {
  static constexpr std::uint8_t number_of(const Message& /*message*/) { return Number; }
  static bool choose(std::uint8_t number, auto& variant) {
    if (number == Number) variant.template emplace<Message>();
    return number == Number;
  }
};

template <class... Entries>
struct Numbering : Entries... {
  using Entries::number_of...;
  /// Makes `variant` the message with this number. False if there is none.
  static bool choose(std::uint8_t number, auto& variant) {
    return (Entries::choose(number, variant) || ...);
  }
};

// clang-format off

using CommandNumbers = Numbering<
    No<1, Spawn>, No<2, Despawn>, No<3, EnterWorld>, No<4, LeaveWorld>, No<5, ExitWorld>,
    No<6, Contain>, No<7, Attach>, No<8, Detach>, No<9, Sleep>, No<10, Wake>, No<11, SetPosition>,
    No<12, ReportPosition>, No<13, ClientMove>, No<14, SetVelocity>, No<15, SetSpin>,
    No<16, HoldMotions>, No<17, StartMotion>, No<18, StopMotion>, No<19, SetMotionRate>,
    No<20, SetRunKey>, No<21, FullStop>, No<22, ChargeJump>, No<23, Jump>, No<24, StartAction>,
    No<25, MoveToObject>, No<26, MoveToPosition>, No<27, TurnToObject>, No<28, TurnToHeading>,
    No<29, CancelMove>, No<30, StickTo>, No<31, Unstick>, No<32, ConstrainTo>, No<33, Unconstrain>,
    No<34, InterpolateTo>, No<35, StopInterpolating>, No<36, SetTarget>, No<37, ClearTarget>,
    No<38, SetTargetQuantum>, No<39, AddDetector>, No<40, RemoveDetector>, No<41, Observe>,
    No<42, StopObserving>, No<43, SetViewer>, No<44, SetFlags>, No<45, SetRunRate>,
    No<46, SetScale>, No<47, SetMaterial>, No<48, SetMissileTarget>, No<49, SetLifetime>,
    No<50, SetUserValue>>;

using EventNumbers = Numbering<
    No<1, TargetUpdate>, No<2, MoveDone>, No<3, ActionDone>, No<4, Placed>, No<5, CollisionBegan>,
    No<6, CollisionEnded>, No<7, EnvironmentHit>, No<8, CellChanged>, No<9, Detection>,
    No<10, Lost>, No<11, StillLost>, No<12, Found>, No<13, Spawned>, No<14, Despawned>,
    No<15, Attached>, No<16, Detached>, No<17, ClientMoved>, No<18, Refused>,
    No<19, CommandFailed>>;

template <class Variant>
using NumbersOf = std::conditional_t<std::same_as<Variant, Event::Data>, EventNumbers, CommandNumbers>;

void fields(auto& a, Is<LandblockDef> auto& v) {
  members<6>(v); a("id", v.id); a("terrain", v.terrain); a("cells", v.cells);
  a("buildings", v.buildings); since<2>(a, "statics", v.statics);
  since<2>(a, "restrictions", v.restrictions);
}

// Commands.
void fields(auto& a, Is<Command> auto& v) {
  members<2>(v); a("object", v.object); a("action", v.action);
}
template <class Bare> requires std::is_empty_v<Bare>
void fields(auto& /*a*/, Bare& /*v*/) {}
void fields(auto& a, Is<Spawn> auto& v) {
  members<1>(v); members<8>(v.def); a("shape", v.def.shape); a("pose", v.def.pose);
  a("kind", v.def.kind); a("scale", v.def.scale); a("run_rate", v.def.run_rate);
  a("with", v.def.with); a("without", v.def.without); a("user_value", v.def.user_value);
}
void fields(auto& a, Is<EnterWorld> auto& v) { members<1>(v); a("pose", v.pose); }
void fields(auto& a, Is<Attach> auto& v) {
  members<3>(v); a("parent", v.parent); a("origin", v.origin); a("rotation", v.rotation);
}
void fields(auto& a, Is<SetPosition> auto& v) {
  members<3>(v); a("pose", v.pose); a("flags", v.flags); a("scatter", v.scatter);
}
void fields(auto& a, Is<ReportPosition> auto& v) {
  members<4>(v); a("pose", v.pose); a("sequence", v.sequence); a("teleport", v.teleport);
  a("grounded", v.grounded);
}
void fields(auto& a, Is<ClientMove> auto& v) {
  members<3>(v); a("pose", v.pose); a("if_blocked", v.if_blocked); a("tolerance", v.tolerance);
}
void fields(auto& a, Is<SetVelocity> auto& v) { members<1>(v); a("velocity", v.velocity); }
void fields(auto& a, Is<SetSpin> auto& v) { members<1>(v); a("spin", v.spin); }
void fields(auto& a, Is<HoldMotions> auto& v) {
  members<4>(v); a("forward", v.forward); a("sidestep", v.sidestep); a("turn", v.turn);
  a("run_key", v.run_key);
}
void fields(auto& a, Is<StartMotion> auto& v) {
  members<3>(v); a("motion", v.motion); a("speed", v.speed); a("key", v.key);
}
void fields(auto& a, Is<StopMotion> auto& v) { members<1>(v); a("motion", v.motion); }
void fields(auto& a, Is<SetMotionRate> auto& v) {
  members<2>(v); a("motion", v.motion); a("rate", v.rate);
}
void fields(auto& a, Is<SetRunKey> auto& v) { members<1>(v); a("held", v.held); }
void fields(auto& a, Is<Jump> auto& v) {
  members<3>(v); a("extent", v.extent); a("speed", v.speed); a("vetoed", v.vetoed);
}
void fields(auto& a, Is<StartAction> auto& v) {
  members<2>(v); a("action", v.action); a("duration", v.duration);
}
void fields(auto& a, IsOneOf<MoveToObject, TurnToObject> auto& v) {
  members<2>(v); a("target", v.target); a("options", v.options);
}
void fields(auto& a, Is<MoveToPosition> auto& v) {
  members<2>(v); a("position", v.position); a("options", v.options);
}
void fields(auto& a, Is<TurnToHeading> auto& v) {
  members<2>(v); a("heading", v.heading); a("options", v.options);
}
void fields(auto& a, IsOneOf<StickTo, SetMissileTarget> auto& v) {
  members<1>(v); a("target", v.target);
}
void fields(auto& a, Is<ConstrainTo> auto& v) {
  members<3>(v); a("anchor", v.anchor); a("start", v.start); a("max", v.max);
}
void fields(auto& a, Is<InterpolateTo> auto& v) {
  members<2>(v); a("pose", v.pose); a("keep_heading", v.keep_heading);
}
void fields(auto& a, Is<SetTarget> auto& v) {
  members<4>(v); a("target", v.target); a("radius", v.radius); a("quantum", v.quantum);
  a("context", v.context);
}
void fields(auto& a, Is<SetTargetQuantum> auto& v) { members<1>(v); a("quantum", v.quantum); }
void fields(auto& a, Is<AddDetector> auto& v) {
  members<3>(v); a("context", v.context); a("radius", v.radius); a("target", v.target);
}
void fields(auto& a, Is<RemoveDetector> auto& v) { members<1>(v); a("context", v.context); }
void fields(auto& a, Is<Observe> auto& v) {
  members<2>(v); a("range", v.range); a("forget_after", v.forget_after);
}
void fields(auto& a, Is<SetViewer> auto& v) {
  members<2>(v); a("enabled", v.enabled); a("server_controlled", v.server_controlled);
}
void fields(auto& a, Is<SetFlags> auto& v) {
  members<2>(v); a("with", v.with); a("without", v.without);
}
void fields(auto& a, Is<SetRunRate> auto& v) { members<1>(v); a("run_rate", v.run_rate); }
void fields(auto& a, Is<SetScale> auto& v) { members<1>(v); a("scale", v.scale); }
void fields(auto& a, Is<SetMaterial> auto& v) {
  members<2>(v); a("friction", v.friction); a("elasticity", v.elasticity);
}
void fields(auto& a, Is<SetLifetime> auto& v) { members<1>(v); a("seconds", v.seconds); }
void fields(auto& a, Is<SetUserValue> auto& v) { members<1>(v); a("value", v.value); }

// Events.
void fields(auto& a, Is<Event> auto& v) { members<2>(v); a("object", v.object); a("data", v.data); }
void fields(auto& a, Is<TargetUpdate> auto& v) {
  members<9>(v); a("target", v.target); a("context", v.context); a("status", v.status);
  a("radius", v.radius); a("quantum", v.quantum); a("position", v.position);
  a("predicted", v.predicted); a("velocity", v.velocity); a("direction", v.direction);
}
void fields(auto& a, Is<MoveDone> auto& v) { members<1>(v); a("result", v.result); }
void fields(auto& a, Is<ActionDone> auto& v) {
  members<2>(v); a("action", v.action); a("finished", v.finished);
}
void fields(auto& a, Is<Placed> auto& v) {
  members<3>(v); a("error", v.error); a("residence", v.residence); a("pose", v.pose);
}
void fields(auto& a, Is<CollisionBegan> auto& v) {
  members<5>(v); a("other", v.other); a("relative_velocity", v.relative_velocity);
  a("is_mover", v.is_mover); a("contact", v.contact); a("other_contact", v.other_contact);
}
void fields(auto& a, Is<CollisionEnded> auto& v) { members<1>(v); a("other", v.other); }
void fields(auto& a, Is<EnvironmentHit> auto& v) {
  members<2>(v); a("velocity", v.velocity); a("had_contact", v.had_contact);
}
void fields(auto& a, Is<CellChanged> auto& v) { members<2>(v); a("from", v.from); a("to", v.to); }
void fields(auto& a, Is<Detection> auto& v) {
  members<3>(v); a("context", v.context); a("other", v.other); a("entered", v.entered);
}
void fields(auto& a, Is<Lost> auto& v) { members<2>(v); a("cell", v.cell); a("flags", v.flags); }
void fields(auto& a, IsOneOf<StillLost, Found> auto& v) { members<1>(v); a("cell", v.cell); }
void fields(auto& a, Is<Spawned> auto& v) { members<2>(v); a("kind", v.kind); a("pose", v.pose); }
void fields(auto& a, Is<Despawned> auto& v) {
  members<2>(v); a("user_value", v.user_value); a("expired", v.expired);
}
void fields(auto& a, IsOneOf<Attached, Detached> auto& v) { members<1>(v); a("parent", v.parent); }
void fields(auto& a, Is<ClientMoved> auto& v) {
  members<5>(v); a("reached", v.reached); a("arrived", v.arrived); a("verdict", v.verdict);
  a("hit_environment", v.hit_environment); a("hit", v.hit);
}
void fields(auto& a, Is<Refused> auto& v) { members<1>(v); a("reason", v.reason); }
void fields(auto& a, Is<CommandFailed> auto& v) {
  members<2>(v); a("code", v.code); a("index", v.index);
}

// clang-format on

/// For the archives that only look. The decoder chooses the alternative first.
template <class... Messages>
void fields(auto& a, const std::variant<Messages...>& variant) {
  std::visit(
      [&](const auto& message) {
        a("number", NumbersOf<std::variant<Messages...>>::number_of(message));
        fields(a, message);
      },
      variant);
}

}  // namespace cellstep::detail
