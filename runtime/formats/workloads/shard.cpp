// The `shard` workload: a busy server. Its creatures live in packs of five, of which 7 in 10 are in
// dungeons and the rest among trees. A dungeon has two storeys, with a pack in each row of rooms:
//
//     +---+---+---+---+
//     |               |
//     +   +---+---+---+
//     |               |
//     +   +---+---+---+
//     |               |
//     +---+---+---+---+
//
// Each random draw has a statement of its own, since C++ leaves the order of arguments open.
#include <algorithm>
#include <array>
#include <numbers>

#include "common/failure.hpp"
#include "formats/workloads/hills.hpp"
#include "formats/workloads/workload_builder.hpp"

namespace cellstep::formats {
namespace {

// A scenario's shapes are in the order of their names.
constexpr ShapeId shard_arrow{0};
constexpr ShapeId shard_human{1};
constexpr ShapeId shard_post{2};

constexpr std::uint32_t packs_per_player = 10;
constexpr ObjectId arrow_id_offset = 0x8000'0000;  // from the id of its archer
constexpr float give_up_distance = 100;

// Directions are spelled out, because `std::sin` differs between machines.
constexpr double diagonal = std::numbers::sqrt2 / 2;
constexpr auto four_corners = std::to_array<EastNorth>(
    {{diagonal, diagonal}, {diagonal, -diagonal}, {-diagonal, -diagonal}, {-diagonal, diagonal}});
constexpr double sin_36 = 0.5877852522924731;
constexpr double cos_36 = 0.8090169943749475;
constexpr double sin_72 = 0.9510565162951535;
constexpr double cos_72 = 0.3090169943749475;
constexpr auto ten_waypoints = std::to_array<EastNorth>({{0, 1},
                                                         {sin_36, cos_36},
                                                         {sin_72, cos_72},
                                                         {sin_72, -cos_72},
                                                         {sin_36, -cos_36},
                                                         {0, -1},
                                                         {-sin_36, -cos_36},
                                                         {-sin_72, -cos_72},
                                                         {-sin_72, cos_72},
                                                         {-sin_36, cos_36}});

/// A grid of rooms, joined along each row and along the first column.
class Storey {
 public:
  static constexpr std::uint32_t columns = 4;
  static constexpr std::uint32_t rows = 3;
  static constexpr std::uint32_t room_size = 10;

  Storey(LandblockId landblock, std::uint32_t level)
      : first_cell_(CellId{landblock} << 16U | (first_indoor_cell + level * rows * columns)),
        floor_z_(level * 6.0) {}

  /// Just above the floor, and then `lift` higher.
  [[nodiscard]] Position above(double x, double y, double lift) const {
    return {cell_id(static_cast<std::uint32_t>(x / room_size),
                    static_cast<std::uint32_t>(y / room_size)),
            {static_cast<float>(python_round(x, 2)), static_cast<float>(python_round(y, 2)),
             static_cast<float>(floor_z_ + 0.005 + lift)}};
  }

  void add_to(LandblockDef& def) const {
    for (std::uint32_t row = 0; row < rows; ++row) {
      for (std::uint32_t column = 0; column < columns; ++column) {
        def.cells.push_back(room(column, row));
      }
    }
  }

 private:
  [[nodiscard]] CellId cell_id(std::uint32_t column, std::uint32_t row) const {
    return first_cell_ + row * columns + column;
  }

  [[nodiscard]] CellDef room(std::uint32_t column, std::uint32_t row) const {
    constexpr float size = room_size;
    CellDef def{.id = cell_id(column, row),
                .polygons = {{0, 1, 3, 2}, {4, 6, 7, 5}},
                .origin = {static_cast<float>(column) * size, static_cast<float>(row) * size,
                           static_cast<float>(floor_z_)}};
    for (const float z : {0.0F, 5.0F}) {
      def.vertices.insert(def.vertices.end(),
                          {{0, 0, z}, {size, 0, z}, {0, size, z}, {size, size, z}});
    }
    const auto add_side = [&](const Face& face, bool is_open, CellId neighbour) {
      if (is_open) return def.portals.push_back({face, neighbour});
      def.polygons.push_back(face);
    };
    add_side({0, 2, 6, 4}, column > 0, def.id - 1);
    add_side({1, 5, 7, 3}, column + 1 < columns, def.id + 1);
    add_side({0, 4, 5, 1}, column == 0 && row > 0, def.id - columns);
    add_side({2, 3, 7, 6}, column == 0 && row + 1 < rows, def.id + columns);
    return def;
  }

  CellId first_cell_;
  double floor_z_;
};

/// The places around a pack's home, on a `Storey` or on the `Hills`.
template <class Ground>
struct Camp {
  [[nodiscard]] Position at(const EastNorth& offset, double scale = 1, double lift = 0) const {
    return ground.above(home.x + scale * offset.x, home.y + scale * offset.y, lift);
  }

  const Ground& ground;
  EastNorth home;
  double radius;  ///< at which the monsters start; their prey keeps to half of it
};

class ShardBuilder {
 public:
  ShardBuilder(Scenario& scenario, PythonRandom& random) : scenario_(scenario), random_(random) {}

