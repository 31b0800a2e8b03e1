#include <gtest/gtest.h>

#include "common/failure.hpp"
#include "faults/heap_watch.hpp"
#include "formats/scenario/runner.hpp"
#include "formats/workloads/workload.hpp"

namespace cellstep::test {
namespace {

class BatchMemory : public testing::TestWithParam<std::string_view> {
 protected:
  BatchMemory() {
    must(formats::set_up(must(formats::make_workload(GetParam(), 300)), world_));
    for (const ObjectId id : world_.object_ids()) {
      Position eye = world_.object(id)->pose.position();
      eye.origin.z += 1.5F;
      // Each looks at another creature. Locating a point inside a wall would allocate.
      if (!searches_.empty() && searches_.back().center.cell >> 16U == eye.cell >> 16U) {
        lines_.push_back({eye, searches_.back().center, id, searches_.back().center_object});
      }
      searches_.push_back({eye, 18, id});
    }
  }

  Result<> ask() {
    if (Result<> looked = world_.line_of_sight_batch(lines_, clear_); !looked) return looked;
    return world_.objects_within_batch(searches_, lists_);
  }

  World world_ = must(World::create({.threads = 1}));
  std::vector<SightQuery> lines_;
  std::vector<RadiusQuery> searches_;
  std::vector<std::uint8_t> clear_;
  NearbyLists lists_;
};

TEST_P(BatchMemory, IsReused) {
  ASSERT_TRUE(ask());
  const HeapWatch heap;
  ASSERT_TRUE(ask());
  EXPECT_EQ(heap.count(), 0U);
  EXPECT_FALSE(clear_.empty());
  EXPECT_FALSE(lists_.found.empty());
}

TEST_P(BatchMemory, MayRunOutWithoutHarm) {
  const auto ask_with_one_failure = [&](std::size_t request) {
    const HeapWatch heap(request, request);
    return ask();
  };
  // Each try keeps what it got, so the failure moves on through the call.
  int failures = 0;
  for (Result<> asked; !(asked = ask_with_one_failure(2)); ++failures) {
    ASSERT_EQ(asked.error().code, ErrorCode::out_of_memory);
    ASSERT_LT(failures, 1000);
  }
  EXPECT_GT(failures, 2);
  const RadiusQuery& last = searches_.back();
  const std::span<const Nearby> list = lists_[searches_.size() - 1];
  EXPECT_EQ(std::vector(list.begin(), list.end()),
            must(world_.objects_within(last.center, 18, {.ignore = {&last.center_object, 1}})));
}

INSTANTIATE_TEST_SUITE_P(All, BatchMemory, testing::Values("field", "dungeon"),
                         [](const auto& test) { return std::string(test.param); });

}  // namespace
}  // namespace cellstep::test
