// The keys of objects and commands.
#pragma once

#include "formats/scenario/camera_schema.hpp"
#include "formats/scenario/scenario.hpp"
#include "formats/scenario/schema.hpp"
#include "formats/text/names.hpp"

namespace cellstep::formats {

/// A key that says whether an object has one flag.
template <Flag Which>
constexpr auto flag_field(std::string_view name) {
  return shorthand<ObjectDef, bool>({name}, [](ObjectDef& def, const bool& on) {
    def.with.set(Which, on);
    def.without.set(Which, !on);
  });
}

/// A key that says whether a placement has one flag.
template <class T, PlacementFlag Which>
constexpr auto placement_flag_field(std::string_view name) {
  return shorthand<T, bool>({name},
                            [](T& command, const bool& on) { command.flags.set(Which, on); });
}

/// `forward`, whose `run` is a walk under the run key.
constexpr DerivedField<HoldMotions, Pace> pace_field() {
  return {{"forward"},
          [](HoldMotions& held, const Pace& pace) {
            held.forward = pace == Pace::none         ? Motion::none
                           : pace == Pace::back       ? Motion::back
                           : pace == Pace::always_run ? Motion::run
                                                      : Motion::forward;
            held.run_key = held.run_key || pace == Pace::run;
          },
          [](const HoldMotions& held) -> std::optional<Pace> {
            if (held.forward == Motion::forward) return held.run_key ? Pace::run : Pace::walk;
            if (held.forward == Motion::back) return Pace::back;
            if (held.forward == Motion::run) return Pace::always_run;
            return std::nullopt;
          }};
}

/// An axis that is `left` or `right`.
template <Motion HoldMotions::*Axis, Motion Left, Motion Right>
constexpr DerivedField<HoldMotions, Side> side_field(std::string_view name) {
  return {{name},
          [](HoldMotions& held, const Side& side) {
            held.*Axis = side == Side::left ? Left : side == Side::right ? Right : Motion::none;
          },
          [](const HoldMotions& held) -> std::optional<Side> {
            if (held.*Axis == Motion::none) return std::nullopt;
            return held.*Axis == Left ? Side::left : Side::right;
          }};
}

// What commands share.

constexpr auto schema(Of<ObjectDef>) {
  return record("object", shape_field<ObjectDef>(), setup_field<ObjectDef>(),
                part(&ObjectDef::pose), defaulted("kind", &ObjectDef::kind),
                defaulted("scale", &ObjectDef::scale), defaulted("run_rate", &ObjectDef::run_rate),
                defaulted("with", &ObjectDef::with), defaulted("without", &ObjectDef::without),
                flag_field<Flag::ethereal>("ethereal"), flag_field<Flag::gravity>("gravity"),
                defaulted("user_value", &ObjectDef::user_value));
}
constexpr auto schema(Of<InitialObject>) {
  return record("object", required("id", &InitialObject::id), part(&InitialObject::def),
                in_hex(defaulted("motion_table", &InitialObject::motion_table)),
                defaulted("slide", &InitialObject::slide),
                defaulted("velocity", &InitialObject::velocity),
                defaulted("missile_target", &InitialObject::missile_target));
}
constexpr auto schema(Of<Scatter>) {
  return record("scatter", defaulted("x_radius", &Scatter::x_radius),
                defaulted("y_radius", &Scatter::y_radius), required("count", &Scatter::count));
}
constexpr auto schema(Of<MoveOptions>) {
  return record(
      "options", defaulted("distance", &MoveOptions::distance),
      defaulted("min_distance", &MoveOptions::min_distance),
      defaulted("fail_distance", &MoveOptions::fail_distance),
      defaulted("speed", &MoveOptions::speed),
      defaulted("walk_run_threshold", &MoveOptions::walk_run_threshold),
      defaulted("final_heading", &MoveOptions::final_heading),
      defaulted("sticky", &MoveOptions::sticky), defaulted("move_away", &MoveOptions::move_away),
      defaulted("move_towards", &MoveOptions::move_towards),
      defaulted("can_walk", &MoveOptions::can_walk), defaulted("can_run", &MoveOptions::can_run),
      defaulted("can_charge", &MoveOptions::can_charge),
      defaulted("use_spheres", &MoveOptions::use_spheres),
      defaulted("stop_first", &MoveOptions::stop_first), defaulted("key", &MoveOptions::key));
}

// Lifecycle and hierarchy.

constexpr auto schema(Of<Spawn>) {
  return record(
      "spawn", part(&Spawn::def), in_hex(defaulted("motion_table", &Spawn::motion_table)),
      defaulted("flags", &Spawn::flags), placement_flag_field<Spawn, PlacementFlag::slide>("slide"),
      defaulted("scatter", &Spawn::scatter), defaulted("velocity", &Spawn::velocity),
      defaulted("missile_target", &Spawn::missile_target), defaulted("parent", &Spawn::parent));
}
constexpr auto schema(Of<Despawn>) { return record("despawn"); }
constexpr auto schema(Of<EnterWorld>) { return record("enter_world", part(&EnterWorld::pose)); }
constexpr auto schema(Of<LeaveWorld>) { return record("leave_world"); }
constexpr auto schema(Of<ExitWorld>) { return record("exit_world"); }
constexpr auto schema(Of<Contain>) { return record("contain"); }
constexpr auto schema(Of<Attach>) {
  return record("attach", required("parent", &Attach::parent), defaulted("origin", &Attach::origin),
                defaulted("rotation", &Attach::rotation), heading_field<Attach>());
}
constexpr auto schema(Of<Detach>) { return record("detach"); }
constexpr auto schema(Of<Sleep>) { return record("sleep"); }
constexpr auto schema(Of<Wake>) { return record("wake"); }

// Placement and reports.

constexpr auto schema(Of<SetPosition>) {
  return record("set_position", part(&SetPosition::pose), defaulted("flags", &SetPosition::flags),
                placement_flag_field<SetPosition, PlacementFlag::teleport>("teleport"),
                placement_flag_field<SetPosition, PlacementFlag::slide>("slide"),
                defaulted("scatter", &SetPosition::scatter));
}
constexpr auto schema(Of<SetRotation>) {
  return record("set_rotation", defaulted("rotation", &SetRotation::rotation),
                heading_field<SetRotation>());
}
constexpr auto schema(Of<ReportPosition>) {
  return record("report_position", part(&ReportPosition::pose),
                required("sequence", &ReportPosition::sequence),
                defaulted("teleport", &ReportPosition::teleport),
                defaulted("grounded", &ReportPosition::grounded));
}
constexpr auto schema(Of<ClientMove>) {
  return record(
      "client_move", part(&ClientMove::pose), defaulted("if_blocked", &ClientMove::if_blocked),
      defaulted("tolerance", &ClientMove::tolerance),
      defaulted("max_speed", &ClientMove::max_speed), defaulted("max_rise", &ClientMove::max_rise));
}
constexpr auto schema(Of<SetVelocity>) {
  return record("set_velocity", required("velocity", &SetVelocity::velocity));
}
constexpr auto schema(Of<SetSpin>) { return record("set_spin", required("spin", &SetSpin::spin)); }

// Gait.

constexpr auto schema(Of<HoldMotions>) {
  return record(
      "motion", defaulted("run_key", &HoldMotions::run_key), pace_field(),
      side_field<&HoldMotions::sidestep, Motion::sidestep_left, Motion::sidestep_right>("sidestep"),
      side_field<&HoldMotions::turn, Motion::turn_left, Motion::turn_right>("turn"));
}
constexpr auto schema(Of<StartMotion>) {
  return record("start_motion", required("motion", &StartMotion::motion),
                defaulted("speed", &StartMotion::speed), defaulted("key", &StartMotion::key));
}
constexpr auto schema(Of<StopMotion>) {
  return record("stop_motion", required("motion", &StopMotion::motion));
}
constexpr auto schema(Of<SetMotionRate>) {
  return record("set_motion_rate", required("motion", &SetMotionRate::motion),
                required("rate", &SetMotionRate::rate));
}
constexpr auto schema(Of<SetRunKey>) {
  return record("set_run_key", defaulted("held", &SetRunKey::held));
}
constexpr auto schema(Of<FullStop>) { return record("full_stop"); }
constexpr auto schema(Of<ChargeJump>) { return record("charge_jump"); }
constexpr auto schema(Of<Jump>) {
  return record("jump", defaulted("extent", &Jump::extent), defaulted("speed", &Jump::speed),
                defaulted("vetoed", &Jump::vetoed));
}
constexpr auto schema(Of<Launch>) {
  return record("launch", required("velocity", &Launch::velocity));
}
constexpr auto schema(Of<StartAction>) {
  return record("start_action", defaulted("action", &StartAction::action),
                required("duration", &StartAction::duration));
}

// Animation.

constexpr auto schema(Of<DoMotion>) {
  return record("do_motion", in_hex(required("motion", &DoMotion::motion)),
                defaulted("speed", &DoMotion::speed), defaulted("key", &DoMotion::key));
}
/// It shares its name with `StopMotion`. The reader tells them apart by the value of `motion`.
constexpr auto schema(Of<EndMotion>) {
  return record("stop_motion", in_hex(required("motion", &EndMotion::motion)),
                defaulted("key", &EndMotion::key));
}
constexpr auto schema(Of<FlushMotions>) { return record("flush_motions"); }
constexpr auto schema(Of<SetMotionTable>) {
  return record("set_motion_table", in_hex(required("motion_table", &SetMotionTable::table)));
}

// MoveTo.

constexpr auto schema(Of<MoveToObject>) {
  return record("move_to_object", required("target", &MoveToObject::target),
                part(&MoveToObject::options), defaulted("token", &MoveToObject::token));
}
constexpr auto schema(Of<MoveToPosition>) {
  return record("move_to_position", part(&MoveToPosition::position), part(&MoveToPosition::options),
                defaulted("token", &MoveToPosition::token));
}
constexpr auto schema(Of<TurnToObject>) {
  return record("turn_to_object", required("target", &TurnToObject::target),
                part(&TurnToObject::options), defaulted("token", &TurnToObject::token));
}
constexpr auto schema(Of<TurnToHeading>) {
  return record("turn_to_heading", required("heading", &TurnToHeading::heading),
                part(&TurnToHeading::options), defaulted("token", &TurnToHeading::token));
}
constexpr auto schema(Of<CancelMove>) { return record("cancel_move"); }

// Position managers.

constexpr auto schema(Of<StickTo>) {
  return record("stick_to", required("target", &StickTo::target));
}
constexpr auto schema(Of<Unstick>) { return record("unstick"); }
constexpr auto schema(Of<ConstrainTo>) {
  return record("constrain_to", part(&ConstrainTo::anchor), required("start", &ConstrainTo::start),
                required("max", &ConstrainTo::max));
}
constexpr auto schema(Of<Unconstrain>) { return record("unconstrain"); }
constexpr auto schema(Of<InterpolateTo>) {
  return record("interpolate_to", part(&InterpolateTo::pose),
                defaulted("keep_heading", &InterpolateTo::keep_heading));
}
constexpr auto schema(Of<StopInterpolating>) { return record("stop_interpolating"); }

// Watching.

constexpr auto schema(Of<SetTarget>) {
  return record("set_target", required("target", &SetTarget::target),
                defaulted("radius", &SetTarget::radius), defaulted("quantum", &SetTarget::quantum),
                defaulted("context", &SetTarget::context));
}
constexpr auto schema(Of<ClearTarget>) { return record("clear_target"); }
constexpr auto schema(Of<SetTargetQuantum>) {
  return record("set_target_quantum", required("quantum", &SetTargetQuantum::quantum));
}
constexpr auto schema(Of<AddDetector>) {
  return record("add_detector", defaulted("context", &AddDetector::context),
                required("radius", &AddDetector::radius),
                defaulted("target", &AddDetector::target));
}
constexpr auto schema(Of<RemoveDetector>) {
  return record("remove_detector", defaulted("context", &RemoveDetector::context));
}
constexpr auto schema(Of<Observe>) {
  return record("observe", defaulted("range", &Observe::range),
                defaulted("forget_after", &Observe::forget_after),
                defaulted("keep_range", &Observe::keep_range),
                defaulted("ignored", &Observe::ignored));
}
constexpr auto schema(Of<StopObserving>) { return record("stop_observing"); }
constexpr auto schema(Of<Forget>) { return record("forget", required("other", &Forget::object)); }
constexpr auto schema(Of<SetViewer>) {
  return record("set_viewer", defaulted("enabled", &SetViewer::enabled),
                defaulted("server_controlled", &SetViewer::server_controlled));
}

// Properties.

constexpr auto schema(Of<SetFlags>) {
  return record("set_flags", defaulted("with", &SetFlags::with),
                defaulted("without", &SetFlags::without));
}
constexpr auto schema(Of<SetRunRate>) {
  return record("set_run_rate", required("run_rate", &SetRunRate::run_rate));
}
constexpr auto schema(Of<SetScale>) {
  return record("set_scale", required("scale", &SetScale::scale));
}
constexpr auto schema(Of<SetShape>) {
  return record("set_shape", shape_field<SetShape>(), setup_field<SetShape>());
}
constexpr auto schema(Of<Admit>) {
  return record("admit", defaulted("guest", &Admit::guest), defaulted("allowed", &Admit::allowed));
}
constexpr auto schema(Of<SetMaterial>) {
  return record("set_material", defaulted("friction", &SetMaterial::friction),
                defaulted("elasticity", &SetMaterial::elasticity));
}
constexpr auto schema(Of<SetMissileTarget>) {
  return record("set_missile_target", required("target", &SetMissileTarget::target));
}
constexpr auto schema(Of<SetLifetime>) {
  return record("set_lifetime", defaulted("seconds", &SetLifetime::seconds));
}
constexpr auto schema(Of<SetUserValue>) {
  return record("set_user_value", required("value", &SetUserValue::value));
}

// The host's own.

constexpr auto schema(Of<PublishLandblock>) {
  return record("publish_landblock", in_hex(required("landblock", &PublishLandblock::landblock)));
}
constexpr auto schema(Of<WithdrawLandblock>) {
  return record("withdraw_landblock", in_hex(required("landblock", &WithdrawLandblock::landblock)));
}
constexpr auto schema(Of<PublishCell>) {
  return record("publish_cell", in_hex(required("cell", &PublishCell::cell)));
}
constexpr auto schema(Of<WithdrawCell>) {
  return record("withdraw_cell", in_hex(required("cell", &WithdrawCell::cell)));
}
constexpr auto schema(Of<Advance>) {
  return record("advance", required("elapsed", &Advance::elapsed));
}

}  // namespace cellstep::formats
