// The executor in a process that cannot have its threads, or memory for its tasks.
#include <dlfcn.h>
#include <gtest/gtest.h>
#include <oneapi/tbb/cache_aligned_allocator.h>
#include <oneapi/tbb/task_arena.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <thread>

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

/// Takes all that oneTBB can give this thread in blocks of the size of a task.
void exhaust_the_memory_for_tasks() {
  try {
    for (;;) static_cast<void>(tbb::cache_aligned_allocator<char>().allocate(256));
  } catch (const std::bad_alloc&) {
    return;
  }
}

/// Whether each job runs once under a cap on memory, and a later pool has its threads.
bool outlasts_a_lack_of_memory(Executor& executor) {
  tbb::task_arena(1).execute([] {});  // so that oneTBB knows this thread, and fails only later
  rlimit usual{};
  getrlimit(RLIMIT_AS, &usual);
  const rlimit none{0, usual.rlim_max};
  setrlimit(RLIMIT_AS, &none);
  exhaust_the_memory_for_tasks();
  std::array<std::atomic<int>, 100> runs{};
  executor.run(runs.size(), [&](std::size_t job, unsigned) { ++runs[job]; });
  setrlimit(RLIMIT_AS, &usual);

  Meeting meeting(executor.worker_count());
  make_tbb_executor(executor.worker_count())
      ->run(executor.worker_count(), [&](std::size_t, unsigned) { meeting.arrive(); });
  return std::count(runs.begin(), runs.end(), 1) == std::ssize(runs) &&
         meeting.threads() == executor.worker_count();
}

TEST_F(Process, JobsRunThoughThereIsNoMemoryForATask) {
  if (dlsym(RTLD_DEFAULT, "__asan_init") != nullptr) GTEST_SKIP() << "a sanitizer needs memory";
  GTEST_FLAG_SET(death_test_style, "threadsafe");  // a child that is only forked has no threads
  const auto child = [] {
    alarm(20);
    const auto executor = make_tbb_executor(3);
    if (threads_that_meet(*executor) != 3) _exit(2);
    // oneTBB keeps a thread's old tasks for reuse, so this needs a new caller.
    std::thread([&] { _exit(outlasts_a_lack_of_memory(*executor) ? 0 : 1); }).join();
  };
  EXPECT_EXIT(child(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace cellstep::jobs
