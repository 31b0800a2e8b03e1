// The checks on a command that need no world.
#include <limits>
#include <string>

#include "cellstep/commands.hpp"
#include "cellstep/limits.hpp"
#include "core/state/versioning.hpp"
#include "space/checks.hpp"

namespace cellstep {
namespace {

using physics::check_vector;

/// Keeps the first fault that it is shown.
class CommandChecker {
 public:
  physics::Fault fault;

  void operator()(const Spawn& c) {
    pose(c.def.pose);
    member("kind", c.def.kind, Kind::storage);
    range("scale", c.def.scale, limits::min_scale, limits::max_scale);
    range("run_rate", c.def.run_rate, 0, limits::max_rate);
    flags(c.def.with, c.def.without);
    placement(c.flags, c.scatter);
    vector("velocity", c.velocity, limits::max_speed);
    if (c.parent != 0) vector("origin", c.def.pose.origin, limits::max_shape_size);
  }
  void operator()(const EnterWorld& c) { pose(c.pose); }
  void operator()(const Attach& c) {
    vector("origin", c.origin, limits::max_shape_size);
    keep(physics::check_rotation("rotation", c.rotation));
  }
  void operator()(const SetPosition& c) {
    pose(c.pose);
    placement(c.flags, c.scatter);
  }
  void operator()(const SetRotation& c) { keep(physics::check_rotation("rotation", c.rotation)); }
  void operator()(const ReportPosition& c) { pose(c.pose); }
  void operator()(const ClientMove& c) {
    pose(c.pose);
    member("if_blocked", c.if_blocked, ClientVerdict::refuse);
    distance("tolerance", c.tolerance);
    range("max_speed", c.max_speed, 0, limits::max_speed);
    distance("max_rise", c.max_rise);
  }
  void operator()(const SetVelocity& c) { vector("velocity", c.velocity, limits::max_speed); }
  void operator()(const SetSpin& c) { vector("spin", c.spin, limits::max_speed); }
  void operator()(const HoldMotions& c) {
    axis("forward", c.forward, Motion::forward, Motion::run);
    axis("sidestep", c.sidestep, Motion::sidestep_right, Motion::sidestep_left);
    axis("turn", c.turn, Motion::turn_right, Motion::turn_left);
  }
  void operator()(const StartMotion& c) {
    motion(c.motion);
    rate("speed", c.speed);
    member("key", c.key, HoldKey::run);
  }
  void operator()(const StopMotion& c) { motion(c.motion); }
  void operator()(const SetMotionRate& c) {
    motion(c.motion);
    rate("rate", c.rate);
  }
  void operator()(const Jump& c) {
    range("extent", c.extent, 0, limits::max_rate);
    range("speed", c.speed, 0, limits::max_speed);
  }
  void operator()(const Launch& c) { vector("velocity", c.velocity, limits::max_speed); }
  void operator()(const StartAction& c) { duration("duration", c.duration); }
  void operator()(const DoMotion& c) {
    rate("speed", c.speed);
    member("key", c.key, HoldKey::run);
  }
  void operator()(const EndMotion& c) { member("key", c.key, HoldKey::run); }
  void operator()(const MoveToObject& c) { options(c.options); }
  void operator()(const MoveToPosition& c) {
    vector("origin", c.position.origin, limits::max_coordinate);
    options(c.options);
  }
  void operator()(const TurnToObject& c) { options(c.options); }
  void operator()(const TurnToHeading& c) {
    angle("heading", c.heading);
    options(c.options);
  }
  void operator()(const ConstrainTo& c) {
    vector("origin", c.anchor.origin, limits::max_coordinate);
    distance("start", c.start);
    distance("max", c.max);
  }
  void operator()(const InterpolateTo& c) { pose(c.pose); }
  void operator()(const SetTarget& c) {
    distance("radius", c.radius);
    duration("quantum", c.quantum);
  }
  void operator()(const SetTargetQuantum& c) { duration("quantum", c.quantum); }
  void operator()(const AddDetector& c) { range("radius", c.radius, 0, limits::max_search_radius); }
  void operator()(const Observe& c) {
    range("range", c.range, 0, limits::max_search_radius);
    duration("forget_after", c.forget_after);
    range("keep_range", c.keep_range, 0, limits::max_search_radius);
  }
  void operator()(const SetFlags& c) { flags(c.with, c.without); }
  void operator()(const SetRunRate& c) { range("run_rate", c.run_rate, 0, limits::max_rate); }
  void operator()(const SetScale& c) {
    range("scale", c.scale, limits::min_scale, limits::max_scale);
  }
  void operator()(const SetMaterial& c) {
    range("friction", c.friction, 0, 1);
    range("elasticity", c.elasticity, 0, 1);
  }
  void operator()(const SetLifetime& c) { duration("seconds", c.seconds.value_or(0)); }
  /// These hold only ids and switches. Any other command needs an overload above.
  template <class Plain>
  requires std::is_empty_v<Plain> ||
      detail::IsOneOf<Plain, SetRunKey, StickTo, RemoveDetector, SetViewer, SetMissileTarget,
                      SetUserValue, SetMotionTable, SetShape, Forget, Admit>
  void operator()(const Plain& /*command*/) {}

