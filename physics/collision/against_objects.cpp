// A mover against the objects of a cell: docs/rules/collision.md, section 6.
#include <algorithm>

#include "collision/round_obstacle.hpp"
#include "collision/transition.hpp"

namespace cellstep::physics {
namespace {

Verdict test_body(Transition& t, const Body& body, Mode mode) {
  const Shape& shape = *body.shape;
  if (!shape.mesh.empty()) return test_polygons(t, {shape.mesh, {body.pose.cell, &body}}, mode);
  // A climb can take the trial into another landblock, so each part is rebased afresh.
  const auto place = [&](const Vec3& local) {
    return rebased(body.point(local), body.pose.cell, t.trial.cell);
  };
  Verdict verdict = Verdict::ok;
  for (const Cylinder& part : shape.def.cylinders) {
    verdict = test_cylinder(
        t, {place(part.base), part.radius * body.scale, part.height * body.scale}, mode);
    if (verdict != Verdict::ok) return verdict;
  }
  if (!shape.def.cylinders.empty()) return verdict;
  for (const Sphere& part : shape.def.spheres) {
    verdict =
        test_sphere(t, {place(part.center), part.radius * body.scale}, body.is_creature(), mode);
    if (verdict != Verdict::ok) return verdict;
  }
  return verdict;
}

void note_hit(Findings& found, Scratch::Obstacle& obstacle) {
  if (obstacle.hit < found.hits.size() && found.hits[obstacle.hit] == obstacle.body) return;
  obstacle.hit = static_cast<std::uint32_t>(found.hits.size());
  found.hits.push_back(obstacle.body);
}

Verdict test_obstacle(Transition& t, Scratch::Obstacle& obstacle) {
  const Body& body = *obstacle.body;
  const bool ghostly = t.mover.is_ghostly_with(body, body.flags);
  if (t.probing()) return ghostly ? Verdict::ok : test_body(t, body, Mode::probe);
  const Verdict verdict = test_body(t, body, ghostly ? Mode::fit : t.mode);
  if (verdict == Verdict::ok) return verdict;
  if (body.is_static()) {
    if (!t.grounded) t.found.environment = true;
  } else {
    note_hit(t.found, obstacle);
    if (ghostly) {
      t.found.collision_normal.reset();
      return Verdict::ok;
    }
  }
  t.found.last_blocker = body.id();
  return verdict;
}

}  // namespace

void choose_obstacles(Transition& t, std::span<const Body* const> nearby, float range, float extent,
                      Scratch::Record& record) {
  std::vector<Scratch::Obstacle>& chosen = record.obstacles;
  chosen.clear();
  for (const Body* body : nearby) {
    const Vec3 origin = rebased(body->pose.origin, body->pose.cell, t.start.cell);
    const float touch = extent + body->extent() + extent_slack;
    if (horizontal_squared(origin - t.start.origin) > (range + touch) * (range + touch)) continue;
    if (t.mover.skips(*body, body->flags)) continue;
    const auto& hits = t.found.hits;  // from a scatter's earlier attempts
    const auto hit = std::find(hits.begin(), hits.end(), body) - hits.begin();
    chosen.push_back({body, origin.x, origin.y, touch * touch, static_cast<std::uint32_t>(hit)});
  }
  std::sort(chosen.begin(), chosen.end(),
            [](const auto& a, const auto& b) { return a.body->id() < b.body->id(); });
  t.obstacles = chosen;
}

Verdict test_objects(Transition& t, CellId cell) {
  Vec3 origin = t.trial_from_start();
  for (Scratch::Obstacle& obstacle : t.obstacles) {
    if (horizontal_squared(Vec3{obstacle.x, obstacle.y, 0} - origin) > obstacle.range_squared ||
        !holds(obstacle.body->shadows, cell)) {
      continue;
    }
    const Verdict verdict = test_obstacle(t, obstacle);
    if (verdict != Verdict::ok) return verdict;
    origin = t.trial_from_start();
  }
  return Verdict::ok;
}

bool would_collide(const Body& mover, const Body& obstacle, const Atlas& atlas) {
  Transition t(atlas, Mover::to_place(mover), mover.pose);
  const Flags solid = obstacle.flags - Flags{Flag::ethereal};
  return !t.mover.skips(obstacle, solid) && !t.mover.is_ghostly_with(obstacle, solid) &&
         test_body(t, obstacle, Mode::fit) != Verdict::ok;
}

}  // namespace cellstep::physics
