#include "fast_path/crowd_walk.hpp"

#include <array>

#include "collision/commit.hpp"
#include "collision/round_obstacle.hpp"
#include "fast_path/clutter.hpp"

namespace cellstep::physics {
namespace {

/// What a pass finds of the ground.
enum class GroundPass : std::uint8_t {
  unsure,  ///< only the general sweep can tell
  clear,
  touching,
  pushed,  ///< up, and the pass ends there
};

class PlotFloor {
 public:
  PlotFloor(const Plot& plot, const Plane& floor) : plot_(plot), floor_(floor) {}

  [[nodiscard]] bool holds(const Vec3& origin) const { return plot_.holds(origin); }
  [[nodiscard]] CellId beyond() const { return plot_.beyond; }
  [[nodiscard]] const Plane& plane() const { return floor_; }
  [[nodiscard]] GroundPass meet(const Stride& stride) const {
    return hovers(stride.end + stride.foot, stride.radius, floor_) ? GroundPass::clear
                                                                   : GroundPass::unsure;
  }
  void finish(Stride& stride, float depth) const { settle_stride(stride, floor_, depth); }

 private:
  Plot plot_;
  Plane floor_;
};

/// The part of a dry outdoor cell in which a walker has no shadow in any other.
class CellTerrain {
 public:
  CellTerrain(const Terrain& terrain, CellId cell, float extent) : terrain_(terrain), cell_(cell) {
    const Vec3 corner = corner_of(cell);
    const float near = extent + extent_slack;
    inside_ = {corner.x + near, corner.y + near, corner.x + cell_size - near,
               corner.y + cell_size - near};
  }

  [[nodiscard]] bool holds(const Vec3& origin) const { return inside_.holds(origin); }
  [[nodiscard]] static CellId beyond() { return 0; }
  /// The triangle of the last pass.
  [[nodiscard]] const Plane& plane() const { return *plane_; }

  /// As `test_terrain`.
  GroundPass meet(Stride& stride) {
    const Vec3 center = stride.end + stride.foot;
    plane_ = &terrain_.plane_under(cell_, center);
    if (!is_walkable(*plane_)) return GroundPass::unsure;
    const float gap = low_point_gap(*plane_, center, stride.radius);
    if (gap > epsilon) return GroundPass::clear;
    if (gap >= -epsilon) return GroundPass::touching;
    stride.end.z += rise_to_close(gap, *plane_);
    return GroundPass::pushed;
  }
  void finish(Stride& stride, float depth) const { finish_stride(stride, *plane_, depth); }

 private:
  const Terrain& terrain_;
  CellId cell_;
  Plot inside_;
  const Plane* plane_ = nullptr;
};

/// The `CollisionInfo` of a step that may have slid along creatures.
struct AlongCreatures {
  std::optional<Contact> contact;
  std::optional<Vec3> collision_normal;
  std::optional<Vec3> sliding_normal;
  Bodies hits;
  static constexpr std::uint8_t fall_counter = 0;
  static constexpr bool environment = false;
  static constexpr bool on_object = false;
};

/// One sub-step, pass by pass, as `insert` would make it.
class CrowdWalk {
 public:
  CrowdWalk(Object& object, const Pose& wanted)
      : object_(object),
        wanted_(wanted),
        walker_(object, wanted.rotation),
        stride_(walker_.begin_stride_to(object, wanted.origin)),
        range_(length(wanted.origin - stride_.start) + core_slack) {}

  [[nodiscard]] float extent() const { return walker_.extent; }
  /// How far from its start any trial may be.
  [[nodiscard]] float range() const { return range_; }

  template <class Ground>
  float run(Ground ground, Bodies nearby, const RuleContext& context) {
    beyond_ = ground.beyond();
    if (!stride_.valid || !list_obstacles(nearby)) return -1;
    const Outcome outcome = make_passes(ground, least_slide_squared(context.clock));
    if (outcome == Outcome::unsure) return -1;
    if (outcome == Outcome::blocked) {
      const float gap = distance_to(object_.contact_plane, stride_.start + stride_.foot);
      if (!ground.holds(stride_.start) || !(abs(gap) < stride_.radius + epsilon)) return -1;
      object_.velocity = {};
      return commit_at(stride_.start, object_.contact(), context);
    }
    const float height = stride_.end.z;
    ground.finish(stride_, walker_.probe_depth);
    const bool fits =
        stride_.end.z == height || (!may_touch_others() && first_overlapped() == nullptr);
    if (!stride_.valid || !fits) return -1;
    return commit_at(stride_.end, {ground.plane(), wanted_.cell}, context);
  }

