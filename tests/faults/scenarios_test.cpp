// Each file in scenarios/ says in its `about` what must happen, and has its judge here.
#include <gtest/gtest.h>

#include <cmath>

#include "played.hpp"
#include "support/near.hpp"
#include "support/source_folder.hpp"

namespace cellstep::test {
namespace {

struct Judge {
  const char* scenario;
  bool (*is_right)(const Played& run);
};

constexpr ObjectId dock_player = 0x50000001;
constexpr ObjectId streamed_door = 0x70101000;

bool ends_at_height(const Played& run, float ground, ObjectId id = 1) {
  return std::fabs(run.end(id).z - ground) < 0.1F;
}

bool every_claim_arrives(const Played& run) { return run.all_claims_ended(ClaimFault::none); }
bool stays_resident(const Played& run) { return run.stayed_resident(); }
bool arrives(const Played& run) { return run.arrived(); }
bool lands(const Played& run) { return ends_at_height(run, 20); }

bool gives_up_or_is_mostly_stalled(const Played& run) {
  if (run.had<MoveDone>()) return run.had<Stalled>() && !run.arrived();
  const auto last_15_seconds = std::span(run.states()).last(450);
  return std::ranges::count(last_15_seconds, true, &ObjectState::stalled) >= 225;
}

bool every_mover_arrives(const Played& run) {
  return run.movers.size() >= 64 &&
         std::ranges::all_of(run.movers, [&](ObjectId id) { return run.arrived(id); });
}

#define JUDGE(condition) [](const Played& run) -> bool { return (condition); }

constexpr auto under_any_rules = std::to_array<Judge>({
    {"jump-above-30-hz", JUDGE(lands(run) && run.highest() > run.start().z + 1)},
    {"advance-at-60-hz",
     JUDGE(ends_at_height(run, 0) && ends_at_height(run, 0, 2) && run.highest() > 1)},
    {"honest-client-on-ramp", every_claim_arrives},
    {"honest-client-uphill", every_claim_arrives},
    {"honest-client-within-limits", every_claim_arrives},
    {"tilt-through-door", JUDGE(run.stayed_resident() && run.end().y < run.start(2).y)},
    {"lean-through-door", JUDGE(run.stayed_resident() && run.end().x < run.start(9).x)},
    {"lean-into-house", JUDGE(run.stayed_resident() && run.end().x < 6)},
    {"upside-down-client", stays_resident},
    {"client-too-fast",
     JUDGE(run.all_claims_ended(ClaimFault::too_fast) && near(run.end(), run.start(), 25))},
    {"client-flies", JUDGE(run.highest() < 6.5F)},
    {"forced-claim-in-portal", JUDGE(run.had<CollisionBegan>(2))},
    {"client-velocity", JUDGE(run.had<TargetUpdate>(2) &&
                              near(run.events<TargetUpdate>(2).back().velocity, {10, 0, 0}, 0.5F))},
    {"client-leaves-hotspot", JUDGE(run.had<CollisionBegan>() && run.had<CollisionEnded>())},
    {"claim-off-the-map", stays_resident},
    {"move-without-answer", JUDGE(run.had<Refused>(1) && run.had<Refused>(3))},
    {"door-turns-solid", JUDGE(run.had<FlagsChanged>(2, 30))},
    {"item-dropped-again", JUDGE((run.entered == std::vector{true, false, true}))},
    {"arrow-past-bystander", JUDGE(run.events<CollisionBegan>(9).at(0).other == 3)},
    {"floater-stalls", JUDGE(run.arrived() || run.had<Stalled>())},
    {"stalled-under-bridge", gives_up_or_is_mostly_stalled},
    {"stream-dock", JUDGE(run.states(dock_player).at(9).pose.origin.z > 1.1F &&
                          !near(run.end(dock_player), run.start(dock_player), 2))},
    {"stream-door", JUDGE(near(run.end(streamed_door), run.start(streamed_door)))},
});

constexpr auto under_shard_rules = std::to_array<Judge>({
    {"shard-door-opens", arrives},
    {"shard-door-opens-64", every_mover_arrives},
    {"shard-walks-past-home", arrives},
    {"shard-support-gone", JUDGE(lands(run) && run.arrived())},
    {"shard-bolt-through-door", JUDGE(!run.had<CollisionBegan>(2))},
    {"shard-pet-through-door",
     JUDGE(run.states(5).back().pose.cell == run.states().back().pose.cell)},
    {"shard-waypoint-off-ground", JUDGE(run.had<MoveDone>())},
    {"shard-target-is-lost", JUDGE(run.had<MoveDone>() && run.stayed_resident())},
    {"shard-corpse-in-wall", stays_resident},
    {"shard-corpse-in-air", lands},
    {"shard-item-without-spheres", lands},
    {"shard-spinning-item", stays_resident},
});

#undef JUDGE

std::filesystem::path scenario_folder() { return source_folder() / "tests/faults/scenarios"; }

bool is_right(const Judge& judge, Rules rules) {
  formats::Scenario scenario =
      must(formats::load_scenario((scenario_folder() / judge.scenario).string() + ".json"));
  scenario.rules = rules;
  return judge.is_right(Played(scenario));
}

std::string test_name(const testing::TestParamInfo<Judge>& test) {
  std::string name = test.param.scenario;
  std::ranges::replace(name, '-', '_');
  return name;
}

class AnyRules : public testing::TestWithParam<Judge> {};
class ShardRules : public testing::TestWithParam<Judge> {};

TEST_P(AnyRules, GiveWhatItsAboutSays) {
  EXPECT_TRUE(is_right(GetParam(), Rules::retail));
  EXPECT_TRUE(is_right(GetParam(), Rules::shard));
}

TEST_P(ShardRules, MendAQuirkThatRetailHas) {
  EXPECT_FALSE(is_right(GetParam(), Rules::retail));
  EXPECT_TRUE(is_right(GetParam(), Rules::shard));
}

INSTANTIATE_TEST_SUITE_P(Scenarios, AnyRules, testing::ValuesIn(under_any_rules), test_name);
INSTANTIATE_TEST_SUITE_P(Scenarios, ShardRules, testing::ValuesIn(under_shard_rules), test_name);

TEST(Scenarios, EachHasAJudge) {
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(scenario_folder())),
            std::ssize(under_any_rules) + std::ssize(under_shard_rules));
}

}  // namespace
}  // namespace cellstep::test
