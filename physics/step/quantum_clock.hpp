// Cutting elapsed time into steps: docs/rules/tick.md, "Clock".
#pragma once

#include <absl/container/inlined_vector.h>

namespace cellstep::physics {

/// More seconds than this pass without a step.
inline constexpr double longest_gap = 2;

struct Quanta {
  absl::InlinedVector<double, 11> steps;
  double carried = 0;  ///< to be added to the next elapsed time
};

inline Quanta cut_into_quanta(double elapsed) {
  constexpr double longest_step = 0.2;  // s, as is the next
  constexpr double shortest_remainder = 1.0 / 30;
  Quanta quanta;
  if (elapsed <= 0.0002 || elapsed > longest_gap) return quanta;
  while (elapsed > longest_step) {
    quanta.steps.push_back(longest_step);
    elapsed -= longest_step;
  }
  if (quanta.steps.empty() || elapsed > shortest_remainder) {
    quanta.steps.push_back(elapsed);
  } else {
    quanta.carried = elapsed;
  }
  return quanta;
}

}  // namespace cellstep::physics
