// Every compiler, optimization level and machine must reach these hashes. Only a change to a rule,
// a workload or the fields of the state may alter them: then paste the table that the test prints.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "common/failure.hpp"
#include "formats/workloads/workload.hpp"
#include "support/lockstep.hpp"

namespace cellstep::test {
namespace {

constexpr std::string_view pinned_hashes = R"(
field     188f4e4cc5e79433
siege     8105a7846684220c
hub       dfe3f18fd28557c7
churn     e2760fbb085ed844
idle      6f25434cc617253d
dungeon   6851b28394bf480b
streaming 33326604c899fe87
shard     105c414c71c1a48d
)";

TEST(PinnedHashes, EachWorkloadOf1000ObjectsAfter150Ticks) {
  std::string table = "\n";
  for (const std::string_view name : formats::workload_names) {
    const formats::Scenario scenario = must(formats::make_workload(name, 1000));
    World world = make_world(scenario, {"2 threads", jobs::make_executor(2)});
    formats::ScenarioRunner player(scenario, world);
    while (world.tick() < 150) ASSERT_TRUE(player.play_tick());
    table += fmt::format("{:<10}{:016x}\n", name, world.hash());
  }
  EXPECT_TRUE(table == pinned_hashes) << "the hashes are now:" << table;
}

}  // namespace
}  // namespace cellstep::test
