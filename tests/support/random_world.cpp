#include "support/random_world.hpp"

#include <algorithm>
#include <span>
#include <string>

#include "cellstep/limits.hpp"
#include "common/failure.hpp"
#include "space/cell.hpp"
#include "support/random_tables.hpp"
#include "support/shared_scenes.hpp"

namespace cellstep::test {
namespace {

using scenes::Side;

constexpr float ground_level = 20;

CellId cell_of(const LandblockDef& def, unsigned low) { return CellId{def.id} << 16U | low; }

/// The four landblocks' heights come from one grid, so that they meet without a seam.
class Landscape {
 public:
  explicit Landscape(Chance& chance) {
    const float relief = chance.among({0.0F, 1.0F, 5.0F, 12.0F});
    const bool cliffs = chance.one_in(3);
    const std::uint32_t dryness = chance.among({1U, 2U, 1000U, 1000U});
    for (std::size_t at = 0; at < heights_.size(); ++at) {
      heights_[at] = ground_level + chance.within(relief);
      if (cliffs && chance.one_in(4)) heights_[at] += 45;
      wet_[at] = chance.one_in(dryness);
    }
  }

  [[nodiscard]] float height(unsigned x, unsigned y) const { return heights_[x * side + y]; }

  [[nodiscard]] TerrainDef terrain(unsigned east, unsigned north) const {
    TerrainDef terrain;
    for (unsigned at = 0; at < terrain.heights.size(); ++at) {
      const unsigned vertex = (8 * east + at / 9) * side + 8 * north + at % 9;
      terrain.heights[at] = heights_[vertex];
      terrain.wet[at] = wet_[vertex];
    }
    return terrain;
  }

