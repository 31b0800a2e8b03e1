// The cliffs of dungeons: rooms that overlap from above, and cells that are published again.
#include <utility>

#include "cliff_world.hpp"
#include "common/failure.hpp"
#include "formats/workloads/builtin_assets.hpp"
#include "formats/workloads/hills.hpp"

namespace cellstep::bench {
namespace {

constexpr std::uint32_t walkers_per_hall = 40;

CellId indoor_cell(LandblockId landblock, std::uint32_t number) {
  return CellId{landblock} << 16U | (formats::first_indoor_cell + number);
}

/// A closed square room. Its polygons are the floor, the ceiling, and the south, north, west and
/// east walls, and its first vertex is `corner`.
CellDef square_room(CellId id, const Vec3& corner, float size) {
  MeshDef box = formats::box_mesh(corner, {corner.x + size, corner.y + size, corner.z + 5},
                                  formats::Facing::in);
  return {.id = id, .vertices = std::move(box.vertices), .polygons = std::move(box.polygons)};
}

/// Fills each of these published halls with creatures, and times them as they walk.
void walk_in_halls(CliffWorld& scene, const std::vector<CellDef>& halls) {
  ObjectId last = 0;
  for (const CellDef& hall : halls) {
    for (std::uint32_t n = 0; n < walkers_per_hall; ++n) {
      const std::uint32_t row = n / 7;
      Pose pose{hall.id, hall.vertices.front()};
      pose.origin.x += 2 + static_cast<float>(n % 7) * 2.5F;
      pose.origin.y += 2 + static_cast<float>(row) * 2.5F;
      scene.spawn(++last, pose, Kind::creature, scene.human);
    }
  }
  scene.walk_in_circles(last);
  scene.measure("walking", 30);
}

/// One dungeon of so many storeys, each `shift` east of the one below.
void walk_on_storeys(CliffWorld& scene, std::uint32_t storeys, float shift) {
  LandblockDef def{.id = 0x2020};
  for (std::uint32_t n = 0; n < storeys; ++n) {
    const auto level = static_cast<float>(n);
    def.cells.push_back(square_room(indoor_cell(def.id, n), {level * shift, 0, level * 6}, 20));
  }
  must(scene.world.publish(must(Landblock::build(def))));
  walk_in_halls(scene, def.cells);
}

void floors(CliffWorld& scene, std::uint32_t storeys) { walk_on_storeys(scene, storeys, 0); }

/// The same work without the overlap, which is what `floors` and `stacked` should cost.
void floors_apart(CliffWorld& scene, std::uint32_t storeys) { walk_on_storeys(scene, storeys, 30); }

/// So many dungeons belong to different landblocks, but lie at one place on the map.
void stacked(CliffWorld& scene, std::uint32_t dungeons) {
  std::vector<CellDef> halls;
  for (std::uint32_t n = 0; n < dungeons; ++n) {
    const std::uint32_t column = n / 10;
    const std::uint32_t row = n % 10;
    const LandblockId id = formats::Hills::landblock(column, row);
    const Vec3 corner{-192 * static_cast<float>(column), -192 * static_cast<float>(row), 0};
    halls.push_back(square_room(indoor_cell(id, 0), corner, 20));
    must(scene.world.publish(must(Landblock::build({.id = id, .cells = {halls.back()}}))));
  }
  walk_in_halls(scene, halls);
}

/// A square of rooms, each open to all of its neighbours.
LandblockDef open_grid(LandblockId id, std::uint32_t side) {
  LandblockDef def{.id = id};
  for (std::uint32_t n = 0; n < side * side; ++n) {
    const std::uint32_t column = n % side;
    const std::uint32_t row = n / side;
    CellDef room = square_room(
        indoor_cell(id, n), {10 * static_cast<float>(column), 10 * static_cast<float>(row), 0}, 10);
    const std::vector<Face> faces = room.polygons;
    const auto open = [&](std::size_t wall, CellId neighbour) {
      room.portals.push_back({faces[wall], neighbour});
      std::erase(room.polygons, faces[wall]);
    };
    if (row > 0) open(2, room.id - side);
    if (row + 1 < side) open(3, room.id + side);
    if (column > 0) open(4, room.id - 1);
    if (column + 1 < side) open(5, room.id + 1);
    def.cells.push_back(std::move(room));
  }
  return def;
}

/// 100 observers stand in a dungeon of about so many cells, while geometry is published.
void cells(CliffWorld& scene, std::uint32_t count) {
  const LandblockDef def = open_grid(0x0101, formats::side_of_square(count));
  must(scene.world.publish(must(Landblock::build(def))));
  const auto last_room = static_cast<std::uint32_t>(def.cells.size() - 1);
  for (ObjectId id = 1; id <= 100; ++id) {
    const CellDef& room = def.cells[scene.random.whole(0, last_room)];
    const Vec3& corner = room.vertices.front();
    scene.spawn(id, {room.id, {corner.x + 5, corner.y + 5, 0}}, Kind::player, scene.human);
    scene.apply(id, Observe{});
  }
  scene.warm_up(6);
  const Landblock one_cell = must(Landblock::build({.id = def.id, .cells = {def.cells.back()}}));
  scene.measure("one cell is published again", 5,
                [&](std::uint32_t) { must(scene.world.publish(one_cell)); });
  scene.measure("far terrain is published", 5, [&](std::uint32_t tick) {
    must(scene.world.publish(CliffWorld::flat_landblock(0x5050 + tick)));
  });
}

[[maybe_unused]] const bool indoor_cliffs_registered = [] {
  register_cliff("floors", floors, {25, 100});
  register_cliff("floors_apart", floors_apart, {25, 100});
  register_cliff("stacked", stacked, {25, 100});
  register_cliff("cells", cells, {750, 3'000});
  return true;
}();

}  // namespace
}  // namespace cellstep::bench
