#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <atomic>
#include <thread>

#include "process.hpp"

namespace cellstep::jobs {
namespace {

std::atomic<bool> forked{false};

}  // namespace

unsigned process_cpu_count() {
#if defined(__linux__)
  cpu_set_t allowed;
  if (sched_getaffinity(getpid(), sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::thread::hardware_concurrency();
}

void use_process_cpus() {
#if defined(__linux__)
  cpu_set_t allowed;
  if (sched_getaffinity(getpid(), sizeof allowed, &allowed) == 0) {
    sched_setaffinity(0, sizeof allowed, &allowed);
  }
#endif
}

void prepare_for_lasting_threads() {
  [[maybe_unused]] static const int once = pthread_atfork(nullptr, nullptr, [] { forked = true; });
}

bool lost_threads_to_fork() { return forked.load(std::memory_order_relaxed); }

}  // namespace cellstep::jobs
