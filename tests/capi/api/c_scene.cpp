#include "c_scene.hpp"

#include <array>

namespace cellstep::test {
namespace {

constexpr cellstep_vec3 corners[] = {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, {0, 0, 9}};
constexpr std::uint32_t indices[] = {0, 1, 2, 3, 2, 1};
constexpr cellstep_face floor_face{indices, 3};
constexpr cellstep_face slope_face{indices + 1, 3};
constexpr cellstep_mesh_def c_tent{corners, 4, &slope_face, 1};
constexpr cellstep_bsp_node c_tree{{{0, 0, 1}, -1}, CELLSTEP_BSP_EMPTY, CELLSTEP_BSP_SOLID};

cellstep_shape_def make_rock() {
  cellstep_shape_def rock;
  EXPECT_OK(cellstep_shape_def_init(&rock, sizeof rock));
  rock.radius = rock.height = 9;
  rock.mesh = c_tent;
  rock.bsp = &c_tree;
  rock.bsp_count = 1;
  return rock;
}

void publish_def(cellstep_world world, const cellstep_landblock_def& def) {
  cellstep_landblock land = 0;
  EXPECT_OK(cellstep_landblock_build(&def, &land));
  EXPECT_OK(cellstep_world_publish(world, land));
  EXPECT_OK(cellstep_landblock_destroy(land));
}

void publish_land(cellstep_world world) {
  std::array<float, 81> heights{};
  std::array<cellstep_bool, 81> wet{};
  heights[10] = 2;
  wet[80] = 1;
  const std::uint32_t room_id = 0xA9B40100;
  const cellstep_portal_def portal{{indices + 3, 3}, 0xA9B4FFFF};
  const cellstep_cell_def room{
      room_id,  1, {180, 180, 0}, cellstep_upright(90), {corners, 4, &floor_face, 1}, &portal, 1,
      &room_id, 1};
  const cellstep_building_def building{0xA9B40040, c_tent, &room_id, 1};
  const cellstep_landblock_def def{
      sizeof def, 0xA9B4,      heights.data(), wet.data(), &room,
      1,          sizeof room, &building,      1,          sizeof building};
  publish_def(world, def);
}

void publish_village(cellstep_world world) {
  const cellstep_shape_def hut_def = make_rock();
  const cellstep_plane volume[] = {{{0, 0, 1}, 0}, {{1, 0, 0}, 0}};
  const cellstep_room_shape_def room_def{sizeof room_def, c_tent, &c_tree, 1, volume, 2};
  cellstep_shared_shape hut = 0;
  cellstep_room_shape room = 0;
  EXPECT_OK(cellstep_shared_shape_build(&hut_def, &hut));
  EXPECT_OK(cellstep_room_shape_build(&room_def, &room));

  const std::array<float, 81> heights{};
  const cellstep_portal_def portal{floor_face, 0xA9B5FFFF};
  const cellstep_cell_def cell{
      .id = 0xA9B50100, .rotation = {1}, .portals = &portal, .portal_count = 1, .shape = room};
  const cellstep_building_def buildings[] = {
      {.cell = 0xA9B50001, .shell = c_tent, .bsp = &c_tree, .bsp_count = 1},
      {.cell = 0xA9B50002, .shape = hut, .origin = {9, 36, 0}, .rotation = cellstep_upright(90)}};
  const cellstep_static_def boulder{hut, {0xA9B50000, {99, 77, 1}, {1}}, 2};
  const cellstep_restriction_def house{0xA9B50002, 0x7000};
  publish_def(world, {sizeof(cellstep_landblock_def), 0xA9B5, heights.data(), nullptr, &cell, 1,
                      sizeof cell, buildings, 2, sizeof buildings[0], &boulder, 1, sizeof boulder,
                      &house, 1, sizeof house});
  EXPECT_OK(cellstep_shared_shape_destroy(hut));
  EXPECT_OK(cellstep_room_shape_destroy(room));
}

void define_shapes(cellstep_world world) {
  const cellstep_sphere sphere{{0, 0, 0.5F}, 0.5F};
  const cellstep_cylinder cylinder{{}, 0.5F, 2};
  const cellstep_shape_def rock = make_rock();
  cellstep_shape_def body{sizeof body, 0.5F, 2, 0.25F, 1, 0, rock.gait, &sphere, 1, &cylinder, 1};
  body.gait.run = 5;
  std::uint32_t id = 0;
  EXPECT_OK(cellstep_world_define_shape(world, &body, &id));
  EXPECT_OK(cellstep_world_define_shape(world, &rock, &id));
  EXPECT_EQ(id, 1U);
}

}  // namespace

cellstep_command c_command(cellstep_command_kind kind, std::uint32_t object) {
  cellstep_command command;
  EXPECT_OK(cellstep_command_init(&command, sizeof command, kind, object));
  return command;
}

cellstep_world make_c_world(std::uint32_t lane_capacity) {
  cellstep_world_def def;
  EXPECT_OK(cellstep_world_def_init(&def, sizeof def));
  EXPECT_OK(cellstep_pool_create(2, &def.pool));
  def.tick_rate = 20;
  def.seed = 7;
  def.track_changes = 1;
  def.lane_capacity = lane_capacity;
  cellstep_world world = 0;
  EXPECT_OK(cellstep_world_create(&def, &world));
  EXPECT_OK(cellstep_pool_destroy(def.pool));
  return world;
}

cellstep_world make_c_scene() {
  const cellstep_world world = make_c_world();
  publish_land(world);
  publish_village(world);
  define_shapes(world);

  std::vector<cellstep_command> commands;
  const auto add = [&](cellstep_command_kind kind, std::uint32_t id) -> cellstep_command_data& {
    return commands.emplace_back(c_command(kind, id)).as;
  };
  const auto spawn = [&](std::uint32_t id, std::uint32_t shape,
                         cellstep_position at) -> cellstep_object_def& {
    cellstep_object_def& def = add(CELLSTEP_COMMAND_SPAWN, id).spawn.def;
    def.shape = shape;
    def.pose.cell = at.cell;
    def.pose.origin = at.origin;
    return def;
  };
  spawn(1, 0, {0xA9B40001, {10, 10, 1}}).kind = CELLSTEP_KIND_PLAYER;
  spawn(2, 0, {0xA9B40001, {15, 10, 1}}).user_value = 1ULL << 40U;
  spawn(3, 1, {0xA9B40000, {60, 60, 0}}).kind = CELLSTEP_KIND_SCENERY;
  spawn(4, 0, {0xA9B40001, {5, 20, 1}}).with = CELLSTEP_BIT(CELLSTEP_FLAG_ETHEREAL);
  add(CELLSTEP_COMMAND_OBSERVE, 1).observe.range = 30;
  add(CELLSTEP_COMMAND_HOLD_MOTIONS, 1).hold_motions = {.forward = CELLSTEP_MOTION_FORWARD,
                                                        .turn = CELLSTEP_MOTION_TURN_LEFT};
  cellstep_move_to_object& chase = add(CELLSTEP_COMMAND_MOVE_TO_OBJECT, 2).move_to_object;
  chase.target = 1;
  chase.options.final_heading = {1, 45};
  chase.options.sticky = chase.options.can_charge = 0xFF;
  add(CELLSTEP_COMMAND_SET_POSITION, 4).set_position = {
      {0xA9B40001, {5, 20, 1}, {1}},
      CELLSTEP_BIT(CELLSTEP_PLACEMENT_FLAG_RANDOM_SCATTER),
      {2, 3, 4}};
  add(CELLSTEP_COMMAND_SET_LIFETIME, 4).set_lifetime.seconds = {1, 2};
  EXPECT_OK(cellstep_world_apply_all(world, commands.data(), commands.size(), sizeof commands[0]));
  return world;
}

std::uint64_t CApi::hash_of(cellstep_world of) {
  std::uint64_t hash = 0;
  EXPECT_OK(cellstep_world_hash(of, &hash));
  return hash;
}

std::vector<cellstep_event> CApi::events() const {
  std::size_t count = 0;
  EXPECT_OK(cellstep_world_events(world, nullptr, 0, sizeof(cellstep_event), &count));
  std::vector<cellstep_event> all(count);
  EXPECT_OK(cellstep_world_events(world, all.data(), count, sizeof(cellstep_event), &count));
  return all;
}

}  // namespace cellstep::test
