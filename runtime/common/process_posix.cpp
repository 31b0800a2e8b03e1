#include <unistd.h>

#include <fstream>
#include <string>

#include "common/process.hpp"

namespace cellstep {

int process_id() { return getpid(); }

// Not getrusage, whose figure includes what the parent held when it forked.
std::size_t peak_resident_bytes() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") continue;
  std::size_t kilobytes = 0;
  status >> kilobytes;
  return kilobytes * 1024;
}

}  // namespace cellstep
