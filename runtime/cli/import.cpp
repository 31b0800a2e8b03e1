// `cellstep import`.
#include "formats/import.hpp"

#include "console.hpp"
#include "formats/failure.hpp"
#include "subcommands.hpp"

namespace cellstep::cli {

void execute(const ImportOptions& options) {
  const std::string& path = options.output.value();
  check_outputs_apart(options.files, {path});
  formats::Importer importer;
  for (const std::string& file : options.files) {
    formats::Input input = formats::Input::open(file);
    formats::must(importer.read(input));
  }
  if (importer.rows().empty()) {
    const std::string where = options.files.size() == 1 ? options.files[0] : "the files";
    throw formats::Failure(ErrorCode::bad_file, "there are no landblock_instance rows in " + where);
  }
  const formats::Scenario scenario = formats::must(formats::scenario_around(importer.rows()));

  defer_signals();
  formats::FileOutput output(path);
  formats::must(formats::write_scenario(scenario, output));
  stop_if_signalled();
  output.commit();
  for (const std::string& remark : importer.remarks()) note(remark);
  note(scenario.about);
}

}  // namespace cellstep::cli
