#include <cmath>
#include <limits>

#include "cellstep/limits.hpp"
#include "core/storage/failure.hpp"
#include "core/storage/field_walker.hpp"
#include "core/storage/state_checks.hpp"

namespace cellstep::detail {
namespace {

constexpr Kind last_of(Kind) { return Kind::storage; }
constexpr Flag last_of(Flag) { return Flag::ignore_barriers; }
constexpr Presence last_of(Presence) { return Presence::outside; }
constexpr Motion last_of(Motion) { return Motion::turn_left; }
constexpr HoldKey last_of(HoldKey) { return HoldKey::run; }
constexpr MoveResult last_of(MoveResult) { return MoveResult::unreachable; }
constexpr Refusal last_of(Refusal) { return Refusal::no_target; }
constexpr HookKind last_of(HookKind) { return HookKind::ethereal; }
constexpr Residence last_of(Residence) { return Residence::unchanged; }
constexpr TargetStatus last_of(TargetStatus) { return TargetStatus::lost; }
constexpr ClientVerdict last_of(ClientVerdict) { return ClientVerdict::refuse; }
constexpr ErrorCode last_of(ErrorCode) { return ErrorCode::io; }
constexpr physics::State last_of(physics::State) { return physics::State::follows_claims; }
constexpr MoveKind last_of(MoveKind) { return MoveKind::turn_to_heading; }
constexpr ClaimFault last_of(ClaimFault) { return ClaimFault::frozen; }
constexpr Rules last_of(Rules) { return Rules::shard; }
constexpr physics::MoveNode last_of(physics::MoveNode) { return physics::MoveNode::final_turn; }

/// The bounds are far beyond what any run reaches, and low enough that no rule overflows.
class ValueChecker : public FieldWalker<ValueChecker> {
 public:
  using FieldWalker::FieldWalker;

  template <class T>
  void see(T value) {
    if constexpr (std::is_enum_v<T>) {
      if (value > last_of(value)) fail("is of no known kind");
    } else if constexpr (std::is_floating_point_v<T>) {
      if (!(std::abs(value) <= largest_number) && !is_no_limit(value)) fail("is out of range");
    }
  }
  template <class Enum>
  void see(EnumSet<Enum> set) {
    if (set.bits() >> static_cast<unsigned>(last_of(Enum{})) > 1) fail("has an unknown member");
  }
  void see(PlacementError error) {
    if (error > PlacementError::collided && error != PlacementError::invalid_args) {
      fail("is of no known kind");
    }
  }
  void see(ShapeId /*checked by the decoder*/) {}
  void see(PlacementFlags /*unknown ones are passed back to the host*/) {}

  void leave(const auto& /*part*/) {}
  void leave(const Quat& q) { unit_length(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z); }
  void leave(const Plane& plane) {
    if (plane.normal != Vec3{}) unit_length(physics::dot(plane.normal, plane.normal));
  }
  void leave(const MoveOptions& options) { as_in(TurnToHeading{0, options}); }
  void leave(const Scatter& scatter) { as_in(SetPosition{.scatter = scatter}); }
  void leave(const physics::Constraint& leash) { as_in(ConstrainTo{{}, leash.start, leash.max}); }
  void leave(const physics::Detector& detector) { as_in(AddDetector{0, detector.radius}); }
  void leave(const physics::Attachment& link) { as_in(Attach{0, link.origin, link.rotation}); }
  void leave(const physics::Observer& eyes) {
    as_in(Observe{eyes.range, eyes.forget_after, eyes.keep_range, eyes.ignored});
  }
  void leave(const physics::Gait& gait) { as_in(SetRunRate{gait.run_rate}); }
  void leave(const physics::Axis& axis) {
    as_in(StartMotion{.speed = axis.request.speed});
    at_most("rate", axis.rate, 2 * limits::max_rate * limits::max_rate);
  }
  void leave(const physics::MoveTo& move) {
    at_most("opening_heading", move.opening_heading, limits::max_angle);
    at_most("final_heading", move.final_heading, limits::max_angle);
  }
  void leave(const HeldMotion& held) { as_in(DoMotion{0, held.speed}); }
  void leave(const physics::Animator& animator) {
    constexpr float most = 100 * limits::max_rate * limits::max_speed;  // a cycle and its modifiers
    at_most("velocity", physics::largest_component(animator.sequence.velocity), most);
    at_most("omega", physics::largest_component(animator.sequence.omega), most);
  }
  void leave(const physics::Claims& claims) {
    // The last claim is where the object then was, which may be further off than a command can say.
    as_in(ClientMove{{claims.last.cell, {}, claims.last.rotation}});
    as_in(SetVelocity{claims.velocity});
  }
  void leave(const physics::Extras& extras) {
    as_in(SetMaterial{extras.material.friction, extras.material.elasticity});
    as_in(SetSpin{extras.spin});
  }
  void leave(const Object& object) {
    refuse_if(object.shape->check_scale(object.scale));
    at_most("fall_counter", object.fall_counter, 2);
    at_most("sliding_x", object.sliding_x, 1 + rounding);
    at_most("sliding_y", object.sliding_y, 1 + rounding);
  }
  void leave(const WorldClock& clock) {
    constexpr double max_ticks = 1e13;
    in_range("rate", clock.rate, limits::min_tick_rate, limits::max_tick_rate);
    in_range("base", clock.base, 0, largest_number);
    in_range("carried", clock.carried, 0, 1);
    at_most("tick", static_cast<double>(clock.tick), max_ticks);
    at_most("ticks_since_base", static_cast<double>(clock.ticks_since_base), max_ticks);
  }

 private:
  static constexpr double largest_number = 1e13;
  static constexpr float rounding = 0.01F;

  [[noreturn]] void fail(const char* cause) const { refuse(path() + " " + cause); }
  [[noreturn]] void fail(const Error& error) const {
    refuse(path().empty() ? error.message : physics::located(path(), error).message);
  }

  /// These distances of a move are only compared, and the largest float stands for none.
  [[nodiscard]] bool is_no_limit(double value) const {
    return value > 0 && value <= std::numeric_limits<float>::max() &&
           (name() == "fail_distance" || name() == "recent" || name() == "original");
  }
  void in_range(const char* name, double value, double least, double most) const {
    if (const physics::Fault fault = physics::check_range(name, value, least, most)) fail(*fault);
  }
  void at_most(const char* name, double value, double most) const {
    in_range(name, value, -most, most);
  }
  void unit_length(float squared) const {
    if (!(std::abs(squared - 1) <= rounding)) fail("is not of unit length");
  }
  /// Holds a part to the ranges of the command that sets it.
  void as_in(const Command::Action& action) const {
    if (const Result<> valid = validate({0, action}); !valid) fail(valid.error());
  }
};

}  // namespace

void check_values(const Scene& scene) {
  ValueChecker checker(scene);
  checker("clock", scene.clock);
  checker("rules", scene.rules);
  for (const EventLog::Entry& entry : scene.outbox.log.entries) checker("event", entry.event);
  for (Slot slot = 0; slot < scene.objects.slots(); ++slot) {
    const Object& object = scene.objects[slot];
    within("object", object.id(), [&] { checker.walk(object); });
  }
}

}  // namespace cellstep::detail
