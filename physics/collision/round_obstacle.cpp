#include "collision/round_obstacle.hpp"

namespace cellstep::physics {
namespace {

/// Rest and rewind leave planes with the water mark, as retail does. That turns off the lift.
Verdict settle_on(Transition& t, const Vec3& move, const Vec3& normal, const Vec3& point) {
  t.info.contact = Contact{{normal, -dot(normal, point)}, t.trial.cell, true};
  t.trial.origin += move;
  return Verdict::adjusted;
}

bool spend_rise(Transition& t, float rise) {
  const float divisor = t.probe_depth * t.budget;
  return abs(divisor) >= epsilon && t.spend(rise / divisor);
}

/// The fraction of `delta` at which a point that starts at `from` comes within `range` of zero.
float first_contact(const Vec3& from, const Vec3& delta, float range) {
  const float a = dot(delta, delta);
  const float b = dot(delta, from);
  return (-b - sqrt(b * b - a * (dot(from, from) - range * range))) / a;
}

struct SphereObstacle : SolidSphere {
  bool of_creature;

  [[nodiscard]] static Vec3 normal(const Vec3& accepted, const Vec3& /*delta*/) { return accepted; }
  [[nodiscard]] float contact_fraction(const Vec3& from, const Vec3& delta,
                                       float /*radius*/) const {
    return first_contact(from, delta, clear());
  }

  Verdict rest(Transition& t, const Vec3& q) const {
    if (of_creature) return Verdict::ok;
    const float squared = clear() * clear() - horizontal_squared(q);
    if (squared < 0) return Verdict::collided;
    const float rise = sqrt(squared) - q.z;
    const float budget = t.budget;
    if (!spend_rise(t, rise)) return Verdict::collided;
    const Vec3 n = Vec3{q.x, q.y, q.z + rise} * (1 / clear());
    if (n.z > t.slope_limit) return settle_on(t, up * rise, n, sphere.center + n * sphere.radius);
    t.budget = budget;
    return Verdict::ok;
  }

  Verdict rewind(Transition& t, const Vec3& q) const {
    if (of_creature) return Verdict::ok;
    const Vec3 delta = t.delta();
    const float a = dot(delta, delta);
    const float b = dot(delta, q);
    const float squared = b * b - a * (dot(q, q) - clear() * clear());
    if (a < epsilon || squared < 0) return Verdict::collided;
    const float w = sqrt(squared);
    const float fraction = (b + w > 1 ? b - w : b + w) / a;
    const float budget = t.budget;
    if (!t.spend(fraction)) return Verdict::collided;
    const Vec3 n = (q - delta * fraction) * (1 / clear());
    if (n.z > t.slope_limit) return settle_on(t, -delta * fraction, n, t.center() - n * t.radius());
    t.budget = budget;
    return Verdict::ok;
  }
};

struct CylinderObstacle {
  Cylinder cylinder;
  float touch;  // the distance from the axis at which they overlap

  [[nodiscard]] const Vec3& anchor() const { return cylinder.base; }
  [[nodiscard]] Vec3 top() const { return cylinder.base + up * cylinder.height; }
  [[nodiscard]] bool is_over(const Vec3& q) const { return horizontal_squared(q) <= touch * touch; }
  [[nodiscard]] bool overlaps(const Vec3& q, float radius) const {
    const float half = cylinder.height / 2;
    return is_over(q) && abs(half - q.z) <= half + radius - epsilon;
  }
  [[nodiscard]] float rise(const Vec3& q, float radius) const {
    return cylinder.height + radius - q.z;
  }
  [[nodiscard]] Vec3 normal(const Vec3& accepted, const Vec3& delta) const {
    if (!is_over(accepted)) return unit_or_zero(horizontal(accepted));
    return delta.z > 0 ? -up : up;
  }
  /// The later of reaching the side and reaching the plane of an end.
  [[nodiscard]] float contact_fraction(const Vec3& from, const Vec3& delta, float radius) const {
    const float side =
        is_over(from) ? -1 : first_contact(horizontal(from), horizontal(delta), touch + epsilon);
    const float end = delta.z > 0 ? -radius - from.z : rise(from, radius);
    return delta.z == 0 ? side : max(end / delta.z, side);
  }

  Verdict rest(Transition& t, const Vec3& q) const {
    const float lift = rise(q, t.radius());
    return spend_rise(t, lift) ? settle_on(t, up * lift, up, top()) : Verdict::collided;
  }

  Verdict rewind(Transition& t, const Vec3& q) const {
    const Vec3 delta = t.delta();
    if (abs(delta.z) < epsilon) return Verdict::collided;
    const float fraction = -rise(q, t.radius()) / delta.z;
    if (!is_over(q - delta * fraction)) return Verdict::ok;
    return t.spend(fraction) ? settle_on(t, -delta * fraction, up, top()) : Verdict::collided;
  }
};

template <class Obstacle>
Verdict stop_camera_at(Transition& t, const Obstacle& obstacle) {
  const Vec3 delta = t.delta();
  const Vec3 from = t.accepted_center() - obstacle.anchor();
  const float fraction = obstacle.contact_fraction(from, delta, t.radius());
  if (!(fraction >= 0 && fraction <= 1)) return Verdict::collided;
  t.trial.origin -= delta * (1 - fraction);
  return Verdict::adjusted;
}

template <class Obstacle>
Verdict test_round(Transition& t, const Obstacle& obstacle, Mode mode) {
  const Vec3 q = t.center() - obstacle.anchor();
  const bool foot = obstacle.overlaps(q, t.radius());
  if (!foot && !(t.has_head() &&
                 obstacle.overlaps(t.center(1) - obstacle.anchor(), t.mover.spheres[1].radius))) {
    return Verdict::ok;
  }
  if (mode == Mode::fit || mode == Mode::support) return Verdict::collided;
  if (mode == Mode::probe) return obstacle.rest(t, q);
  if (t.landing) return obstacle.rewind(t, q);
  if (!t.grounded && t.mover.path_clipped && !foot) return Verdict::ok;

  const Vec3 away = obstacle.normal(t.accepted_center(foot ? 0 : 1) - obstacle.anchor(), t.delta());
  const std::optional<Vec3> normal = try_normalize(away);
  if (!normal) return Verdict::collided;
  if (t.grounded) {
    const bool low = foot && obstacle.rise(q, t.radius()) <= t.mover.step_up;
    return low ? climb(t, away) : slide(t, *normal);
  }
  if (foot && !t.mover.path_clipped) return begin_landing(t, *normal);
  t.set_collision_normal(*normal);
  return t.mover.camera ? stop_camera_at(t, obstacle) : Verdict::collided;
}

}  // namespace

Verdict test_sphere(Transition& t, const Sphere& obstacle, bool of_creature, Mode mode) {
  return test_round(t, SphereObstacle{SolidSphere::met_by(t.radius(), obstacle), of_creature},
                    mode);
}

Verdict test_cylinder(Transition& t, const Cylinder& obstacle, Mode mode) {
  return test_round(t, CylinderObstacle{obstacle, t.radius() + obstacle.radius - epsilon}, mode);
}

}  // namespace cellstep::physics
