// `cellstep export`.
#include "console.hpp"
#include "save_scenario.hpp"
#include "source.hpp"
#include "subcommands.hpp"

namespace cellstep::cli {

void execute(const ExportOptions& options) {
  const std::string& path = options.output.value();
  check_outputs_apart({options.file.value_or("-")}, {path});
  const formats::Scenario scenario = load_source(options);
  save_scenario(scenario, path);
}

}  // namespace cellstep::cli
