// The working state of one sweep or placement, and the steps that act on it. Section numbers are
// those of docs/rules/collision.md. Nothing here changes any object.
#pragma once

#include <absl/container/inlined_vector.h>

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "collision/ground.hpp"
#include "collision/mover.hpp"
#include "space/cell_list.hpp"
#include "state/context.hpp"

namespace cellstep::physics {

/// The least z of a normal that something can come down on.
inline constexpr float landing_limit = 0.0871557F;

/// How far a mover that is not on walkable ground probes, up or down, in metres.
inline constexpr float steep_probe_height = 0.04F;

enum class Verdict : std::uint8_t { ok, collided, adjusted, slid };

enum class Mode : std::uint8_t {
  ordinary,  ///< or landing, while one is pending
  probe,
  support,
  fit,
  push_out,  ///< placement's first stage
};

/// The collision record.
struct CollisionInfo {
  std::optional<Contact> contact;
  std::optional<Contact> last_contact;
  std::optional<Vec3> collision_normal;
  std::optional<Vec3> sliding_normal;
  absl::InlinedVector<const Body*, 8> hits;
  ObjectId last_blocker = 0;
  std::uint8_t fall_counter = 0;
  bool environment = false;
  bool on_object = false;  ///< it came to rest on an object, at least for a moment
  bool barred = false;     ///< a restricted cell stopped it
};

/// A pose that may have left every cell, and then keeps an id only for its coordinates.
struct CellPose : Pose {
  bool has_cell = true;
};

/// The polygon that the foot last settled on.
struct Floor {
  Polygon polygon;
  MeshFrame frame;
  Vec3 center;  ///< in the mesh's coordinates
};

struct Landing {
  CellPose saved;
  Vec3 normal;
};

struct Graze {
  Vec3 normal;
  bool head;
};

struct Transition {
  Transition(const WorldGeometry& world, const Mover& who, const Pose& pose)
      : geometry(world), mover(who), start(pose.position()), accepted{pose}, trial{pose} {
    turn_spheres();
  }
  /// A sweep from where an object stands, with its contact, sliding normal and fall counter.
  /// Fast twins, which say when a closed form may be used: `contact_flags_of` and `walks_plainly`.
  Transition(const WorldGeometry& world, const Object& object,
             const ObjectLookup* houses = nullptr);

  const WorldGeometry& geometry;
  Mover mover;
  Scratch* scratch = nullptr;
  std::span<Scratch::Obstacle> obstacles;  ///< in the scratch, in any order
  std::size_t keys_in_use = 0;             ///< of the scratch's
  std::vector<CellId>* consulted = nullptr;
  Position start;
  float extent = 0;        ///< of the mover
  float reach = INFINITY;  ///< section 11, as is the next
  float vertical_reach = INFINITY;
  float least_slide_squared = epsilon;
  std::uint32_t passes = 0;
  std::uint32_t lists_built = 0;

  CellPose accepted;
  CellPose trial;
  std::array<Vec3, 2> offsets{};  ///< of the spheres, in the accepted orientation
  CollisionInfo info;
  CellList cells;
  bool grounded = false;
  bool on_walkable = false;
  bool stopped = false;  ///< the object's velocity is to be zeroed

  Mode mode = Mode::ordinary;
  bool climbing = false;
  float probe_depth = 0;
  float budget = 1;
  float slope_limit = landing_limit;
  std::optional<Landing> landing;
  std::optional<Graze> graze;
  std::optional<Floor> floor;

  [[nodiscard]] float radius() const { return mover.radius(); }
  [[nodiscard]] bool has_head() const { return mover.sphere_count > 1; }
  [[nodiscard]] bool probing() const { return mode == Mode::probe; }

