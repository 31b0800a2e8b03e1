// `cellstep import`.
#include "formats/import.hpp"

#include "console.hpp"
#include "formats/failure.hpp"
#include "subcommands.hpp"

namespace cellstep::cli {

void execute(const ImportOptions& options) {
  const std::string& path = options.output.value();
  const formats::SpawnFiles files = formats::must(formats::list_spawn_files(options.files));
  check_outputs_apart(files.paths, {path});
  formats::Importer importer;
  for (const std::string& file : files.paths) {
    formats::Input input = formats::Input::open(file);
    formats::must(importer.read(input));
  }
  const formats::ImportedRows imported = formats::must(std::move(importer).finish());
  if (imported.rows.empty()) {
    const std::string where = options.files.size() == 1 ? options.files[0] : "the files";
    std::string message = "there are no landblock_instance rows in " + where;
    for (const std::string& remark : imported.remarks) {
      if (remark.starts_with("deleted")) message += "; " + remark;
    }
    throw formats::Failure(ErrorCode::bad_file, message);
  }
  const formats::Scenario scenario = formats::must(formats::scenario_around(imported.rows));

  defer_signals();
  formats::FileOutput output(path);
  formats::must(formats::write_scenario(scenario, output));
  stop_if_signalled();
  output.commit();
  for (const std::string& remark : files.remarks) note(remark);
  for (const std::string& remark : imported.remarks) note(remark);
  note(scenario.about);
}

}  // namespace cellstep::cli
