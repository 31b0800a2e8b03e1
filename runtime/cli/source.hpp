#pragma once

#include "common/failure.hpp"
#include "formats/workloads/workload.hpp"
#include "subcommands.hpp"

namespace cellstep::cli {

/// The workload or the scenario file that the flags name. Throws `Failure`.
[[nodiscard]] inline formats::Scenario load_source(const SourceOptions& options) {
  constexpr std::uint32_t default_objects = 100'000;
  if (!options.workload) return must(formats::load_scenario(options.file.value()));
  return must(formats::make_workload(*options.workload, options.objects.value_or(default_objects),
                                     options.seed.value_or(1)));
}

}  // namespace cellstep::cli
