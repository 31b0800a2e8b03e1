// A bad record spoils only what uses it, and the host learns of it.
#include "cellstep/limits.hpp"
#include "cellstep/world.hpp"
#include "fixture.hpp"

namespace cellstep::dat::writer {
namespace {

class Damage : public testing::Test, protected TinyWorld {
 protected:
  /// How many of each part the landblock has lost: cells, buildings, shells and statics.
  [[nodiscard]] std::array<std::size_t, 4> losses(const DataFiles& files) const {
    const LandblockDef def = tiny_def(files);
    const auto has_shell = [](const BuildingDef& building) { return bool(building.shape); };
    return {2 - def.cells.size(), 1 - def.buildings.size(),
            1 - static_cast<std::size_t>(std::ranges::count_if(def.buildings, has_shell)),
            sound.statics.size() - def.statics.size()};
  }

  const LandblockDef sound = tiny_def(files_of(records()));
  const std::size_t trees = sound.statics.size() - 4;
};

TEST_F(Damage, TheTinyWorldIsSound) {
  const DataFiles files = files_of(records());
  EXPECT_THAT(losses(files), ElementsAre(0, 0, 0, 0));
  EXPECT_GT(trees, 5U);
  EXPECT_TRUE(files.check());
  EXPECT_THAT(problems_of(files), IsEmpty());
}

TEST_F(Damage, EachRecordCostsWhatUsesIt) {
  const Records whole = records();
  const std::map<std::uint32_t, std::array<std::size_t, 4>> costs{
      {rock_id, {0, 0, 0, 4}},  {shell_id, {0, 0, 1, 0}}, {tree_id, {0, 0, 0, trees}},
      {cairn_id, {0, 0, 0, 1}}, {room_id, {2, 0, 0, 2}},  {scene_id, {0, 0, 0, trees}},
      {south_id, {1, 0, 0, 1}}};
  for (const auto& [record, cost] : costs) {
    Records cut = whole;
    const DataFile file = record == south_id ? DataFile::cell : DataFile::portal;
    (file == DataFile::cell ? cut.cell : cut.portal).at(record).pop_back();
    const DataFiles files = files_of(cut);
    EXPECT_EQ(losses(files), cost) << hex(record);
    EXPECT_THAT(problems_of(files), Contains(HasSubstr("damaged: " + name_of({file, record}))));
  }
}

TEST_F(Damage, ADamagedInfoLeavesTheGroundAndTheCells) {
  Records cut = records();
  cut.cell.at(info_id).push_back(0);
  const DataFiles files = files_of(cut);
  const LandblockDef def = tiny_def(files);
  EXPECT_THAT(def.buildings, IsEmpty());
  EXPECT_THAT(def.cells, SizeIs(2));
  EXPECT_THAT(problems_of(files), ElementsAre(HasSubstr("0x8080FFFE: 1 bytes are left over")));
}

TEST_F(Damage, ALandblockNeedsItsGroundAndTheRegion) {
  Records bad = records();
  bad.cell.at(ground_id).at(0) = 0;
  EXPECT_EQ(error_of(files_of(bad).landblock(id)),
            "client_cell_1.dat: record 0x8080FFFF: it has the id 0x8080FF00");
  bad = records();
  bad.portal.erase(region_id);
  const DataFiles files = files_of(bad);
  EXPECT_EQ(error_of(files.landblock(id)),
            "client_portal.dat: record 0x13000000: there is no such record");
  EXPECT_TRUE(files.shape(human_setup));
  EXPECT_EQ(files.check()->cells, 2U);
  EXPECT_THAT(problems_of(files),
              ElementsAre(HasSubstr("damaged: client_portal.dat: record 0x13")));
  region.heights[7] = NAN;
  EXPECT_THAT(error_of(files_of(records()).landblock(id)), HasSubstr("not a finite number"));
}

TEST_F(Damage, EveryTruncationIsFound) {
  const Records whole = records();
  for (const DataFile file : {DataFile::portal, DataFile::cell}) {
    for (const auto& [record, bytes] : file == DataFile::cell ? whole.cell : whole.portal) {
      for (std::size_t size = 0; size < bytes.size(); size += 1 + size / 64) {
        Records cut = whole;
        (file == DataFile::cell ? cut.cell : cut.portal).at(record).resize(size);
        const DataFiles files = files_of(cut);
        ASSERT_TRUE(files.check());
        ASSERT_THAT(problems_of(files), Contains(HasSubstr("damaged: " + name_of({file, record}))));
      }
    }
  }
}

TEST_F(Damage, NoWordOfAPartCostsTheLandblock) {
  const Records whole = records();
  for (const std::uint32_t record : {rock_id, tree_id, cairn_id, scene_id, south_id, info_id}) {
    Records bad = whole;
    Bytes& bytes = (record >= south_id ? bad.cell : bad.portal).at(record);
    const Bytes before = bytes;
    for (std::size_t at = 0; at + 4 <= std::min<std::size_t>(before.size(), 400); ++at) {
      const std::uint32_t word = std::array{0xFFFFFFFFU, 0x7F7FFFFFU, 0U}.at(at % 3);
      std::memcpy(&bytes[at], &word, sizeof word);
      ASSERT_EQ(error_of(files_of(bad).landblock(id)), "no error") << hex(record) << " at " << at;
      bytes = before;
    }
  }
}

TEST_F(Damage, HugeCountsAndDeepTrees) {
  Records bad = records();
  bad.portal.at(tree_id) = Packer().u32(tree_id).u32(0).u32(0xFFFFFFFF).bytes;
  EXPECT_THAT(error_of(files_of(bad).shape(tree_id)),
              HasSubstr("0x02000002: a count of 4294967295"));

  rock.tree.nodes.resize(limits::max_tree_depth);
  for (std::int32_t at = 0; at < std::ssize(rock.tree.nodes); ++at) {
    rock.tree.nodes[at] = {{{0, 0, 1}}, BspNode::empty, at + 1};
  }
  rock.tree.nodes.back().back = BspNode::solid;
  EXPECT_THAT(files_of(records()).shape(rock_id)->mesh.bsp, SizeIs(limits::max_tree_depth));
  rock.tree.nodes.back().front = limits::max_tree_depth;
  rock.tree.nodes.emplace_back();
  EXPECT_THAT(error_of(files_of(records()).shape(rock_id)), HasSubstr("4097 levels of a tree"));
}

TEST_F(Damage, WhatNamesNothingIsLeftOut) {
  info.statics.push_back({0x02001234, {{5, 50, 0}}});
  info.statics.push_back({0x06000001, {{5, 50, 0}}});
  info.buildings[0].stab.model = 0x01001234;
  info.buildings[0].doorways = {{0x100, 0}, {0x101, -1}, {0x100, 1}, {0x0001, 0}};
  cairn.parts.push_back({0x01004321});
  north.shape = 9;
  south.visible.push_back(0xFFFF);
  south.portals.push_back({3, 77, 0x101});
  region.terrain_types[0].push_back(0xFFFFFFFF);
  ground.words[0] = 1U << 11U;
  const DataFiles files = files_of(records());
  const LandblockDef def = tiny_def(files);
  EXPECT_THAT(def.buildings.at(0).entrances, ElementsAre(south_id));
  EXPECT_THAT(def.cells.at(0).portals, SizeIs(1));
  EXPECT_THAT(
      problems_of(files),
      ElementsAre(HasSubstr("a doorway is left out: 0x0001"),
                  HasSubstr("the shell of the building in 0x80800001 is left out"),
                  HasSubstr("0x02000003: part 2 is left out"),
                  HasSubstr("model 0x02001234 is left out"),
                  HasSubstr("model 0x06000001 is left out"),
                  HasSubstr("a portal is left out: there is no usable polygon 77"),
                  HasSubstr("a visible cell is left out: 0xFFFF"),
                  HasSubstr("the cell is left out: Environment 0x0D000001 has no shape 9")));
  EXPECT_THAT(problems_of(files), testing::Each(testing::StartsWith("dropped: ")));
}

TEST_F(Damage, WhatTheWorldRefusesIsLeftOut) {
  north.frame.rotation = {0, 0, 0, 0};
  north.restriction = 5;
  cairn.parts[1].frame.origin.x = 200;
  info.restrictions.push_back(info.restrictions[0]);
  const DataFiles files = files_of(records());
  EXPECT_THAT(losses(files), ElementsAre(1, 0, 0, 2));
  EXPECT_THAT(tiny_def(files).restrictions, SizeIs(1));
  EXPECT_THAT(
      problems_of(files),
      ElementsAre(AllOf(HasSubstr("dropped: "), HasSubstr("0x80800101: the cell is left out")),
                  AllOf(HasSubstr("over_limit: "), HasSubstr("model 0x02000003 is left out"))));
}

TEST_F(Damage, AStaticWithoutAFiniteHeightIsOneProblem) {
  info.statics[0].frame.origin.z = NAN;
  const DataFiles files = files_of(records());
  EXPECT_THAT(losses(files), ElementsAre(0, 0, 0, 1));
  EXPECT_THAT(problems_of(files), ElementsAre(HasSubstr("its origin is not finite")));
}

TEST_F(Damage, AWalkerDoesNotEnterACellThatWasLeftOut) {
  const auto walk_north = [&] {
    const DataFiles files = files_of(records());
    World world = *World::create({.threads = 1});
    EXPECT_TRUE(world.publish(*files.landblock(id)));
    const ShapeId human = *world.define_shape(*files.shape(human_setup));
    EXPECT_TRUE(world.apply({1, Spawn{{.shape = human, .pose = {south_id, {50, 50, -19.95F}}}}}));
    EXPECT_TRUE(world.apply({1, HoldMotions{.forward = Motion::forward}}));
    for (int tick = 0; tick < 120; ++tick) world.step();
    return world.object(1)->pose;
  };
  EXPECT_EQ(walk_north().cell, north_id);
  north.shape = 9;
  const Pose stopped = walk_north();
  EXPECT_EQ(stopped.cell, south_id);
  EXPECT_NEAR(stopped.origin.y, 55, 0.6);
  EXPECT_NEAR(stopped.origin.z, -20, 0.1);
}

TEST_F(Damage, ProblemsAreListedOnceAndOnlySoMany) {
  south.visible = {1};
  const DataFiles files = files_of(records());
  (void)losses(files);
  (void)losses(files);
  EXPECT_THAT(*files.problems(), SizeIs(1));
  EXPECT_THAT(*files.problems(1), IsEmpty());
  EXPECT_THAT(*files.problems(9), IsEmpty());

  for (std::uint32_t n = 0; n < limits::max_data_problems + 5; ++n) {
    south.statics.push_back({0x07000000 + n});
  }
  const DataFiles flooded = files_of(records());
  EXPECT_THAT(losses(flooded), ElementsAre(0, 0, 0, 0));
  const std::vector<DataProblem> last = *flooded.problems(limits::max_data_problems);
  EXPECT_THAT(last, ElementsAre(testing::Field(&DataProblem::message, HasSubstr("not listed"))));
}

TEST_F(Damage, OtherProblemsDoNotCrowdOutTheFirstDamage) {
  for (std::uint32_t n = 0; n < limits::max_data_problems + 5; ++n) {
    south.statics.push_back({0x07000000 + n});
  }
  Records cut = records();
  cut.cell.at(north_id).pop_back();
  const DataFiles files = files_of(cut);
  ASSERT_TRUE(files.check());
  const std::vector<DataProblem> last = *files.problems(limits::max_data_problems);
  ASSERT_THAT(last, SizeIs(2));
  EXPECT_EQ(last[1].kind, DataProblemKind::damaged);
  EXPECT_EQ(last[1].record, north_id);
}

}  // namespace
}  // namespace cellstep::dat::writer
