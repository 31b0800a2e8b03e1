// What the world tells its host. Events are plain values, read from `World::events` after a step.
#pragma once

#include <cstdint>
#include <variant>

#include "cellstep/animation.hpp"
#include "cellstep/movement.hpp"
#include "cellstep/object.hpp"
#include "cellstep/placement.hpp"
#include "cellstep/result.hpp"

namespace cellstep {

/// Why a watcher hears from its target.
enum class TargetStatus : std::uint8_t {
  undefined,
  ok,
  exit_world,
  teleported,
  contained,
  parented,
  timed_out,
  lost,  ///< under `Rules::shard`: the target is in no cell
};

/// The object took an update from the target that it watches.
struct TargetUpdate {
  ObjectId target = 0;
  std::uint32_t context = 0;
  TargetStatus status = TargetStatus::undefined;
  float radius = 0;
  float quantum = 0;
  Position position{};
  Vec3 predicted{};  ///< in the coordinates of `position`
  Vec3 velocity{};
  Vec3 direction{};  ///< the unit vector from the watcher to `predicted`
};

/// A move or turn ended.
struct MoveDone {
  MoveResult result = MoveResult::ok;
  std::uint32_t token = 0;  ///< from the command that began it
};

/// An action left the queue.
struct ActionDone {
  std::uint32_t action = 0;
  bool finished = true;  ///< false if it was cut short
};

/// A placement that a command asked for ended.
struct Placed {
  PlacementError error = PlacementError::ok;
  Residence residence = Residence::committed;
  Pose pose{};
};

/// The object began to touch another.
struct CollisionBegan {
  ObjectId other = 0;
  Vec3 relative_velocity{};  ///< the mover's physics velocity minus the obstacle's
  bool is_mover = true;      ///< this object ran into the other
  bool contact = false;
  bool other_contact = false;
};

/// The object no longer touches another.
struct CollisionEnded {
  ObjectId other = 0;
};

/// The object struck terrain, a wall or scenery, or landed.
struct EnvironmentHit {
  Vec3 velocity{};
  bool had_contact = false;
};

/// The object moved to another cell.
struct CellChanged {
  CellId from = 0;
  CellId to = 0;
};

/// Something entered or left one of the object's detectors.
struct Detection {
  std::uint32_t context = 0;
  ObjectId other = 0;
  bool entered = true;
};

/// The object's cell is absent, so it waits.
struct Lost {
  CellId cell = 0;
  PlacementFlags flags{};
};

/// The object has been lost for 25 s. Retail would now destroy it; the host decides.
struct StillLost {
  CellId cell = 0;
};

/// The object is no longer lost.
struct Found {
  CellId cell = 0;
};

/// The object was created.
struct Spawned {
  Kind kind = Kind::creature;
  Pose pose{};
};

/// The object was destroyed.
struct Despawned {
  std::uint64_t user_value = 0;
  bool expired = false;  ///< its lifetime ran out
};

/// The object became a child.
struct Attached {
  ObjectId parent = 0;
};

/// The object stopped being a child.
struct Detached {
  ObjectId parent = 0;
};

/// What becomes of a player whose claimed pose could not be reached.
enum class ClientVerdict : std::uint8_t {
  accept,  ///< it goes as far as the sweep got
  force,   ///< it goes to the claimed pose all the same
  refuse,  ///< it stays where it was
};

/// Why a claimed pose was not reached.
enum class ClaimFault : std::uint8_t {
  none,
  blocked,      ///< by the ground, a wall or an object
  absent_cell,  ///< the way leaves the cells that are published
  restricted,   ///< it enters a cell whose house does not admit the player
  too_fast,     ///< see `ClientMove::max_speed`
  too_high,     ///< see `ClientMove::max_rise`
  frozen,       ///< a frozen object does not move, whatever the verdict
};

/// A client's move was swept.
struct ClientMoved {
  Pose reached{};
  bool arrived = false;                           ///< `reached` is within tolerance of the claim
  ClientVerdict verdict = ClientVerdict::accept;  ///< what was done
  bool hit_environment = false;
  ObjectId hit = 0;  ///< the last object that blocked it, else the first that it touched
  ClaimFault fault = ClaimFault::none;  ///< why it did not arrive
};

/// The rules turned down a command.
struct Refused {
  Refusal reason = Refusal::none;
  std::uint32_t token = 0;  ///< of a move or a turn
};

/// A submitted or batched command was skipped, where `World::apply` would have returned an error.
struct CommandFailed {
  ErrorCode code = ErrorCode::invalid_argument;
  std::uint32_t index = 0;  ///< its place in its batch, or in `World::applied`
};

/// A motion that the host started or stopped by its id has finished playing.
struct MotionDone {
  MotionId motion = 0;   ///< as resolved; for a stop, Ready
  bool finished = true;  ///< false if it was cut short
};

/// The object's animation reached a hook.
struct AnimationHook {
  HookKind hook = HookKind::attack;
  bool ethereal = false;  ///< what an ethereal hook makes the object
  std::uint32_t animation = 0;
  std::uint32_t frame = 0;
  AttackCone attack{};  ///< of an attack hook
};

/// The rules changed the object's flags, as when a door turns solid or a missile lands.
struct FlagsChanged {
  Flags flags{};  ///< all that it now has
  Flags changed{};
};

/// The object's move has stopped getting nearer; see `ObjectState::stalled`.
struct Stalled {
  std::uint32_t token = 0;  ///< from the command that began it
};

/// The kinds of event, in the order of `Event::Data`. Later releases may add to both.
enum class EventKind : std::uint8_t {
  target_update,
  move_done,
  action_done,
  placed,
  collision_began,
  collision_ended,
  environment_hit,
  cell_changed,
  detection,
  lost,
  still_lost,
  found,
  spawned,
  despawned,
  attached,
  detached,
  client_moved,
  refused,
  command_failed,
  motion_done,
  animation_hook,
  flags_changed,
  stalled,
};
using EventKinds = EnumSet<EventKind>;

/// Something that happened to an object.
///
///     for (const Event& event : world.events())
///       if (const auto* done = event.as<MoveDone>()) arrive(event.object, done->result);
struct Event {
  using Data = std::variant<TargetUpdate, MoveDone, ActionDone, Placed, CollisionBegan,
                            CollisionEnded, EnvironmentHit, CellChanged, Detection, Lost, StillLost,
                            Found, Spawned, Despawned, Attached, Detached, ClientMoved, Refused,
                            CommandFailed, MotionDone, AnimationHook, FlagsChanged, Stalled>;

  ObjectId object = 0;
  Data data{};

  /// Which kind of event this is.
  [[nodiscard]] EventKind kind() const { return static_cast<EventKind>(data.index()); }
  /// The event as a `T`, or null if it is of another kind.
  template <class T>
  [[nodiscard]] const T* as() const {
    return std::get_if<T>(&data);
  }
};

}  // namespace cellstep
