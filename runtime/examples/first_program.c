#include <cellstep/cellstep.h>
#include <stdio.h>
#include <stdlib.h>

static void check(cellstep_status status) {
  if (status == CELLSTEP_OK) return;
  fprintf(stderr, "%s\n", cellstep_last_error());
  exit(EXIT_FAILURE);
}

static cellstep_world create_flat_world(void) {
  cellstep_world_def def;
  cellstep_world world;
  check(cellstep_world_def_init(&def, sizeof def));
  check(cellstep_world_create(&def, &world));

  const float heights[81] = {0};
  const cellstep_landblock_def flat = {.size = sizeof flat, .id = 0xA9B4, .heights = heights};
  cellstep_landblock landblock;
  check(cellstep_landblock_build(&flat, &landblock));
  check(cellstep_world_publish(world, landblock));
  check(cellstep_landblock_destroy(landblock));
  return world;
}

static uint32_t define_body(cellstep_world world) {
  const cellstep_sphere ball = {{0, 0, 0.5F}, 0.5F};
  cellstep_shape_def def;
  uint32_t shape;
  check(cellstep_shape_def_init(&def, sizeof def));
  def.radius = 0.5F;
  def.height = 1;
  def.step_down = 1;
  def.spheres = &ball;
  def.sphere_count = 1;
  check(cellstep_world_define_shape(world, &def, &shape));
  return shape;
}

static cellstep_command spawn(uint32_t id, uint32_t shape, cellstep_vec3 origin) {
  cellstep_command command;
  check(cellstep_command_init(&command, sizeof command, CELLSTEP_COMMAND_SPAWN, id));
  command.as.spawn.def.shape = shape;
  command.as.spawn.def.pose.cell = 0xA9B40001;
  command.as.spawn.def.pose.origin = origin;
  return command;
}

int main(void) {
  const cellstep_world world = create_flat_world();
  const uint32_t body = define_body(world);

  cellstep_command commands[3];
  commands[0] = spawn(1, body, (cellstep_vec3){10, 10, 0});
  commands[1] = spawn(2, body, (cellstep_vec3){20, 20, 0});
  check(cellstep_command_init(&commands[2], sizeof *commands, CELLSTEP_COMMAND_MOVE_TO_OBJECT, 1));
  commands[2].as.move_to_object.target = 2;
  check(cellstep_world_apply_all(world, commands, 3, sizeof *commands));

  cellstep_object_state state = {.size = sizeof state};
  int ticks = 0;
  do {
    check(cellstep_world_step(world));
    check(cellstep_world_object(world, 1, &state));
    ++ticks;
  } while (state.moving_to);

  const cellstep_vec3 at = state.pose.origin;
  printf("arrived at (%.1f, %.1f) after %.1f s\n", at.x, at.y, ticks / 30.0);
  check(cellstep_world_destroy(world));
}
