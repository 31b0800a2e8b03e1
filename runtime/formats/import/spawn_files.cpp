// From the arguments of an import to its files, in the order in which they apply.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "common/failure.hpp"
#include "formats/import/import.hpp"
#include "formats/text/text.hpp"

namespace cellstep::formats {
namespace {

class SpawnFolderWalk {
 public:
  void visit(const std::filesystem::path& folder) {
    const std::filesystem::path real = std::filesystem::canonical(folder);
    if (std::ranges::find(ancestors_, real) != ancestors_.end()) {
      throw Failure(ErrorCode::bad_file, folder.string() + ": links to a folder that holds it");
    }
    ancestors_.push_back(real);
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      names.push_back(entry.path().filename().string());
    }
    std::ranges::sort(names);
    for (const std::string& name : names) {
      const std::filesystem::path path = folder / name;
      const bool is_hidden = name.starts_with('.');
      if (!is_hidden && std::filesystem::is_directory(path)) {
        visit(path);
      } else {
        // Opening a named pipe would wait for a writer.
        const bool is_read = !is_hidden && is_spawn_name(name) && !std::filesystem::is_other(path);
        (is_read ? files : skipped).push_back(path.string());
      }
    }
    ancestors_.pop_back();
  }

  std::vector<std::string> files;
  std::vector<std::string> skipped;

 private:
  static bool is_spawn_name(const std::string& name) {
    const std::string type = spawn_file_extension(name);
    return type == ".sql" || type == ".csv" || type == ".tsv" || type == ".json";
  }

  std::vector<std::filesystem::path> ancestors_;
};

void add_spawn_folder(const std::string& folder, SpawnFiles& list) {
  SpawnFolderWalk walk;
  try {
    walk.visit(folder);
  } catch (const std::filesystem::filesystem_error& error) {
    throw Failure(ErrorCode::bad_file, fmt::format("{}: cannot read: {}", error.path1().string(),
                                                   error.code().message()));
  }
  if (walk.files.empty()) {
    throw Failure(ErrorCode::bad_file, folder + ": has no .sql, .csv, .tsv or .json files");
  }
  list.paths.insert(list.paths.end(), walk.files.begin(), walk.files.end());
  if (walk.skipped.empty()) return;
  const std::size_t others = walk.skipped.size() - 1;
  list.remarks.push_back(
      fmt::format("skipped {}{}: hidden, or not a .sql, .csv, .tsv or .json file",
                  walk.skipped.front(), others == 0 ? "" : fmt::format(" and {} more", others)));
}

}  // namespace

std::string spawn_file_extension(std::string_view name) {
  std::string plain = lowered(name);
  if (plain.ends_with(".gz")) plain.resize(plain.size() - 3);
  return plain.erase(0, plain.rfind('.'));
}

Result<SpawnFiles> list_spawn_files(const std::vector<std::string>& arguments) {
  return caught([&] {
    SpawnFiles list;
    for (const std::string& argument : arguments) {
      // Opening the file will report whatever is wrong with it.
      std::error_code ignored;
      if (argument != "-" && std::filesystem::is_directory(argument, ignored)) {
        add_spawn_folder(argument, list);
      } else {
        list.paths.push_back(argument);
      }
    }
    return list;
  });
}

}  // namespace cellstep::formats
