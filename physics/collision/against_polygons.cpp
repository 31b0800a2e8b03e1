// A mover against a set of polygons: docs/rules/collision.md, sections 7 and 10, and the push-out
// of docs/rules/placement.md. The work is done in the mesh's own coordinates.
#include "collision/transition.hpp"

namespace cellstep::physics {
namespace {

class PolygonTest {
 public:
  PolygonTest(Transition& transition, const PolygonSet& set) : t_(transition), set_(set) {}

  [[nodiscard]] Verdict fit() const {
    for (std::size_t index = 0; index < t_.mover.sphere_count; ++index) {
      const Sphere ball = sphere(index);
      if (set_.mesh.first_touched(ball) || is_buried(ball.center)) return Verdict::collided;
    }
    return Verdict::ok;
  }

  [[nodiscard]] Verdict support() const {
    const Sphere foot = sphere(0);
    const auto holds_up = [&](const Polygon& polygon) {
      return is_floor(polygon) && polygon.touches(foot.center, foot.radius) &&
             polygon.supports(foot.center, foot.radius);
    };
    return set_.mesh.find_near(foot.center, foot.radius, holds_up) ? Verdict::collided
                                                                   : Verdict::ok;
  }

  /// Moves the foot back along `path` until it rests on the floors that it touches.
  Verdict settle(const Vec3& path) {
    Sphere foot = sphere(0);
    const Vec3 local_path = set_.frame.vector_in(path);
    Verdict verdict = Verdict::ok;
    set_.mesh.find_near(
        foot.center, foot.radius + 2 * length(local_path), [&](const Polygon& polygon) {
          if (!is_floor(polygon) || !polygon.touches(foot.center, foot.radius)) return false;
          const auto fraction = settling_fraction(polygon.plane, foot, local_path, t_.budget);
          if (!fraction) return false;
          t_.budget = budget_after(t_.budget, *fraction);
          t_.trial.origin -= path * *fraction;
          foot = sphere(0);
          t_.info.contact = Contact{set_.frame.plane_out(polygon.plane), set_.frame.cell, false};
          t_.floor = Floor{polygon, set_.frame, foot.center};
          verdict = Verdict::adjusted;
          return false;
        });
    return verdict;
  }

  Verdict ordinary() {
    const PolygonContact foot = meet(sphere(0));
    if (!t_.grounded && foot.polygon) {
      if (!t_.mover.path_clipped) return begin_landing(t_, normal_of(foot));
      t_.set_collision_normal(normal_of(foot));
      return t_.mover.camera ? stop_camera_at(*foot.polygon) : Verdict::collided;
    }
    if (foot.strikes) return climb(t_, normal_of(foot));
    if (!t_.has_head()) return Verdict::ok;
    const PolygonContact head = meet(sphere(1));
    if (!t_.grounded && head.polygon) {
      t_.set_collision_normal(normal_of(head));
      return Verdict::collided;
    }
    if (head.strikes) return slide(t_, normal_of(head));
    if (head.polygon) {
      t_.graze = Graze{-normal_of(head), true};
    } else if (foot.polygon) {
      t_.graze = Graze{-normal_of(foot), false};
    }
    return Verdict::ok;
  }

  CELLSTEP_OUT_OF_LINE Verdict push_out() {
    constexpr int max_moves = 20;
    for (int moves = 0; moves < max_moves; ++moves) {
      Sphere ball = sphere(0);
      std::optional<Polygon> touched = set_.mesh.first_touched(ball);
      if (!touched && t_.has_head()) touched = set_.mesh.first_touched(ball = sphere(1));
      if (!touched) {
        if (is_buried(sphere(0).center) || is_buried(ball.center)) return Verdict::collided;
        return moves == 0 ? Verdict::ok : Verdict::adjusted;
      }
      const float gap = distance_to(touched->plane, ball.center);
      const bool stays_behind = gap < 0 && set_.room != nullptr && !set_.can_bury;
      t_.trial.origin += set_.frame.normal_out(touched->plane.normal) *
                         ((stays_behind ? -ball.radius : ball.radius) - gap);
      if (t_.is_beyond(4 * t_.radius())) break;
    }
    return Verdict::collided;
  }