  // Points are in the trial's coordinates.
  [[nodiscard]] Vec3 center(std::size_t sphere = 0) const { return trial.origin + offsets[sphere]; }
  [[nodiscard]] Vec3 accepted_center(std::size_t sphere = 0) const {
    return rebased(accepted.origin, accepted.cell, trial.cell) + offsets[sphere];
  }
  [[nodiscard]] Vec3 delta() const { return center() - accepted_center(); }
  [[nodiscard]] Vec3 trial_from_start() const {
    return rebased(trial.origin, trial.cell, start.cell);
  }
  [[nodiscard]] bool is_beyond(float range) const {
    return !(horizontal_squared(trial_from_start() - start.origin) <= range * range);
  }

  void turn_spheres() {
    for (std::size_t index = 0; index < mover.sphere_count; ++index) {
      offsets[index] = rotate(accepted.rotation, mover.spheres[index].center);
    }
  }
  void set_collision_normal(const Vec3& n) {
    info.collision_normal = try_normalize(n).value_or(Vec3{});
  }
  /// Goes back to a saved trial, and drops the contact plane.
  void go_back(const CellPose& saved) {
    trial = saved;
    info.contact.reset();
  }
  [[nodiscard]] bool spend(float fraction) {
    if (!may_spend(budget, fraction)) return false;
    budget = budget_after(budget, fraction);
    return true;
  }
};

// insert.cpp: section 3.
void build_cell_list(Transition& t);
Verdict test_cells(Transition& t, int attempts);
Verdict insert(Transition& t, int attempts);
Verdict insert_in(Mode mode, Transition& t, int attempts);

// against_terrain.cpp: section 4.
Verdict test_terrain(Transition& t, CellId cell, const Terrain& terrain);

// responses.cpp and step_down.cpp: section 5.
/// The part of `delta` that runs along both a wall and the ground, unless those are parallel.
inline std::optional<Vec3> along_both(const Vec3& delta, const Vec3& wall, const Vec3& ground) {
  const Vec3 crease = cross(wall, ground);
  const float size = dot(crease, crease);
  return size >= epsilon ? std::optional(crease * (dot(crease, delta) / size)) : std::nullopt;
}
/// Fast twin: `CrowdWalk`.
Verdict slide(Transition& t, const Vec3& normal);
Verdict climb(Transition& t, const Vec3& normal);
Verdict begin_landing(Transition& t, const Vec3& normal);
Verdict finish_landing(Transition& t, int attempts);
bool probe(Transition& t, float depth, float slope_limit);
bool run_probes(Transition& t, const ProbeSchedule& schedule, float slope_limit);
struct StepDown {
  Verdict verdict;
  bool ends_insert;
};
StepDown step_down(Transition& t);

// against_objects.cpp: section 6.
/// Keeps those of `nearby` that a mover of this extent could meet within `range` of its start.
void choose_obstacles(Transition& t, std::span<const Body* const> nearby, float range, float extent,
                      Scratch& scratch);
Verdict test_statics(Transition& t, CellId cell);
Verdict test_objects(Transition& t, CellId cell);
/// Whether `mover`, where it stands, would collide with `obstacle` if that were solid.
bool would_collide(const Body& mover, const Body& obstacle, const WorldGeometry& geometry);
/// Whether both are resident and the first one's spheres, grown by a margin, reach into the second.
bool overlaps(const Body& mover, const Body& obstacle, const WorldGeometry& geometry,
              float margin = 0);

// against_polygons.cpp: section 7.
struct PolygonSet {
  const MeshView& mesh;
  MeshFrame frame;
  const Room* room = nullptr;  ///< whose walls these are; null for a solid
  bool can_bury = true;
};
Verdict test_polygons(Transition& t, const PolygonSet& set, Mode mode);
/// How much of `path` a foot goes back to rest on a plane, if the budget allows that.
inline std::optional<float> settling_fraction(const Plane& plane, const Sphere& foot,
                                              const Vec3& path, float budget) {
  const float closing = dot(path, plane.normal);
  const float fraction = fraction_to_rest(distance_to(plane, foot.center), foot.radius, closing);
  return may_settle(budget, fraction, closing) ? std::optional(fraction) : std::nullopt;
}

}  // namespace cellstep::physics
