// Motion tables and animated objects through the C API.
#include <array>
#include <cstddef>
#include <cstring>

#include "c_scene.hpp"
#include "support/motion_records.hpp"

namespace cellstep::test {
namespace {

constexpr std::uint32_t non_combat = CELLSTEP_MOTIONS_NON_COMBAT;

class CApiAnimation : public CApi {
 protected:
  CApiAnimation() {
    std::vector<cellstep_record> animations;
    animations.reserve(sample_animations.size());
    for (const std::uint32_t id : sample_animations) animations.push_back(record_of(id));
    EXPECT_OK(cellstep_motion_table_from_records(record_of(sample_table), animations.data(),
                                                 animations.size(), &table));
  }
  ~CApiAnimation() override { cellstep_motion_table_destroy(table); }

  cellstep_record record_of(std::uint32_t id) {
    const std::vector<std::uint8_t>& bytes = kept.emplace_back(sample_record(id));
    return {bytes.data(), bytes.size()};
  }

  static cellstep_command spawn_of(std::uint32_t id, std::uint32_t motion_table) {
    cellstep_command spawn = c_command(CELLSTEP_COMMAND_SPAWN, id);
    spawn.as.spawn.def.pose = {0xA9B40000, {100, 100, 0}, cellstep_upright(0)};
    spawn.as.spawn.motion_table = motion_table;
    return spawn;
  }

