#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_group.h>

#include <atomic>
#include <cstdint>
#include <vector>

#include "jobs/executor.hpp"
#include "meeting.hpp"

namespace cellstep::jobs {
namespace {

constexpr auto parallelism = tbb::global_control::max_allowed_parallelism;

class TbbExecutor : public testing::Test {
 protected:
  void SetUp() override {
#if defined(CELLSTEP_THREAD_SANITIZER)
    GTEST_SKIP() << "ThreadSanitizer cannot follow oneTBB";
#endif
  }
};

TEST_F(TbbExecutor, WorkersStartOnContiguousShares) {
  Meeting meeting(4);
  std::vector<std::size_t> first(4, SIZE_MAX);
  make_tbb_executor(4)->run(100, [&](std::size_t job, unsigned worker) {
    if (first[worker] == SIZE_MAX) first[worker] = job;
    meeting.arrive();
  });
  EXPECT_THAT(first, testing::ElementsAre(0, 25, 50, 75));
}

TEST_F(TbbExecutor, AStalledWorkersJobsAreStolen) {
  // Job 0 holds its thread until another one has reached the end of the same share.
  Meeting meeting(2);
  make_tbb_executor(2)->run(100, [&](std::size_t job, unsigned /*worker*/) {
    if (job == 0 || job == 49) meeting.arrive();
  });
  EXPECT_EQ(meeting.threads(), 2U);
}

TEST_F(TbbExecutor, SmallPoolsDoNotHoldBackALargeOne) {
  const auto large = make_tbb_executor(16);
  const auto one = make_tbb_executor(1);
  const auto three = make_tbb_executor(3);
  Meeting meeting(16);
  large->run(16, [&](std::size_t, unsigned) { meeting.arrive(); });
  EXPECT_EQ(meeting.threads(), 16U);
}

TEST_F(TbbExecutor, TheHostsLimitStands) {
  for (const std::size_t limit : {1, 3, 32, 300}) {
    const tbb::global_control host(parallelism, limit);
    const std::size_t before = tbb::global_control::active_value(parallelism);
    const auto executor = make_tbb_executor(16);
    EXPECT_EQ(tbb::global_control::active_value(parallelism), before);
    EXPECT_EQ(executor->worker_count(), std::min<std::size_t>(limit, 16));
    EXPECT_EQ(executor->thread_limit(), 16U);
    std::atomic<int> runs = 0;
    executor->run(64, [&](std::size_t, unsigned) { ++runs; });
    EXPECT_EQ(runs, 64);
  }
}

TEST_F(TbbExecutor, JobsRunInsideACancelledTaskOfTheHost) {
  const auto executor = make_tbb_executor(2);
  std::atomic<int> runs = 0;
  tbb::task_group host;
  host.run_and_wait([&] {
    host.cancel();
    executor->run(64, [&](std::size_t, unsigned) { ++runs; });
  });
  EXPECT_EQ(runs, 64);
}

}  // namespace
}  // namespace cellstep::jobs
