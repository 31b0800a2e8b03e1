#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "formats/report/measure.hpp"
#include "formats/report/profile.hpp"
#include "formats/scenario/runner.hpp"

namespace cellstep::cli {

/// What a run came to.
struct RunReport {
  std::size_t objects = 0;
  formats::Census census{};
  std::size_t left_out = 0;
  std::uint64_t ticks = 0;
  double tick_rate = 0;
  unsigned threads = 0;
  std::uint64_t hash = 0;
  double load_s = 0;
  formats::TickCost cost{};
  formats::Totals totals{};
  std::size_t world_bytes = 0;
  std::size_t peak_bytes = 0;
  std::optional<formats::Projection> projection{};
};

[[nodiscard]] std::string as_json(const RunReport& report);
[[nodiscard]] std::string as_summary(const RunReport& report);

}  // namespace cellstep::cli
