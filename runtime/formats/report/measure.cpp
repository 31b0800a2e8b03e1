#include "formats/report/measure.hpp"

#include <algorithm>

namespace cellstep::formats {

bool TickMeter::add(double tick_ms, const TickStats& stats) {
  if (to_skip_ > 0) {
    --to_skip_;
    return false;
  }
  tick_ms_.push_back(static_cast<float>(tick_ms));
  sums_.mean_ms += tick_ms;
  sums_.mail += static_cast<double>(stats.mail_sent);
  for (std::size_t phase = 0; phase < phase_count; ++phase) {
    sums_.phase_ms.at(phase) += stats.phase_ms.at(phase);
  }
  return true;
}

TickCost TickMeter::cost() const {
  if (tick_ms_.empty()) return {};
  std::vector<float> sorted = tick_ms_;
  std::sort(sorted.begin(), sorted.end());
  const auto nearest_rank = [&](std::size_t percent) {
    return static_cast<double>(sorted[(sorted.size() * percent + 99) / 100 - 1]);
  };
  const auto ticks = static_cast<double>(sorted.size());
  TickCost cost{.mean_ms = sums_.mean_ms / ticks,
                .p50_ms = nearest_rank(50),
                .p99_ms = nearest_rank(99),
                .phase_ms = sums_.phase_ms,
                .mail = sums_.mail / ticks,
                .ticks = sorted.size()};
  for (double& ms : cost.phase_ms) ms /= ticks;
  return cost;
}

Census take_census(const World& world) {
  Census census;
  for (const ObjectId id : world.object_ids()) {
    const Presence presence = world.object(id).value().presence;
    if (presence == Presence::resident) ++census.resident;
    if (presence == Presence::lost) ++census.lost;
  }
  return census;
}

}  // namespace cellstep::formats
