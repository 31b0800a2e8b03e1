// What the subcommands that take a folder of data files share. Everything throws `Failure`.
#pragma once

#include <string>

#include "formats/scenario/scenario.hpp"

namespace cellstep::cli {

/// Opens the data files in a folder, and refuses an `output` that would replace one of them.
[[nodiscard]] DataFiles open_data_files(const std::string& folder, const std::string& output);

/// Says on standard error what has been left out of all that was read from the files.
void note_losses(const DataFiles& files);

/// A scenario of one landblock, without objects or ticks. It notes the losses.
[[nodiscard]] formats::Scenario scenario_of_place(const DataFiles& files, LandblockId id);

}  // namespace cellstep::cli