 private:
  void keep(physics::Fault found) {
    if (found && !fault) fault = std::move(found);
  }
  void range(const char* name, double value, double least, double most) {
    if (!(value >= least && value <= most)) keep(physics::range_error(name, value, least, most));
  }
  void distance(const char* name, float value) { range(name, value, 0, limits::max_distance); }
  void duration(const char* name, float value) { range(name, value, 0, limits::max_duration); }
  void angle(const char* name, float value) {
    range(name, value, -limits::max_angle, limits::max_angle);
  }
  void rate(const char* name, float value) {
    range(name, value, -limits::max_rate, limits::max_rate);
  }
  void vector(const char* name, const Vec3& value, float most) {
    keep(check_vector(name, value, most));
  }
  void pose(const Pose& value) {
    vector("origin", value.origin, limits::max_coordinate);
    keep(physics::check_rotation("rotation", value.rotation));
  }
  template <class Enum>
  void member(const char* name, Enum value, Enum last, Enum first = Enum{}) {
    range(name, static_cast<int>(value), static_cast<int>(first), static_cast<int>(last));
  }
  void motion(Motion value) { member("motion", value, Motion::turn_left, Motion::forward); }
  void axis(const char* name, Motion value, Motion first, Motion last) {
    if (value == Motion::none || (value >= first && value <= last)) return;
    keep(Error{ErrorCode::invalid_argument, std::string(name) + " holds a motion of another axis"});
  }
  void flags(Flags with, Flags without) {
    if ((with | without).bits() >> (static_cast<unsigned>(Flag::ignore_barriers) + 1) != 0)
      unknown_flag();
  }
  void placement(PlacementFlags value, const Scatter& tries) {
    range("scatter.x_radius", tries.x_radius, 0, limits::max_scatter_radius);
    range("scatter.y_radius", tries.y_radius, 0, limits::max_scatter_radius);
    range("scatter.count", tries.count, 0, limits::max_scatter_count);
    using enum PlacementFlag;
    constexpr PlacementFlags known{placement,           teleport, restore,        slide,
                                   do_not_create_cells, scatter,  random_scatter, line,
                                   send_position_event};
    if (!known.has_all(value)) unknown_flag();
  }
  void unknown_flag() {
    keep(Error{ErrorCode::invalid_argument, "the flags include one that does not exist"});
  }
  void options(const MoveOptions& value) {
    // A cylinder distance is negative where bodies overlap.
    range("distance", value.distance, -limits::max_distance, limits::max_distance);
    range("min_distance", value.min_distance, -limits::max_distance, limits::max_distance);
    range("fail_distance", value.fail_distance, 0, std::numeric_limits<float>::max());
    rate("speed", value.speed);
    distance("walk_run_threshold", value.walk_run_threshold);
    angle("final_heading", value.final_heading.value_or(0));
    member("key", value.key, HoldKey::run);
  }
};

}  // namespace

Result<> validate(const Command& command) {
  CommandChecker checker;
  std::visit(checker, command.action);
  return checker.fault ? Result<>(*std::move(checker.fault)) : Result<>();
}

}  // namespace cellstep
