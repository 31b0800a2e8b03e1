// streaming.cpp, in C.
#include <cellstep/cellstep.h>
#include <stdio.h>
#include <stdlib.h>

static void check(cellstep_status status) {
  if (status == CELLSTEP_OK) return;
  fprintf(stderr, "%s\n", cellstep_last_error());
  exit(EXIT_FAILURE);
}

static uint32_t define_human(cellstep_world world, cellstep_data_files files) {
  cellstep_shared_shape setup;
  cellstep_shape_def def = {.size = sizeof def};
  uint32_t human;
  check(cellstep_data_files_shape(files, 0x02000001, &setup));
  check(cellstep_shared_shape_get_def(setup, &def));
  check(cellstep_world_define_shape(world, &def, &human));
  check(cellstep_shared_shape_destroy(setup));
  return human;
}

static void log_in(cellstep_world world, uint32_t human, uint16_t home) {
  const cellstep_position middle = {(uint32_t)home << 16, {96, 96, 0}};
  cellstep_ground ground = {.size = sizeof ground};
  check(cellstep_world_ground_under(world, middle, &ground));

  cellstep_command commands[2];
  check(cellstep_command_init(&commands[0], sizeof *commands, CELLSTEP_COMMAND_SPAWN, 1));
  cellstep_object_def* player = &commands[0].as.spawn.def;
  player->shape = human;
  player->pose = (cellstep_pose){middle.cell, {96, 96, ground.height}, cellstep_upright(90)};
  player->kind = CELLSTEP_KIND_PLAYER;
  check(cellstep_command_init(&commands[1], sizeof *commands, CELLSTEP_COMMAND_HOLD_MOTIONS, 1));
  commands[1].as.hold_motions.forward = CELLSTEP_MOTION_RUN;
  check(cellstep_world_apply_all(world, commands, 2, sizeof *commands));
}

int main(int count, char** words) {
  if (count != 3) {
    fputs("usage: streaming FOLDER LANDBLOCK\n", stderr);
    return EXIT_FAILURE;
  }
  const uint16_t home = (uint16_t)strtoul(words[2], NULL, 16);
  cellstep_world_def world_def;
  cellstep_world world;
  check(cellstep_world_def_init(&world_def, sizeof world_def));
  check(cellstep_world_create(&world_def, &world));

  cellstep_data_files files;
  cellstep_streamer_def def;
  cellstep_streamer streamer;
  check(cellstep_data_files_open(words[1], &files));
  check(cellstep_streamer_def_init(&def, sizeof def));
  check(cellstep_streamer_create(files, &def, &streamer));

  check(cellstep_streamer_pin(streamer, home));
  check(cellstep_streamer_wait(streamer, world));
  log_in(world, define_human(world, files), home);
  check(cellstep_streamer_follow(streamer, 1));
  for (int tick = 0; tick < 300; ++tick) {
    check(cellstep_streamer_update(streamer, world));
    check(cellstep_world_step(world));
  }

  cellstep_object_state state = {.size = sizeof state};
  check(cellstep_world_object(world, 1, &state));
  const cellstep_vec3 at = state.pose.origin;
  printf("ran to (%.1f, %.1f, %.1f)\n", at.x, at.y, at.z);
  check(cellstep_streamer_destroy(streamer));
  check(cellstep_data_files_destroy(files));
  check(cellstep_world_destroy(world));
}
