// The program under caps on its memory and its threads.
#include "support/caps.hpp"

#include "program.hpp"
#include "support/source_folder.hpp"

namespace cellstep::cli {
namespace {

/// The parameter is the arguments. If they write `result`, it has the same bytes each time.
class UnderCaps : public Program, public testing::WithParamInterface<const char*> {};

TEST_P(UnderCaps, GivesItsResultOrSaysThatMemoryRanOut) {
  if (shell(std::string(test::roomy_cap) + "cellstep --version") != 0) {
    GTEST_SKIP() << "a sanitizer needs more";
  }
  std::filesystem::create_directory_symlink(test::source_folder() / "tests/dat/made-up-world",
                                            folder.path("world"));
  folder.write("rows.csv", "guid,cell,x,y,z\n1,0x8C610000,82.57,66.39,388.005\n");
  ASSERT_EQ(shell("cellstep export --workload field --objects 2000 -o field.json && "
                  "cellstep run field.json --ticks 2 --flight-recorder log --save snap"),
            0);
  const std::string line = std::string("exec cellstep ") + GetParam();
  folder.write("result", "");
  ASSERT_EQ(shell(line), 0) << err;
  const std::string result = folder.read("result");

  std::vector<std::string> caps = test::memory_caps(
      [&](const std::string& cap) { return shell(cap + "exec cellstep --version") != 127; });
  caps.emplace_back(test::no_threads);
  int code = 0;
  for (const std::string& cap : caps) {
    SCOPED_TRACE(cap);
    folder.write("result", "");
    code = shell(cap + line);
    if (code == 127) continue;  // the least that the system needs to load it varies a little
    if (code == 0) {
      EXPECT_TRUE(folder.read("result") == result);
    } else {
      EXPECT_LE(code, 2);
      EXPECT_THAT(err, testing::HasSubstr("memory"));
    }
    EXPECT_THAT(folder.names(), testing::Each(testing::Not(testing::EndsWith(".tmp"))));
  }
  EXPECT_EQ(code, 0) << "it must do without threads";
}

INSTANTIATE_TEST_SUITE_P(
    Program, UnderCaps,
    testing::Values("run field.json --ticks 3 --threads 2 --record a --flight-recorder b "
                    "--save result",
                    "run field.json --ticks 3 --restore snap --save result",
                    "run world/walks/house-door.json --ticks 3 --trace result",
                    "replay log >result", "view log -o page",
                    "import rows.csv --dat world -o result", "export field.json -o result",
                    "dat check world"),
    [](const auto& line) {
      const std::string text = line.param;
      return text.substr(0, text.find(' ')) + "_" + std::to_string(line.index);
    });

}  // namespace
}  // namespace cellstep::cli
