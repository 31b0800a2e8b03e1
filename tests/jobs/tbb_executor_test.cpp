#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_group.h>

#include <atomic>
#include <cstdint>
#include <future>
#include <set>
#include <thread>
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

TEST_F(TbbExecutor, ACallerDoesNotWaitForOthersThatFillThePool) {
  const auto shared = make_tbb_executor(2);
  std::promise<void> release;
  const std::shared_future<void> released = release.get_future().share();
  std::atomic<unsigned> stuck = 0;
  std::vector<std::jthread> others;
  // The first takes the pool's other thread too, and the later ones leave a task that nobody takes.
  for (unsigned expected = 2; expected <= 4; ++expected) {
    others.emplace_back([&] {
      shared->run(2, [&](std::size_t, unsigned) {
        ++stuck;
        EXPECT_EQ(released.wait_for(std::chrono::seconds(30)), std::future_status::ready);
      });
    });
    while (stuck < expected) std::this_thread::yield();
    int runs = 0;
    shared->run(64, [&](std::size_t, unsigned) { ++runs; });
    EXPECT_EQ(runs, 64);
    EXPECT_EQ(stuck, expected);
  }
  release.set_value();
}

TEST_F(TbbExecutor, ACallerThatJoinsTakesNoJobOfAnother) {
  const auto shared = make_tbb_executor(2);
  const std::thread::id caller = std::this_thread::get_id();
  std::atomic<bool> other_began = false;
  std::atomic<bool> joined = false;
  std::jthread other;
  Meeting meeting(2);
  shared->run(2, [&](std::size_t, unsigned worker) {
    meeting.arrive();
    if (worker == 0) {
      other = std::jthread([&] {
        shared->run(2, [&](std::size_t job, unsigned) {
          EXPECT_NE(std::this_thread::get_id(), caller);
          other_began = true;
          while (job == 0 && !joined) std::this_thread::yield();
        });
      });
    }
    while (!other_began) std::this_thread::yield();
    if (worker != 0) std::this_thread::sleep_for(std::chrono::milliseconds(100));
  });
  joined = true;
}

TEST_F(TbbExecutor, PoolsHaveThreadsOfTheirOwnUpToTheLimitAndThenShare) {
  constexpr unsigned threads = 6;
  const tbb::global_control host(parallelism, std::size_t{2} * threads);
  std::vector<std::shared_ptr<Executor>> pools;
  std::mutex mutex;
  std::set<std::thread::id> all;
  while (pools.size() < 5) {
    Meeting meeting(threads);
    pools.emplace_back(make_tbb_executor(threads))->run(threads, [&](std::size_t, unsigned) {
      meeting.arrive();
      const std::lock_guard lock(mutex);
      all.insert(std::this_thread::get_id());
    });
  }
  EXPECT_EQ(all.size(), 1 + 2 * (threads - 1));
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
