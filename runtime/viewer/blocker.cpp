#include "blocker.hpp"

#include <cmath>
#include <numbers>

namespace cellstep::viewer {
namespace {

constexpr float crawl_speed = 0.25F;  // m/s, below which a move stalls in the end
constexpr float trial_step = 0.3F;    // metres
constexpr float tolerance = 0.1F;

/// A move is only called stalled after a second, but its cause is of interest from the start.
bool is_held_up(const World& world, const ObjectState& object) {
  if (!object.moving_to || object.presence != Presence::resident) return false;
  if (object.stalled) return true;
  if (std::hypot(object.velocity.x, object.velocity.y) >= crawl_speed) return false;
  const std::optional<MotionState> motion = world.motion_state(object.id);
  return motion && motion->forward.motion != motions::ready;
}

/// A sweep also names what it only passed through.
bool is_solid(const World& world, ObjectId id) {
  const std::optional<ObjectState> object = world.object(id);
  return object && (object->kind == Kind::scenery || !object->flags.has(Flag::ethereal));
}

// Collision events would not do: a host may switch them off, and they do not name a wall.
std::optional<Blocker> try_a_step(const World& world, const ObjectState& object) {
  const float angle = heading_of(object.pose.rotation) * std::numbers::pi_v<float> / 180;
  Pose goal = object.pose;
  goal.origin.x += trial_step * std::sin(angle);
  goal.origin.y += trial_step * std::cos(angle);
  const Result<ClientMoved> trial = world.try_move(object.id, {.pose = goal});
  if (!trial) return std::nullopt;

  // The goal is level, so on a slope a free step misses it in height.
  const Vec3 shortfall = offset_between(trial->reached.position(), goal.position());
  if (std::hypot(shortfall.x, shortfall.y) <= tolerance) return std::nullopt;
  switch (trial->fault) {
    case ClaimFault::absent_cell: return Blocker{.obstacle = "a cell that is not published"};
    case ClaimFault::restricted: return Blocker{.obstacle = "a house's barrier"};
    case ClaimFault::frozen: return Blocker{.obstacle = "its own frozen flag"};
    default: break;
  }
  if (is_solid(world, trial->hit)) return Blocker{.object = trial->hit};
  return Blocker{.obstacle = "a wall, a static or the ground"};
}

}  // namespace

std::optional<Blocker> find_blocker(const World& world, const ObjectState& object,
                                    const std::optional<Blocker>& before) {
  if (!is_held_up(world, object)) return std::nullopt;
  if (std::optional<Blocker> found = try_a_step(world, object)) {
    found->tick = world.tick();
    found->stopped_at = object.pose.position();
    return found;
  }
  if (!before) return std::nullopt;
  const Vec3 moved = offset_between(before->stopped_at, object.pose.position());
  return std::hypot(moved.x, moved.y) <= tolerance ? before : std::nullopt;
}

}  // namespace cellstep::viewer
