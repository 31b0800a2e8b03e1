// `cellstep import`.
#include "formats/import/import.hpp"

#include <filesystem>

#include "common/failure.hpp"
#include "console.hpp"
#include "place.hpp"
#include "save_scenario.hpp"
#include "subcommands.hpp"

namespace cellstep::cli {
namespace {

/// The scenario may be piped or moved, so it names the folder from the root.
std::string full_path(const std::string& folder) {
  std::error_code error;
  const std::filesystem::path path = std::filesystem::canonical(folder, error);
  if (error) throw Failure(ErrorCode::bad_file, folder + ": " + error.message());
  return path.string();
}

}  // namespace

void execute(const ImportOptions& options) {
  const std::string& path = options.output.value();
  const formats::SpawnFiles files = must(formats::list_spawn_files(options.files));
  check_outputs_apart(files.paths, {path});
  std::optional<DataFiles> data_files;
  if (options.dat) data_files = open_data_files(*options.dat, path);
  formats::Importer importer;
  for (const std::string& file : files.paths) {
    formats::Input input = formats::Input::open(file);
    must(importer.read(input));
  }
  const formats::ImportedRows imported = must(std::move(importer).finish());
  if (imported.rows.empty()) {
    const std::string where = options.files.size() == 1 ? options.files[0] : "the files";
    std::string message = "there are no landblock_instance rows in " + where;
    for (const std::string& remark : imported.remarks) {
      if (remark.starts_with("deleted")) message += "; " + remark;
    }
    throw Failure(ErrorCode::bad_file, message);
  }
  const formats::ImportedScene scene =
      data_files ? must_read(formats::scenario_in(*data_files, imported.rows))
                 : formats::ImportedScene{must(formats::scenario_around(imported.rows))};

  save_scenario(scene.scenario, path, options.dat ? full_path(*options.dat) : "");
  for (const std::string& remark : files.remarks) note(remark);
  for (const std::string& remark : imported.remarks) note(remark);
  if (data_files) note_losses(*data_files);
  for (const std::string& remark : scene.remarks) note(remark);
  note(scene.scenario.about);
}

}  // namespace cellstep::cli
