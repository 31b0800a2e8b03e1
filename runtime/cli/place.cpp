#include "place.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "common/failure.hpp"
#include "console.hpp"
#include "formats/text/text.hpp"

namespace cellstep::cli {

DataFiles open_data_files(const std::string& folder, const std::string& output) {
  namespace fs = std::filesystem;
  DataFiles files = must_read(DataFiles::open(folder));
  std::error_code error;
  for (fs::directory_iterator at(folder, error), end; at != end; at.increment(error)) {
    if (formats::lowered(at->path().extension().string()) != ".dat") continue;
    check_outputs_apart({at->path().string()}, {output});
  }
  return files;
}

formats::Scenario scenario_of_place(const DataFiles& files, LandblockId id) {
  if (!must_read(files.has_landblock(id))) {
    throw Failure(ErrorCode::invalid_argument,
                  fmt::format("--landblock: the data files have no landblock 0x{:04X}", id));
  }
  return {.about = fmt::format("Landblock 0x{:04X}, from the data files.", id),
          .landblocks = {must_read(files.landblock(id))}};
}

}  // namespace cellstep::cli
