// How `run --restore` tells whether a snapshot was saved from the scenario that it is given.
#pragma once

#include <string>

#include "formats/scenario/scenario.hpp"

namespace cellstep::cli {

/// A checksum of a scenario's content, whatever file or workload it came from. It leaves out the
/// description, and the ticks and rules, which flags override. The scenario ends as it began.
[[nodiscard]] std::string label_of(formats::Scenario& scenario);

/// Says nothing of a snapshot that it cannot judge, such as a host's own.
void warn_if_saved_from_another(const std::string& snapshot, const std::string& label);

}  // namespace cellstep::cli
