#include "formats/scenario/map.hpp"

namespace cellstep::formats {

MapPoint map_point(const Position& position) {
  const LandblockId id = landblock_of(position.cell);
  return {(id >> 8U) * landblock_metres + static_cast<double>(position.origin.x),
          (id & 0xFFU) * landblock_metres + static_cast<double>(position.origin.y)};
}

}  // namespace cellstep::formats
