// A clean ThreadSanitizer run means something only while the executor hides no race from it.

#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <thread>

#include "jobs/executor.hpp"

namespace cellstep::jobs {
namespace {

// The writes never overlap in time: relaxed atomics put them in turn, without ordering them.
[[noreturn]] void race(unsigned first, unsigned second) {
  long contested = 0;
  std::atomic<int> begun = 0;
  std::atomic<bool> written = false;
  make_executor(3)->run(3, [&](std::size_t job, unsigned /*worker*/) {
    // No job ends before all have begun, so that none is stolen by the worker of another.
    begun.fetch_add(1, std::memory_order_relaxed);
    while (begun.load(std::memory_order_relaxed) < 3) std::this_thread::yield();
    if (job == first) {
      ++contested;
      written.store(true, std::memory_order_relaxed);
    } else if (job == second) {
      while (!written.load(std::memory_order_relaxed)) std::this_thread::yield();
      ++contested;
    }
  });
  std::exit(0);
}

TEST(RaceDeathTest, IsSeenBetweenAnyTwoWorkers) {
#if !defined(CELLSTEP_THREAD_SANITIZER)
  GTEST_SKIP() << "needs ThreadSanitizer";
#endif
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  for (unsigned first = 0; first < 3; ++first) {
    EXPECT_DEATH(race(first, (first + 1) % 3), "data race") << first;
    EXPECT_DEATH(race(first, (first + 2) % 3), "data race") << first;
  }
}

}  // namespace
}  // namespace cellstep::jobs
