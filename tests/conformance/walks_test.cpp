// Walks in geometry from data files, against the traces of ACE's physics.
#include <gtest/gtest.h>

#include "play.hpp"
#include "support/source_folder.hpp"
#include "trace_comparison.hpp"

namespace cellstep::conformance {
namespace {

void expect_walks_to_agree(const std::filesystem::path& folder, std::size_t count) {
  const std::vector<std::string> names = scenario_names(folder);
  EXPECT_EQ(names.size(), count);
  for (const std::string& name : names) {
    SCOPED_TRACE(name);
    const std::string stem = (folder / name).string();
    const formats::Scenario scenario = must(formats::load_scenario(stem + ".json"));
    const std::string trace = trace_of(scenario, 1);
    const auto difference = first_state_difference(formats::Input::open(stem + ".trace.jsonl"),
                                                   formats::Input::of_text("trace", trace));
    EXPECT_FALSE(difference) << difference.value_or("");
    EXPECT_TRUE(trace_of(rewritten(scenario), 2) == trace)
        << "written, read back and run on two threads, it gives another trace";
  }
}

TEST(Walks, AgreeInTheMadeUpWorld) {
  expect_walks_to_agree(test::source_folder() / "tests/dat/made-up-world/walks", 10);
}

TEST(Walks, AgreeInHoltburg) {
  const std::filesystem::path folder = CELLSTEP_SPAWN_DATA "/holtburg/scenarios";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no data in " << folder;
  expect_walks_to_agree(folder, 21);
}

}  // namespace
}  // namespace cellstep::conformance