 private:
  enum class Outcome : std::uint8_t { unsure, free, blocked };

  struct Part : SolidSphere {
    const Body* body;
    bool is_beyond;  ///< only a pass of the second cell meets it
  };

  static constexpr std::size_t max_bodies = 12;

  /// Whether the general sweep would slide along this body's spheres.
  [[nodiscard]] bool is_solid_creature(const Body& body) const {
    return body.is_creature() && body.shape->has_only_spheres &&
           !body.flags.has_any({Flag::ethereal, Flag::missile}) &&
           !object_.flags.has_any({Flag::ethereal, Flag::ignore_creatures}) &&
           !(body.kind == Kind::player && object_.kind == Kind::player);
  }

  /// Lists the creatures' spheres in the order of their tests, and the other bodies apart.
  bool list_obstacles(Bodies nearby) {
    struct Creature {
      std::uint64_t key;  // whether it is beyond, and then its id
      const Body* body;
    };
    std::array<Creature, max_bodies> creatures;
    std::size_t count = 0;
    for (const Body* body : nearby) {
      if (!is_in_the_way(*body, wanted_.cell, stride_.start, walker_.extent + range_)) continue;
      const bool is_beyond = !holds(body->shadows, wanted_.cell);
      if (is_beyond && !holds(body->shadows, beyond_)) continue;
      if (count == max_bodies || other_count_ == max_bodies) return false;
      if (!is_solid_creature(*body)) {
        others_[other_count_++] = body;
        continue;
      }
      const Creature creature{std::uint64_t{is_beyond} << 32U | body->id(), body};
      std::size_t place = count++;
      for (; place > 0 && creatures[place - 1].key > creature.key; --place) {
        creatures[place] = creatures[place - 1];
      }
      creatures[place] = creature;
    }
    for (const auto& [key, body] : std::span(creatures).first(count)) {
      for (std::size_t index = 0; index < (body->shape->has_head ? 2U : 1U); ++index) {
        Sphere sphere = scaled_sphere(*body, body->pose.rotation, index);
        sphere.center = rebased(body->pose.origin + sphere.center, body->pose.cell, wanted_.cell);
        parts_[part_count_++] = {SolidSphere::met_by(stride_.radius, sphere), body, key >> 32U != 0};
      }
    }
    return true;
  }

  [[nodiscard]] bool may_touch_others() const {
    return std::any_of(others_.begin(), others_.begin() + other_count_, [&](const Body* other) {
      return may_touch_body(*other, walker_, {wanted_.cell, stride_.end});
    });
  }

  [[nodiscard]] const Part* first_overlapped() const {
    const Vec3 foot = stride_.end + walker_.foot.center;
    const Vec3 head = stride_.end + walker_.head.center;
    for (const Part& part : std::span(parts_).first(part_count_)) {
      if (part.overlaps(foot - part.anchor()) || part.overlaps(head - part.anchor())) return &part;
    }
    return nullptr;
  }

  template <class Ground>
  Outcome make_passes(Ground& ground, float least_slide) {
    constexpr int max_passes = sweep_attempts * sweep_attempts;
    bool has_contact = false;
    for (int pass = 0; pass < max_passes; ++pass) {
      if (!ground.holds(stride_.end) ||
          horizontal_squared(stride_.end - stride_.start) > range_ * range_) {
        return Outcome::unsure;
      }
      const GroundPass met = ground.meet(stride_);
      if (met == GroundPass::unsure || (met == GroundPass::clear && has_contact)) {
        return Outcome::unsure;
      }
      has_contact = met != GroundPass::clear;
      if (met == GroundPass::pushed) continue;
      if (may_touch_others()) return Outcome::unsure;
      const Part* const part = first_overlapped();
      if (part == nullptr) return Outcome::free;
      const Plane& floor = has_contact ? ground.plane() : object_.contact_plane;
      if (const Outcome slid = slide_off(*part, floor, least_slide); slid != Outcome::free) {
        return slid;
      }
      has_contact = false;
      if (part->is_beyond) pass += sweep_attempts - 1 - pass % sweep_attempts;  // ends the round
    }
    return hit_count_ != 0 ? Outcome::blocked : Outcome::unsure;
  }

