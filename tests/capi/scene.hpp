// A scene that uses every part of a definition. api/c_scene.hpp and
// csharp/Scene.cs repeat it, and must reach the same hash.
#pragma once

#include <vector>

#include "cellstep/cellstep.hpp"

namespace cellstep::test {

inline constexpr int scene_ticks = 60;

/// A landblock of shared shapes.
inline Landblock make_cpp_village(const MeshDef& tent) {
  const SharedShape hut = *SharedShape::build({.radius = 9, .height = 9, .mesh = tent});
  const RoomShape room = *RoomShape::build({tent, {{{0, 0, 1}, 0}, {{1, 0, 0}, 0}}});
  return *Landblock::build(
      {.id = 0xA9B5,
       .terrain = TerrainDef{},
       .cells = {{.id = 0xA9B50100, .portals = {{{0, 1, 2}, 0xA9B5FFFF}}, .shape = room}},
       .buildings =
           {{.cell = 0xA9B50001, .shell = tent},
            {.cell = 0xA9B50002, .shape = hut, .origin = {9, 36, 0}, .rotation = upright(90)}},
       .statics = {{hut, {0xA9B50000, {99, 77, 1}}, 2}},
       .restrictions = {{0xA9B50002, 0x7000}}});
}

inline World make_cpp_scene() {
  const MeshDef tent{{{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, {0, 0, 9}}, {{1, 2, 3}}};
  MeshDef solid_tent = tent;
  solid_tent.bsp = {{{{0, 0, 1}, -1}, BspNode::empty, BspNode::solid}};
  LandblockDef land{.id = 0xA9B4, .terrain = TerrainDef{}};
  land.terrain->heights[10] = 2;
  land.terrain->wet[80] = true;
  land.cells = {{.id = 0xA9B40100,
                 .vertices = tent.vertices,
                 .polygons = {{0, 1, 2}},
                 .portals = {{{3, 2, 1}, 0xA9B4FFFF}},
                 .seen_outside = true,
                 .origin = {180, 180, 0},
                 .rotation = upright(90),
                 .visible = std::vector<CellId>{0xA9B40100}}};
  land.buildings = {{0xA9B40040, tent, {0xA9B40100}}};

  World world = *World::create({.tick_rate = 20, .seed = 7, .threads = 2, .track_changes = true});
  world.publish(*Landblock::build(land));
  world.publish(make_cpp_village(solid_tent));
  const ShapeId body = *world.define_shape({.radius = 0.5F,
                                            .height = 2,
                                            .step_up = 0.25F,
                                            .step_down = 1,
                                            .spheres = {{{0, 0, 0.5F}, 0.5F}},
                                            .cylinders = {{{}, 0.5F, 2}},
                                            .free_heading = false,
                                            .gait = {.run = 5}});
  const ShapeId rock = *world.define_shape({.radius = 9, .height = 9, .mesh = solid_tent});
  const std::vector<Command> commands{
      {1, Spawn{{.shape = body, .pose = {0xA9B40001, {10, 10, 1}}, .kind = Kind::player}}},
      {2, Spawn{{.shape = body, .pose = {0xA9B40001, {15, 10, 1}}, .user_value = 1ULL << 40U}}},
      {3, Spawn{{.shape = rock, .pose = {0xA9B40000, {60, 60, 0}}, .kind = Kind::scenery}}},
      {4, Spawn{{.shape = body, .pose = {0xA9B40001, {5, 20, 1}}, .with = {Flag::ethereal}}}},
      {1, Observe{.range = 30}},
      {1, HoldMotions{.forward = Motion::forward, .turn = Motion::turn_left}},
      {2, MoveToObject{1, {.final_heading = 45, .sticky = true, .can_charge = true}}},
      {4, SetPosition{.pose = {0xA9B40001, {5, 20, 1}},
                      .flags = {PlacementFlag::random_scatter},
                      .scatter = {2, 3, 4}}},
      {4, SetLifetime{2}}};
  world.apply_all(commands);
  return world;
}

}  // namespace cellstep::test
