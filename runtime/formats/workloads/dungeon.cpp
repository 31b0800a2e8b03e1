// The `dungeon` workload. A dungeon is a row of wings that runs east, and a wing is six cells:
//
//     +------+                      +------+
//     |      +------+------+---|----+      +------+
//     | room | hall | ramp |  door  | room | hall |
//     |      +------+------+---|----+      +------+
//     +------+                      +------+
//
// Like retail's, the dungeons reach beyond their landblocks, and overlap their neighbours.
#include <algorithm>
#include <array>

#include "common/failure.hpp"
#include "formats/workloads/workload_builder.hpp"

namespace cellstep::formats {
namespace {

constexpr std::uint32_t cells_per_wing = 6;
constexpr std::uint32_t objects_per_wing = 5;
constexpr std::uint32_t min_wings = 4;
constexpr float dungeon_cell_length = 10;
constexpr float dungeon_axis_y = -20;
constexpr float room_half_width = 5;
constexpr float hall_half_width = 2;
constexpr float dungeon_headroom = 4;
constexpr float ramp_rise = 3;

class Dungeon {
 public:
  Dungeon(LandblockId id, std::uint32_t wings) : id_(id), cells_(wings * cells_per_wing) {}

  /// A point on the floor of a level cell, or anywhere across the middle of a ramp.
  [[nodiscard]] Position at(std::uint32_t cell, float east = 0, float north = 0) const {
    return {cell_id(cell),
            {west_x(cell) + dungeon_cell_length / 2 + east, dungeon_axis_y + north,
             (floor_z(cell) + floor_z(cell + 1)) / 2 + 0.05F}};
  }

  [[nodiscard]] LandblockDef geometry() const {
    LandblockDef def{.id = id_};
    def.cells.reserve(cells_);
    for (std::uint32_t cell = 0; cell < cells_; ++cell) def.cells.push_back(cell_def(cell));
    return def;
  }

 private:
  [[nodiscard]] CellId cell_id(std::uint32_t cell) const {
    return CellId{id_} << 16U | (first_indoor_cell + cell);
  }
  static float west_x(std::uint32_t cell) { return static_cast<float>(cell) * dungeon_cell_length; }
  /// At the cell's west end. The ramps go up and down by turns.
  static float floor_z(std::uint32_t cell) {
    return (cell + 3) / cells_per_wing % 2 == 0 ? 0 : ramp_rise;
  }
  static bool is_room(std::uint32_t cell) { return cell % cells_per_wing % 4 == 0; }

  [[nodiscard]] CellDef cell_def(std::uint32_t cell) const {
    const float half_width = is_room(cell) ? room_half_width : hall_half_width;
    MeshDef box =
        box_mesh({west_x(cell), dungeon_axis_y - half_width, 0},
                 {west_x(cell + 1), dungeon_axis_y + half_width, dungeon_headroom}, Facing::in);
    for (Vec3& vertex : box.vertices)
      vertex.z += floor_z(vertex.x > west_x(cell) ? cell + 1 : cell);
    CellDef def{.id = cell_id(cell),
                .vertices = std::move(box.vertices),
                .polygons = {box.polygons.begin(), box.polygons.begin() + 4}};
    // Each end starts with an upright edge, so that `add_end` can cut a doorway across it.
    add_end(def, {4, 0, 3, 7}, is_room(cell), cell > 0 ? cell_id(cell - 1) : 0);
    add_end(def, {1, 5, 6, 2}, is_room(cell), cell + 1 < cells_ ? cell_id(cell + 1) : 0);
    return def;
  }

  /// A wall if there is no neighbour, else a portal as wide as a hall.
  static void add_end(CellDef& def, const Face& end, bool is_wide, CellId neighbour) {
    if (neighbour == 0) return def.polygons.push_back(end);
    if (!is_wide) return def.portals.push_back({end, neighbour});
    Face doorway;
    for (const std::uint32_t corner : end) {
      Vec3 jamb = def.vertices[corner];
      jamb.y = dungeon_axis_y + (jamb.y > dungeon_axis_y ? hall_half_width : -hall_half_width);
      doorway.push_back(static_cast<std::uint32_t>(def.vertices.size()));
      def.vertices.push_back(jamb);
    }
    def.polygons.push_back({end[0], end[1], doorway[1], doorway[0]});
    def.polygons.push_back({doorway[3], doorway[2], end[2], end[3]});
    def.portals.push_back({doorway, neighbour});
  }

  LandblockId id_;
  std::uint32_t cells_;
};

ShapeDef door_shape() {
  return {.radius = hall_half_width,
          .height = dungeon_headroom,
          .mesh = box_mesh({-0.1F, -hall_half_width, -0.05F},
                           {0.1F, hall_half_width, dungeon_headroom - 0.05F}, Facing::out)};
}

/// A runner goes from room to room with two chasers after it, through a door that is shut for one
/// second in four. A guard walks between the second room and the hall beyond.
void populate_wing(WorkloadBuilder& b, const Dungeon& dungeon, std::uint32_t first) {
  const auto somewhere_in = [&](std::uint32_t cell) {
    const auto north = static_cast<float>(b.random.within(1.2));
    return dungeon.at(first + cell, cell == 2 ? 0 : static_cast<float>(b.random.within(3)), north);
  };
  const auto patrol = [&](ObjectId who, const Position& home, std::uint32_t to, std::uint32_t leg) {
    const std::uint32_t start = b.random.whole(1, 60);
    b.order(start, 2 * leg, who, MoveToPosition{somewhere_in(to)});
    b.order(start + leg, 2 * leg, who, MoveToPosition{home});
  };

  const Position den = somewhere_in(2);
  const ObjectId runner = b.add_human(den);
  patrol(runner, den, 4, 210);
  for (const std::uint32_t cell : {0U, 1U})
    b.order_chase(b.add_human(somewhere_in(cell), 1.25F), runner);

  const Position doorway = dungeon.at(first + 3);
  const ObjectId door = b.add(
      {.pose = {doorway.cell, doorway.origin}, .kind = Kind::item, .without = {Flag::gravity}});
  const std::uint32_t opens = b.random.whole(1, 120);
  b.order(opens, 120, door, SetFlags{.with = {Flag::ethereal}});
  b.order(opens + 90, 120, door, SetFlags{.without = {Flag::ethereal}});

  const Position post = somewhere_in(5);
  patrol(b.add_human(post), post, 4, 120);
}

}  // namespace

void build_dungeons(WorkloadBuilder& builder) {
  builder.scenario.shapes = {{"door", door_shape()}, {"human", human_shape()}};
  constexpr std::uint32_t across = map_landblocks_across;
  const std::uint32_t wings =
      std::max(min_wings, builder.count / (objects_per_wing * across * across) + 1);
  for (std::uint32_t n = 0; builder.last_id < builder.count; ++n) {
    const Dungeon dungeon(static_cast<LandblockId>(n / across << 8U | n % across), wings);
    builder.scenario.landblocks.push_back(must(Landblock::build(dungeon.geometry())));
    for (std::uint32_t wing = 0; wing < wings; ++wing) {
      populate_wing(builder, dungeon, wing * cells_per_wing);
    }
  }
}

}  // namespace cellstep::formats
