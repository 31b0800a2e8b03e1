// Every compiler, optimization level and machine must reach these hashes. Only a change to a rule,
// a workload or the fields of the state may alter them: then paste the table that the test prints.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "formats/failure.hpp"
#include "formats/workload.hpp"
#include "support/lockstep.hpp"

namespace cellstep::test {
namespace {

constexpr std::string_view pinned_hashes = R"(
field     14b7080e61ff2397
siege     307c140981c78c6f
hub       3dd8a89017e111cf
churn     0fdb4c6aec20d428
idle      944a0a52b0a3b7bd
dungeon   dd7f6d9d8941bb2b
streaming 124f0d76827ef708
)";

TEST(PinnedHashes, EachWorkloadOf1000ObjectsAfter150Ticks) {
  std::string table = "\n";
  for (const std::string_view name : formats::workload_names) {
    const formats::Scenario scenario = formats::must(formats::make_workload(name, 1000));
    World world = make_world(scenario, {"2 threads", jobs::make_executor(2)});
    formats::Player player(scenario, world);
    while (world.tick() < 150) ASSERT_TRUE(player.play_tick());
    table += fmt::format("{:<10}{:016x}\n", name, world.hash());
  }
  EXPECT_TRUE(table == pinned_hashes) << "the hashes are now:" << table;
}

}  // namespace
}  // namespace cellstep::test
