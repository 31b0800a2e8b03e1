#include "camera/boom.hpp"

#include "cellstep/limits.hpp"
#include "collision/sweep.hpp"
#include "queries/locate.hpp"

namespace cellstep::physics {
namespace {

bool is_rigid(float stiffness) { return stiffness > 1 - epsilon; }

/// The object, if it has a place in the world.
const Body* find_placed(const ObjectLookup& others, ObjectId id) {
  const Body* body = others.find(id);
  return body != nullptr && (body->is_resident() || body->presence == Presence::attached) ? body
                                                                                          : nullptr;
}

/// Unlike a point of its shape, this ignores its scale.
Position point_on(const Body& body, const Vec3& local) {
  return {body.pose.cell, body.pose.origin + rotate(body.pose.rotation, local)};
}

bool has_settled(const Pose& from, const Pose& to) {
  const Quat& a = from.rotation;
  const Quat& b = to.rotation;
  return distance(to.position(), from.position()) < 2 * epsilon && abs(a.w - b.w) < epsilon &&
         largest_component({a.x - b.x, a.y - b.y, a.z - b.z}) < epsilon;
}

float translucency_at(float distance) {
  constexpr float opaque_from = 0.45F;  // m, as is the next
  constexpr float fade_length = 0.25F;
  return std::clamp((opaque_from - distance) / fade_length, 0.0F, 1.0F);
}

}  // namespace

float damping_blend(float stiffness, float elapsed) {
  return is_rigid(stiffness) ? 1 : std::min(1.0F, 10 * stiffness * elapsed);
}

std::optional<Position> sweep_camera(const Position& from, const Position& to, float radius,
                                     const WorldGeometry& geometry, const ObjectLookup& others,
                                     Scratch& scratch) {
  // Beyond any boom. Only a teleport without a reset leaves the eye so far behind.
  constexpr float longest = 2 * limits::max_camera_offset;
  const std::optional<Position> start = locate(geometry, from);
  if (!start) return std::nullopt;
  const Vec3 path = offset(*start, to);
  Transition t(geometry, Mover::for_camera(radius), {start->cell, start->origin});
  const Pose wanted{start->cell, start->origin + clamp_length(path, longest)};
  if (!sweep(t, wanted, others, radius, scratch) || !t.accepted.has_cell) return std::nullopt;
  // Sub-steps add up with rounding, which would keep a camera at rest from being still.
  if (t.info.collision_normal || length(path) > longest) return t.accepted.position();
  return Position{t.accepted.cell, rebased(to.origin, to.cell, t.accepted.cell)};
}

Vec3 Boom::slope_direction(const Body& player) {
  const Vec3 forward = forward_of(player.pose.rotation);
  if (!def_.align_to_slope) return forward;
  std::copy_backward(velocities_.begin(), velocities_.end() - 1, velocities_.end());
  velocities_[0] = player.reported_velocity;
  Vec3 sum;
  for (const Vec3& velocity : velocities_) sum += velocity;
  const std::optional<Vec3> mean =
      try_normalize(sum * (1.0F / static_cast<float>(velocities_.size())));
  if (!mean || abs(mean->x) < epsilon || abs(mean->y) < epsilon) return forward;
  constexpr float airborne_pitch = 0.1F;
  const Vec3 normal = player.is(State::contact)
                          ? player.contact_plane.normal
                          : rotate(facing({mean->x, mean->y, mean->z * airborne_pitch}), up);
  return try_normalize(forward - normal * dot(forward, normal)).value_or(forward);
}

Pose Boom::wanted_pose(const Body& player, const Position& pivot, const Body* target) {
  const Vec3 forward = forward_of(player.pose.rotation);
  Vec3 boom = forward;
  bool looks_at_pivot = true;
  if (is_first_person()) {
    boom = slope_direction(player);
    looks_at_pivot = false;
  } else if (view_.tracking) {
    if (target != nullptr) {
      boom = try_normalize(physics::offset(pivot, point_on(*target, def_.target_offset)))
                 .value_or(forward);
    }
  } else if (abs(offset.x) <= 1 && offset.y <= 0) {
    boom = slope_direction(player);
    looks_at_pivot = offset.z < -0.5F || offset.z > 0.75F;
  }
  const float heading = heading_of(player.pose.rotation);
  const Quat frame = facing(boom, heading);
  const Vec3 arm = rotate(frame, offset);
  return {pivot.cell, pivot.origin + arm,
          looks_at_pivot ? facing(try_normalize(-arm).value_or(forward), heading) : frame};
}

Pose Boom::damped(const Pose& wanted, float elapsed) const {
  constexpr float undamped_height = -1.8F;  // m
  const bool low = offset.z <= undamped_height;
  const float translation = low || is_first_person() ? 1 : def_.translation_stiffness;
  const float rotation = low ? 1 : def_.rotation_stiffness;
  const Pose& eye = view_.eye;
  const Vec3 from = rebased(eye.origin, eye.cell, wanted.cell);
  const float moved = damping_blend(translation, elapsed);
  const Pose next{wanted.cell, moved < 1 ? from + (wanted.origin - from) * moved : wanted.origin,
                  slerp(eye.rotation, wanted.rotation, damping_blend(rotation, elapsed))};
  return !is_rigid(translation) && !is_rigid(rotation) && has_settled(eye, next) ? eye : next;
}

void Boom::update(const CameraFocus& focus, float elapsed, const WorldGeometry& geometry,
                  const ObjectLookup& others) {
  const Body* player = find_placed(others, focus.player);
  if (player == nullptr) return;
  if (restarts_) view_.eye = player->pose;
  restarts_ = false;
  view_.tracking = focus.view_combat_target && focus.target != 0 &&
                   (focus.mode == CombatMode::melee || focus.mode == CombatMode::missile);
  const Position pivot = point_on(*player, def_.pivot_offset);
  const Pose wanted = wanted_pose(*player, pivot, find_placed(others, focus.target));
  const Pose sought = view_.eye.cell == 0 ? wanted : damped(wanted, elapsed);

  std::optional<Position> eye =
      sweep_camera(pivot, sought.position(), def_.radius, geometry, others, scratch_);
  if (!eye) eye = locate(geometry, {pivot.cell, rebased(sought.origin, sought.cell, pivot.cell)});
  view_.eye = eye ? Pose{eye->cell, eye->origin, sought.rotation} : player->pose;
  view_.translucency =
      is_first_person() ? 1 : translucency_at(distance(pivot, view_.eye.position()));
}

}  // namespace cellstep::physics
