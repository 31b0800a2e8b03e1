// Everything a host can ask of an object. Commands are plain values: give one to `World::apply`
// between ticks, or to `World::submit` from any thread. docs/rules/ has the rule behind each.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "cellstep/events.hpp"
#include "cellstep/movement.hpp"
#include "cellstep/object.hpp"
#include "cellstep/placement.hpp"

namespace cellstep {

// Lifecycle and hierarchy.

/// Creates the object and places it. One that cannot be placed is left out.
struct Spawn {
  ObjectDef def{};
  std::uint32_t motion_table = 0;  ///< the id of a table that the world has, or 0 for none
  /// Without `slide` it stays where it is put. No flags at all mean these.
  PlacementFlags flags{PlacementFlag::placement, PlacementFlag::slide};
  Scatter scatter{};
  Vec3 velocity{};              ///< in world axes
  ObjectId missile_target = 0;  ///< as for `SetMissileTarget`, and in force for the placement
  /// If not 0, the object is attached to this one rather than placed, at its pose in that one's
  /// axes.
  ObjectId parent = 0;
};
/// Takes the object out of the world and destroys it.
struct Despawn {};
/// Places an object that has left the world, with sliding.
struct EnterWorld {
  Pose pose{};
};
/// Takes the object out of its cell, without telling its voyeurs.
struct LeaveWorld {};
/// Ends all that the object does, tells its voyeurs `exit_world`, and leaves the world.
struct ExitWorld {};
/// Leaves the world for a container, and tells the voyeurs `contained`.
struct Contain {};
/// Makes the object a child, which follows `parent` at a frame in the parent's own axes.
struct Attach {
  ObjectId parent = 0;
  Vec3 origin{};
  Quat rotation{};
};
/// Ends an attachment. The object stays out of the world until it is placed.
struct Detach {};
/// Stops updating the object until something wakes it.
struct Sleep {};
/// Resumes updating it.
struct Wake {};

// Placement and reports.

/// Detaches the object and puts it at a pose.
struct SetPosition {
  Pose pose{};
  PlacementFlags flags{PlacementFlag::teleport, PlacementFlag::slide};
  Scatter scatter{};
};
/// Turns the object where it stands, without a placement.
struct SetRotation {
  Quat rotation{};
};
/// An authoritative position for an object that is simulated elsewhere. It arms the leash.
struct ReportPosition {
  Pose pose{};
  std::uint32_t sequence = 0;  ///< must be newer than the last report's, modulo 2^32
  bool teleport = false;
  bool grounded = true;
};
/// Looks for a way to the pose that a player's client claims, and moves the player along it.
struct ClientMove {
  Pose pose{};
  ClientVerdict if_blocked = ClientVerdict::accept;
  float tolerance = 0.1F;  ///< metres by which the sweep may fall short and still have arrived
  float max_speed = 0;     ///< m/s over the ground; 0 is no limit
  float max_rise = 0;      ///< metres above its last support; 0 is no limit
};
/// Sets the physics velocity, in world axes.
struct SetVelocity {
  Vec3 velocity{};
};
/// Sets the angular velocity, in rad/s about world axes.
struct SetSpin {
  Vec3 spin{};
};

// Gait.

/// Sets the object's own key and replaces the motions of all three axes, at speed 1.
struct HoldMotions {
  Motion forward = Motion::none;   ///< `forward`, `back` or `run`
  Motion sidestep = Motion::none;  ///< `sidestep_right` or `sidestep_left`
  Motion turn = Motion::none;      ///< `turn_right` or `turn_left`
  bool run_key = false;
};
/// Starts a motion, in place of whatever its axis held.
struct StartMotion {
  Motion motion = Motion::forward;
  float speed = 1;
  HoldKey key = HoldKey::own;
};
/// Stops a motion, if it is held.
struct StopMotion {
  Motion motion = Motion::forward;
};
/// Holds a motion at exactly this rate, whatever the key and the run rate.
struct SetMotionRate {
  Motion motion = Motion::forward;
  float rate = 1;
};
/// Holds or releases the object's own run key.
struct SetRunKey {
  bool held = true;
};
/// Cancels any move and clears all three axes.
struct FullStop {};
/// Prepares a jump. From a standstill it makes a standing long jump.
struct ChargeJump {};
/// Jumps.
struct Jump {
  float extent = 1;
  float speed = 10;     ///< m/s upwards; see `jump_speed`
  bool vetoed = false;  ///< the host's own rules forbid it
};
/// Jumps at a velocity in the object's own axes, such as a client reports.
struct Launch {
  Vec3 velocity{};
};
/// Queues a timed action, for a creature without a motion table. Its end unsticks the object, and
/// raises `ActionDone`.
struct StartAction {
  std::uint32_t action = 0;
  float duration = 0;
};

/// Retail's upward speed for a jump skill, an extent from 0 to 1, and a load factor (1 unburdened).
[[nodiscard]] CELLSTEP_API float jump_speed(float skill, float extent, float load = 1);

// Animation.

/// Starts any motion of the object's table, and raises `MotionDone` when that has played.
struct DoMotion {
  MotionId motion = 0;
  float speed = 1;
  HoldKey key = HoldKey::own;
};
/// Stops a substate or a modifier, and raises `MotionDone` when that has played.
struct EndMotion {
  MotionId motion = 0;
  HoldKey key = HoldKey::own;
};
/// Abandons the links and actions that have yet to finish playing.
struct FlushMotions {};
/// Gives the object another motion table, in which it goes on with the motions that it holds.
struct SetMotionTable {
  std::uint32_t table = 0;  ///< the id of a table that the world has, or 0 for none
};

// MoveTo. Each move or turn is refused, or ends with one `MoveDone`, unless its object is despawned
// first.

/// Travels to another object.
struct MoveToObject {
  ObjectId target = 0;
  MoveOptions options{};
  std::uint32_t token = 0;  ///< the host's own, given back in its events
};
/// Travels to a position.
struct MoveToPosition {
  Position position{};
  MoveOptions options{};
  std::uint32_t token = 0;  ///< the host's own, given back in its events
};
/// Turns to face another object.
struct TurnToObject {
  ObjectId target = 0;
  MoveOptions options{};
  std::uint32_t token = 0;  ///< the host's own, given back in its events
};
/// Turns to a heading.
struct TurnToHeading {
  float heading = 0;
  MoveOptions options{};
  std::uint32_t token = 0;  ///< the host's own, given back in its events
};
/// Ends the running move, if any.
struct CancelMove {};

// Position managers.

/// Holds the object 0.3 m from a target's edge, facing it, for a second.
struct StickTo {
  ObjectId target = 0;
};
/// Ends a stick.
struct Unstick {};
/// Puts the object on a leash that brakes from `start` metres used, and holds at `max`.
struct ConstrainTo {
  Position anchor{};
  float start = 0;
  float max = 0;
};
/// Stops the leash's braking.
struct Unconstrain {};
/// Queues a pose for the object to glide to.
struct InterpolateTo {
  Pose pose{};
  bool keep_heading = false;
};
/// Empties that queue.
struct StopInterpolating {};

// Watching.

/// Watches a target, which sends a `TargetUpdate` whenever it has drifted by more than `radius`.
struct SetTarget {
  ObjectId target = 0;
  float radius = 0.5F;
  float quantum = 0;          ///< seconds of look-ahead
  std::uint32_t context = 0;  ///< in context 0, MoveTo and Sticky hear the updates too
};
/// Stops watching.
struct ClearTarget {};
/// Changes the look-ahead of the present subscription.
struct SetTargetQuantum {
  float quantum = 0;
};
/// Adds a detector, in place of any with that context.
struct AddDetector {
  std::uint32_t context = 0;
  float radius = 0;
  ObjectId target = 0;  ///< 0 detects everything in the cells that the radius overlaps
};
/// Removes a detector.
struct RemoveDetector {
  std::uint32_t context = 0;
};
/// Makes the object an observer; see `World::sightings`.
struct Observe {
  float range = 112.5F;     ///< metres, outdoors
  float forget_after = 25;  ///< seconds out of view before an object is reported as gone
  float keep_range = 0;     ///< what it knows stays in view this far, if that is beyond `range`
  Kinds ignored{};          ///< the kinds that it never sees
};
/// Makes it an ordinary object again, silently.
struct StopObserving {};
/// Makes an observer forget an object, silently. If that is still in view, it enters again.
struct Forget {
  ObjectId object = 0;
};
/// Makes the object a client's own player, or ends that. While a world has one, exactly the objects
/// within 96 m of it are awake.
struct SetViewer {
  bool enabled = true;
  bool server_controlled = false;  ///< position reports move it
};

// Properties.

/// Adds and removes flags. Losing `ethereal` waits until nobody is in the way.
struct SetFlags {
  Flags with{};
  Flags without{};
};
/// Changes the run rate, for held motions too.
struct SetRunRate {
  float run_rate = 1;
};
/// Changes the scale, and resolves the cell again: a foot that ends up in none is lost.
struct SetScale {
  float scale = 1;
};
/// Changes the shape, as `SetScale` changes the scale.
struct SetShape {
  ShapeId shape{};
};
/// Says whether a player may enter the restricted cells that name this object as their house.
struct Admit {
  ObjectId guest = 0;  ///< 0 stands for everyone, and leaves the list of guests as it is
  bool allowed = true;
};
/// Changes friction (0 to 1) and elasticity (kept within 0 to 0.1).
struct SetMaterial {
  float friction = 0.95F;
  float elasticity = 0.05F;
};
/// Gives a missile the one creature that it can hit; 0 lets it hit any.
struct SetMissileTarget {
  ObjectId target = 0;
};
/// Despawns the object after so many seconds; none lets it live.
struct SetLifetime {
  std::optional<float> seconds{};
};
/// Stores a value of the host's own.
struct SetUserValue {
  std::uint64_t value = 0;
};

/// One request to one object: `Command{7, StickTo{12}}`.
struct Command {
  /// Later releases may add alternatives, at the end.
  using Action = std::variant<
      Spawn, Despawn, EnterWorld, LeaveWorld, ExitWorld, Contain, Attach, Detach, Sleep, Wake,
      SetPosition, ReportPosition, ClientMove, SetVelocity, SetSpin, HoldMotions, StartMotion,
      StopMotion, SetMotionRate, SetRunKey, FullStop, ChargeJump, Jump, StartAction, MoveToObject,
      MoveToPosition, TurnToObject, TurnToHeading, CancelMove, StickTo, Unstick, ConstrainTo,
      Unconstrain, InterpolateTo, StopInterpolating, SetTarget, ClearTarget, SetTargetQuantum,
      AddDetector, RemoveDetector, Observe, StopObserving, SetViewer, SetFlags, SetRunRate,
      SetScale, SetMaterial, SetMissileTarget, SetLifetime, SetUserValue, DoMotion, EndMotion,
      SetMotionTable, FlushMotions, SetRotation, Launch, SetShape, Forget, Admit>;

  ObjectId object = 0;
  Action action{};
};

/// What a well-formed command came to. Each part is also raised as an event.
struct Outcome {
  Refusal refusal = Refusal::none;
  std::optional<Placement> placement{};  ///< if the command placed the object
  std::optional<ClientMoved> client_move{};
};

/// Checks a command's numbers without a world, as `World::apply` does first.
[[nodiscard]] CELLSTEP_API Result<> validate(const Command& command);
/// Checks a shape without a world, and that it stays within its limits at a scale.
[[nodiscard]] CELLSTEP_API Result<> validate(const ShapeDef& shape, float scale);

}  // namespace cellstep
