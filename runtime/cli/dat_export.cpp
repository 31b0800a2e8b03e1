// `cellstep dat export`.
#include "common/failure.hpp"
#include "console.hpp"
#include "place.hpp"
#include "subcommands.hpp"

namespace cellstep::cli {

void execute(const DatExportOptions& options) {
  const std::string& path = options.output.value();
  const formats::Scenario scenario =
      scenario_of_place(open_data_files(options.folder, path), options.landblock.value());
  defer_signals();
  formats::FileOutput output(path);
  must(formats::write_scenario(scenario, output));
  stop_if_signalled();
  output.commit();
}

}  // namespace cellstep::cli
