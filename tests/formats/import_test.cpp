#include "formats/import/import.hpp"
#include "support/slow_build.hpp"

#include <gmock/gmock.h>

#include <filesystem>

#include "formats/report/measure.hpp"
#include "import_support.hpp"
#include "scratch_folder.hpp"

namespace cellstep::formats {
namespace {

using testing::HasSubstr;

const std::string clean_csv =
    "guid,wcid,kind,cell,x,y,z,qw,qx,qy,qz\n"
    "0x71111001,7,creature,0x11110000,10.5,20,30.125,1,0,0,0\n"
    "0x71111002,8,creature,0x11110100,-40,-0.00001,-6,0.6,0,0,-0.8\n";

const std::string sql_columns =
    "(`guid`, `weenie_Class_Id`, `obj_Cell_Id`, `origin_X`, `origin_Y`, `origin_Z`, `angles_W`, "
    "`angles_X`, `angles_Y`, `angles_Z`, `is_Link_Child`, `last_Modified`)";
const std::string clean_sql =
    "DELETE FROM `landblock_instance` WHERE `landblock` = 0x1111;\n"
    "INSERT INTO `landblock_instance` " +
    sql_columns +
    "\n"
    "VALUES (0x71111001, 7, 0x11110000, 10.5, 20, 30.125, 1, 0, 0, 0, False, '2001-01-01'); /* "
    "it's -- \"a\" **/\n"
    "INSERT INTO `landblock_instance_link` (`parent_GUID`, `child_GUID`) VALUES (1, 2), (3, ';');\n"
    "INSERT INTO `landblock_instance` " +
    sql_columns +
    "\n"
    "VALUES (0x71111002, 8, 0x11110100, -40, -1E-05, -6, 0.6, 0, 0, -0.8, True, '2001-01-01');\n";

const std::vector<SpawnRow> clean_rows{
    {0x71111001, Kind::creature, {0x11110000, {10.5F, 20, 30.125F}}},
    {0x71111002, Kind::creature, {0x11110100, {-40, -1e-5F, -6}, {0.6F, 0, 0, -0.8F}}}};

Result<std::vector<SpawnRow>> rows_from(const std::string& text) {
  return caught([&] { return must(import_texts({text})).rows; });
}

std::string with_each(const std::string& text, char letter, std::string_view substitute) {
  std::string result;
  for (const char& next : text) result += next == letter ? substitute : std::string_view(&next, 1);
  return result;
}

void expect_clean_rows(std::initializer_list<std::string> variants) {
  for (const std::string& variant : variants) {
    const auto rows = rows_from(variant);
    EXPECT_TRUE(rows && *rows == clean_rows) << variant << (rows ? "" : rows.error().message);
  }
}

TEST(Import, ReadsCsvAsPeopleSaveIt) {
  const std::string reordered =
      "Angles_Z,angles_Y,angles_X,angles_W,Z,Y,X,\"obj_Cell_Id\",GUID\n"
      "0,0,0,1,30.125,20,+10.5,286326784,1896943617\n-.8,0,0,.6,-6,-1e-5,-40,0x11110100,0x71111002";
  expect_clean_rows({
      clean_csv,
      "\xEF\xBB\xBF" + with_each(clean_csv, '\n', "\r\n"),
      with_each(clean_csv, '\n', "\r"),
      with_each(clean_csv, ',', "\t"),
      with_each(clean_csv, ',', " , "),
      with_each(clean_csv, '\n', ",,\n\n,,,\n# a \"note\n"),
      "sep=;\nSpawns of 5\" Keep\n\n" + with_each(with_each(clean_csv, ',', ";"), '.', ","),
      replaced(clean_csv, "0x71111001,7,creature", "\"0X71111001\",\"a \"\"b\"\",\nc\",Creature"),
      replaced(clean_csv, "0x71111002",
               "\xEF\xBB\xBF" + clean_csv.substr(0, clean_csv.find("0x")) + "0x71111002"),
      reordered,
  });
}

TEST(Import, RefusesCsvThatIsWrongOrAmbiguous) {
  expect_refusals(
      clean_csv,
      {
          {"cell", "cel", R"(in:1: missing column "cell" or "obj_cell_id"; is "cel")"},
          {"wcid", "x", R"(in:1: two columns are "x")"},
          {",qz", ",", R"(missing column "qz")"},
          {"guid,wcid,kind,cell,x,y,z,qw,qx,qy,qz\n", "",
           "in:1: a row of data comes before any header"},
          {"10.5", "10,5", "in:2: the row has 12 fields, and the header 11"},
          {",-0.8", "", "in:3: the row has 10 fields"},
          {"10.5", "\"1,500\"", R"(in:2: "1,500" is ambiguous)"},
          {"0.6", "\"0,6\"", "earlier numbers have a decimal point"},
          {"10.5", "nan", R"(in:2: x: expected a finite number, not "nan")"},
          {"10.5", "", "in:2: x: expected"},
          {"10.5", "\"10.5", "in:2: a quote is never closed"},
          {"10.5", "-9000", "off the map"},
          {"30.125", "1e30", "in:2: "},
          {"0x71111001", "1.89694E+09", "in:2: guid: expected a 32-bit id"},
          {"0x11110100", "01110100", "in:3: cell: expected a 32-bit id"},
          {"0x11110100", "0x11110050", "neither an outdoor nor an indoor cell"},
          {"0x71111002", "0x71111001", "in:3: duplicate guid 0x71111001: in:2 has it too"},
          {"creature", "creture", R"(in:2: unknown kind "creture"; did you mean "creature"?)"},
      });
}

TEST(Import, RefusesTextOfNoKnownFormat) {
  EXPECT_THAT(rows_from("a note\n").error().message,
              HasSubstr("in:1: found neither SQL nor a CSV"));
}

TEST(Import, ReadsSqlAsAceAndMysqldumpWriteIt) {
  const std::string dump =
      "-- MySQL dump\n/*!40101 SET NAMES utf8 */;\nLOCK TABLES `landblock_instance` WRITE;\n"
      "INSERT INTO `landblock_instance` VALUES (1896943617,4369,7,286326784,10.5,20,30.125,1,0,0,0,"
      "_binary "
      "'\\0','it\\'s'),(1896943618,4369,8,286327040,-40,-0.00001,-6,0.6,0,0,-0.8,b'1',NOW());\n"
      "UNLOCK TABLES;";
  expect_clean_rows({
      clean_sql,
      dump,
      with_each(clean_sql, ' ', "\xC2\xA0"),
      replaced(replaced(dump, "4369,", ""), "4369,", ""),
      with_each(with_each(clean_sql, '`', ""), '\n', " # a 'note\r\n"),
      "create table if not exists ace.landblock_instance (obj_cell_id int(10) not null, guid int,"
      " origin_x float, origin_y float, origin_z float, angles_w float, angles_x float, angles_y "
      "float,"
      " angles_z float, primary key (guid, obj_cell_id));"
      "replace into ace.landblock_instance values (0x11110000,0x71111001,'10.5',20,30.125,1,0,0,0),"
      "(0x11110100,0x71111002,- 40,-1e-5,-6,.6,0,0,-.8)",
  });
}

TEST(Import, RefusesSqlThatItCannotFollow) {
  expect_refusals(clean_sql,
                  {
                      {"0x1111;", "0x1111", R"(in:2: expected ";" before another statement)"},
                      {"');", "')", R"(in:4: expected "," or ";")"},
                      {"INSERT", "INSRET", R"(in:2: expected an SQL statement, not "insret")"},
                      {"10.5", "10,5", "in:3: the row has 13 values for 12 columns"},
                      {"10.5", "10 + 5", "in:3: x: expected a finite number"},
                      {"10.5", "NULL", "in:3: x: expected a finite number"},
                      {"**/", "", "in:3: a comment is never closed"},
                      {"VALUES", "SELECT", R"(in:2: cannot apply an INSERT with "select")"},
                      {"`origin_Z`", "`height`", R"(missing column "z" or "origin_z")"},
                  });
  EXPECT_THAT(rows_from("INSERT INTO landblock_instance VALUES (1,2,3);").error().message,
              HasSubstr("cannot tell the columns"));
}

TEST(Import, SaysWhatItPassedOver) {
  const std::string csv = replaced(replaced(clean_csv, "kind", "knid"), "0x7", "#0x7");
  EXPECT_THAT(must(import_texts({csv})).remarks,
              testing::ElementsAre(HasSubstr(R"(column "knid")"), HasSubstr("no kinds"),
                                   HasSubstr("skipped 1 lines")));
}

TEST(Import, ReadsAZeroRotationAsFacingNorth) {
  for (const std::string& text :
       {replaced(clean_csv, "1,0,0,0", "0,0,-0,0"), replaced(clean_sql, "1, 0, 0", "0, 0, 0")}) {
    const ImportedRows imported = must(import_texts({text}));
    EXPECT_EQ(imported.rows, clean_rows);
    EXPECT_THAT(imported.remarks, testing::ElementsAre(HasSubstr("all-zero rotation")));
  }
}

TEST(Import, GivesACsvRowWithoutAGuidAnUnusedOne) {
  const auto rows = must(rows_from("guid,cell,x,y,z\n,256,0,0,0\n1,256,0,0,0\n0,256,0,0,0\n"));
  EXPECT_EQ((std::array{rows.at(0).guid, rows.at(1).guid, rows.at(2).guid}),
            (std::array<ObjectId, 3>{2, 1, 3}));
  EXPECT_EQ(must(rows_from("cell,x,y,z\n256,0,0,0\n")).at(0).guid, 1U);
}

TEST(Import, GivesNoRowsAfterAFileThatFails) {
  Importer importer;
  Input broken = Input::of_text("broken", replaced(clean_csv, "-40", "?"));
  EXPECT_FALSE(importer.read(broken));
  EXPECT_THAT(std::move(importer).finish().error().message, HasSubstr("broken:3: x"));
}

TEST(Import, ListsAFolderDepthFirstByName) {
  const ScratchFolder folder;
  for (const char* name : {"w/a", "w/.git", "empty"}) {
    std::filesystem::create_directories(folder.path(name));
  }
  for (const char* name : {"w/b.csv", "w/a.json", "w/a/z.SQL.gz", "w/B.sql", "w/README.md",
                           "w/.git/x.sql", "first.txt"}) {
    folder.write(name, "");
  }
  const SpawnFiles files =
      must(list_spawn_files({folder.path("first.txt"), folder.path("w"), "-"}));
  EXPECT_THAT(files.paths,
              testing::ElementsAre(folder.path("first.txt"), folder.path("w/B.sql"),
                                   folder.path("w/a/z.SQL.gz"), folder.path("w/a.json"),
                                   folder.path("w/b.csv"), "-"));
  EXPECT_THAT(files.remarks, testing::ElementsAre(HasSubstr("w/.git and 1 more")));

  EXPECT_THAT(list_spawn_files({folder.path("empty")}).error().message, HasSubstr("has no .sql"));
  std::filesystem::create_directory_symlink("..", folder.path("w/a/loop"));
  EXPECT_THAT(list_spawn_files({folder.path("w")}).error().message, HasSubstr("loop: links to"));
}

TEST(Import, FindsRoomForEveryKindInOneSpot) {
  std::vector<SpawnRow> rows;
  for (const CellId cell : {0x00000000U, 0xFEFE0000U, 0x11110100U, 0x11110101U}) {
    for (const Kind kind : {Kind::scenery, Kind::creature, Kind::creature, Kind::creature,
                            Kind::item, Kind::corpse, Kind::storage}) {
      rows.push_back({static_cast<ObjectId>(rows.size() + 1), kind, {cell, {100, 100, 12}}});
    }
    rows.push_back(
        {static_cast<ObjectId>(rows.size() + 1), Kind::hook, {cell, {100, 100, 12}, {0, 1, 0, 0}}});
  }
  Stage stage(scenario_around(rows));
  stage.play_to(200);
  EXPECT_EQ(take_census(stage.world).resident, rows.size());
  EXPECT_GT(stage.player.totals().target_updates, 50U);
  EXPECT_NEAR(stage.object(2).pose.origin.z, 12, 0.05);
}

class RealSpawns : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(CELLSTEP_SPAWN_DATA))
      GTEST_SKIP() << "no data in " CELLSTEP_SPAWN_DATA;
  }
  static std::vector<SpawnRow> rows_of(const std::string& name) {
    Input input = Input::open(CELLSTEP_SPAWN_DATA "/" + name);
    Importer importer;
    must(importer.read(input));
    return must(std::move(importer).finish()).rows;
  }
  static void expect_to_run(const std::vector<SpawnRow>& rows, std::uint64_t ticks) {
    Stage stage(scenario_around(rows), {});
    stage.play_to(ticks);
    EXPECT_EQ(stage.world.object_count() + stage.left_out.size(), rows.size());
    EXPECT_GE(take_census(stage.world).resident * 100, rows.size() * 99);
    EXPECT_GT(stage.player.totals().path_m, 0);
  }
};

