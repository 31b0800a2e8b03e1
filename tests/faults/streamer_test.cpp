#include "cellstep/streamer.hpp"

#include <gtest/gtest.h>

#include <optional>

#include "faults/heap_watch.hpp"
#include "support/flat_records.hpp"
#include "support/slow_build.hpp"

namespace cellstep::test {
namespace {

/// Streams nine landblocks in and out, and stops at the first error or failed build.
Result<> stream_in_and_out(const DataFiles& files, World& world) {
  Result<Streamer> streamer = Streamer::create(files, {.withdraw_after = 0});
  if (!streamer) return streamer.error();
  if (Result<> followed = streamer->follow(1); !followed) return followed;
  if (Result<> waited = streamer->wait(world); !waited) {
    EXPECT_FALSE(streamer->update(world));
    return waited;
  }
  for (const StreamEvent& event : streamer->events()) {
    if (event.kind != StreamEventKind::published) return Error{event.error.code};
  }
  EXPECT_EQ(streamer->events().size(), 9U);
  streamer->unfollow(1);
  return streamer->update(world);
}

TEST(OutOfMemory, AStreamerReportsItFromEitherThread) {
  const ThreadPool pool = *ThreadPool::create(1);
  for (std::size_t failure = 0;; failure += slow_build ? 7 : 1) {
    const DataFiles files = *DataFiles::from_records({flat_record, flat_record_ids});
    World world = *World::create({.pool = pool, .lanes = 1, .lane_capacity = 1});
    const ShapeId ball = *world.define_shape({.spheres = {{{}, 1}}});
    ASSERT_TRUE(world.apply({1, Spawn{{.shape = ball, .pose = {0x40400001}}}}));

    std::optional<HeapWatch> heap(std::in_place, failure, failure % 2 == 0 ? failure : SIZE_MAX);
    const Result<> result = stream_in_and_out(files, world);
    const bool reached = heap->count() > failure;
    heap.reset();
    if (result) {
      ASSERT_FALSE(world.is_resident(0x40400001)) << failure;
    } else {
      ASSERT_EQ(result.error().code, ErrorCode::out_of_memory) << failure;
    }
    ASSERT_TRUE(reached || result);
    if (!reached) break;
  }
}

}  // namespace
}  // namespace cellstep::test