  /// Dungeons take a landblock each, east of the hills. When the map is full, the next ones go on
  /// top of the first.
  std::vector<LandblockDef> add_indoor_packs(std::uint32_t packs) {
    constexpr std::uint32_t across = map_landblocks_across;
    constexpr std::uint32_t first_column = 0xC0;
    constexpr std::uint32_t sites = (across - first_column) * across;
    std::vector<LandblockDef> dungeons;
    for (std::uint32_t pack = 0; pack < packs; ++pack) {
      const std::uint32_t row = pack % Storey::rows;
      const std::uint32_t number = pack / Storey::rows;
      const std::uint32_t site = number / 2 % sites;
      const auto id =
          static_cast<LandblockId>((first_column + site / across) << 8U | site % across);
      const Storey storey(id, number / 2 / sites * 2 + number % 2);
      if (site == dungeons.size()) dungeons.push_back({.id = id});
      if (row == 0) storey.add_to(dungeons[site]);

      const std::uint32_t column = random_.whole(0, Storey::columns - 2);
      const Camp<Storey> camp{
          storey, {(column + 0.5) * Storey::room_size, (row + 0.5) * Storey::room_size}, 4};
      add_post(camp, Storey::room_size, 3);  // in the next room, where the patrol goes
      add_hunt(camp, pack);
    }
    return dungeons;
  }

  Hills add_outdoor_packs(std::uint32_t packs) {
    Hills hills(side_of_square(static_cast<double>(packs) / Hills::packs_per_landblock));
    for (std::uint32_t pack = 0; pack < packs; ++pack) {
      const Camp<Hills> camp{hills, hills.pack_site(pack, random_), 6};
      for (int tree = 0; tree < 3; ++tree) add_post(camp, 0, 18);
      add_hunt(camp, pack);
    }
    return hills;
  }

 private:
  /// Adds an object that faces anywhere.
  ObjectId add(ObjectDef def, const Position& at) {
    def.pose = {at.cell, at.origin, upright(static_cast<float>(random_.whole(0, 359)))};
    const auto id = static_cast<ObjectId>(scenario_.objects.size() + 1);
    scenario_.objects.push_back({id, def});
    return id;
  }

  void order(std::uint32_t tick, std::uint32_t every, ObjectId who, const Command::Action& action) {
    scenario_.script.add({tick, every, Command{who, action}});
  }

  /// A tree or a pillar, within `spread` of a point so far east of the camp.
  void add_post(const auto& camp, double east, double spread) {
    const double x = east + random_.within(spread);
    const double y = random_.within(spread);
    add({.shape = shard_post, .kind = Kind::scenery}, camp.at({x, y}));
  }

  /// Four monsters after a player, or after a fifth monster that patrols.
  void add_hunt(const auto& camp, std::uint32_t pack) {
    const bool has_player = pack % packs_per_player == 0;
    const std::uint32_t start = random_.whole(1, 60);
    const ObjectId prey =
        add({.shape = shard_human, .kind = has_player ? Kind::player : Kind::creature},
            camp.at(ten_waypoints.front(), camp.radius / 2));
    for (const EastNorth& corner : four_corners) {
      add({.shape = shard_human, .run_rate = 1.25F}, camp.at(corner, camp.radius));
    }
    if (has_player) {
      order_player(camp, prey, start);
    } else {
      const MoveOptions options{.fail_distance = give_up_distance};
      order(start, 240, prey, MoveToPosition{camp.at({Storey::room_size, 1}), options});
      order(start + 120, 240, prey, MoveToPosition{camp.at({}), options});
    }
    for (ObjectId monster = prey + 1; monster <= prey + four_corners.size(); ++monster) {
      MoveToObject pursuit = chase(prey);
      pursuit.options.fail_distance = give_up_distance;
      order(random_.whole(1, 60), 60, monster, pursuit);
      if (monster % 4 == 0) order(random_.whole(1, 30), 0, monster, AddDetector{.radius = 10});
      if (monster % 10 == 0) order(start, 120, monster, ConstrainTo{camp.at({}), 30, 60});
    }
  }

  /// A player observes, and every 2 s runs round a ring in ten reports and shoots an arrow.
  void order_player(const auto& camp, ObjectId player, std::uint32_t start) {
    order(1, 0, player, Observe{});
    for (std::uint32_t n = 0; n < ten_waypoints.size(); ++n) {
      const Position reported = camp.at(ten_waypoints.at(n), camp.radius / 2);
      order(start + 6 * n, 60, player, ClientMove{{reported.cell, reported.origin}});
    }
    const ObjectId arrow = arrow_id_offset + player;
    const Position bow = camp.at({}, 1, 2.5);
    const float east = static_cast<float>(random_.whole(0, 30)) - 15;
    order(start, 60, arrow,
          Spawn{{.shape = shard_arrow, .pose = {bow.cell, bow.origin}, .kind = Kind::missile}});
    order(start, 60, arrow, SetVelocity{{east, 15, 0}});
    order(start, 60, arrow, SetLifetime{1.5F});
  }

  Scenario& scenario_;
  PythonRandom& random_;
};

}  // namespace

void build_shard(Scenario& scenario, std::uint32_t population, PythonRandom& random) {
  scenario.shapes = {
      {"arrow", {.radius = 0.05F, .height = 0.1F, .spheres = {{{}, 0.05F}}}},
      {"human", human_shape()},
      {"post", {.radius = 0.4F, .height = 4, .cylinders = {{{0, 0, -0.5F}, 0.4F, 4.5F}}}}};
  const std::uint32_t packs = std::max(1U, population / 5);
  const std::uint32_t indoors = population * 7 / 50;

  ShardBuilder builder(scenario, random);
  std::vector<LandblockDef> dungeons = builder.add_indoor_packs(indoors);
  builder.add_outdoor_packs(packs - indoors).add_to(scenario);
  for (LandblockDef& def : dungeons) {
    scenario.landblocks.push_back(must(Landblock::build(std::move(def))));
  }
}

}  // namespace cellstep::formats
