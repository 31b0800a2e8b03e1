#pragma once

#include <cstdint>

namespace cellstep::physics {

/// Steele, Lea and Flood's SplitMix64 generator. Its one word is part of the world's state.
struct SplitMix64 {
  std::uint64_t state = 0;

  /// A number from 0 up to 1.
  float draw() {
    std::uint64_t bits = state += 0x9E3779B97F4A7C15ULL;
    bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ bits >> 27U) * 0x94D049BB133111EBULL;
    return static_cast<float>((bits ^ bits >> 31U) >> 40U) / static_cast<float>(1U << 24U);
  }
};

}  // namespace cellstep::physics
