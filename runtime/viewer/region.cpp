#include "region.hpp"

#include <fmt/format.h>

#include <map>
#include <vector>

#include "common/failure.hpp"
#include "formats/scenario/scenario.hpp"

namespace cellstep::viewer {
namespace {

using formats::landblock_of;

LandblockId max_crowded(const std::vector<Position>& positions) {
  std::map<LandblockId, std::size_t> counts;
  for (const Position& position : positions) ++counts[landblock_of(position.cell)];
  const auto emptier = [](const auto& a, const auto& b) { return a.second < b.second; };
  return std::max_element(counts.begin(), counts.end(), emptier)->first;
}

/// The middle of a landblock's objects, since a dungeon need not lie over its landblock.
MapPoint middle_of(LandblockId landblock, const std::vector<Position>& positions) {
  MapPoint sum;
  double count = 0;
  for (const Position& position : positions) {
    if (landblock_of(position.cell) != landblock) continue;
    const MapPoint point = MapPoint::of(position);
    sum = {sum.x + point.x, sum.y + point.y};
    ++count;
  }
  if (count == 0) return MapPoint::of({CellId{landblock} << 16U, {96, 96, 0}});
  return {sum.x / count, sum.y / count};
}

double default_radius(const MapPoint& middle, const std::vector<Position>& positions) {
  constexpr double widest = 2.5 * landblock_metres;
  if (positions.size() <= default_objects) return widest;
  std::vector<double> distances;
  distances.reserve(positions.size());
  for (const Position& position : positions) {
    distances.push_back(MapPoint::of(position).apart_from(middle));
  }
  std::nth_element(distances.begin(), distances.begin() + default_objects, distances.end());
  return std::clamp(std::floor(distances[default_objects]), 1.0, widest);
}

}  // namespace

std::optional<Region> choose_region(const World& world, const RegionChoice& choice) {
  const bool has_middle = choice.around || choice.landblock;
  if (!has_middle && world.object_count() <= (choice.radius ? 0 : default_objects)) return {};
  std::vector<Position> positions;
  for (const ObjectId id : world.object_ids()) {
    const ObjectState object = world.object(id).value();
    if (is_on_map(object)) positions.push_back(object.pose.position());
  }
  if (!has_middle && positions.empty()) return {};

  Region region;
  if (choice.around) {
    const std::optional<ObjectState> object = world.object(*choice.around);
    if (!object) {
      throw Failure(
          ErrorCode::unknown_object,
          fmt::format("--around: there is no object {} at tick {}", *choice.around, world.tick()));
    }
    if (!is_on_map(*object)) {
      throw Failure(ErrorCode::invalid_argument,
                    fmt::format("--around: object {} is out of the world at tick {}",
                                *choice.around, world.tick()));
    }
    region.landblock = landblock_of(object->pose.cell);
    region.middle = MapPoint::of(object->pose.position());
  } else {
    region.landblock = choice.landblock ? *choice.landblock : max_crowded(positions);
    region.middle = middle_of(region.landblock, positions);
  }
  region.radius = choice.radius ? *choice.radius : default_radius(region.middle, positions);
  return region;
}

}  // namespace cellstep::viewer
