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

}  // namespace cellstep::formats
