// The leash, a budget of distance travelled: docs/rules/position-managers.md.
#pragma once

#include "space/cell.hpp"
#include "state/offset.hpp"

namespace cellstep::physics {

struct Constraint {
  Position anchor;  ///< only for the host to read
  float start = 0;
  float max = 0;
  float used = 0;
  bool active = false;

  static Constraint between(const Position& object, const Position& anchor, float start,
                            float max) {
    return {anchor, start, max, distance(anchor, object), true};
  }

  /// This outlasts the constraint itself, as in retail.
  [[nodiscard]] bool is_full() const { return used > 0.9F * max; }

  void apply(Offset& offset, bool in_contact) {
    if (!active) return;
    if (in_contact && used >= max) {
      offset.translation = {};
    } else if (in_contact && used > start) {
      offset.translation = offset.translation * ((max - used) / (max - start));
    }
    used += length(offset.translation);
  }
};

}  // namespace cellstep::physics
