// Looking for room at a pose: docs/rules/placement.md, "The search". Nothing here changes an
// object.
#pragma once

#include <numbers>

#include "collision/resolve_cell.hpp"
#include "queries/cast.hpp"

namespace cellstep::physics {

/// Rings of samples about a point, north first and then clockwise.
class RingSearch {
 public:
  explicit RingSearch(float foot_radius);

  /// The radius of the outermost ring.
  [[nodiscard]] float range() const { return range_; }

  /// Offers each sample's offset until one is taken, and says whether one was. It leaves out those
  /// in a square for which `is_blocked(center, half_side)` is true.
  template <class Take, class IsBlocked>
  bool walk(Take&& take, IsBlocked&& is_blocked) const {
    float distance = 0;
    float arc = 0;
    for (int ring = 0; ring < rings_; ++ring) {
      distance += gap_;
      arc += arc_increment_;
      const int samples = 2 * static_cast<int>(std::ceil(arc));
      if (walk_arc({distance, samples}, 0, samples, take, is_blocked)) return true;
    }
    return false;
  }

 private:
  struct Ring {
    float radius;
    int samples;

    [[nodiscard]] Vec3 offset(int sample) const;
  };

  template <class Take, class IsBlocked>
  static bool walk_arc(const Ring& ring, int first, int end, Take& take, IsBlocked& is_blocked) {
    constexpr int few = 56;  // more than any ring of a body that is not tiny
    if (end - first <= few) {
      while (first < end && !take(ring.offset(first))) ++first;
      return first < end;
    }
    const int middle = (first + end) / 2;
    const float share = static_cast<float>(end - first + 1) / static_cast<float>(ring.samples);
    const bool is_all = end - first == ring.samples;
    if (is_all ? is_blocked(Vec3{}, ring.radius)
               : is_blocked(ring.offset(middle), std::numbers::pi_v<float> * ring.radius * share)) {
      return false;
    }
    return walk_arc(ring, first, middle, take, is_blocked) ||
           walk_arc(ring, middle, end, take, is_blocked);
  }

  float range_;
  int rings_ = 0;
  float gap_ = 0;
  float arc_increment_ = 0;
};

/// Wipes the collision record after a failed sample, if `sliding`. It never retries.
Verdict validate_inner(Transition& t, Verdict verdict, bool sliding);

/// Runs one more round after an adjustment, if `retry`. It never wipes.
Verdict validate_outer(Transition& t, Verdict verdict, bool retry);

/// Tells whether a trial is on the same side of every wall and door as a transition's start.
class SideCheck {
 public:
  SideCheck(const Transition& t, const ObjectLookup& others);
  SideCheck(const SideCheck&) = delete;
  SideCheck& operator=(const SideCheck&) = delete;

  [[nodiscard]] bool passes(const Transition& t);

 private:
  ObjectId own_;
  Caster caster_;
  std::optional<Position> start_;  ///< the foot's centre
};

/// The first stage alone: pushes the trial out of the ground and the walls, and accepts it.
bool get_clear_of_geometry(Transition& t);

/// Runs the four stages. On success the transition's accepted pose is the one found. With `side`,
/// only a pose that passes it will do.
bool search(Transition& t, bool sliding, SideCheck* side = nullptr);

/// Whether a found pose is near enough to the resolved one for a placement without sliding.
bool passes_no_slide_check(const Position& resolved, const Position& found);

}  // namespace cellstep::physics
