#include "fast_path/crowd_walk.hpp"

#include <array>

#include "collision/commit.hpp"
#include "collision/round_obstacle.hpp"
#include "fast_path/clutter.hpp"
#include "fast_path/simple_ground.hpp"

namespace cellstep::physics {
namespace {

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

/// A sweep, pass by pass, as `run_sub_steps` and `insert` would make it.
class CrowdWalk {
 public:
  CrowdWalk(Object& object, const Pose& wanted)
      : object_(object),
        wanted_(wanted),
        walker_(object, wanted.rotation),
        start_(object.pose.origin),
        length_(length(wanted.origin - start_)),
        range_(length_ + core_slack),
        contact_(object.contact()) {}

  [[nodiscard]] float extent() const { return walker_.extent; }
  /// How far from its start any trial may be.
  [[nodiscard]] float range() const { return range_; }

  template <class Ground>
  float run(Ground ground, Bodies nearby, const RuleContext& context) {
    constexpr float most_radii = 8;
    const float radius = walker_.foot.radius;
    const float radii = length_ / radius;
    beyond_ = ground.beyond();
    if (!(radii <= most_radii && radius > epsilon) || !list_obstacles(nearby)) return -1;
    const auto [count, offset] = cut_evenly(wanted_.origin - start_, radii);
    Vec3 origin = start_;
    Vec3 wall = object_.is(State::sliding) ? object_.sliding_normal() : Vec3{};
    bool stopped = false;
    for (int step = 1; step <= count; ++step) {
      stride_ = begin_stride(origin, offset, walker_.foot.center, radius, contact_.plane, wall);
      if (!stride_.valid) {
        // A sub-step that is steered to nothing ends the sweep.
        if (step == 1 || !(length(offset) / radius <= 1)) return -1;
        break;
      }
      const Outcome outcome = make_sub_step(ground, least_slide_squared(context.clock));
      if (outcome == Outcome::unsure) return -1;
      stopped |= outcome == Outcome::blocked;
      if (outcome == Outcome::free) origin = stride_.end;
      wall = Vec3{};
      if (hit_count_ == 0) continue;
      collision_normal_ = try_normalize(wall_).value_or(Vec3{});
      wall = unit_or_zero(horizontal(collision_normal_));
    }
    if (stopped) object_.velocity = {};
    return commit_at(origin, wall, context);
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
      if (!is_in_the_way(*body, wanted_.cell, start_, walker_.extent + range_)) continue;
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
        parts_[part_count_++] = {SolidSphere::met_by(walker_.foot.radius, sphere), body,
                                 key >> 32U != 0};
      }
    }
    return true;
  }

  /// Its surroundings were checked only this far. Terrain pushes a foot up from any depth.
  [[nodiscard]] bool is_in_range(const Vec3& trial) const {
    return horizontal_squared(trial - start_) <= range_ * range_ &&
           abs(trial.z - start_.z) <= 2 * range_ + walker_.foot.radius;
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
  Outcome make_sub_step(Ground& ground, float least_slide) {
    const Outcome outcome = make_passes(ground, least_slide);
    if (outcome == Outcome::unsure) return outcome;
    if (outcome == Outcome::blocked) {
      const float gap = distance_to(contact_.plane, stride_.start + stride_.foot);
      const bool stands = ground.holds(stride_.start) && abs(gap) < stride_.radius + epsilon;
      return stands ? outcome : Outcome::unsure;
    }
    const float height = stride_.end.z;
    ground.finish(stride_, walker_.probe_depth);
    contact_ = {ground.plane(), wanted_.cell};
    const bool fits =
        stride_.end.z == height || (!may_touch_others() && first_overlapped() == nullptr);
    return stride_.valid && fits ? outcome : Outcome::unsure;
  }

  template <class Ground>
  Outcome make_passes(Ground& ground, float least_slide) {
    constexpr int max_passes = sweep_attempts * sweep_attempts;
    bool has_contact = false;
    for (int pass = 0; pass < max_passes; ++pass) {
      if (!ground.holds(stride_.end) || !is_in_range(stride_.end)) return Outcome::unsure;
      const GroundPass met = ground.meet(stride_);
      if (met == GroundPass::unsure || (met == GroundPass::clear && has_contact)) {
        return Outcome::unsure;
      }
      has_contact = met != GroundPass::clear;
      if (met == GroundPass::pushed) continue;
      if (may_touch_others()) return Outcome::unsure;
      const Part* const part = first_overlapped();
      if (part == nullptr) return Outcome::free;
      const Plane& floor = has_contact ? ground.plane() : contact_.plane;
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

  float commit_at(const Vec3& origin, const Vec3& sliding_normal, const RuleContext& context) {
    AlongCreatures info{.contact = contact_, .hits = hits()};
    if (hit_count_ != 0) {
      info.collision_normal = collision_normal_;
      info.sliding_normal = sliding_normal;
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
  Vec3 start_;
  float length_;
  float range_;
  Contact contact_;
  Stride stride_{};  // the sub-step in hand
  Vec3 collision_normal_;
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
