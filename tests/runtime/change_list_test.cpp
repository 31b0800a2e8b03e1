#include <gtest/gtest.h>

#include <map>

#include "common/failure.hpp"
#include "formats/workloads/workload.hpp"
#include "support/lockstep.hpp"

namespace cellstep::test {
namespace {

/// Enough objects for several jobs, whose ids have nothing to do with the order of their slots.
TEST(ChangeList, HasEachChangedObjectOnceByAscendingId) {
  formats::Scenario scenario = must(formats::make_workload("field", 5000));
  scenario.script = {};
  for (formats::InitialObject& object : scenario.objects) object.id *= 2654435761U;
  World world = make_world(scenario, {"", make_shuffling_executor(4, 1)}, {.track_changes = true});
  for (int tick = 0; tick < 10; ++tick) must(world.step());

  std::map<ObjectId, Pose> expected;
  for (const ObjectId id : world.object_ids()) {
    if (id % 5 == 0) continue;
    must(world.apply({id, HoldMotions{.turn = Motion::turn_left}}));
    expected[id] = {};
  }
  must(world.step());
  for (auto& [id, pose] : expected) pose = world.object(id)->pose;

  std::vector<std::pair<ObjectId, Pose>> listed;
  for (const Change& change : world.changes()) listed.emplace_back(change.object, change.pose);
  EXPECT_GT(listed.size(), 3500U);
  EXPECT_TRUE(listed == decltype(listed)(expected.begin(), expected.end()));
}

}  // namespace
}  // namespace cellstep::test
