// Refuses to start under a limit so low that a program would crash before it could report it.
#if defined(__linux__)
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstddef>
#include <string_view>

namespace cellstep::cli {
namespace {

[[noreturn]] void refuse_to_start(std::string_view program, std::string_view cause) {
  program.remove_prefix(program.rfind('/') + 1);
  for (const std::string_view text : {program, cause}) {
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
  }
  _exit(1);
}

void check_limits_at_start(int count, char** words, char** /*environment*/) {
  const char* const program = count > 0 ? words[0] : "";
  rlimit stack{};
  if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur < rlim_t{128} << 10U) {
    refuse_to_start(program, ": out of memory: the stack needs 128 KiB; see ulimit -s\n");
  }
  constexpr std::size_t room = std::size_t{8} << 20U;
  void* const block =
      mmap(nullptr, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) refuse_to_start(program, ": out of memory\n");
  munmap(block, room);
}

// This runs before the globals of any library are made. Those of Highway and of a newer oneTBB
// allocate, and crash if they cannot.
[[gnu::used, gnu::section(".preinit_array")]] constexpr auto at_start = &check_limits_at_start;

}  // namespace
}  // namespace cellstep::cli
#endif
