// The executor in a process that cannot have its threads.
#include <gtest/gtest.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>

#include "jobs/executor.hpp"
#include "meeting.hpp"

namespace cellstep::jobs {
namespace {

class Process : public testing::Test {
 protected:
  void SetUp() override {
#if defined(CELLSTEP_THREAD_SANITIZER)
    GTEST_SKIP() << "ThreadSanitizer cannot follow oneTBB";
#endif
  }

  static bool runs_on_the_caller_alone(Executor& executor) {
    std::atomic<int> runs = 0;
    executor.run(100, [&](std::size_t, unsigned worker) { runs += worker == 0 ? 1 : 0; });
    return runs == 100;
  }

  static unsigned threads_that_meet(Executor& executor) {
    Meeting meeting(executor.worker_count());
    executor.run(executor.worker_count(), [&](std::size_t, unsigned) { meeting.arrive(); });
    return static_cast<unsigned>(meeting.threads());
  }
};

TEST_F(Process, JobsRunThoughNoThreadCanStartAndALaterPoolTriesAgain) {
  constexpr unsigned threads = 7;  // no other test has started those of such a pool
  pthread_attr_t usual;
  pthread_attr_t impossible;
  ASSERT_EQ(pthread_getattr_default_np(&usual), 0);
  pthread_attr_init(&impossible);
  pthread_attr_setstacksize(&impossible, std::size_t{1} << 60U);
  ASSERT_EQ(pthread_setattr_default_np(&impossible), 0);
  EXPECT_TRUE(runs_on_the_caller_alone(*make_tbb_executor(threads)));
  pthread_setattr_default_np(&usual);
  pthread_attr_destroy(&usual);
  pthread_attr_destroy(&impossible);
  EXPECT_EQ(threads_that_meet(*make_tbb_executor(threads)), threads);
}

TEST_F(Process, AForkedChildRunsItsJobsAlone) {
  const auto executor = make_tbb_executor(3);
  ASSERT_EQ(threads_that_meet(*executor), 3U);
  const auto child = [&] {
    alarm(30);
    const bool alone =
        runs_on_the_caller_alone(*executor) && runs_on_the_caller_alone(*make_tbb_executor(2));
    _exit(alone ? 0 : 1);
  };
  EXPECT_EXIT(child(), testing::ExitedWithCode(0), "");
  EXPECT_EQ(threads_that_meet(*executor), 3U);
}

}  // namespace
}  // namespace cellstep::jobs
