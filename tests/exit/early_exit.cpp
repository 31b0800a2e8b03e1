// A host that exits at once, with a pool whose thread is slow to start and then finds no memory.
// It is a program of its own, since it replaces a function of the system.
#include <oneapi/tbb/cache_aligned_allocator.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdio>
#include <new>

#include "jobs/executor.hpp"

namespace {

/// Makes `exit` pause after it has destroyed all globals, which is when it flushes the streams.
void linger_at_exit() {
  cookie_io_functions_t functions{};
  functions.write = [](void*, const char*, std::size_t size) {
    usleep(100'000);
    return static_cast<ssize_t>(size);
  };
  std::fputc('x', fopencookie(nullptr, "w", functions));
}

void exhaust_memory() {
  const rlimit none{};
  setrlimit(RLIMIT_AS, &none);
  try {
    for (;;) static_cast<void>(tbb::cache_aligned_allocator<char>().allocate(256));
  } catch (const std::bad_alloc&) {
    return;
  }
}

}  // namespace

/// Takes the place of the system's, which each of a pool's threads calls first.
extern "C" int sched_setaffinity(pid_t /*thread*/, std::size_t /*size*/,
                                 const cpu_set_t* /*cpus*/) noexcept {
  if (gettid() == getpid()) return 0;
  usleep(30'000);
  exhaust_memory();
  return 0;
}

int main() {
  linger_at_exit();
  cellstep::jobs::make_executor(2)->run(2, [](std::size_t, unsigned) {});
}
