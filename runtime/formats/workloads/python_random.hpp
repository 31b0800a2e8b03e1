#pragma once

#include <cstdint>
#include <random>

namespace cellstep::formats {

/// Random draws that are the same on every machine, which the standard distributions are not. They
/// equal those of Python's `random.Random(seed)`, so a script can make the same scene.
class PythonRandom {
 public:
  explicit PythonRandom(std::uint64_t seed);

  /// From `least` to `most`, both included: `randint`.
  std::uint32_t whole(std::uint32_t least, std::uint32_t most);
  /// From `-reach` up to `reach`: `uniform`.
  double within(double reach);

 private:
  std::mt19937 twister_;
};

/// Python's `round`: by the exact decimal value, so a number just under a half never goes up.
/// `value` is below 1e30, and `digits` at most 20.
[[nodiscard]] double python_round(double value, int digits);

}  // namespace cellstep::formats
