// Caps on memory under which to try a program, as the starts of shell lines.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace cellstep::test {

/// A sanitizer cannot start even under this one.
inline constexpr const char* roomy_cap = "ulimit -v 400000; ";
/// No thread can have a stack of this size, so none starts. Root is exempt from `ulimit -u`.
inline constexpr const char* no_threads = "ulimit -v 2000000; ulimit -s 3000000; ";

/// Caps on the stack, the address space and the data, from the least under which the system can
/// load the program. They are closest together there, where even an exception may find no memory.
inline std::vector<std::string> memory_caps(const std::function<bool(const std::string&)>& loads) {
  const auto cap = [](const std::string& flag, int kilobytes) {
    return "ulimit " + flag + " " + std::to_string(kilobytes) + "; ";
  };
  std::vector<std::string> caps{cap("-s", 32), cap("-s", 128)};
  for (const char* flag : {"-v", "-d"}) {
    int least = 400'000;
    for (int step = least / 2; step >= 4; step /= 2) {
      if (loads(cap(flag, least - step))) least -= step;
    }
    for (int more = 24; more < 400'000; more += more < 40'000 ? 2 * more : more / 3) {
      caps.push_back(cap(flag, least + more));
    }
  }
  return caps;
}

}  // namespace cellstep::test
