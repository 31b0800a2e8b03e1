// `cellstep export`.
#include "common/failure.hpp"
#include "console.hpp"
#include "source.hpp"
#include "subcommands.hpp"

namespace cellstep::cli {

void execute(const ExportOptions& options) {
  const std::string& path = options.output.value();
  check_outputs_apart({options.file.value_or("-")}, {path});
  const formats::Scenario scenario = load_source(options);
  defer_signals();
  formats::FileOutput output(path);
  must(formats::write_scenario(scenario, output));
  stop_if_signalled();
  output.commit();
}

}  // namespace cellstep::cli
