#pragma once

#include "formats/scenario/scenario.hpp"
#include "subcommands.hpp"

namespace cellstep::cli {

/// The workload or the scenario file that the flags name. It notes what was left out of the data
/// files. Throws `Failure`.
[[nodiscard]] formats::Scenario load_source(const SourceOptions& options);

}  // namespace cellstep::cli