TEST_F(RealSpawns, EverySqlFileRuns) {
  for (const auto& [name, count] : std::map<std::string, std::size_t>{
           {"A9B4", 84}, {"6246", 458}, {"1C13", 58}, {"01F5", 280}, {"02C6", 77}, {"DB74", 30}}) {
    SCOPED_TRACE(name);
    const std::vector<SpawnRow> rows = rows_of("ace-sql/" + name + ".sql");
    EXPECT_EQ(rows.size(), count);
    expect_to_run(rows, 90);
  }
}

TEST_F(RealSpawns, AFileAsItsOwnPatchChangesNothing) {
  const std::string town = contents_of(CELLSTEP_SPAWN_DATA "/ace-sql/A9B4.sql");
  EXPECT_EQ(must(import_texts({town, town})).rows, rows_of("ace-sql/A9B4.sql"));
}

TEST_F(RealSpawns, TheWholeWorldRuns) {
  std::vector<SpawnRow> rows = rows_of("dereth-spawns.csv.gz");
  EXPECT_EQ(rows.size(), 323'134U);
  if (test::slow_build) {
    std::erase_if(rows, [](const SpawnRow& row) { return landblock_of(row.pose.cell) % 10 != 3; });
  }
  expect_to_run(rows, 20);
}

}  // namespace
}  // namespace cellstep::formats
