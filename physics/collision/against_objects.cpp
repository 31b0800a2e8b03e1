// A mover against the statics and the objects of a cell: docs/rules/collision.md, section 6.
#include <algorithm>

#include "collision/round_obstacle.hpp"
#include "collision/transition.hpp"

namespace cellstep::physics {
namespace {

Verdict test_shape(Transition& t, const Shape& shape, const MeshFrame& frame, bool of_creature,
                   Mode mode) {
  if (!shape.mesh.empty()) return test_polygons(t, {shape.mesh, frame}, mode);
  // A climb can take the trial into another landblock, so each part is rebased afresh.
  Verdict verdict = Verdict::ok;
  for (const Cylinder& part : shape.def.cylinders) {
    verdict = test_cylinder(t, placed_part(part, frame, t.trial.cell), mode);
    if (verdict != Verdict::ok) return verdict;
  }
  if (!shape.def.cylinders.empty()) return verdict;
  for (const Sphere& part : shape.def.spheres) {
    verdict = test_sphere(t, placed_part(part, frame, t.trial.cell), of_creature, mode);
    if (verdict != Verdict::ok) return verdict;
  }
  return verdict;
}

Verdict test_body(Transition& t, const Body& body, Mode mode) {
  return test_shape(t, *body.shape, body.frame(), body.is_creature(), mode);
}

CELLSTEP_OUT_OF_LINE Verdict test_static(Transition& t, const Static& obstacle) {
  const Verdict verdict = test_shape(t, *obstacle.shape, obstacle.frame(), false, t.mode);
  if (verdict == Verdict::ok || t.probing()) return verdict;
  if (!t.grounded) t.info.environment = true;
  t.info.last_blocker = 0;
  return verdict;
}

void note_hit(CollisionInfo& found, Scratch::Obstacle& obstacle) {
  if (obstacle.hit < found.hits.size() && found.hits[obstacle.hit] == obstacle.body) return;
  obstacle.hit = static_cast<std::uint32_t>(found.hits.size());
  found.hits.push_back(obstacle.body);
}

Verdict test_obstacle(Transition& t, Scratch::Obstacle& obstacle) {
  const Body& body = *obstacle.body;
  const bool passes_through = t.mover.passes_through(body, body.flags);
  if (t.probing() && passes_through) return Verdict::ok;
  const Verdict verdict = test_body(t, body, passes_through ? Mode::fit : t.mode);
  if (verdict == Verdict::ok) return verdict;
  if (verdict == Verdict::adjusted && t.info.contact) t.info.on_object = true;
  if (t.probing()) return verdict;
  if (body.is_static()) {
    if (!t.grounded) t.info.environment = true;
  } else {
    note_hit(t.info, obstacle);
    if (passes_through) {
      t.info.collision_normal.reset();
      return Verdict::ok;
    }
  }
  t.info.last_blocker = body.id();
  return verdict;
}

CELLSTEP_OUT_OF_LINE void sort_keys(std::span<std::uint64_t> keys) { std::ranges::sort(keys); }

/// Pushes the keys of the obstacles within range of the trial, in order. Few are, so sorting these
/// in each pass is cheaper than sorting all once.
void push_keys_in_range(Transition& t) {
  const std::size_t first = t.keys_in_use;
  const std::size_t most = first + t.obstacles.size();
  if (t.scratch->keys.size() < most) t.scratch->keys.resize(2 * most);
  std::uint64_t* const keys = t.scratch->keys.data();
  const Vec3 origin = t.trial_from_start();
  std::size_t end = first;
  for (const Scratch::Obstacle& obstacle : t.obstacles) {
    keys[end] = obstacle.key;
    const float squared = horizontal_squared(Vec3{obstacle.x, obstacle.y, 0} - origin);
    end += squared > obstacle.range_squared ? 0 : 1;
  }
  if (end > first + 1) sort_keys({keys + first, keys + end});
  t.keys_in_use = end;
}

}  // namespace

void choose_obstacles(Transition& t, std::span<const Body* const> nearby, float range, float extent,
                      Scratch& scratch) {
  if (scratch.obstacles.size() < nearby.size()) scratch.obstacles.resize(2 * nearby.size());
  Scratch::Obstacle* const chosen = scratch.obstacles.data();
  const Position start = t.start;
  std::size_t count = 0;
  for (const Body* body : nearby) {  // without a branch, which would be wrong half the time
    const Vec3 origin = rebased(body->pose.origin, body->pose.cell, start.cell);
    const float touch = extent + body->extent() + extent_slack;
    const std::uint64_t key = std::uint64_t{body->id()} << 32U | count;
    chosen[count] = {body, key, origin.x, origin.y, touch * touch, 0};
    count += horizontal_squared(origin - start.origin) > (range + touch) * (range + touch) ? 0 : 1;
  }
  t.extent = extent;
  t.scratch = &scratch;
  t.obstacles = {chosen, count};
  const auto& hits = t.info.hits;  // from a scatter's earlier attempts
  if (hits.empty()) return;
  for (Scratch::Obstacle& obstacle : t.obstacles) {
    obstacle.hit =
        static_cast<std::uint32_t>(std::ranges::find(hits, obstacle.body) - hits.begin());
  }
}

Verdict test_statics(Transition& t, CellId cell) {
  for (const Static* obstacle : t.geometry.statics_in(cell)) {
    if (!obstacle->is_near(t.trial.position(), t.extent)) continue;
    if (const Verdict verdict = test_static(t, *obstacle); verdict != Verdict::ok) return verdict;
  }
  return Verdict::ok;
}

Verdict test_objects(Transition& t, CellId cell) {
  if (t.obstacles.empty()) return Verdict::ok;
  // A climb makes passes within this one, so the keys are a stack. It moves the trial only in z if
  // it succeeds, so the same obstacles stay in range.
  const std::size_t first = t.keys_in_use;
  push_keys_in_range(t);
  Verdict verdict = Verdict::ok;
  for (std::size_t at = first; at < t.keys_in_use && verdict == Verdict::ok; ++at) {
    Scratch::Obstacle& obstacle = t.obstacles[static_cast<std::uint32_t>(t.scratch->keys[at])];
    const Body& body = *obstacle.body;
    if (holds(body.shadows, cell) && !t.mover.skips(body, body.flags)) {
      verdict = test_obstacle(t, obstacle);
    }
  }
  t.keys_in_use = first;
  return verdict;
}

bool would_collide(const Body& mover, const Body& obstacle, const WorldGeometry& geometry) {
  Transition t(geometry, Mover::to_place(mover), mover.pose);
  const Flags solid = obstacle.flags - Flags{Flag::ethereal};
  return !t.mover.skips(obstacle, solid) && !t.mover.passes_through(obstacle, solid) &&
         test_body(t, obstacle, Mode::fit) != Verdict::ok;
}

bool overlaps(const Body& mover, const Body& obstacle, const WorldGeometry& geometry,
              float margin) {
  if (!mover.is_resident() || !obstacle.is_resident()) return false;
  const auto is_shared = [&](CellId cell) {
    return holds(obstacle.shadows, cell) || (is_outdoor(cell) && is_outdoor(obstacle.pose.cell));
  };
  Transition t(geometry, Mover::to_place(mover), mover.pose);
  for (Sphere& sphere : t.mover.spheres) sphere.radius += margin;
  if (margin > 0) build_cell_list(t);
  return (std::ranges::any_of(mover.shadows, is_shared) ||
          std::ranges::any_of(t.cells, is_shared)) &&
         test_body(t, obstacle, Mode::fit) != Verdict::ok;
}

}  // namespace cellstep::physics
