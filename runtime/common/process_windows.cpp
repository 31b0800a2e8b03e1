#include <windows.h>
// This must follow windows.h.
#include <psapi.h>

#include "common/process.hpp"

namespace cellstep {

int process_id() { return static_cast<int>(GetCurrentProcessId()); }

std::size_t peak_resident_bytes() {
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters.PeakWorkingSetSize;
}

}  // namespace cellstep
