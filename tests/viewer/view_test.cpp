#include "cellstep/world.hpp"
#include "cli/program.hpp"
#include "support/scenes.hpp"

namespace cellstep::cli {
namespace {

using testing::HasSubstr;

using View = Program;

TEST_F(View, RefusesBadRequestsAndKeepsTheOldPage) {
  ASSERT_EQ(shell("cellstep run s.json --save s.snap --record s.log"), 0) << err;
  folder.write("page.html", "old");
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"", "FILE"},
      {"absent.json", "absent.json"},
      {"s.snap", "snapshot"},
      {"page.html", "both an input and an output"},
      {"s.json --around 77", "there is no object 77 at tick 0"},
      {"s.json --from 100000", "the run ends at tick"},
      {"s.log --from 100000", "the run ends at tick"},
      {"s.json --from 3 --ticks 2", "tick 2 comes before the page's first, 3"},
      {"s.log --animated", "--animated: a recording plays as it was made"},
      {"s.log --rules shard", "--rules: a recording plays as it was made"},
      {"s.json --radius 0", "--radius"},
      {"s.json --landblock 0xFFFF", "--landblock"},
      {"s.json --landblock 0xA9B4 --around 1", "excludes"}};
  for (const auto& [arguments, cause] : refusals) {
    EXPECT_EQ(shell("cellstep view -o page.html " + arguments), 2) << arguments;
    EXPECT_THAT(err, HasSubstr(cause));
    EXPECT_EQ(folder.read("page.html"), "old");
  }
}

TEST_F(View, HoldsWhatAnAnimatedObjectIsDoing) {
  folder.write("s.json", formats::meadow_doing(R"(
      {"tick": 1, "object": 1, "do": "motion", "forward": "walk", "turn": "left"},
      {"tick": 6, "object": 1, "do": "do_motion", "motion": "0x1000005B", "speed": 2})"));
  ASSERT_EQ(shell("cellstep view s.json -o -"), 0) << err;
  EXPECT_THAT(out, testing::Not(HasSubstr(R"("animation":{)")));
  ASSERT_EQ(shell("cellstep view s.json --animated -o -"), 0) << err;
  for (const char* part :
       {R"("animation":{"style":"0x8000003D","substate":"0x45000005","clip":"0x03FF0002",)",
        R"([{"motion":"0x45000005","speed":1.00},{"motion":"0x6500000D","speed":-1.00}])",
        R"("actions":[{"motion":"0x1000005B","speed":2.00}])", R"("event":"animation_hook")",
        R"("event":"motion_done")"}) {
    EXPECT_NE(out.find(part), std::string::npos) << part;
  }
}

TEST_F(View, HoldsStallsAndChangesOfFlagsUnderTheRulesThatItIsGiven) {
  folder.write("s.json", formats::meadow_doing(R"(
      {"tick": 1, "object": 3, "do": "spawn", "shape": "human", "kind": "missile",
       "cell": "0xA9B40001", "origin": [5, 5, 21], "velocity": [0, 0, -9]},
      {"tick": 1, "object": 1, "do": "move_to_position", "cell": "0xA9B40001",
       "origin": [10, 12, 18], "token": 41})"));
  ASSERT_EQ(shell("cellstep view s.json --rules shard --ticks 500 -o -"), 0) << err;
  for (const char* part : {R"("event":"flags_changed")", R"("event":"stalled","token":41)",
                           R"("result":"unreachable","token":41)"}) {
    EXPECT_NE(out.find(part), std::string::npos) << part;
  }
}

TEST_F(View, TakesNoPlaceFromAnObjectThatIsOutOfTheWorld) {
  folder.write("s.json", formats::meadow_doing(R"({"tick": 1, "object": 1, "do": "leave_world"})"));
  EXPECT_EQ(shell("cellstep view s.json --from 2 --around 1 -o -"), 2);
  EXPECT_THAT(err, HasSubstr("--around: object 1 is out of the world at tick 2"));
  ASSERT_EQ(shell("cellstep view s.json --from 2 --radius 50 -o -"), 0) << err;
  EXPECT_THAT(err, HasSubstr("about landblock 0xA9B4"));
  ASSERT_EQ(shell("cellstep view s.json --around 1 -o -"), 0) << err;
  EXPECT_THAT(out, HasSubstr(R"("state":"outside")"));
}

TEST_F(View, CutsALongRunByDefault) {
  folder.write("long.json", R"({"version": 1, "ticks": 2000})");
  ASSERT_EQ(shell("cellstep view - -o - <long.json"), 0) << err;
  EXPECT_EQ(err, "cellstep: Ticks after 900 are cut.\n");
  EXPECT_THAT(out, HasSubstr(R"({"tick":900,)"));
  EXPECT_THAT(out, testing::Not(HasSubstr(R"({"tick":901,)")));
}

TEST_F(View, SaysThatARecordingIsCutShort) {
  ASSERT_EQ(shell("cellstep run s.json --record s.log && truncate -s -3 s.log"), 0) << err;
  ASSERT_EQ(shell("cellstep view s.log -o -"), 0) << err;
  EXPECT_THAT(out, HasSubstr("The recording is cut short."));
}

TEST(Inspection, GeometryIsWhatIsResidentFromEveryPublication) {
  World world = *World::create({.threads = 1});
  EXPECT_FALSE(world.geometry(scenes::home));
  const std::vector rooms{scenes::box_room(), scenes::box_room(scenes::first_room + 1)};
  ASSERT_TRUE(world.publish(*Landblock::build(scenes::flat_ground())));
  ASSERT_TRUE(world.publish(*Landblock::build({.id = scenes::home, .cells = rooms})));
  ASSERT_TRUE(world.withdraw_cell(scenes::first_room));

  const LandblockDef def = world.geometry(scenes::home).value();
  EXPECT_EQ(def.terrain.value().heights, scenes::flat_ground().terrain.value().heights);
  ASSERT_EQ(def.cells.size(), 1U);
  EXPECT_EQ(def.cells[0].id, scenes::first_room + 1);
  ASSERT_TRUE(world.withdraw_landblock(scenes::home));
  EXPECT_FALSE(world.geometry(scenes::home));
}

TEST(Inspection, NeighboursShareABatchWhileTheyAreResident) {
  World world = *World::create({.threads = 1});
  ASSERT_TRUE(world.publish(*Landblock::build(scenes::flat_ground())));
  const ShapeId shape = *world.define_shape(scenes::human());
  for (const ObjectId id : {1U, 2U}) {
    const Vec3 origin{5.0F * static_cast<float>(id), 5, scenes::standing};
    ASSERT_TRUE(world.apply({id, Spawn{{.shape = shape, .pose = {scenes::first_cell, origin}}}}));
  }
  EXPECT_TRUE(world.batch_of(1));
  EXPECT_EQ(world.batch_of(1), world.batch_of(2));
  EXPECT_FALSE(world.batch_of(3));
  ASSERT_TRUE(world.apply({1, LeaveWorld{}}));
  EXPECT_FALSE(world.batch_of(1));
}

}  // namespace
}  // namespace cellstep::cli
