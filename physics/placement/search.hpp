// Looking for room at a pose: docs/rules/placement.md, "The search". Nothing here changes an
// object.
#pragma once

#include "collision/transition.hpp"

namespace cellstep::physics {

/// The cell that really holds a mover at a claimed pose. The spot has no cell if that is absent.
CellPose resolve_cell(const WorldGeometry& geometry, const Mover& mover, const Pose& claim,
                      std::vector<CellId>* consulted = nullptr);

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

/// Runs the four stages. On success the transition's accepted pose is the one found.
bool search(Transition& t, bool sliding);

/// Whether a found pose is near enough to the resolved one for a placement without sliding.
bool passes_no_slide_check(const Position& resolved, const Position& found);

}  // namespace cellstep::physics
