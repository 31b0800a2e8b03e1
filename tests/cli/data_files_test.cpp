// The program on data files: scenarios with `dat`, `dat export`, `view --dat` and `import --dat`.
#include "program.hpp"
#include "support/source_folder.hpp"

namespace cellstep::cli {
namespace {

using testing::HasSubstr;

/// The folder also holds a copy of the made-up world, as `world`.
class OnDataFiles : public Program {
 protected:
  OnDataFiles() {
    const std::filesystem::path source = test::source_folder() / "tests/dat/made-up-world";
    std::filesystem::create_directories(folder.path("world/walks"));
    for (const std::string name :
         {"client_portal.dat", "client_cell_1.dat", "walks/house-door.json"}) {
      folder.write("world/" + name, formats::contents_of(source / name));
    }
    folder.write("rows.csv",
                 "guid,cell,x,y,z\n"
                 "1,0x8C610000,82.57,66.39,388.005\n"
                 "2,0x01630104,30,-89.7,12.005\n"
                 "3,0x01630999,30,-89.7,12.005\n"
                 "4,0xA9B40000,10,10,0\n"
                 "5,0xA9B40100,10,10,0\n");
  }
};

TEST_F(OnDataFiles, TheFolderIsRelativeToTheScenario) {
  const std::string hash = hash_from("cellstep run world/walks/house-door.json");
  EXPECT_EQ(hash_from("cd world/walks && cellstep run house-door.json"), hash);
  EXPECT_EQ(hash_from("cd world/walks && cellstep run - <house-door.json"), hash);
  EXPECT_EQ(shell("cp world/walks/house-door.json world && cellstep run world/house-door.json"), 2);
  EXPECT_THAT(err, testing::ContainsRegex("house-door.json:[0-9]+: dat: .*client_"));
}

TEST_F(OnDataFiles, SnapshotsAndRecordingsNeedNoOtherFile) {
  const std::string hash =
      hash_from("cellstep run world/walks/house-door.json --save a.snap --record a.log");
  folder.write("idle.json", R"({"ticks": 130})");
  EXPECT_EQ(hash_from("rm -r world && cellstep run idle.json --restore a.snap"), hash);
  EXPECT_EQ(hash_from("cellstep replay a.log"), hash);
  ASSERT_EQ(shell("cellstep view a.log -o -"), 0) << err;
  EXPECT_THAT(out, HasSubstr(R"("statics":[{"model":)"));
}

TEST_F(OnDataFiles, AnExportIsTheSameWorldWithoutTheFiles) {
  for (const std::string id : {"0x8C61", "0x0163"}) {
    folder.write("one.json", R"({"ticks": 1, "dat": "world", "commands": [)"
                             R"({"tick": 2, "do": "publish_landblock", "landblock": ")" +
                                 id + R"("}]})");
    ASSERT_EQ(shell("cellstep dat export world --landblock " + id + " -o place.json"), 0) << err;
    EXPECT_THAT(folder.read("place.json"), testing::Not(HasSubstr(R"("dat")")));
    EXPECT_EQ(hash_from("cellstep run place.json --ticks 1"), hash_from("cellstep run one.json"));
    ASSERT_EQ(shell("cellstep view place.json -o -"), 0) << err;
    EXPECT_THAT(out, HasSubstr(R"("rooms":[{"model":)"));
  }
}

TEST_F(OnDataFiles, AnImportRunsFromAnywhereAndNamesWhatTheFilesLack) {
  ASSERT_EQ(shell("mkdir -p a/b && cellstep import rows.csv --dat world -o a/b/out.json"), 0)
      << err;
  EXPECT_THAT(err, HasSubstr("lack cell 0x01630999, so spawn 0x00000003 will wait as lost"));
  EXPECT_THAT(err, HasSubstr("lack landblock 0xA9B4, so 2 spawns, from 0x00000004, will wait"));
  EXPECT_THAT(folder.read("a/b/out.json"), HasSubstr("The files lack the cells of 3 "));
  const std::string hash = hash_from("cd a && cellstep run b/out.json");
  EXPECT_THAT(out, HasSubstr(R"("objects":5,"resident":2,"lost":3,"left_out":0)"));
  EXPECT_EQ(hash_from("cellstep import rows.csv --dat world -o - | (cd a; cat >piped.json) && "
                      "cellstep run a/piped.json"),
            hash);
}

TEST_F(OnDataFiles, RefusesBadRequestsAndKeepsTheOldFiles) {
  const std::string cell_file = folder.read("world/client_cell_1.dat");
  folder.write("old", "old");
  ASSERT_EQ(shell("cp -r world cut && truncate -s 3000 cut/client_cell_1.dat && "
                  "cp -r world \"$(printf 'caf\\351')\""),
            0);
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"dat export world -o old", "--landblock"},
      {"dat export world --landblock 0x8C61", "--output"},
      {"dat export world --landblock 0x1111 -o old", "have no landblock 0x1111"},
      {"dat export world --landblock 0x8C610100 -o old", "--landblock"},
      {"dat export absent --landblock 0x8C61 -o old", "absent"},
      {"dat export cut --landblock 0x8C61 -o old", "client_cell_1.dat"},
      {"dat export world --landblock 0x8C61 -o world/client_cell_1.dat", "both an input and"},
      {"view --dat world -o old", "--landblock"},
      {"view s.json --dat world --landblock 0x8C61 -o old", "excludes"},
      {"view --dat world --landblock 0x1111 -o old", "have no landblock 0x1111"},
      {"view --dat world --landblock 0x8C61 -o world/client_cell_1.dat", "both an input and"},
      {"import rows.csv --dat absent -o old", "absent"},
      {"import rows.csv --dat cut -o old", "client_cell_1.dat"},
      {"import rows.csv --dat caf* -o old", "not UTF-8"},
      {"import rows.csv --dat world -o world/client_cell_1.dat", "both an input and"}};
  for (const auto& [arguments, cause] : refusals) {
    EXPECT_EQ(shell("cellstep " + arguments), 2) << arguments;
    EXPECT_THAT(err, HasSubstr(cause)) << arguments;
  }
  EXPECT_EQ(folder.read("old"), "old");
  EXPECT_TRUE(folder.read("world/client_cell_1.dat") == cell_file);
}

}  // namespace
}  // namespace cellstep::cli
