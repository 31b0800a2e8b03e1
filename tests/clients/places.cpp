#include "clients/places.hpp"

#include "common/failure.hpp"
#include "support/shared_scenes.hpp"
#include "support/source_folder.hpp"

namespace cellstep::test {
namespace {

using scenes::first_room;

Landblock made_up_landblock(LandblockId id) {
  const auto folder = source_folder() / "tests/dat/made-up-world";
  return must(must(DataFiles::open(folder.string())).landblock(id));
}

/// In each room, at the origin of its frame.
std::vector<Pose> starts_in_rooms(const Landblock& landblock) {
  std::vector<Pose> starts;
  for (const CellDef& cell : landblock.def().cells) starts.push_back({cell.id, cell.origin});
  return starts;
}

}  // namespace

World Place::make_world() const {
  World world = must(World::create({.threads = 1, .lanes = 1, .lane_capacity = 1}));
  for (const Landblock& landblock : landblocks) must(world.publish(landblock));
  must(world.define_shape(scenes::human()));
  return world;
}

Place woods(Chance& chance) {
  LandblockDef def = scenes::flat_ground();
  for (float& height : def.terrain->heights) height += chance.within(8);
  const World bare = Place{"", {must(Landblock::build(def))}}.make_world();
  const std::array shapes{scenes::shared(scenes::post(0.5F, 8)),
                          scenes::shared(scenes::ball(0.8F))};
  Place place{"woods"};
  for (int count = 0; count < 400; ++count) {
    Position at{scenes::first_cell, chance.in_box({1, 1, 60}, {191, 191, 60})};
    at = must(bare.locate(at));
    at.origin.z = must(bare.ground_under(at)).height;
    def.statics.push_back(
        {shapes.at(count % 4 / 3), {at.cell, at.origin}, chance.between(0.6F, 2)});
    place.starts.push_back({scenes::first_cell, chance.in_box({60, 60, 0}, {130, 130, 0})});
  }
  place.landblocks = {must(Landblock::build(def))};
  return place;
}

Place hall() {
  CellDef room = scenes::box_room(first_room, {}, {30, 30, 8});
  LandblockDef def{scenes::home};
  const auto add_box = [&](const Vec3& low, const Vec3& high) {
    def.statics.push_back({scenes::shared({.mesh = scenes::solid_box(low, high)}), {first_room}});
  };
  add_box({0, 24, 0}, {30, 30, 3});
  for (int step = 1; step < 10; ++step) {
    const float part = static_cast<float>(step) / 10;
    add_box({0, 18 + 6 * part, 0}, {8, 24, 3 * part});
  }
  scenes::add_polygon(room, {{22, 17, 0}, {30, 17, 0}, {30, 24, 3}, {22, 24, 3}});
  scenes::add_polygon(room, {{22, 17, 0}, {22, 24, 3}, {22, 24, 0}});
  for (const float west : {0.0F, 8.0F, 20.0F}) add_box({west, 8, 0}, {west + 6, 8.4F, 8});
  for (const float x : {11.0F, 15.0F, 19.0F}) {
    def.statics.push_back({scenes::shared(scenes::post(0.6F, 8)), {first_room, {x, 16, 0}}});
  }
  def.cells = {room};
  return {"hall",
          {must(Landblock::build(def))},
          {{first_room, {4, 15, 0}},
           {first_room, {26, 14, 0}},
           {first_room, {15, 4, 0}},
           {first_room, {15, 27, 3}}}};
}

Place village() {
  const Landblock landblock = made_up_landblock(0x8C61);
  return {"village", {landblock}, starts_in_rooms(landblock)};
}

Place dungeon() {
  const Landblock landblock = made_up_landblock(0x0163);
  return {"dungeon", {landblock}, starts_in_rooms(landblock)};
}

}  // namespace cellstep::test
