#include "place.hpp"

#include <fmt/format.h>

#include <algorithm>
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

void note_losses(const DataFiles& files) {
  constexpr std::size_t max_named = 10;
  std::vector<DataProblem> losses = must(files.problems());
  std::erase_if(losses,
                [](const DataProblem& one) { return one.kind == DataProblemKind::repaired; });
  // A damaged record is the cause of the losses in what uses it, so it goes first.
  std::stable_partition(losses.begin(), losses.end(), [](const DataProblem& one) {
    return one.kind == DataProblemKind::damaged;
  });
  const std::size_t named = std::min(losses.size(), max_named);
  for (std::size_t index = 0; index < named; ++index) note(losses[index].message);
  if (losses.size() == named) return;
  note(fmt::format("problems in the data files that are not shown: {}; see `cellstep dat check`",
                   losses.size() - named));
}

formats::Scenario scenario_of_place(const DataFiles& files, LandblockId id) {
  if (!must_read(files.has_landblock(id))) {
    throw Failure(ErrorCode::invalid_argument,
                  fmt::format("--landblock: the data files have no landblock 0x{:04X}", id));
  }
  Landblock landblock = must_read(files.landblock(id));
  note_losses(files);
  return {.about = fmt::format("Landblock 0x{:04X}, from the data files.", id),
          .landblocks = {std::move(landblock)}};
}

}  // namespace cellstep::cli