  std::vector<std::vector<std::uint8_t>> kept;
  cellstep_motion_table table = 0;
  cellstep_motion_state state{.size = sizeof state};
  std::size_t count = 0;
};

TEST_F(CApiAnimation, ATableFromRecordsTimesItsMotions) {
  std::array<std::uint32_t, 6> ids{};
  EXPECT_OK(
      cellstep_motion_table_animation_ids(record_of(sample_table), ids.data(), ids.size(), &count));
  EXPECT_THAT(ids, testing::ElementsAreArray(sample_animations.data(), count));
  EXPECT_OK(cellstep_motion_table_id(table, ids.data()));
  EXPECT_EQ(ids[0], sample_table);

  cellstep_motion_timing timing{.size = sizeof timing};
  cellstep_timed_attack attack{};
  EXPECT_OK(cellstep_motion_table_timing(table, CELLSTEP_MOTIONS_SLASH_HIGH, 2, 0, 0, &timing,
                                         &attack, 1, sizeof attack, &count));
  EXPECT_FLOAT_EQ(timing.length, 0.2F);
  EXPECT_EQ(count, 1U);
  EXPECT_FLOAT_EQ(attack.time, 0.1F);
  EXPECT_EQ(attack.cone.radius, 1.5F);
  EXPECT_THAT(cellstep_motion_table_timing(table, CELLSTEP_MOTIONS_WAVE, 1, 0, 0, &timing, nullptr,
                                           0, sizeof attack, &count),
              FailsWith(CELLSTEP_INVALID_ARGUMENT, "cannot start 0x13000087"));

  cellstep_gait_def speeds{};
  EXPECT_OK(cellstep_motion_table_speeds(table, 0, &speeds));
  EXPECT_FLOAT_EQ(speeds.run, 4);
  EXPECT_FLOAT_EQ(speeds.turn, 1.5F);
}

TEST_F(CApiAnimation, ACreatureStrikesOnItsHook) {
  EXPECT_OK(cellstep_world_define_motion_table(world, table));
  std::array commands{spawn_of(9, sample_table), c_command(CELLSTEP_COMMAND_DO_MOTION, 9)};
  commands[1].as.do_motion.motion = CELLSTEP_MOTIONS_SLASH_HIGH;
  EXPECT_OK(cellstep_world_apply_all(world, commands.data(), 2, sizeof commands[0]));

  cellstep_held_motion action{};
  EXPECT_OK(cellstep_world_motion_state(world, 9, &state, &action, 1, &count));
  EXPECT_EQ(state.table, sample_table);
  EXPECT_EQ(state.animation, 0x03000205U);
  EXPECT_TRUE(state.pending);
  EXPECT_EQ(count, 1U);
  EXPECT_EQ(action.motion, CELLSTEP_MOTIONS_SLASH_HIGH);

  std::vector<cellstep_event> seen;
  for (int tick = 0; tick < 20; ++tick) {
    EXPECT_OK(cellstep_world_step(world));
    for (const cellstep_event& event : events()) {
      if (event.kind >= CELLSTEP_EVENT_MOTION_DONE) seen.push_back(event);
    }
  }
  ASSERT_EQ(seen.size(), 2U);
  EXPECT_EQ(seen[0].as.animation_hook.frame, 5U);
  EXPECT_EQ(seen[0].as.animation_hook.attack.height, 1.25F);
  EXPECT_EQ(seen[1].as.motion_done.motion, CELLSTEP_MOTIONS_SLASH_HIGH);
  EXPECT_TRUE(seen[1].as.motion_done.finished);
}

/// A world's hash covers every field of its tables.
TEST_F(CApiAnimation, ADefinitionGivesTheTableOfCpp) {
  const cellstep_style_def style{non_combat, CELLSTEP_MOTIONS_OFF};
  const cellstep_clip_def clip{7, 1, -1, 24};
  const cellstep_position_frame moves[] = {{{0, 1, 0}, {1}}, {{2, 0, 0}, {0, 0, 0, 1}}};
  const cellstep_hook_def hook{
      1, CELLSTEP_HOOK_KIND_ETHEREAL, CELLSTEP_HOOK_DIRECTION_BACKWARD, 1, {1, 2, 3, 4, 5, 6, 7}};
  const cellstep_animation_def animation{7, 2, moves, 2, &hook, 1, sizeof hook};
  const cellstep_motion_entry_def entries[] = {
      {non_combat, 0, CELLSTEP_MOTIONS_OFF, &clip, 1, {1, 2, 3}, {}, 1, 0},
      {0, 0, CELLSTEP_MOTIONS_TURN_RIGHT, nullptr, 0, {}, {0, 0, -1}, 0, 1},
      {non_combat, CELLSTEP_MOTIONS_OFF, CELLSTEP_MOTIONS_ON, &clip, 1}};
  const cellstep_motion_table_def def{
      sizeof def,  5, non_combat,        &style,     1, &entries[0],     1, &entries[1], 1,
      &entries[2], 1, sizeof entries[0], &animation, 1, sizeof animation};
  cellstep_motion_table built = 0;
  EXPECT_OK(cellstep_motion_table_build(&def, &built));
  EXPECT_OK(cellstep_world_define_motion_table(world, built));
  EXPECT_OK(cellstep_motion_table_destroy(built));

  const ClipDef twin_clip{7, 1, -1, 24};
  const HookDef twin_hook{
      1, HookKind::ethereal, HookDirection::backward, true, {1, 2, 3, 4, 5, 6, 7}};
  ASSERT_TRUE(twin.define_motion_table(*MotionTable::build(
      {.id = 5,
       .styles = {{non_combat, motions::off}},
       .cycles = {{non_combat, 0, motions::off, {twin_clip}, {1, 2, 3}, {}, true}},
       .modifiers = {{0, 0, motions::turn_right, {}, {}, {0, 0, -1}, false, true}},
       .links = {{non_combat, motions::off, motions::on, {twin_clip}}},
       .animations = {{7, 2, {{{0, 1, 0}}, {{2, 0, 0}, {0, 0, 0, 1}}}, {twin_hook}}}})));
  EXPECT_EQ(hash_of(world), twin.hash());
}

TEST_F(CApiAnimation, MisuseIsRefused) {
  cellstep_motion_table other = 1;
  cellstep_record cut = record_of(0x03000201);
  --cut.byte_count;
  EXPECT_THAT(cellstep_motion_table_from_records(record_of(sample_table), &cut, 1, &other),
              FailsWith(CELLSTEP_BAD_FILE, "animations[0]: animation 0x03000201"));
  EXPECT_EQ(other, 0U);
  EXPECT_THAT(cellstep_motion_table_from_records({nullptr, 4}, nullptr, 0, &other),
              FailsWith(CELLSTEP_INVALID_ARGUMENT, "bytes is null"));
  const cellstep_motion_entry_def cycle{.clip_count = 1};
  cellstep_motion_table_def def{.size = sizeof def, .id = 1, .cycles = &cycle, .cycle_count = 1};
  EXPECT_THAT(cellstep_motion_table_build(&def, &other),
              FailsWith(CELLSTEP_INVALID_ARGUMENT, "cycles has a size or stride of 0"));
  def.entry_stride = sizeof cycle;
  EXPECT_THAT(cellstep_motion_table_build(&def, &other),
              FailsWith(CELLSTEP_INVALID_ARGUMENT, "cycles[0]: clips is null"));
  EXPECT_THAT(cellstep_world_define_motion_table(world, world),
              FailsWith(CELLSTEP_BAD_HANDLE, "motion table handle"));
  EXPECT_EQ(cellstep_world_motion_state(world, 99, &state, nullptr, 0, &count),
            CELLSTEP_UNKNOWN_OBJECT);
  EXPECT_THAT(cellstep_world_motion_state(world, 3, &state, nullptr, 0, &count),
              FailsWith(CELLSTEP_INVALID_ARGUMENT, "has no motion table"));
}

/// In release 0.1.0 a command ended where `motion_table` now begins.
TEST_F(CApiAnimation, AnOlderProgramsSpawnHasNoTable) {
  constexpr std::uint32_t old_size = 80;
  static_assert(offsetof(cellstep_command, as.spawn.motion_table) == old_size);
  cellstep_command spawn = spawn_of(9, 0xDEADBEEF);
  spawn.size = old_size;
  EXPECT_OK(cellstep_world_apply(world, &spawn, nullptr));
  EXPECT_OK(cellstep_world_motion_state(world, 9, &state, nullptr, 0, &count));
  EXPECT_EQ(state.table, 0U);
  EXPECT_OK(cellstep_command_init(&spawn, old_size, CELLSTEP_COMMAND_SPAWN, 10));
  EXPECT_EQ(spawn.as.spawn.motion_table, 0xDEADBEEF) << "it lies beyond the caller's struct";
}

TEST_F(CApiAnimation, DataFilesGiveTables) {
  const auto read = [](void* /*context*/, cellstep_data_file /*file*/, std::uint32_t id,
                       std::uint8_t* bytes, std::size_t capacity, std::size_t* size) {
    const std::vector<std::uint8_t> record = sample_record(id);
    *size = record.size();
    if (record.size() <= capacity) std::memcpy(bytes, record.data(), record.size());
    return cellstep_status{CELLSTEP_OK};
  };
  const auto list = [](void*, cellstep_data_file, std::uint32_t, std::uint32_t, std::uint32_t*,
                       std::size_t, std::size_t*) { return cellstep_status{CELLSTEP_IO}; };
  const cellstep_record_source source{sizeof source, nullptr, read, list};
  cellstep_data_files files = 0;
  cellstep_motion_table found = 0;
  cellstep_gait_def speeds{};
  EXPECT_OK(cellstep_data_files_from_records(&source, &files));
  EXPECT_OK(cellstep_data_files_motion_table(files, sample_table, &found));
  EXPECT_OK(cellstep_data_files_destroy(files));
  EXPECT_OK(cellstep_motion_table_speeds(found, 0, &speeds));
  EXPECT_FLOAT_EQ(speeds.walk, 2.28F);
  EXPECT_OK(cellstep_motion_table_destroy(found));

  std::uint32_t usual = 1;
  cellstep_shared_shape shape = 0;
  EXPECT_OK(
      cellstep_data_files_open((source_folder() / "tests/dat/made-up-world").c_str(), &files));
  EXPECT_OK(cellstep_data_files_default_motion_table(files, 0x02000001, &usual));
  EXPECT_EQ(usual, 0U);
  EXPECT_THAT(cellstep_data_files_posed_shape(files, 0x02000001, sample_table, &shape),
              FailsWith(CELLSTEP_INVALID_ARGUMENT, "0x09000201: there is no such record"));
  EXPECT_OK(cellstep_data_files_posed_shape(files, 0x02000001, 0, &shape));
  EXPECT_OK(cellstep_shared_shape_destroy(shape));
  EXPECT_OK(cellstep_data_files_destroy(files));
}

}  // namespace
}  // namespace cellstep::test
