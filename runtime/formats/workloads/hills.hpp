// The terrain of the outdoor workloads.
#pragma once

#include <cstdint>
#include <vector>

#include "formats/scenario/scenario.hpp"
#include "formats/workloads/python_random.hpp"

namespace cellstep::formats {

/// The side of the smallest square of whole units that has this area.
[[nodiscard]] std::uint32_t side_of_square(double area);

/// A point or a direction, seen from above.
struct EastNorth {
  double x = 0;
  double y = 0;
};

/// A square of rolling landblocks, with an empty ring around it. Points are in metres from the
/// square's south-west corner.
class Hills {
 public:
  static constexpr std::uint32_t packs_per_landblock = 20;

  explicit Hills(std::uint32_t side);

  [[nodiscard]] std::uint32_t side() const { return side_; }

  /// The id of a landblock, counting from the corner of the ring.
  [[nodiscard]] static LandblockId landblock(std::uint32_t column, std::uint32_t row);

  /// Where a pack lives: near its place in a grid that fills one landblock after another.
  [[nodiscard]] EastNorth pack_site(std::uint32_t pack, PythonRandom& random) const;

  /// Just above the ground, at a whole number of millimetres.
  [[nodiscard]] Position at(double x, double y) const;
  /// The same, and then `lift` higher. It rounds a half millimetre as Python does, which `at`
  /// cannot without changing the hashes of its workloads.
  [[nodiscard]] Position above(double x, double y, double lift) const;

  /// Throws `Failure`.
  void add_to(Scenario& scenario) const;

 private:
  [[nodiscard]] double height(std::uint32_t i, std::uint32_t j) const;
  [[nodiscard]] double ground(std::uint32_t i, std::uint32_t j, double u, double v) const;

  std::uint32_t side_;
  std::vector<float> east_wave_;
  std::vector<float> north_wave_;
};

}  // namespace cellstep::formats
