// The checks that debug builds run in every step notice each kind of stale cache.
#include "core/tick/validation.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "common/failure.hpp"
#include "formats/workloads/workload.hpp"
#include "support/lockstep.hpp"

namespace cellstep::test {
namespace {

using detail::Scene;
using physics::Object;
using testing::HasSubstr;

std::string text_of(const detail::Inconsistency& found) {
  return found.what != nullptr ? std::string(found.what) + found.part : "";
}

/// A world in which object 2 observes, and is on its way to a far point.
class Validation : public testing::Test {
 protected:
  Validation() {
    Position far = world.object(2)->pose.position();
    far.origin.x += 60;
    must(world.apply({2, MoveToPosition{far}}));
    must(world.apply({2, Observe{}}));
    while (!traveller.cache.flags.has_all(
        {physics::CacheFlag::travels, physics::CacheFlag::skips_manage})) {
      must(world.step());
    }
  }

  [[nodiscard]] std::string stale_cache() {
    return text_of(detail::find_stale_cache(scene, detail::Access::engine(world).runner.clock));
  }

  formats::Scenario scenario = must(formats::make_workload("field", 10));
  World world = make_world(scenario, {"", jobs::make_executor(1)});
  Scene& scene = detail::Access::engine(world).scene;
  detail::Slot slot = scene.objects.slot_of(2);
  Object& traveller = scene.objects[slot];
};

TEST_F(Validation, FindsNothingInASoundWorld) {
  EXPECT_EQ(stale_cache(), "");
  EXPECT_EQ(text_of(detail::find_stale_view(scene)), "");
}

TEST_F(Validation, NoticesAChangeThatDidNotInvalidateTheMotionCache) {
  traveller.agent->move.goal.origin.y += 1;
  EXPECT_EQ(stale_cache(), "its motion cache has stale move");
  traveller.agent->gait.forward.rate = 0.5F;
  EXPECT_EQ(stale_cache(), "its motion cache has stale gait");
  traveller.agent->move.marks.recent_time -= 5;
  EXPECT_EQ(stale_cache(), "its motion cache has stale timer");
  traveller.shadows.push_back(1);
  EXPECT_EQ(stale_cache(), "its motion cache has stale shadows");
  traveller.velocity.z = 1;
  EXPECT_EQ(stale_cache(), "its motion cache has stale flags");
}

TEST_F(Validation, NoticesStaleIndexesAndTimers) {
  traveller.flags.set(Flag::hidden);
  EXPECT_THAT(stale_cache(), HasSubstr("hidden mark"));
  traveller.agent->watcher = {scene.find(1)->handle};
  traveller.may_await_target = false;
  EXPECT_THAT(stale_cache(), HasSubstr("may_await_target"));
  traveller.touches = std::make_unique<physics::Touches>(1);
  traveller.touches_last_until = 1000;
  EXPECT_THAT(stale_cache(), HasSubstr("touches_last_until"));
  traveller.extras->expires = 500;
  EXPECT_THAT(stale_cache(), HasSubstr("timer or its wait"));
  traveller.states.set(physics::State::checks_targets);
  EXPECT_THAT(stale_cache(), HasSubstr("next watch"));
  scene.index.batches.mark_idle(slot);
  EXPECT_THAT(stale_cache(), HasSubstr("skipped as idle"));
  traveller.pose.origin.x += 30;
  EXPECT_THAT(stale_cache(), HasSubstr("spatial index"));
}

TEST_F(Validation, NoticesASkippedObjectThatHasArrived) {
  traveller.agent->move.goal = traveller.position();
  EXPECT_THAT(text_of(detail::find_skipped_work(scene, {world.time(), world.time(), 0.03F})),
              HasSubstr("has work to do"));
}

TEST_F(Validation, NoticesAStaleView) {
  traveller.extras->observer->known.pop_back();
  EXPECT_THAT(text_of(detail::find_stale_view(scene)), HasSubstr("does not see"));
}

TEST_F(Validation, ADebugBuildStopsAtTheNextStep) {
  if (!detail::validates) GTEST_SKIP() << "only debug builds validate";
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  traveller.agent->gait.forward.rate = 0.5F;
  EXPECT_DEATH(world.step(), "object 2: its motion cache has stale gait");
}

}  // namespace
}  // namespace cellstep::test
