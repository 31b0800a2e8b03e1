// The calls that a shard needs, and programs that were built before them.
#include <array>
#include <cstring>

#include "c_scene.hpp"

namespace cellstep::test {
namespace {

using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::IsEmpty;

constexpr std::uint8_t junk = 0xFF;  // as a float, four of these are a NaN

template <class T>
T full_of_junk() {
  T value;
  std::memset(&value, junk, sizeof value);
  return value;
}

std::vector<ObjectId> ids_from(decltype(&cellstep_world_children) read, cellstep_world world,
                               ObjectId id) {
  std::vector<ObjectId> ids(16);
  std::size_t count = 0;
  EXPECT_OK(read(world, id, ids.data(), ids.size(), &count));
  ids.resize(count);
  return ids;
}

TEST_F(CApi, ListsChildrenAndWhoKnowsWhom) {
  cellstep_command spawn = c_command(CELLSTEP_COMMAND_SPAWN, 50);
  spawn.as.spawn.def.kind = CELLSTEP_KIND_ITEM;
  spawn.as.spawn.parent = 2;
  EXPECT_OK(cellstep_world_apply(world, &spawn, nullptr));
  ASSERT_TRUE(twin.apply({50, Spawn{.def = {.kind = Kind::item}, .parent = 2}}));
  EXPECT_OK(cellstep_world_step(world));
  twin.step();

  EXPECT_THAT(ids_from(cellstep_world_children, world, 2), ElementsAre(50));
  EXPECT_THAT(ids_from(cellstep_world_known_to, world, 1), ElementsAreArray(twin.known_to(1)));
  EXPECT_THAT(ids_from(cellstep_world_observers_of, world, 2), ElementsAre(1));
  for (const auto read :
       {cellstep_world_children, cellstep_world_known_to, cellstep_world_observers_of}) {
    EXPECT_THAT(ids_from(read, world, 99), IsEmpty());
    EXPECT_EQ(read(world, 1, nullptr, 0, nullptr), CELLSTEP_INVALID_ARGUMENT);
  }
}

TEST_F(CApi, ReadsTheRunningMove) {
  cellstep_command move = c_command(CELLSTEP_COMMAND_MOVE_TO_OBJECT, 2);
  move.as.move_to_object.target = 1;
  move.as.move_to_object.options.distance = 2;
  move.as.move_to_object.token = 77;
  EXPECT_OK(cellstep_world_apply(world, &move, nullptr));

  cellstep_move_state state{.size = sizeof state};
  EXPECT_OK(cellstep_world_move_state(world, 2, &state));
  EXPECT_EQ(state.kind, CELLSTEP_MOVE_KIND_TO_OBJECT);
  EXPECT_EQ(state.target, 1U);
  EXPECT_EQ(state.options.distance, 2);
  EXPECT_EQ(state.token, 77U);
  EXPECT_OK(cellstep_world_move_state(world, 3, &state));
  EXPECT_EQ(state.kind, CELLSTEP_MOVE_KIND_NONE);
  EXPECT_EQ(cellstep_world_move_state(world, 99, &state), CELLSTEP_UNKNOWN_OBJECT);
}

TEST_F(CApi, LocatesPointsAndFindsTouches) {
  cellstep_position found{};
  EXPECT_OK(cellstep_world_locate(world, {0xA9B40001, {100, 100, 1}}, &found));
  EXPECT_EQ(found.cell, 0xA9B40025);
  EXPECT_EQ(cellstep_world_locate(world, found, nullptr), CELLSTEP_INVALID_ARGUMENT);

  cellstep_bool touching = 1;
  EXPECT_OK(cellstep_world_are_touching(world, 1, 2, 0, &touching));
  EXPECT_FALSE(touching);
  EXPECT_OK(cellstep_world_are_touching(world, 1, 2, 6, &touching));
  EXPECT_TRUE(touching);
  EXPECT_EQ(cellstep_world_are_touching(world, 1, 99, 0, &touching), CELLSTEP_UNKNOWN_OBJECT);
}

TEST_F(CApi, AWorldHasTheRulesOfItsDefinition) {
  const auto hash_with = [](std::uint32_t size, cellstep_rules rules) {
    cellstep_world_def def;
    EXPECT_OK(cellstep_world_def_init(&def, size));
    def.rules = rules;
    cellstep_world made = 0;
    if (cellstep_world_create(&def, &made) != CELLSTEP_OK) return std::uint64_t{0};
    const std::uint64_t hash = hash_of(made);
    EXPECT_OK(cellstep_world_destroy(made));
    return hash;
  };
  EXPECT_EQ(hash_with(sizeof(cellstep_world_def), CELLSTEP_RULES_SHARD),
            World::create({.rules = Rules::shard})->hash());
  EXPECT_EQ(hash_with(sizeof(cellstep_world_def), junk), 0U);
  EXPECT_EQ(hash_with(48, junk), World::create({})->hash());  // the size in release 0.1.0
}

TEST_F(CApi, CommandsOfTheFirstReleaseMayHoldAnythingAfterTheirArguments) {
  struct Case {
    Command command;
    std::size_t argument_bytes;  ///< in release 0.1.0
  };
  const std::array<Case, 7> cases{{{{50, Spawn{{.pose = {0xA9B40001, {3, 3, 0}}}}}, 64},
                                   {{1, ClientMove{{0xA9B40001, {3, 3, 0}}}}, 40},
                                   {{2, MoveToObject{}}, 44},
                                   {{2, MoveToPosition{{0xA9B40001, {3, 3, 0}}}}, 56},
                                   {{4, TurnToObject{}}, 44},
                                   {{4, TurnToHeading{}}, 44},
                                   {{1, Observe{}}, 8}}};
  for (const auto& [command, argument_bytes] : cases) {
    const auto kind = static_cast<cellstep_command_kind>(command.action.index());
    cellstep_command given = c_command(kind, command.object);
    const cellstep_pose pose{0xA9B40001, {3, 3, 0}, {1}};
    if (kind == CELLSTEP_COMMAND_SPAWN) given.as.spawn.def.pose = pose;
    if (kind == CELLSTEP_COMMAND_CLIENT_MOVE) given.as.client_move.pose = pose;
    if (kind == CELLSTEP_COMMAND_MOVE_TO_POSITION)
      given.as.move_to_position.position = {pose.cell, pose.origin};

    auto old = full_of_junk<cellstep_command>();
    old.size = 80;
    old.kind = kind;
    old.object = command.object;
    std::memcpy(&old.as, &given.as, argument_bytes);
    EXPECT_OK(cellstep_world_apply(world, &old, nullptr));
    ASSERT_TRUE(twin.apply(command));
    EXPECT_EQ(hash_of(world), twin.hash()) << command.action.index();
  }
}

TEST_F(CApi, ResultsOfTheFirstReleaseAreNotWrittenPastTheirEnd) {
  auto state = full_of_junk<cellstep_object_state>();
  state.size = 168;
  EXPECT_OK(cellstep_world_object(world, 2, &state));
  EXPECT_EQ(state.user_value, twin.object(2)->user_value);
  EXPECT_EQ(state.missile_target, UINT32_MAX);

  cellstep_command claim = c_command(CELLSTEP_COMMAND_CLIENT_MOVE, 1);
  claim.as.client_move.pose = {0xA9B40001, {10, 11, 0}, {1}};
  auto outcome = full_of_junk<cellstep_outcome>();
  outcome.size = 84;
  EXPECT_OK(cellstep_world_apply(world, &claim, &outcome));
  EXPECT_TRUE(outcome.has_client_move);
  EXPECT_EQ(outcome.client_move.fault, junk);

  EXPECT_OK(cellstep_world_step(world));
  auto change = full_of_junk<cellstep_change>();
  std::size_t count = 0;
  EXPECT_OK(cellstep_world_changes(world, &change, 1, 52, &count));
  EXPECT_EQ(change.object, 1U);
  EXPECT_EQ(change.on_walkable, junk);
  static_assert(sizeof(cellstep_event) == 80, "test the stride of 80 here, once events grow");
}

}  // namespace
}  // namespace cellstep::test
