#include "storage/samples/sample.hpp"

#include <utility>

#include "common/failure.hpp"
#include "support/sample_table.hpp"
#include "support/shared_scenes.hpp"

namespace cellstep::sample {
namespace {

constexpr ShapeId human_shape{0};
constexpr ShapeId ball_shape{1};
constexpr ShapeId post_shape{2};
constexpr ShapeId box_shape{3};
constexpr LandblockId absent_landblock = 0xA9B5;

Pose on_ground(float x, float y, float above = 0) {
  return {scenes::first_cell, {x, y, scenes::standing + above}};
}

LandblockDef home_with_rooms() {
  using scenes::first_room;
  LandblockDef home = scenes::flat_ground();
  home.terrain->wet.set(80);
  home.cells = {
      scenes::box_room(first_room, {}, {10, 10, 8}, {{scenes::Side::east, first_room + 1}}),
      scenes::box_room(first_room + 1, {10, 0, 0}, {20, 10, 8},
                       {{scenes::Side::west, first_room}})};
  home.cells[1].visible = {{first_room}};
  home.buildings = {{scenes::first_cell + 9, scenes::solid_box({30, 30, 20}, {35, 35, 25})}};
  return home;
}

void spawn_cast(World& world) {
  const auto spawn = [&](ObjectId id, const ObjectDef& def) {
    must(world.apply({id, Spawn{def}}));
  };
  spawn(runner, {.pose = on_ground(10, 10), .kind = Kind::player, .user_value = 0x123456789ABC});
  spawn(chaser, {.pose = on_ground(20, 20), .scale = 1.25F, .run_rate = 1.5F});
  spawn(sticker, {.pose = on_ground(8, 10)});
  spawn(sword, {ball_shape, on_ground(2, 2, 1), Kind::item});
  spawn(gem, {ball_shape, on_ground(2, 4, 1), Kind::item});
  spawn(lost, {human_shape, {CellId{absent_landblock} << 16U | 1U, {5, 5, scenes::standing}}});
  spawn(indoors, {human_shape, {scenes::first_room, {5, 5, 0.005F}}});
  spawn(arrow, {ball_shape, on_ground(15, 2, 30), Kind::missile});
  spawn(crate, {box_shape, on_ground(20, 6), Kind::scenery});
  spawn(contained, {post_shape, on_ground(2, 20), Kind::storage});
  spawn(pushed, {.pose = on_ground(2, 15)});
  spawn(mourner, {.pose = on_ground(2, 16.2F)});
}

template <std::size_t... Index>
std::vector<Command> one_of_each_kind(ObjectId object, std::index_sequence<Index...> /*kinds*/) {
  return {Command{object, Command::Action(std::in_place_index<Index>)}...};
}

LandblockDef village_def() {
  constexpr CellId room = 0xA8B40100;
  LandblockDef def = scenes::flat_ground(village);
  def.cells = {scenes::with_shape(
      scenes::box_room(room, {}, {4, 4, 3}, {{scenes::Side::east, room | 0xFFFFU}}),
      scenes::box_planes({}, {4, 4, 3}))};
  def.cells[0].origin = {50, 50, 20};
  def.cells[0].visible = {{room + 1}};
  ShapeDef hut{.mesh = scenes::solid_box({-2, -2, 0}, {2, 2, 3})};
  hut.mesh.bsp = scenes::solid_box_bsp({-2, -2, 0}, {2, 2, 3});
  def.buildings = {{0xA8B40002, {}, {}, scenes::shared(hut), {10, 30, 20}, upright(30)}};
  def.statics = {{scenes::shared(scenes::post(0.5F, 4)), {0xA8B40001, {10, 12, 20}}, 1.5F}};
  def.restrictions = {{room, house}};
  return def;
}

}  // namespace

World make_world() {
  World world = must(World::create({.tick_rate = 20, .seed = 7, .threads = 1}));
  must(world.publish(must(Landblock::build(home_with_rooms()))));
  for (const ShapeDef& shape : {scenes::human(), scenes::ball(0.1F), scenes::post(0.5F, 1),
                                ShapeDef{.mesh = scenes::solid_box({-1, -1, 0}, {1, 1, 1})}}) {
    must(world.define_shape(shape));
  }
  spawn_cast(world);
  must(world.step());
  for (const Command& command : std::vector<Command>{
           {runner, SetViewer{}},
           {runner, Observe{}},
           {runner, HoldMotions{Motion::run, Motion::sidestep_left, Motion::turn_right}},
           {chaser, MoveToObject{runner, {.final_heading = 90, .sticky = true}}},
           {sticker, StartAction{42, 5}},
           {sticker, StickTo{runner}},
           {sticker, ConstrainTo{on_ground(8, 10).position(), 5, 20}},
           {sticker, AddDetector{1, 10}},
           {sticker, AddDetector{2, 30, chaser}},
           {sword, Attach{runner, {0.5F, 0, 1}}},
           {gem, Attach{sword, {0, 1, 0}, upright(45)}},
           {indoors, ReportPosition{{scenes::first_room + 1, {18, 5, 0.005F}}, 3}},
           {arrow, SetVelocity{{1, 2, 3}}},
           {arrow, SetSpin{{0, 0, 1}}},
           {arrow, SetLifetime{60}},
           {arrow, SetMissileTarget{chaser}},
           {contained, Contain{}},
           {pushed, StartMotion{}},
           {mourner, SetTarget{99}}}) {
    must(world.apply(command));
  }
  while (world.tick() < 10) must(world.step());
  must(world.apply({crate, Jump{}}));
  must(world.apply({indoors + 100, Spawn{{.pose = on_ground(15, 15)}}}));
  must(world.apply({indoors + 100, Despawn{}}));
  return world;
}

void play_session(World& world) {
  constexpr ObjectId nobody = 98;
  constexpr ObjectId newcomer = 50;
  must(world.publish(must(Landblock::build(scenes::flat_ground(absent_landblock)))));
  must(world.step());
  const ShapeId shape = must(world.define_shape(scenes::ball(0.3F)));
  must(world.apply({newcomer, Spawn{{.shape = shape, .pose = on_ground(22, 12, 1)}}}));
  must(world.advance(0.21));
  must(world.withdraw_cell(scenes::first_room + 1));
  world.select_events(EventKinds::all() - EventKinds{EventKind::cell_changed});
  must(world.step());
  constexpr auto kinds = std::make_index_sequence<std::variant_size_v<Command::Action>>();
  std::vector<Command> batch = one_of_each_kind(nobody, kinds);
  batch.push_back(
      {newcomer, SetUserValue{5050}});  // arrives only if all before it are read rightly
  must(world.apply_all(batch));
  must(world.step());
  const Scatter scatter{3, 3, 4};
  if (world.submit(
          {chaser, SetPosition{on_ground(12, 20), {PlacementFlag::random_scatter}, scatter}}) !=
          Submitted::queued ||
      world.submit({newcomer, SetScale{2}}) != Submitted::queued) {
    throw Failure(ErrorCode::over_limit, "the lane is full");
  }
  must(world.step());
  must(world.withdraw_landblock(absent_landblock));
  must(world.step());
  must(world.apply({newcomer, SetRunRate{3}}));
}

void add_version2(World& world) {
  must(world.publish(must(Landblock::build(village_def()))));
  must(world.publish(must(Landblock::build(scenes::flat_ground(village - 1)))));
  must(world.apply({villager, Spawn{{.pose = {0xA8B30001, {10, 10, scenes::standing}}}}}));
  must(world.apply(
      {villager - 1, Spawn{{.pose = {0xA8B30001, {10, 10.2F, 20}}, .kind = Kind::corpse}}}));
  must(world.withdraw_landblock(village - 1));

  must(world.define_motion_table(must(MotionTable::build(scenes::sample_table()))));
  must(world.apply({swordsman, Spawn{{.pose = on_ground(16, 10)}, scenes::sample_table_id}}));
  for (const MotionId motion : {motions::slash_high, motions::walk, motions::turn_left}) {
    must(world.apply({swordsman, DoMotion{motion}}));
  }

  for (const Command& command : std::vector<Command>{
           {client, Spawn{{.pose = on_ground(40, 10), .kind = Kind::player}}},
           {client, Observe{.range = 25, .keep_range = 40, .ignored = {Kind::missile}}},
           {client, ClientMove{.pose = on_ground(41, 10), .max_speed = 2}},
           {house, Spawn{{post_shape, on_ground(50, 10), Kind::hook}}},
           {house, Admit{client}},
           {house, Admit{runner}},
           {pilgrim, Spawn{{.pose = on_ground(60, 10)}}},
           {pilgrim, MoveToPosition{.position = on_ground(60, 90).position(), .token = 77}}}) {
    must(world.apply(command));
  }
}

void play_version2(World& world) {
  LandblockDef def = village_def();
  def.statics.push_back({scenes::shared(scenes::ball(2)), {0xA8B40001, {20, 20, 20}}});
  must(world.publish(must(Landblock::build(def))));
  must(world.publish(must(Landblock::build(scenes::flat_ground(village - 1)))));
  MotionTableDef table = scenes::sample_table();
  ++table.id;
  must(world.define_motion_table(must(MotionTable::build(table))));
  must(world.apply({chaser, SetMotionTable{table.id}}));
  must(world.apply({client, ClientMove{on_ground(47, 10), ClientVerdict::refuse, 0.1F, 2, 6}}));
  must(world.step());
}

}  // namespace cellstep::sample
