// Each scenario in cases/ against its reference trace.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

#include "formats/failure.hpp"
#include "formats/player.hpp"
#include "formats/trace.hpp"
#include "trace_comparison.hpp"

namespace cellstep::conformance {
namespace {

using formats::Input;
using formats::must;

std::vector<std::string> case_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(CELLSTEP_CASES)) {
    if (entry.path().extension() == ".json") names.push_back(entry.path().stem());
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::string trace_of(const formats::Scenario& scenario, unsigned threads) {
  World world = must(World::create(formats::world_def(scenario, {.threads = threads})));
  must(formats::set_up(scenario, world));
  formats::Player player(scenario, world, EventKinds::all());
  formats::TextOutput trace;
  must(formats::write_trace_tick(world, trace));
  while (world.tick() < scenario.ticks) {
    must(player.play_tick());
    must(formats::write_trace_tick(world, trace));
  }
  return trace.text();
}

class Case : public testing::TestWithParam<std::string> {};

TEST_P(Case, AgreesWithItsReferenceTrace) {
  const std::string stem = CELLSTEP_CASES "/" + GetParam();
  const formats::Scenario scenario = must(formats::load_scenario(stem + ".json"));
  const std::string trace = trace_of(scenario, 1);
  const auto difference =
      first_difference(Input::open(stem + ".trace.jsonl.gz"), Input::of_text("trace", trace));
  EXPECT_FALSE(difference) << difference.value_or("");

  formats::TextOutput rewritten;
  must(formats::write_scenario(scenario, rewritten));
  Input again = Input::of_text("rewritten", rewritten.text());
  EXPECT_TRUE(trace_of(must(formats::read_scenario(again)), 2) == trace)
      << "written, read back and run on two threads, it gives another trace";
}

INSTANTIATE_TEST_SUITE_P(Conformance, Case, testing::ValuesIn(case_names()), [](const auto& test) {
  std::string name = test.param;
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
});

TEST(Conformance, HasAllItsCases) { EXPECT_EQ(case_names().size(), 31U); }

}  // namespace
}  // namespace cellstep::conformance
