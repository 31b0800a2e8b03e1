// Motion tables from the data files, and the pose that they give a mesh.
#include "fixture.hpp"
#include "support/motion_records.hpp"

namespace cellstep::dat::writer {
namespace {

using test::sample_table;

class FileTables : public testing::Test, protected TinyWorld {
 protected:
  static constexpr std::uint32_t swing_id = 0x03000001;
  static constexpr std::uint32_t door_table = 0x09000001;

  /// The tiny world with the sample records, and a table whose default cycle plays `clip`.
  [[nodiscard]] Records animated(const ClipDef& clip = {swing_id}) const {
    Records all = records();
    all.portal[sample_table] = test::sample_record(sample_table);
    for (const std::uint32_t animation : test::sample_animations) {
      all.portal[animation] = test::sample_record(animation);
    }
    // It has one part, which in frame f is 10 (f + 1) m up.
    Packer swing = Packer().u32(swing_id).u32(0).u32(1).u32(3);
    for (const float height : {10.0F, 20.0F, 30.0F}) swing.put(Frame{{0, 0, height}}).u32(0);
    all.portal[swing_id] = swing.bytes;
    Packer table = Packer().u32(door_table).u32(motions::non_combat);
    table.u32(1).put(StyleDef{motions::non_combat, motions::off});
    all.portal[door_table] = table.u32(1).u32(0x003D000C).u32(1).put(clip).zeros(8).bytes;
    return all;
  }

  /// The height of the top of a shape's mesh.
  static float top_of(const Result<ShapeDef>& shape) {
    return std::ranges::max(must(shape).mesh.vertices, {}, &Vec3::z).z;
  }
};

TEST_F(FileTables, ATableHasTheAnimationsThatItsClipsName) {
  const DataFiles files = files_of(animated());
  const MotionTable table = must(files.motion_table(sample_table));
  std::vector<std::uint32_t> ids;
  for (const AnimationDef& animation : table.def().animations) ids.push_back(animation.id);
  EXPECT_THAT(ids, testing::ElementsAreArray(test::sample_animations.data(), 6));
  EXPECT_FLOAT_EQ(must(table.timing(motions::slash_high)).length, 0.4F);
  EXPECT_EQ(&must(files.motion_table(sample_table)).def(), &table.def());
  const DataCounts counts = must(files.check());
  EXPECT_EQ(counts.animations, 8U);
  EXPECT_EQ(counts.motion_tables, 2U);
  EXPECT_THAT(problems_of(files), IsEmpty());
}

TEST_F(FileTables, AnAnimationThatCannotBeUsedCostsOnlyItsClips) {
  Records all = animated();
  all.portal.erase(0x03000205);
  all.portal.at(0x03000202).pop_back();
  const DataFiles files = files_of(all);
  const MotionTable table = must(files.motion_table(sample_table));
  EXPECT_THAT(table.def().animations, SizeIs(4));
  EXPECT_EQ(table.speeds().walk, 0);
  EXPECT_FLOAT_EQ(table.speeds().run, 4);
  EXPECT_THAT(problems_of(files),
              ElementsAre(HasSubstr("damaged: client_portal.dat: record 0x03000202: "),
                          HasSubstr("0x09000201: animation 0x03000202 is left out"),
                          HasSubstr("dropped: client_portal.dat: record 0x09000201: animation "
                                    "0x03000205 is left out")));
}

TEST_F(FileTables, ATableThatCannotBeUsedIsRefused) {
  Records all = animated({0x03000999});
  all.portal[0x09000002] = all.portal.at(sample_table);
  const DataFiles files = files_of(all);
  EXPECT_THAT(error_of(files.motion_table(door_table)),
              AllOf(HasSubstr("record 0x09000001"), HasSubstr("has no cycle for its default")));
  EXPECT_THAT(error_of(files.motion_table(0x09000002)), HasSubstr("it has the id 0x09000201"));
  EXPECT_THAT(error_of(files.motion_table(0x09000003)), HasSubstr("there is no such record"));
  EXPECT_THAT(error_of(files.motion_table(rock_id)), HasSubstr("not a motion table's id"));
  EXPECT_FALSE(files.shape(cairn_id, door_table));
}

TEST_F(FileTables, ACheckReadsEveryAnimationAndTable) {
  for (const std::uint32_t record : {0x03000207U, sample_table}) {
    Records all = animated();
    all.portal.at(record).pop_back();
    const DataFiles files = files_of(all);
    ASSERT_TRUE(files.check());
    EXPECT_THAT(problems_of(files),
                ElementsAre(HasSubstr("damaged: " + name_of({DataFile::portal, record}))));
  }
}

TEST_F(FileTables, AMeshTakesTheFirstFrameOfItsDefaultCycle) {
  cairn.motion_table = door_table;
  const DataFiles files = files_of(animated());
  EXPECT_EQ(must(files.default_motion_table(cairn_id)), door_table);
  EXPECT_EQ(must(files.default_motion_table(tree_id)), 0U);
  EXPECT_EQ(must(files.default_motion_table(rock_id)), 0U);
  EXPECT_FLOAT_EQ(top_of(files.shape(cairn_id)), 11);
  EXPECT_FLOAT_EQ(top_of(files.shape(cairn_id, 0)), 2);
  EXPECT_FLOAT_EQ(top_of(files_of(animated({swing_id, 1})).shape(cairn_id)), 21);
  EXPECT_FLOAT_EQ(top_of(files_of(animated({swing_id, 0, -1, -30})).shape(cairn_id)), 31);
  // A static is never animated, so it stays at rest.
  EXPECT_FLOAT_EQ(top_of(tiny_def(files).statics.at(1).shape.def()), 2);
}

TEST_F(FileTables, AMeshCanTakeThePoseOfAnotherTable) {
  const DataFiles files = files_of(animated());
  EXPECT_FLOAT_EQ(top_of(files.shape(cairn_id, door_table)), 11);
  EXPECT_FLOAT_EQ(top_of(files.shape(cairn_id)), 2);
  EXPECT_THAT(must(files.shape(tree_id, door_table)).cylinders, SizeIs(1));
}

TEST_F(FileTables, AMeshStaysAtRestIfItsDefaultTableCannotBeUsed) {
  cairn.motion_table = 0x09000999;
  const DataFiles files = files_of(animated());
  EXPECT_FLOAT_EQ(top_of(files.shape(cairn_id)), 2);
  EXPECT_THAT(problems_of(files),
              ElementsAre(HasSubstr("0x02000003: its motion table's pose is left out")));
}

}  // namespace
}  // namespace cellstep::dat::writer
