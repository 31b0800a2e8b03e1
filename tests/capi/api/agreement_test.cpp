// The C API gives what the C++ API gives.
#include <unistd.h>

#include <array>
#include <cstdio>
#include <utility>

#include "c_scene.hpp"
#include "cellstep/storage.hpp"

namespace cellstep::test {
namespace {

TEST_F(CApi, EveryTickHasTheSameHashEventsChangesAndSightings) {
  ASSERT_EQ(twin.object_count(), 4U);
  for (int tick = 0; tick < scene_ticks; ++tick) {
    EXPECT_OK(cellstep_world_step(world));
    twin.step();
    ASSERT_EQ(hash_of(world), twin.hash());

    const std::vector<cellstep_event> all = events();
    ASSERT_EQ(all.size(), twin.events().size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Event& expected = twin.events()[i];
      EXPECT_EQ(all[i].object, expected.object);
      EXPECT_EQ(all[i].kind, expected.data.index());
      if (const auto* update = expected.as<TargetUpdate>()) {
        EXPECT_EQ(all[i].as.target_update.direction.y, update->direction.y);
      }
    }

    std::array<cellstep_change, 4> changes{};
    std::array<cellstep_sighting, 4> sightings{};
    std::size_t count = 0;
    EXPECT_OK(cellstep_world_changes(world, changes.data(), 4, sizeof changes[0], &count));
    ASSERT_EQ(count, twin.changes().size());
    EXPECT_EQ(changes[0].pose.origin.y, twin.changes()[0].pose.origin.y);
    EXPECT_OK(cellstep_world_sightings(world, sightings.data(), 4, sizeof sightings[0], &count));
    ASSERT_EQ(count, twin.sightings().size());
    if (tick == 0) {
      EXPECT_EQ(sightings[0].object, 2U);
    }
  }
}

TEST_F(CApi, EveryCommandHasTheSameDefaultsAndEffect) {
  const auto actions = []<std::size_t... Index>(std::index_sequence<Index...>) {
    return std::vector{Command::Action(std::in_place_index<Index>)...};
  }
  (std::make_index_sequence<std::variant_size_v<Command::Action>>{});
  for (const Command::Action& action : actions) {
    SCOPED_TRACE(action.index());
    cellstep_world_destroy(std::exchange(world, make_c_scene()));
    twin = make_cpp_scene();
    const auto command = c_command(static_cast<cellstep_command_kind>(action.index()), 2);
    cellstep_outcome outcome{sizeof outcome};
    const Result<Outcome> expected = twin.apply({2, action});
    ASSERT_EQ(cellstep_world_apply(world, &command, &outcome),
              expected ? 0 : static_cast<int>(expected.error().code));
    EXPECT_EQ(hash_of(world), twin.hash());
    if (!expected) continue;
    EXPECT_EQ(outcome.refusal, static_cast<int>(expected->refusal));
    EXPECT_EQ(outcome.has_placement, expected->placement.has_value());
    EXPECT_EQ(outcome.has_client_move, expected->client_move.has_value());
  }
}

TEST_F(CApi, ReadsGiveTheSameState) {
  EXPECT_OK(cellstep_world_advance(world, 0.1));
  twin.advance(0.1);
  cellstep_object_state state{sizeof state};
  EXPECT_OK(cellstep_world_object(world, 2, &state));
  EXPECT_EQ(state.user_value, 1ULL << 40U);
  EXPECT_EQ(state.pose.origin.z, twin.object(2)->pose.origin.z);
  EXPECT_EQ(state.flags, twin.object(2)->flags.bits());

  std::array<std::uint32_t, 3> ids{};
  std::size_t count = 0;
  EXPECT_OK(cellstep_world_object_ids(world, ids.data(), 2, &count));
  EXPECT_EQ(count, 4U);
  EXPECT_THAT(ids, testing::ElementsAre(1, 2, 0));
  EXPECT_OK(cellstep_world_voyeurs(world, 1, ids.data(), 3, &count));
  EXPECT_EQ(std::vector(ids.begin(), ids.begin() + count), twin.voyeurs(1));

  float gap = 0;
  EXPECT_OK(cellstep_world_gap_between(world, 1, 2, &gap));
  EXPECT_EQ(gap, twin.gap_between(1, 2));
  cellstep_world_info info{sizeof info};
  EXPECT_OK(cellstep_world_get_info(world, &info));
  EXPECT_EQ(info.time, twin.time());
  EXPECT_STREQ(cellstep_version(), version());
  EXPECT_EQ(cellstep_jump_speed(200, 0.5F, 1), jump_speed(200, 0.5F));
}

TEST_F(CApi, WithdrawalHasTheSameEffect) {
  EXPECT_OK(cellstep_world_withdraw_cell(world, 0xA9B40100));
  twin.withdraw_cell(0xA9B40100);
  EXPECT_EQ(hash_of(world), twin.hash());
  EXPECT_OK(cellstep_world_withdraw_landblock(world, 0xA9B4));
  cellstep_bool resident = 1;
  EXPECT_OK(cellstep_world_is_resident(world, 0xA9B40001, &resident));
  EXPECT_FALSE(resident);
}

TEST_F(CApi, QueriesGiveTheSameAnswers) {
  const cellstep_position west{0xA9B40001, {5, 10, 2}};
  const cellstep_position east{0xA9B40001, {20, 10, 2}};
  const std::uint32_t ignored[] = {1, 2};
  cellstep_filter filter;
  EXPECT_OK(cellstep_filter_init(&filter, sizeof filter));
  filter.ignore = ignored;
  filter.ignore_count = 2;
  cellstep_bool clear = 1;
  EXPECT_OK(cellstep_world_line_of_sight(world, west, east, nullptr, &clear));
  EXPECT_FALSE(clear);
  EXPECT_OK(cellstep_world_line_of_sight(world, west, east, &filter, &clear));
  EXPECT_TRUE(clear);

  cellstep_cast cast{sizeof cast};
  EXPECT_OK(cellstep_world_cast_sphere(world, west, {15, 0, 0}, 0.1F, nullptr, &cast));
  EXPECT_EQ(cast.object, 1U);
  EXPECT_EQ(cast.distance, twin.cast_sphere({west.cell, {5, 10, 2}}, {15, 0, 0}, 0.1F)->distance);

  cellstep_nearby nearest{};
  std::size_t count = 0;
  EXPECT_OK(
      cellstep_world_objects_within(world, east, 11, nullptr, &nearest, 1, sizeof nearest, &count));
  EXPECT_EQ(count, 2U);
  EXPECT_EQ(nearest.object, 2U);
  const cellstep_pose apex{west.cell, west.origin, cellstep_upright(90)};
  EXPECT_OK(cellstep_world_objects_in_cone(world, apex, 6, 30, nullptr, &nearest, 1, sizeof nearest,
                                           &count));
  EXPECT_EQ(count, 1U);
  EXPECT_EQ(nearest.object, 1U);

  cellstep_ground ground{sizeof ground};
  EXPECT_OK(cellstep_world_ground_under(world, east, &ground));
  EXPECT_EQ(ground.height, twin.ground_under({east.cell, {20, 10, 2}})->height);

  cellstep_command move{sizeof move, CELLSTEP_COMMAND_CLIENT_MOVE, 1};
  move.as.client_move = {{east.cell, east.origin, {1}}};
  cellstep_outcome outcome{sizeof outcome};
  EXPECT_OK(cellstep_world_try_move(world, &move, &outcome));
  EXPECT_EQ(outcome.client_move.reached.origin.x,
            twin.try_move(1, {{east.cell, {20, 10, 2}}})->reached.origin.x);
  move.kind = CELLSTEP_COMMAND_DESPAWN;
  EXPECT_EQ(cellstep_world_try_move(world, &move, &outcome), CELLSTEP_INVALID_ARGUMENT);
}

TEST_F(CApi, SnapshotsRestoreAndRecordingsReplay) {
  const std::string path = testing::TempDir() + "capi-" + std::to_string(getpid());
  EXPECT_OK(cellstep_world_record(world, path.c_str()));
  EXPECT_OK(cellstep_world_step(world));
  EXPECT_OK(cellstep_world_stop_recording(world));
  Replay replay = *Replay::open(path);
  EXPECT_TRUE(*replay.step());
  EXPECT_EQ(replay.world().hash(), hash_of(world));

  std::vector<std::uint8_t> bytes(1U << 16U);
  std::size_t count = 0;
  EXPECT_OK(cellstep_world_save_bytes(world, bytes.data(), bytes.size(), &count));
  EXPECT_OK(cellstep_world_save(world, path.c_str()));
  cellstep_world_def def;
  EXPECT_OK(cellstep_world_def_init(&def, sizeof def));
  std::array<cellstep_world, 2> restored{};
  EXPECT_OK(cellstep_world_restore(path.c_str(), &def, &restored[0]));
  EXPECT_OK(cellstep_world_restore_bytes(bytes.data(), count, &def, &restored[1]));
  for (const cellstep_world copy : restored) {
    EXPECT_EQ(hash_of(copy), hash_of(world));
    EXPECT_OK(cellstep_world_destroy(copy));
  }
  std::remove(path.c_str());
  EXPECT_EQ(cellstep_world_restore(path.c_str(), &def, &restored[0]), CELLSTEP_IO);
  EXPECT_EQ(cellstep_world_restore_bytes(bytes.data(), count / 2, &def, &restored[1]),
            CELLSTEP_BAD_FILE);
  EXPECT_THAT(restored, testing::Each(0U));
}

}  // namespace
}  // namespace cellstep::test
