// Threads, shared shapes, a host's records, and the world that the writer makes.
#include <set>
#include <thread>

#include "cellstep/world.hpp"
#include "dat/writer/catalog.hpp"
#include "fixture.hpp"
#include "formats/scratch_folder.hpp"

namespace cellstep::dat::writer {
namespace {

std::vector<Landblock> all_landblocks(const DataFiles& files) {
  std::vector<Landblock> landblocks;
  for (const LandblockId id : must(files.landblock_ids())) {
    landblocks.push_back(must(files.landblock(id)));
  }
  return landblocks;
}

World world_of(const std::vector<Landblock>& landblocks) {
  World world = *World::create({.threads = 1});
  for (const Landblock& landblock : landblocks) EXPECT_TRUE(world.publish(landblock));
  return world;
}

TEST(DataFilesSharing, ManyThreadsGetTheSameWorldAndTheSameShapes) {
  const formats::ScratchFolder folder;
  small_world().write(folder.path());
  const DataFiles files = *DataFiles::open(folder.path());
  std::array<std::vector<Landblock>, 8> loaded;
  {
    std::vector<std::jthread> threads;
    threads.reserve(loaded.size());
    for (auto& landblocks : loaded)
      threads.emplace_back([&landblocks, files] { landblocks = all_landblocks(files); });
  }
  const std::uint64_t from_records = world_of(all_landblocks(files_of(small_world()))).hash();
  std::set<const RoomShapeDef*> rooms;
  std::set<const ShapeDef*> models;
  for (const auto& landblocks : loaded) {
    EXPECT_EQ(world_of(landblocks).hash(), from_records);
    for (const Landblock& landblock : landblocks) {
      for (const CellDef& cell : landblock.def().cells) rooms.insert(&cell.shape.def());
      for (const StaticDef& item : landblock.def().statics) models.insert(&item.shape.def());
    }
  }
  EXPECT_LE(rooms.size(), WorldPlan{}.environments);
  EXPECT_LE(models.size(), WorldPlan{}.setups + WorldPlan{}.gfx_objs);
}

TEST(DataFilesSharing, RecordsAreReadOnDemandAndShapesOnce) {
  RecordSource source = TinyWorld().records().source();
  std::map<std::uint32_t, int> reads;
  source.read = [&reads, read = source.read](DataFile file, std::uint32_t id) {
    ++reads[id];
    return read(file, id);
  };
  const DataFiles files = *DataFiles::from_records(source);
  EXPECT_THAT(reads, IsEmpty());
  (void)tiny_def(files);
  (void)tiny_def(files);
  EXPECT_EQ(reads[TinyWorld::south_id], 2);
  EXPECT_EQ(reads[TinyWorld::room_id], 1);
  EXPECT_EQ(reads[TinyWorld::rock_id], 1);
  EXPECT_EQ(reads[human_setup], 0);
}

TEST(DataFilesFromRecords, TakesListsInAnyOrderAndSurvivesAHostThatThrows) {
  EXPECT_EQ(DataFiles::from_records({}).error().code, ErrorCode::invalid_argument);
  RecordSource source = TinyWorld().records().source();
  source.list = [](DataFile, std::uint32_t, std::uint32_t) {
    return std::vector<std::uint32_t>{TinyWorld::ground_id, TinyWorld::north_id, 7,
                                      TinyWorld::south_id, TinyWorld::north_id};
  };
  bool is_down = true;
  source.read = [&is_down, read = source.read](DataFile file, std::uint32_t id) {
    if (is_down && id == TinyWorld::rock_id) throw std::runtime_error("no connection");
    return read(file, id);
  };
  const DataFiles files = *DataFiles::from_records(source);
  EXPECT_THAT(error_of(files.landblock(TinyWorld::id)),
              HasSubstr("record 0x01000001: the host cannot read it: no connection"));
  is_down = false;
  EXPECT_THAT(tiny_def(files).cells, SizeIs(2));
  EXPECT_THAT(problems_of(files), IsEmpty());
  EXPECT_THAT(error_of(files.shape(TinyWorld::room_id)), HasSubstr("neither a Setup"));
  EXPECT_THAT(error_of(files.shape(0x02000099)), HasSubstr("0x02000099: there is no such record"));
  EXPECT_FALSE(*files.has_landblock(0xFFFF));
}

TEST(WrittenWorld, HasTheCountsOfItsPlanAndNoProblems) {
  const DataFiles files = files_of(small_world());
  std::uint32_t reached = 0;
  const DataCounts counts = *files.check([&](std::uint32_t done, std::uint32_t total) {
    EXPECT_GT(done, reached);
    EXPECT_EQ(total, small_world().portal.size() + small_world().cell.size());
    reached = done;
  });
  const WorldPlan plan;
  EXPECT_EQ(reached, counts.portal_records + counts.cell_records);
  EXPECT_EQ(counts.portal_records, plan.portal_records);
  EXPECT_EQ(counts.gfx_objs, plan.gfx_objs);
  EXPECT_EQ(counts.setups, plan.setups);
  EXPECT_EQ(counts.environments, plan.environments);
  EXPECT_EQ(counts.scenes, plan.scenes);
  EXPECT_EQ(counts.landblocks, plan.side * plan.side);
  EXPECT_EQ(counts.landblock_infos, plan.dungeons + plan.towns);
  EXPECT_EQ(counts.cells, plan.cells);
  EXPECT_EQ(counts.buildings, plan.buildings);
  EXPECT_EQ(counts.outdoor_statics, plan.outdoor_statics);
  EXPECT_THAT(problems_of(files), IsEmpty());
}

TEST(WrittenWorld, EveryPortalOfADungeonCanBeWalkedThrough) {
  const DataFiles files = files_of(small_world());
  const Landblock dungeon = *files.landblock(largest_dungeon);
  const std::vector<CellDef>& cells = dungeon.def().cells;
  World world = world_of({dungeon});
  const ShapeId human = *world.define_shape(*files.shape(human_setup));
  for (const CellDef& from : cells) {
    for (const PortalDef& portal : from.portals) {
      const CellDef& to = cells.at((portal.to & 0xFFFFU) - 0x100);
      const Vec3 start{from.origin.x, from.origin.y, from.origin.z + 0.05F};
      ASSERT_TRUE(world.apply({1, Spawn{{.shape = human, .pose = {from.id, start}}}}));
      ASSERT_TRUE(world.apply({1, MoveToPosition{{to.id, to.origin}}}));
      for (int tick = 0; tick < 300 && world.object(1)->moving_to; ++tick) world.step();
      const Pose end = world.object(1)->pose;
      ASSERT_EQ(end.cell, to.id) << "from " << hex(from.id);
      // A ramp rises to the north, and its centre is halfway between two levels.
      const float slope = std::fmod(to.origin.z, ramp_rise) != 0 ? ramp_rise / room_side : 0;
      ASSERT_NEAR(end.origin.z, to.origin.z + slope * (end.origin.y - to.origin.y), 0.05);
      ASSERT_TRUE(world.apply({1, Despawn{}}));
    }
  }
}

}  // namespace
}  // namespace cellstep::dat::writer
