#include "space/cell.hpp"

namespace cellstep {

Vec3 offset_between(const Position& from, const Position& to) { return physics::offset(from, to); }

}  // namespace cellstep
