// Each scenario in cases/ against its reference trace.
#include <gmock/gmock.h>

#include <algorithm>

#include "play.hpp"
#include "trace_comparison.hpp"

namespace cellstep::conformance {
namespace {

using formats::Input;

std::vector<std::string> case_names() { return scenario_names(CELLSTEP_CASES); }

class Case : public testing::TestWithParam<std::string> {};

TEST_P(Case, AgreesWithItsReferenceTrace) {
  const std::string stem = CELLSTEP_CASES "/" + GetParam();
  const formats::Scenario scenario = must(formats::load_scenario(stem + ".json"));
  const std::string trace = trace_of(scenario, 1);
  const auto difference =
      first_difference(Input::open(stem + ".trace.jsonl.gz"), Input::of_text("trace", trace));
  EXPECT_FALSE(difference) << difference.value_or("");

  EXPECT_TRUE(trace_of(rewritten(scenario), 2) == trace)
      << "written, read back and run on two threads, it gives another trace";
}

TEST_P(Case, AgreesUnderShardRulesToo) {
  const std::string stem = CELLSTEP_CASES "/" + GetParam();
  formats::Scenario scenario = must(formats::load_scenario(stem + ".json"));
  scenario.rules = Rules::shard;
  const auto difference = first_difference(Input::open(stem + ".trace.jsonl.gz"),
                                           Input::of_text("trace", trace_of(scenario, 1)));
  if (GetParam() == "placement-corpse") {
    // A corpse comes to rest on the ground, where retail's has no contact.
    EXPECT_THAT(difference.value_or(""), testing::HasSubstr("contact"));
  } else {
    EXPECT_FALSE(difference) << difference.value_or("");
  }
}

INSTANTIATE_TEST_SUITE_P(Conformance, Case, testing::ValuesIn(case_names()), [](const auto& test) {
  std::string name = test.param;
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
});

TEST(Conformance, NoticesAHookThatIsOneFrameLate) {
  formats::Scenario scenario = must(formats::load_scenario(CELLSTEP_CASES "/door.json"));
  MotionTableDef def = scenario.motion_tables.at(0).def();
  ++def.animations.at(0).hooks.at(0).frame;
  scenario.motion_tables = {must(MotionTable::build(def))};
  EXPECT_TRUE(first_difference(Input::open(CELLSTEP_CASES "/door.trace.jsonl.gz"),
                               Input::of_text("trace", trace_of(scenario, 1))));
}

TEST(Conformance, HasAllItsCases) { EXPECT_EQ(case_names().size(), 45U); }

}  // namespace
}  // namespace cellstep::conformance
