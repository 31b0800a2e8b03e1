#include "jobs/executor.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <cfenv>
#include <limits>
#include <set>
#include <stdexcept>
#include <thread>
#include <tuple>
#include <vector>

#include "jobs/float_mode.hpp"
#include "meeting.hpp"

namespace cellstep::jobs {
namespace {

/// Rounds upwards and, where it can, flushes subnormals to zero, as a careless host might.
class OddFloatMode {
 public:
  OddFloatMode() {
    std::fesetround(FE_UPWARD);
#if defined(__x86_64__)
    _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
#endif
  }
  ~OddFloatMode() { std::fesetenv(FE_DFL_ENV); }
};

bool in_default_float_mode() {
  const volatile float tiny = std::numeric_limits<float>::min();
  const volatile float sum = 1 + tiny;
  const volatile float half = tiny / 2;
  return sum == 1 && half > 0;
}

TEST(FloatMode, IsDefaultInsideAndTheHostsAfter) {
  const OddFloatMode host;
  {
    const DefaultFloatMode mode;
    EXPECT_TRUE(in_default_float_mode());
  }
  EXPECT_FALSE(in_default_float_mode());
}

enum class Kind { usual, plain_threads };

class Executors : public testing::TestWithParam<std::tuple<Kind, unsigned>> {
 protected:
  [[nodiscard]] static std::shared_ptr<Executor> make() {
    const auto [kind, count] = GetParam();
    return kind == Kind::usual ? make_executor(count) : make_thread_executor(count);
  }

  const unsigned threads = std::get<unsigned>(GetParam());
  const std::shared_ptr<Executor> executor = make();
};

INSTANTIATE_TEST_SUITE_P(Jobs, Executors,
                         testing::Combine(testing::Values(Kind::usual, Kind::plain_threads),
                                          testing::Values(1U, 2U, 3U, 16U)),
                         [](const auto& test) {
                           return (std::get<Kind>(test.param) == Kind::usual ? "usual" : "plain") +
                                  std::to_string(std::get<unsigned>(test.param));
                         });

TEST_P(Executors, RunEachJobOnce) {
  for (const std::size_t count : {0, 1, 2, 3, 15, 16, 17, 1000}) {
    std::vector<int> runs(count);
    executor->run(count, [&](std::size_t job, unsigned /*worker*/) { ++runs.at(job); });
    EXPECT_THAT(runs, testing::Each(1));
  }
}

TEST_P(Executors, UseEveryThreadUnderItsOwnWorkerNumber) {
  ASSERT_EQ(executor->worker_count(), threads);
  Meeting meeting(threads);
  std::vector<std::set<std::thread::id>> users(threads);
  executor->run(8 * std::size_t{threads}, [&](std::size_t /*job*/, unsigned worker) {
    meeting.arrive();
    users.at(worker).insert(std::this_thread::get_id());
  });
  EXPECT_EQ(meeting.threads(), threads);
  EXPECT_THAT(users, testing::Each(testing::SizeIs(1)));
}

TEST_P(Executors, RunASingleJobOnTheCaller) {
  std::thread::id user;
  executor->run(1, [&](std::size_t, unsigned) { user = std::this_thread::get_id(); });
  EXPECT_EQ(user, std::this_thread::get_id());
}

TEST_P(Executors, FinishTheOtherJobsAndThenRethrow) {
  std::atomic<int> finished = 0;
  const auto job = [&](std::size_t number, unsigned /*worker*/) {
    if (number % 10 == 9) throw std::range_error("planted");
    ++finished;
  };
  EXPECT_THROW(executor->run(100, job), std::range_error);
  EXPECT_EQ(finished, 90);
  executor->run(9, job);
  EXPECT_EQ(finished, 99);
}

TEST_P(Executors, RunJobsInTheDefaultFloatMode) {
  const OddFloatMode host;
  const auto born_odd = make();
  for (const unsigned count : {1U, threads}) {
    Meeting meeting(count);
    born_odd->run(count, [&](std::size_t, unsigned) {
      meeting.arrive();
      EXPECT_TRUE(in_default_float_mode());
    });
    EXPECT_EQ(meeting.threads(), count);
    EXPECT_FALSE(in_default_float_mode());
  }
}

TEST_P(Executors, ServeSeveralCallersAtOnce) {
  constexpr std::size_t callers = 4;
  Meeting meeting(callers);
  const auto call = [&] {
    meeting.arrive();
    std::vector<int> runs(50);
    std::vector<std::atomic<int>> inside(threads);
    for (int round = 0; round < 40; ++round) {
      executor->run(runs.size(), [&](std::size_t job, unsigned worker) {
        EXPECT_EQ(inside.at(worker)++, 0);
        ++runs[job];
        --inside[worker];
      });
    }
    EXPECT_THAT(runs, testing::Each(40));
  };
  std::vector<std::jthread> running;
  while (running.size() < callers) running.emplace_back(call);
  running.clear();
  EXPECT_EQ(meeting.threads(), callers);
}

TEST(Executor, ThreadCountsAreClamped) {
  EXPECT_EQ(make_executor(0)->worker_count(), 1U);
  EXPECT_EQ(make_thread_executor(0)->worker_count(), 1U);
  EXPECT_EQ(make_executor(max_workers + 1)->worker_count(), max_workers);
}

}  // namespace
}  // namespace cellstep::jobs