  /// As `test_round` and `slide`.
  Outcome slide_off(const Part& part, const Plane& floor, float least_slide) {
    const Vec3 center = stride_.end + walker_.foot.center;
    const Vec3 q = center - part.anchor();
    const bool by_foot = part.overlaps(q);
    if (by_foot && part.rise(q) <= object_.shape->def.step_up * object_.scale) {
      return Outcome::unsure;
    }
    const Vec3 from = stride_.start + (by_foot ? walker_.foot.center : walker_.head.center);
    const std::optional<Vec3> normal = try_normalize(from - part.anchor());
    if (!normal) return Outcome::unsure;
    const Vec3 delta = center - (stride_.start + walker_.foot.center);
    const std::optional<Vec3> along = along_both(delta, *normal, floor.normal);
    if (!along) return Outcome::unsure;
    wall_ = *normal;
    if (!holds(hits(), part.body)) hits_[hit_count_++] = part.body;
    if (dot(*along, *along) < least_slide) return Outcome::blocked;
    stride_.end += *along - delta;
    return Outcome::free;
  }

  [[nodiscard]] Bodies hits() const { return {hits_.data(), hit_count_}; }

  float commit_at(const Vec3& origin, const Contact& contact, const RuleContext& context) {
    AlongCreatures info{.contact = contact, .hits = hits()};
    if (hit_count_ != 0) {
      info.collision_normal = try_normalize(wall_).value_or(Vec3{});
      info.sliding_normal = unit_or_zero(horizontal(*info.collision_normal));
    }
    const Pose pose{wanted_.cell, origin, wanted_.rotation};
    const float covered = report_velocity(object_, pose.position(), context.clock.quantum);
    CellList cells;
    cells.push_back(pose.cell);
    if (beyond_ != 0) cells.push_back(beyond_);
    commit(object_, pose, info, cells, context);
    return covered;
  }

  Object& object_;
  Pose wanted_;
  ScaledSpheres walker_;
  Stride stride_;
  float range_;
  CellId beyond_ = 0;
  Vec3 wall_;  // the normal of the last slide
  std::size_t part_count_ = 0;
  std::size_t other_count_ = 0;
  std::size_t hit_count_ = 0;
  union {  // so that they are not cleared for each step
    std::array<Part, 2 * max_bodies> parts_;
  };
  std::array<const Body*, max_bodies> others_;
  std::array<const Body*, max_bodies> hits_;
};

}  // namespace

CELLSTEP_FLATTEN CELLSTEP_OUT_OF_LINE float walk_in_plot(Object& walker, const Plot& plot,
                                                         const Pose& wanted, Bodies nearby,
                                                         const RuleContext& context) {
  return CrowdWalk(walker, wanted).run(PlotFloor(plot, walker.contact_plane), nearby, context);
}

CELLSTEP_FLATTEN CELLSTEP_OUT_OF_LINE float walk_in_outdoor_cell(Object& walker, const Pose& wanted,
                                                                 Bodies nearby,
                                                                 const RuleContext& context) {
  const CellId cell = wanted.cell;
  const WorldGeometry& geometry = context.geometry;
  const Terrain& terrain = *geometry.terrain(cell);
  CrowdWalk walk(walker, wanted);
  if (terrain.is_wet(cell) ||
      (geometry.is_cluttered(cell) && may_meet_clutter_within(walker, walk.range(), geometry))) {
    return -1;
  }
  return walk.run(CellTerrain(terrain, cell, walk.extent()), nearby, context);
}

}  // namespace cellstep::physics
