#include <cellstep/cellstep.hpp>
#include <cstdio>

int main() {
  using namespace cellstep;
  World world = *World::create({});
  world.publish(*Landblock::build({.id = 0xA9B4, .terrain = TerrainDef{}}));  // flat ground
  const ShapeId body = *world.define_shape(
      {.radius = 0.5F, .height = 1, .step_down = 1, .spheres = {{{0, 0, 0.5F}, 0.5F}}});

  world.apply({1, Spawn{{.shape = body, .pose = {0xA9B40001, {10, 10, 0}}}}});
  world.apply({2, Spawn{{.shape = body, .pose = {0xA9B40001, {20, 20, 0}}}}});
  world.apply({1, MoveToObject{.target = 2}});

  while (world.object(1)->moving_to) world.step();

  const Vec3 at = world.object(1)->pose.origin;
  std::printf("arrived at (%.1f, %.1f) after %.1f s\n", at.x, at.y, double(world.tick()) / 30);
}
