#include "core/state/world_clock.hpp"

#include "step/quantum_clock.hpp"

namespace cellstep::detail {

WorldClock::Steps WorldClock::next_tick(std::optional<double> elapsed) {
  ++tick;
  if (!elapsed) {
    ++ticks_since_base;
    return {{time(), time(), static_cast<float>(1 / rate)}};
  }
  const physics::Quanta quanta = physics::cut_into_quanta(carried + *elapsed);
  double step_end = time() - carried;
  base = time() + *elapsed;
  ticks_since_base = 0;
  carried = quanta.carried;
  Steps steps;
  for (const double quantum : quanta.steps) {
    steps.push_back({base, step_end += quantum, static_cast<float>(quantum)});
  }
  return steps;
}

}  // namespace cellstep::detail
