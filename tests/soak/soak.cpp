// Plays random worlds, seed after seed, for as long as asked: docs/testing.md.
#include <fmt/format.h>

#include <charconv>
#include <chrono>
#include <cstdio>
#include <random>
#include <string_view>

#include "common/failure.hpp"
#include "support/simulation.hpp"

namespace {

template <class Number>
bool read_number(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() && number >= 0;
}

int soak(double minutes, std::uint64_t first_seed) {
  constexpr int max_failures = 10;
  using Clock = std::chrono::steady_clock;
  cellstep::test::Simulation simulation{std::filesystem::current_path()};
  fmt::print("From seed {}. A crash leaves its seed-N.json in {}\n", first_seed,
             simulation.folder.string());
  const Clock::time_point start = Clock::now();
  std::uint64_t worlds = 0;
  int failures = 0;
  do {
    std::fflush(stdout);
    const std::string fault = simulation.run(first_seed + worlds++);
    if (fault.empty()) continue;
    fmt::print("{}\n", fault);
    ++failures;
  } while (failures < max_failures &&
           std::chrono::duration<double>(Clock::now() - start).count() < 60 * minutes);
  fmt::print("{} worlds, {} sweeps, {} restores, {} failures\n", worlds,
             simulation.fast_sweeps + simulation.full_sweeps, simulation.restores, failures);
  return failures == 0 ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  double minutes = 0;
  std::uint64_t seed = std::random_device()();
  if (argc < 2 || argc > 3 || !read_number(argv[1], minutes) ||
      (argc == 3 && !read_number(argv[2], seed))) {
    fmt::print(stderr, "usage: cellstep_soak MINUTES [SEED]\n");
    return 2;
  }
  const auto status = cellstep::caught([&] { return soak(minutes, seed); });
  if (!status) fmt::print(stderr, "cellstep_soak: {}\n", status.error().message);
  return status ? *status : 2;
}
