// Looking for room at a pose: docs/rules/placement.md, "The search". Nothing here changes an
// object.
#pragma once

#include "collision/resolve_cell.hpp"
#include "queries/cast.hpp"

namespace cellstep::physics {

/// Rings of samples about a point, north first and then clockwise.
class RingSearch {
 public:
  explicit RingSearch(float foot_radius);

  /// The radius of the outermost ring.
  [[nodiscard]] float range() const { return range_; }

  /// Offers each sample's offset until one is taken, and says whether one was.
  template <class Take>
  bool walk(Take&& take) const {
    float distance = 0;
    float arc = 0;
    for (int ring = 0; ring < rings_; ++ring) {
      distance += gap_;
      arc += arc_increment_;
      const int samples = 2 * static_cast<int>(std::ceil(arc));
      for (int sample = 0; sample < samples; ++sample) {
        if (take(direction(sample, samples) * distance)) return true;
      }
    }
    return false;
  }

 private:
  static Vec3 direction(int sample, int samples);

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
