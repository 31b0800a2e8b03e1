// A mistake in a call is an error, and leaves the world as it was.
#include <array>
#include <atomic>
#include <thread>

#include "c_scene.hpp"

namespace cellstep::test {
namespace {

constexpr auto invalid = CELLSTEP_INVALID_ARGUMENT;

/// A struct as a later release might have it.
template <class T>
struct Grown {
  T known;
  std::uint64_t added;
};

/// Calls a function on a world, with zeros and nulls for the rest.
template <class... Rest>
cellstep_status call_with_zeros(cellstep_status (*function)(cellstep_world, Rest...),
                                cellstep_world world) {
  return function(world, Rest{}...);
}

void expect_of_each(cellstep_world world, cellstep_status status, auto... functions) {
  EXPECT_THAT((std::array{call_with_zeros(functions, world)...}), testing::Each(status));
}

void expect_of_those_with_pointers(cellstep_world world, cellstep_status status) {
  expect_of_each(world, status, cellstep_world_define_shape, cellstep_world_apply,
                 cellstep_world_apply_all, cellstep_world_submit, cellstep_world_events,
                 cellstep_world_changes, cellstep_world_sightings, cellstep_world_object_ids,
                 cellstep_world_voyeurs, cellstep_world_object, cellstep_world_gap_between,
                 cellstep_world_is_resident, cellstep_world_get_info, cellstep_world_hash,
                 cellstep_world_bytes, cellstep_world_line_of_sight, cellstep_world_cast_sphere,
                 cellstep_world_objects_within, cellstep_world_objects_in_cone,
                 cellstep_world_ground_under, cellstep_world_try_move, cellstep_world_save,
                 cellstep_world_save_bytes, cellstep_world_record, cellstep_world_restrictions);
}

TEST_F(CApi, HandlesAreChecked) {
  const cellstep_world stale = make_c_world();
  EXPECT_OK(cellstep_world_destroy(stale));
  cellstep_pool pool = 0;
  EXPECT_OK(cellstep_pool_create(1, &pool));
  const cellstep_world successor = make_c_world();
  for (const std::uint64_t bad : {std::uint64_t{0}, stale, pool, ~std::uint64_t{0}, world + 99}) {
    expect_of_those_with_pointers(bad, CELLSTEP_BAD_HANDLE);
    expect_of_each(bad, CELLSTEP_BAD_HANDLE, cellstep_world_destroy, cellstep_world_step,
                   cellstep_world_advance, cellstep_world_select_events,
                   cellstep_world_withdraw_cell, cellstep_world_withdraw_landblock,
                   cellstep_world_stop_recording, cellstep_landblock_destroy);
    EXPECT_THAT(cellstep_world_publish(world, bad), FailsWith(CELLSTEP_BAD_HANDLE, "landblock"));
  }
  EXPECT_OK(cellstep_world_destroy(successor));
  EXPECT_OK(cellstep_pool_destroy(pool));
}

TEST_F(CApi, NullsAreErrors) {
  expect_of_those_with_pointers(world, invalid);
  cellstep_world made = 1;
  EXPECT_THAT(cellstep_world_create(nullptr, &made),
              FailsWith(invalid, "cellstep_world_create: def is null"));
  EXPECT_EQ(made, 0U);
  EXPECT_EQ(cellstep_pool_create(1, nullptr), invalid);
  EXPECT_EQ(cellstep_world_restore(nullptr, nullptr, &made), invalid);
  EXPECT_EQ(cellstep_world_restore_bytes(nullptr, 9, nullptr, &made), invalid);
  EXPECT_EQ(cellstep_command_init(nullptr, sizeof(cellstep_command), 0, 1), invalid);
  EXPECT_EQ(cellstep_world_apply_all(world, nullptr, 1, sizeof(cellstep_command)), invalid);
  std::size_t count = 0;
  EXPECT_EQ(cellstep_world_object_ids(world, nullptr, 1, &count), invalid);
  EXPECT_EQ(hash_of(world), twin.hash());
}

TEST_F(CApi, AFaultInADefinitionNamesItsPlace) {
  const std::array<cellstep_face, 2> faces{{{nullptr, 0}, {nullptr, 3}}};
  cellstep_cell_def cell{.mesh = {nullptr, 0, faces.data(), 2}};
  const cellstep_landblock_def def{
      .size = sizeof def, .cells = &cell, .cell_count = 1, .cell_stride = sizeof cell};
  cellstep_landblock land = 0;
  EXPECT_THAT(cellstep_landblock_build(&def, &land),
              FailsWith(invalid, "cells[0]: polygons[1]: indices is null"));
  cell.mesh.polygon_count = SIZE_MAX;
  EXPECT_THAT(cellstep_landblock_build(&def, &land), FailsWith(CELLSTEP_OVER_LIMIT, "polygons"));
}

TEST_F(CApi, AMalformedCommandChangesNothing) {
  std::array batch{c_command(CELLSTEP_COMMAND_DESPAWN, 1), c_command(CELLSTEP_COMMAND_WAKE, 2)};
  const auto apply_batch = [&] {
    return cellstep_world_apply_all(world, batch.data(), 2, sizeof batch[0]);
  };
  batch[1].kind = std::variant_size_v<Command::Action>;
  EXPECT_THAT(apply_batch(), FailsWith(invalid, "commands[1]: there is no command of kind"));
  batch[1] = c_command(CELLSTEP_COMMAND_START_MOTION, 2);
  batch[1].as.start_motion.motion = 200;
  EXPECT_THAT(cellstep_world_apply(world, &batch[1], nullptr), FailsWith(invalid, "motion"));
  constexpr std::uint32_t first_size = 80;  // in release 0.1.0
  for (const std::uint32_t size : {0U, first_size - 1, batch[0].size + 1, UINT32_MAX}) {
    batch[1].size = size;
    EXPECT_THAT(apply_batch(), FailsWith(invalid, "size"));
  }
  cellstep_outcome unsized{};
  EXPECT_THAT(cellstep_world_apply(world, &batch[0], &unsized), FailsWith(invalid, "outcome"));
  EXPECT_EQ(hash_of(world), twin.hash());
}

TEST_F(CApi, StructsOfALaterReleaseWorkUnlessTheyUseANewField) {
  std::array<Grown<cellstep_command>, 2> batch{{{{}, 1}, {{}, 1}}};
  for (std::uint32_t i = 0; i < 2; ++i) {
    EXPECT_OK(
        cellstep_command_init(&batch[i].known, sizeof batch[i], CELLSTEP_COMMAND_DESPAWN, i + 1));
    twin.apply({i + 1, Despawn{}});
  }
  EXPECT_OK(cellstep_world_apply_all(world, &batch[0].known, 2, sizeof batch[0]));
  EXPECT_EQ(hash_of(world), twin.hash());
  batch[0].added = 1;
  EXPECT_THAT(cellstep_world_apply(world, &batch[0].known, nullptr), FailsWith(invalid, "later"));

  EXPECT_OK(cellstep_world_step(world));
  std::array<Grown<cellstep_event>, 3> read{{{{}, 1}, {{}, 1}, {{}, 1}}};
  std::size_t count = 0;
  EXPECT_OK(cellstep_world_events(world, &read[0].known, 2, sizeof read[0], &count));
  EXPECT_GT(count, 2U);
  EXPECT_EQ(read[1].known.kind, events()[1].kind);
  EXPECT_EQ(read[1].added, 0U);
  EXPECT_EQ(read[2].added, 1U);
}

TEST_F(CApi, DefinitionsOfTheFirstReleaseAreNotReadPastTheirEnd) {
  const cellstep_vec3 vertices[] = {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, {0, 0, 9}};
  constexpr std::uint64_t junk = 0xABABABABABABABAB;
  const cellstep_cell_def cell{
      .id = 0x10100100, .rotation = {1}, .mesh = {vertices, 4}, .shape = junk};
  const cellstep_building_def building{.cell = 0x10100001, .bsp_count = junk, .shape = junk};
  const cellstep_landblock_def def{.size = 72,
                                   .id = 0x1010,
                                   .cells = &cell,
                                   .cell_count = 1,
                                   .cell_stride = 104,
                                   .buildings = &building,
                                   .building_count = 1,
                                   .building_stride = 56,
                                   .static_count = junk,
                                   .restriction_count = junk};
  cellstep_landblock land = 0;
  EXPECT_OK(cellstep_landblock_build(&def, &land));
  EXPECT_OK(cellstep_landblock_destroy(land));

  cellstep_shape_def shape{.bsp_count = junk};
  std::uint32_t id = 0;
  EXPECT_OK(cellstep_shape_def_init(&shape, 104));
  EXPECT_EQ(shape.bsp_count, junk);
  EXPECT_OK(cellstep_world_define_shape(world, &shape, &id));
}

TEST_F(CApi, AStaticNeedsALiveShape) {
  const cellstep_static_def tree{world, {0x10100001, {}, {1}}, 1};
  const cellstep_landblock_def def{.size = sizeof def,
                                   .id = 0x1010,
                                   .statics = &tree,
                                   .static_count = 1,
                                   .static_stride = sizeof tree};
  cellstep_landblock land = 0;
  EXPECT_THAT(cellstep_landblock_build(&def, &land),
              FailsWith(CELLSTEP_BAD_HANDLE, "statics[0]: the shared shape handle"));
}

TEST(CApiThreads, SubmitStopsAtAFullLane) {
  const cellstep_world world = make_c_world(2);
  const std::vector batch(3, c_command(CELLSTEP_COMMAND_WAKE, 1));
  std::size_t queued = 0;
  EXPECT_THAT(cellstep_world_submit(world, 0, batch.data(), 3, sizeof batch[0], &queued),
              FailsWith(CELLSTEP_FULL, "full"));
  EXPECT_EQ(queued, 2U);
  EXPECT_OK(cellstep_world_submit(world, 1, batch.data(), 2, sizeof batch[0], nullptr));
  EXPECT_OK(cellstep_world_destroy(world));
}

TEST_F(CApi, OtherThreadsMayCallWhileTheWorldStepsAndIsDestroyed) {
  const auto command = c_command(CELLSTEP_COMMAND_WAKE, 1);
  std::atomic<int> busy = 0;
  std::atomic<int> queued = 0;
  std::jthread submitter([&] {
    for (cellstep_status status = 0; status != CELLSTEP_BAD_HANDLE;) {
      status =
          cellstep_world_submit(world, CELLSTEP_OWN_LANE, &command, 1, sizeof command, nullptr);
      EXPECT_NE(status, CELLSTEP_BUSY);
      queued += status == CELLSTEP_OK ? 1 : 0;
    }
  });
  std::jthread trespasser([&] {
    std::uint64_t hash = 0;
    for (cellstep_status status = 0; status != CELLSTEP_BAD_HANDLE;) {
      status = cellstep_world_hash(world, &hash);
      busy += status == CELLSTEP_BUSY ? 1 : 0;
    }
  });
  while (busy < 20 || queued < 20) busy += cellstep_world_step(world) == CELLSTEP_BUSY ? 1 : 0;
  EXPECT_OK(cellstep_world_destroy(world));
}

}  // namespace
}  // namespace cellstep::test
