// The program on data files that have faults.
#include "cli/program.hpp"
#include "fixture.hpp"

namespace cellstep::dat::writer {
namespace {

using DatCheck = cli::Program;

TEST_F(DatCheck, PrintsTheCountsBesideRetails) {
  small_world().write(folder.path("ac"));
  EXPECT_EQ(shell("cellstep dat check ac"), 0) << err;
  EXPECT_THAT(out, testing::ContainsRegex("\nindoor cells +160 +734976\n"));
  EXPECT_THAT(out, testing::ContainsRegex("\ndamaged +0\n"));
  EXPECT_EQ(err, "");
}

TEST_F(DatCheck, ListsProblemsAndFailsOnlyForDamage) {
  TinyWorld world;
  world.rock.polygons[0].push_back(world.rock.polygons[0].back());
  Records records = world.records();
  records.write(folder.path("ac"));
  EXPECT_EQ(shell("cellstep dat check ac"), 0) << err;
  EXPECT_THAT(out,
              testing::StartsWith("repaired: client_portal.dat: record 0x01000001: polygon 0"));

  records.cell.at(TinyWorld::north_id).resize(20);
  records.write(folder.path("ac"));
  EXPECT_EQ(shell("cellstep dat check ac --json"), 2);
  EXPECT_THAT(err, HasSubstr("client_cell_1.dat: record 0x80800101: "));
  with_json(out, [](formats::JsonValue json) {
    EXPECT_EQ(json.find("found").value().find("cells").value().real(), 2);
    EXPECT_EQ(json.find("retail").value().find("landblocks").value().real(), 65'025);
    EXPECT_EQ(json.find("repaired").value().real(), 1);
    EXPECT_EQ(json.find("damaged").value().real(), 1);
    EXPECT_EQ(json.find("problems").value().size(), 2U);
  });
}

TEST_F(DatCheck, RefusesBadArguments) {
  EXPECT_EQ(shell("cellstep dat check ."), 2);
  EXPECT_EQ(err, "cellstep: .: there is no client_portal.dat\n");
  EXPECT_EQ(shell("cellstep dat chek ."), 2);
  EXPECT_THAT(err, HasSubstr(R"(did you mean "check"?)"));
  EXPECT_EQ(shell("cellstep dat check . --jsn"), 2);
  EXPECT_THAT(err, HasSubstr(R"(did you mean "--json"?)"));
  EXPECT_EQ(shell("cellstep dat"), 2);
}

using DamagedFiles = cli::Program;

TEST_F(DamagedFiles, ExportViewAndImportSayWhatIsLeftOut) {
  TinyWorld world;
  for (std::uint32_t n = 0; n < 12; ++n) world.south.statics.push_back({0x02001000 + n});
  Records records = world.records();
  records.cell.at(TinyWorld::north_id).resize(20);
  records.write(folder.path("ac"));
  folder.write("rows.csv", "cell,x,y,z\n0x80800101,50,60,-20\n");
  for (const std::string command :
       {"dat export ac --landblock 0x8080", "view --dat ac --landblock 0x8080",
        "import rows.csv --dat ac"}) {
    EXPECT_EQ(shell("cellstep " + command + " -o out"), 0) << err;
    EXPECT_THAT(err, AllOf(HasSubstr("client_cell_1.dat: record 0x80800101: a count of 4"),
                           HasSubstr("model 0x02001000 is left out"), HasSubstr("not shown: 3;")))
        << command;
  }
}

TEST_F(DamagedFiles, AScenarioSaysWhatIsLeftOut) {
  Records records = TinyWorld().records();
  records.write(folder.path("ac"));
  folder.write("s.json", R"({"ticks": 1, "dat": "ac", "commands": [
      {"tick": 1, "do": "publish_landblock", "landblock": "0x8080"}]})");
  EXPECT_EQ(shell("cellstep run s.json"), 0);
  EXPECT_EQ(err, "");
  records.cell.at(TinyWorld::north_id).resize(20);
  records.write(folder.path("ac"));
  for (const std::string command : {"run s.json", "view s.json -o out"}) {
    EXPECT_EQ(shell("cellstep " + command), 0) << err;
    EXPECT_THAT(err, HasSubstr("client_cell_1.dat: record 0x80800101: a count of 4")) << command;
  }
}

}  // namespace
}  // namespace cellstep::dat::writer