 private:
  static constexpr unsigned side = 17;
  std::array<float, side * side> heights_{};
  std::bitset<side * side> wet_;
};

/// A row of rooms that runs east, out of its landblock. Some have a ramp or a step.
void add_dungeon(LandblockDef& def, const Vec3& corner, std::vector<Position>& spots,
                 Chance& chance, Chance& sharing) {
  constexpr unsigned rooms = 3;
  const Vec3 size{chance.between(3, 10), chance.between(1.5F, 10), chance.between(2, 6)};
  for (unsigned room = 0; room < rooms; ++room) {
    const CellId id = cell_of(def, 0x100 + room);
    const Vec3 origin{corner.x + size.x * static_cast<float>(room), corner.y, corner.z};
    // The last portal leads to a cell that is never published.
    CellDef cell =
        room == 0 ? scenes::box_room(id, {}, size, {{Side::east, id + 1}})
                  : scenes::box_room(id, {}, size, {{Side::west, id - 1}, {Side::east, id + 1}});
    if (chance.one_in(2)) {
      const float foot = chance.among({0.0F, 0.4F});
      const float top = chance.between(0, size.z);
      scenes::add_polygon(cell, {{size.x / 2, 0, foot},
                                 {size.x, 0, top},
                                 {size.x, size.y, top},
                                 {size.x / 2, size.y, foot}});
    }
    cell.origin = origin;
    if (sharing.one_in(2)) {
      cell = scenes::with_shape(
          cell, sharing.one_in(2) ? scenes::box_planes({}, size) : std::vector<Plane>());
    }
    def.cells.push_back(cell);
    if (chance.one_in(2)) spots.push_back({id, {origin.x + 1, origin.y + size.y / 2, origin.z}});
  }
}

/// A room that is open to the east, in a building's shell.
void add_house(LandblockDef& def, float floor, std::vector<Position>& spots, Chance& sharing) {
  const Vec3 low{169, 169, floor};
  const Vec3 high{176, 175, floor + 4};
  const CellId id = cell_of(def, 0x200);
  def.cells.push_back(scenes::box_room(id, low, high, {{Side::east, cell_of(def, 0xFFFF)}}));
  def.cells.back().seen_outside = true;
  MeshDef shell = scenes::solid_box({168.8F, 168.8F, floor - 3}, {176, 175.2F, floor + 4.2F});
  shell.polygons.erase(shell.polygons.begin() + static_cast<int>(Side::east));
  BuildingDef building{cell_of(def, 0x40), shell, {id}};
  if (sharing.one_in(2)) {
    // The same shell, about its own origin and turned half round.
    building.origin = low;
    building.rotation = {0, 0, 0, 1};
    for (Vec3& vertex : shell.vertices)
      vertex = {low.x - vertex.x, low.y - vertex.y, vertex.z - low.z};
    building.shape = scenes::shared({.mesh = shell});
    building.shell = {};
  }
  def.buildings.push_back(building);
  spots.push_back({id, {174, 172, floor}});
  spots.push_back({cell_of(def, 0x40), {178, 172, floor}});
}

/// Trees, rocks and platforms about the spots, where all else happens too.
void add_statics(LandblockDef& def, std::span<const Position> spots, Chance& chance) {
  const Vec3 low{-1, -2, -1};
  const Vec3 high{1, 2, chance.among({0.3F, 2.0F})};
  ShapeDef platform{.mesh = scenes::solid_box(low, high)};
  if (chance.one_in(2)) platform.mesh.bsp = scenes::solid_box_bsp(low, high);
  const std::array shapes{scenes::shared(scenes::post(0.4F, 3)), scenes::shared(scenes::ball(0.7F)),
                          scenes::shared(platform)};
  for (const Position& spot : spots) {
    for (std::uint32_t left = chance.below(8); left > 0; --left) {
      const bool indoors = physics::is_indoor(spot.cell);
      const float spread = indoors ? 4 : 9;
      Position at{spot.cell | (indoors ? 0U : 1U), spot.origin};
      at.origin = {at.origin.x + chance.within(spread), at.origin.y + chance.within(spread),
                   at.origin.z};
      if (!indoors) at = physics::normalize_outdoors(at);
      const Quat rotation =
          chance.one_in(5) ? Quat{1, 0.2F, 0, 0.5F} : upright(chance.between(0, 360));
      if (at.cell == 0 || physics::landblock_of(at.cell) != def.id) continue;
      def.statics.push_back(
          {shapes.at(chance.below(3)), {at.cell, at.origin, rotation}, chance.between(0.5F, 1.5F)});
    }
  }
}

/// Gives some of the cells where things happen to the first object, as their house.
void add_barriers(LandblockDef& def, Chance& chance) {
  for (const unsigned low : {1U, 8U, 0x39U, 0x40U}) {
    if (chance.one_in(3)) def.restrictions.push_back({cell_of(def, low), 1 + chance.below(2)});
  }
  for (const CellDef& cell : def.cells) {
    if (chance.one_in(3)) def.restrictions.push_back({cell.id, 1});
  }
}

std::vector<Position> add_geometry(formats::Scenario& scenario, Chance& chance) {
  Chance sharing(scenario.seed ^ 0x5A5A'5A5AU);
  const bool has_statics = sharing.one_in(2);
  const bool has_barriers = sharing.one_in(3);
  const unsigned first = chance.among({0xA9B4U, 0xA9B4U, 0x0000U, 0xFDFDU});
  const Landscape landscape(chance);
  std::vector<Position> spots{{first << 16U, {192, 192, landscape.height(8, 8)}},
                              {first << 16U, {192, 216, landscape.height(8, 9)}}};
  if (chance.one_in(3)) spots.push_back({first << 16U, {0, 24, landscape.height(0, 1)}});
  for (const unsigned east : {0U, 1U}) {
    for (const unsigned north : {0U, 1U}) {
      LandblockDef def{static_cast<LandblockId>(first + (east << 8U) + north),
                       landscape.terrain(east, north)};
      // Both dungeons lie over the outdoor spots, and over each other.
      const Vec3 corner{186 - 192 * static_cast<float>(east), 190, ground_level};
      if (north == 0 && !chance.one_in(3)) add_dungeon(def, corner, spots, chance, sharing);
      if (def.id == first && chance.one_in(2))
        add_house(def, landscape.height(7, 7), spots, sharing);
      if (has_statics) add_statics(def, spots, sharing);
      if (has_barriers) add_barriers(def, sharing);
      if (chance.one_in(12)) scenario.unpublished.landblocks.push_back(def.id);
      scenario.landblocks.push_back(must(Landblock::build(def)));
    }
  }
  return spots;
}

std::vector<formats::NamedShape> random_shapes(Chance& chance) {
  ShapeDef beast{.radius = 1.5F,
                 .height = 2,
                 .step_up = chance.between(0, 3),
                 .step_down = chance.between(0, 3),
                 .free_heading = false,
                 .gait = {chance.between(0, 9), chance.between(0, 20), 2, chance.between(0, 9)}};
  for (int part = 0; part < 3; ++part)
    beast.spheres.push_back({chance.vector(1), chance.between(0.1F, 1)});
  ShapeDef barrel = scenes::human();
  barrel.cylinders = {{{}, 0.6F, 1.5F}, {chance.vector(1), 0.2F, chance.between(0, 3)}};
  ShapeDef crate = scenes::ball(0.5F);
  crate.mesh = scenes::solid_box({-0.7F, -0.7F, -0.5F}, {0.7F, 0.7F, 0.4F});
  const float wall = chance.among({2.0F, 2.0F, 60.0F});
  return {{"ball", scenes::ball(chance.among({0.05F, 0.1F, 0.5F, 2.0F}))},
          {"barrel", barrel},
          {"beast", beast},
          {"crate", crate},
          {"ghost", {}},
          {"human", scenes::human()},
          {"post", scenes::post(0.4F, chance.between(0.2F, 3))},
          {"wall", {.mesh = scenes::solid_box({-wall, -0.1F, -1}, {wall, 0.1F, 3})}}};
}

}  // namespace

formats::Scenario random_scenario(std::uint64_t seed, std::uint32_t ticks) {
  Chance chance(seed);
  formats::Scenario scenario{
      .about = "random world " + std::to_string(seed),
      .tick_rate =
          chance.among({30.0, 30.0, 30.0, 60.0, limits::min_tick_rate, limits::max_tick_rate}),
      .ticks = ticks,
      .seed = seed,
      .shapes = random_shapes(chance)};
  if (chance.one_in(2)) {
    scenario.motion_tables = {random_table(0x0900'0001, chance), random_table(0x0900'0002, chance)};
  }
  scenario.rules = chance.up_to(Rules::shard);
  populate(scenario, add_geometry(scenario, chance), chance);
  return scenario;
}

}  // namespace cellstep::test