 private:
  /// The first polygon that a sphere strikes, or else the last that it grazes.
  struct PolygonContact {
    std::optional<Polygon> polygon;
    bool strikes = false;
  };

  [[nodiscard]] Sphere sphere(std::size_t index) const {
    return set_.frame.sphere_in({t_.center(index), t_.mover.spheres[index].radius}, t_.trial.cell);
  }
  [[nodiscard]] Vec3 normal_of(const PolygonContact& meeting) const {
    return set_.frame.normal_out(meeting.polygon->plane.normal);
  }
  [[nodiscard]] bool is_floor(const Polygon& polygon) const {
    return set_.frame.normal_out(polygon.plane.normal).z > t_.slope_limit;
  }
  [[nodiscard]] bool is_buried(const Vec3& center) const {
    if (!set_.can_bury) return false;
    return set_.room != nullptr ? set_.room->buries(center) : set_.mesh.encloses(center);
  }
  [[nodiscard]] PolygonContact meet(const Sphere& ball) const {
    PolygonContact meeting;
    set_.mesh.find_near(ball.center, ball.radius - epsilon, [&](const Polygon& polygon) {
      if (!polygon.touches(ball.center, ball.radius)) return false;
      meeting = {polygon, dot(set_.frame.vector_in(t_.delta()), polygon.plane.normal) < 0};
      return meeting.strikes;
    });
    return meeting;
  }

  CELLSTEP_OUT_OF_LINE Verdict stop_camera_at(Polygon polygon) {
    constexpr int max_tries = 15;
    constexpr float close_enough = 0.02F;
    const Vec3 path = t_.delta();
    const Vec3 delta = set_.frame.vector_in(path);
    const Sphere end = sphere(0);
    const Vec3 from = end.center - delta;
    const auto meet_at = [&](float fraction) {
      return meet({from + delta * fraction, end.radius});
    };

    float clear = 0;
    float striking = 1;
    int tries = 0;
    for (;; ++tries) {
      if (tries == max_tries) return Verdict::collided;
      const float gap = distance_to(polygon.plane, from);
      const float closing = dot(delta, polygon.plane.normal);
      clear = 0;
      if (abs(gap) <= end.radius || closing == 0) break;
      clear = std::clamp((std::copysign(end.radius, gap) - gap) / closing, 0.0F, 1.0F);
      const PolygonContact next = meet_at(clear);
      if (!next.strikes) break;
      striking = clear;
      polygon = *next.polygon;
    }
    for (; tries < max_tries && striking - clear >= close_enough; ++tries) {
      const float middle = (clear + striking) / 2;
      // A grazed polygon is met from behind, where nothing strikes: stop where it is touched.
      (meet_at(middle).polygon ? striking : clear) = middle;
    }
    t_.set_collision_normal(set_.frame.normal_out(polygon.plane.normal));
    t_.trial.origin -= path * (1 - clear);
    return Verdict::adjusted;
  }

  Transition& t_;
  const PolygonSet& set_;
};

}  // namespace

CELLSTEP_FLATTEN CELLSTEP_OUT_OF_LINE Verdict test_polygons(Transition& t, const PolygonSet& set,
                                                            Mode mode) {
  PolygonTest test(t, set);
  switch (mode) {
    case Mode::fit: return test.fit();
    case Mode::support: return test.support();
    case Mode::probe: return test.settle({0, 0, -t.probe_depth * t.budget});
    case Mode::push_out: return test.push_out();
    case Mode::ordinary: break;
  }
  return t.landing ? test.settle(t.delta()) : test.ordinary();
}

}  // namespace cellstep::physics
