// The comparison itself, shown to fail on each kind of planted difference.
#include "trace_comparison.hpp"

#include <gtest/gtest.h>

#include <array>
#include <vector>

namespace cellstep::conformance {
namespace {

constexpr std::string_view sample_trace =
    R"({"tick":1,"object":2,"event":"target_update","target":1,"status":"ok","position":[5,6,7],"interpolated":[8,9,7]}
{"tick":1,"object":2,"event":"move_done","result":"cancelled"}
{"tick":1,"object":2,"cell":"0xA9B40001","origin":[4,20,20],"heading":359.95,"contact":true}
{"tick":1,"object":3,"cell":"0xA9B40039","origin":[191.999,3,20],"heading":0,"contact":false}
{"tick":2,"object":5,"event":"animation_hook","hook":"attack","animation":"0x03000205","frame":5}
{"tick":2,"object":5,"event":"motion_done","motion":"0x1000005B","finished":true}
{"tick":2,"object":5,"event":"refused","reason":"no_motion"}
{"tick":2,"object":5,"cell":"0xA9B40001","origin":[1,1,20],"heading":0,"contact":true,"style":"0x8000003D","substate":"0x41000003","animation":"0x03000201","pending":false,"ethereal":false}
)";

bool agrees_after(std::string_view old_text, std::string_view new_text,
                  decltype(first_difference)* compare = first_difference) {
  std::string changed(sample_trace);
  changed.replace(changed.find(old_text), old_text.size(), new_text);
  return !compare(formats::Input::of_text("reference", std::string(sample_trace)),
                  formats::Input::of_text("trace", changed));
}

TEST(TraceComparison, AllowsWhatIsWithinTolerance) {
  EXPECT_TRUE(agrees_after("[4,20,20]", "[4.009,20,20]"));
  EXPECT_TRUE(agrees_after("359.95", "0.04"));
  EXPECT_TRUE(agrees_after(R"(0xA9B40039","origin":[191.999)", R"(0xAAB40001","origin":[0.001)"));
  EXPECT_TRUE(agrees_after("true}", R"(true,"other":1})"));
  EXPECT_TRUE(agrees_after("\n", "\n{\"tick\":1,\"object\":9,\"event\":\"lost\"}\n"));
}

TEST(TraceComparison, FindsADifferentState) {
  EXPECT_FALSE(agrees_after("[4,20,20]", "[4.008,20,20.008]"));
  EXPECT_FALSE(agrees_after("359.95", "0.06"));
  EXPECT_FALSE(agrees_after("true", "false"));
  EXPECT_FALSE(agrees_after("0xA9B40001", "0xA9B40002"));
  EXPECT_FALSE(agrees_after(R"("object":3)", R"("object":4)"));
}

TEST(TraceComparison, HoldsStatesAloneToAMillimetre) {
  EXPECT_TRUE(agrees_after("[4,20,20]", "[4.0009,20,20]", first_state_difference));
  EXPECT_TRUE(agrees_after("move_done", "placed", first_state_difference));
  EXPECT_FALSE(agrees_after("[4,20,20]", "[4.0011,20,20]", first_state_difference));
  EXPECT_FALSE(agrees_after("0xA9B40039", "0xA9B4003A", first_state_difference));
  EXPECT_FALSE(agrees_after("true", "false", first_state_difference));
  EXPECT_FALSE(agrees_after(R"("object":3)", R"("object":4)", first_state_difference));
}

TEST(TraceComparison, FindsADifferentEvent) {
  EXPECT_FALSE(agrees_after(R"("target":1)", R"("target":4)"));
  EXPECT_FALSE(agrees_after(R"("ok")", R"("teleported")"));
  EXPECT_FALSE(agrees_after("[5,6,7]", "[5,6.02,7]"));
  EXPECT_FALSE(agrees_after("interpolated", "other"));
  EXPECT_FALSE(agrees_after("cancelled", "ok"));
  EXPECT_FALSE(agrees_after("move_done", "placed"));
  EXPECT_FALSE(agrees_after("move_done", "ignored"));
  EXPECT_FALSE(agrees_after(R"("tick":1)", R"("tick":2)"));
  EXPECT_FALSE(
      agrees_after("\n", "\n{\"tick\":1,\"object\":9,\"event\":\"placed\",\"result\":\"ok\"}\n"));
}

TEST(TraceComparison, FindsADifferenceInAnimation) {
  EXPECT_TRUE(agrees_after(R"("0x8000003D")", "2147483709"));
  EXPECT_TRUE(agrees_after("0x1000005B", "0x1000005b"));
  EXPECT_TRUE(agrees_after(R"("frame":5)", R"("frame":5,"radius":2)"));
  for (const auto& [old_text, new_text] :
       std::vector<std::array<std::string_view, 2>>{{"0x8000003D", "0x8000003C"},
                                                    {"0x41000003", "0x45000005"},
                                                    {"0x03000201", "0x03000202"},
                                                    {R"("pending":false)", R"("pending":true)"},
                                                    {R"("ethereal":false)", R"("ethereal":true)"},
                                                    {R"(,"ethereal":false)", ""},
                                                    {"attack", "ethereal"},
                                                    {"0x03000205", "0x03000206"},
                                                    {R"("frame":5)", R"("frame":6)"},
                                                    {"0x1000005B", "0x10000058"},
                                                    {R"("finished":true)", R"("finished":false)"},
                                                    {"no_motion", "in_combat"},
                                                    {"animation_hook", "ignored"},
                                                    {"motion_done", "ignored"},
                                                    {"refused", "ignored"},
                                                    {R"("tick":2)", R"("tick":1)"}}) {
    EXPECT_FALSE(agrees_after(old_text, new_text)) << old_text;
  }
}

}  // namespace
}  // namespace cellstep::conformance
