// `cellstep dat export`.
#include "place.hpp"
#include "save_scenario.hpp"
#include "subcommands.hpp"

namespace cellstep::cli {

void execute(const DatExportOptions& options) {
  const std::string& path = options.output.value();
  const formats::Scenario scenario =
      scenario_of_place(open_data_files(options.folder, path), options.landblock.value());
  save_scenario(scenario, path);
}

}  // namespace cellstep::cli
