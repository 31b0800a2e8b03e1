#pragma once

#include <cstddef>

namespace cellstep::jobs {

/// Takes each number below `count` through some stages in turn, each `lead` numbers behind the one
/// before. So a stage can prefetch what the next one reads, and a chain of cache misses is hidden.
///
///     pipeline(nodes.size(), 4,
///              [&](std::size_t n) { prefetch(nodes[n]); },
///              [&](std::size_t n) { prefetch(nodes[n]->value); },
///              [&](std::size_t n) { sum += *nodes[n]->value; });
template <class... Stages>
void pipeline(std::size_t count, std::size_t lead, Stages&&... stages) {
  const std::size_t steps = count == 0 ? 0 : count + lead * (sizeof...(stages) - 1);
  for (std::size_t step = 0; step < steps; ++step) {
    std::size_t number = step;  // wraps around for a stage that has not begun
    const auto run = [&](auto& stage) {
      if (number < count) stage(number);
      number -= lead;
    };
    (run(stages), ...);
  }
}

}  // namespace cellstep::jobs
