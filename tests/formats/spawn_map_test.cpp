#include "import_support.hpp"
#include "scratch_folder.hpp"

namespace cellstep::formats {
namespace {

std::string sample_spawn_map() {
  return contents_of(CELLSTEP_SOURCE "/tests/fuzz/seeds/spawn-map.json");
}

TEST(SpawnMap, GivesOneRowForEachWeenie) {
  const std::vector<SpawnRow> rows{
      {0x71111001, Kind::creature, {0x11110001, {10.5F, 20, 30}, {0.6F, 0, 0, -0.8F}}},
      {0x71111002, Kind::creature, {0x11110100, {-40, 0, -6}}},
      {0x72222001, Kind::creature, {0x22220001, {4, 9, 12}}}};
  EXPECT_EQ(must(import_texts({sample_spawn_map()})).rows, rows);

  const std::string patch = "DELETE FROM landblock_instance WHERE weenie_Class_Id = 7;";
  EXPECT_THAT(must(import_texts({sample_spawn_map(), patch})).rows, testing::ElementsAre(rows[1]));
}

TEST(SpawnMap, ReadsAFileOfOneLandblock) {
  const std::string map = sample_spawn_map();
  const std::size_t begin = map.rfind(R"({"key")");
  EXPECT_EQ(must(import_texts({map.substr(begin, map.rfind(']') - begin)})).rows.size(), 1U);
}

TEST(SpawnMap, KeepsAWeenieWhoseIdGivesNoGuid) {
  for (const char* id : {R"("id": 1,)", R"("id": 5000,)", ""}) {
    const ImportedRows imported =
        must(import_texts({replaced(sample_spawn_map(), R"("id": 1896943618,)", id)}));
    EXPECT_EQ(imported.rows.at(1).guid, 1U);
    EXPECT_THAT(imported.remarks, testing::Contains("given a new guid: 1 row, at in:5"));
  }
}

TEST(SpawnMap, NamesThePlaceAndTheCause) {
  expect_refusals(
      sample_spawn_map(),
      {
          {"landblocks", "objects", "in:1: is not a spawn map"},
          {"weenies", "weenys", R"(in:2: landblocks[0].value: missing key "weenies")"},
          {"links", "weenies", "landblocks[0].value.weenies: the key comes twice"},
          {R"("y": 20, )", "", R"(in:4: landblocks[0].value.weenies[0].pos.frame.origin: missing)"},
          {"10.5", "null", "origin.x: expected a number"},
          {"10.5", "-9000", "in:3: the position in cell 0x11110001 is off the map"},
      });
  EXPECT_THAT(import_texts({sample_spawn_map(), sample_spawn_map()}).error().message,
              testing::HasSubstr("in2:3: duplicate guid 0x71111001: in:3"));
}

}  // namespace
}  // namespace cellstep::formats
