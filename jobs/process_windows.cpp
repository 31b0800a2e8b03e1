#include <windows.h>

#include <bit>
#include <thread>

#include "process.hpp"

namespace cellstep::jobs {

unsigned process_cpu_count() {
  DWORD_PTR allowed = 0;
  DWORD_PTR present = 0;
  // The masks cover one group of up to 64 CPUs, so they count only if some were taken away.
  if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed != present) {
    return static_cast<unsigned>(std::popcount(allowed));
  }
  return std::thread::hardware_concurrency();
}

// A new thread has the process's CPUs already.
void use_process_cpus() {}

// FreeLibrary must not unmap what the threads run.
void prepare_for_lasting_threads() {
  static const wchar_t in_this_module = 0;
  HMODULE pinned = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     &in_this_module, &pinned);
}

bool lost_threads_to_fork() { return false; }

}  // namespace cellstep::jobs
