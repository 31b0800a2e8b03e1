#pragma once

#include "formats/scenario/scenario.hpp"
#include "subcommands.hpp"

namespace cellstep::cli {

/// The workload or the scenario file that the flags name. Throws `Failure`.
[[nodiscard]] formats::Scenario load_source(const SourceOptions& options);

}  // namespace cellstep::cli
