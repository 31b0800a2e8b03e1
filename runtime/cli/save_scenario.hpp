#pragma once

#include <string>

#include "formats/scenario/scenario.hpp"

namespace cellstep::cli {

/// Writes a scenario file whole, or leaves the old one if it fails or a signal comes. `dat` is the
/// folder of data files that it names, if any. Throws `Failure`.
void save_scenario(const formats::Scenario& scenario, const std::string& path,
                   const std::string& dat = "");

}  // namespace cellstep::cli
