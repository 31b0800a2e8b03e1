#include "formats/import/import.hpp"

#include <algorithm>
#include <array>

#include "cellstep/limits.hpp"
#include "common/failure.hpp"
#include "formats/import/spawn_readers.hpp"
#include "formats/text/text.hpp"

namespace cellstep::formats {
namespace {

using SpawnReader = bool (*)(Input& input, ImportState& state);

SpawnReader spawn_reader_for(const Input& input) {
  const std::string extension = spawn_file_extension(input.name());
  if (extension == ".sql") return read_spawn_sql;
  if (extension == ".csv" || extension == ".tsv") return read_spawn_csv;
  std::string start = lowered(input.preview().substr(0, limits::max_text_bytes));
  start.erase(0, start.find_first_not_of(" \t\r\n"));
  const bool may_be_json = start.starts_with('[') || start.starts_with('/');
  if (start.starts_with('{') || (extension == ".json" && may_be_json)) return read_spawn_map;

  const auto opens = [&](const char* text) { return start.starts_with(text); };
  const auto mentions = [&](const char* text) { return start.find(text) != std::string::npos; };
  const bool is_sql =
      opens("--") || opens("/*") ||
      std::ranges::any_of(std::array{"landblock_instance`", "insert ", "replace ", "create table",
                                     "delete from", "drop table", "truncate ", "update landblock_"},
                          mentions);
  return is_sql ? read_spawn_sql : read_spawn_csv;
}

}  // namespace

Importer::Importer() : state_(std::make_unique<ImportState>()) {}
Importer::~Importer() = default;

Result<> Importer::read(Input& input) {
  if (!status_) return status_;
  status_ = caught([&] {
    state_->log.begin_file(input.name());
    if (!spawn_reader_for(input)(input, *state_)) {
      state_->log.remark("has no landblock_instance rows");
    }
  });
  return status_;
}

Result<ImportedRows> Importer::finish() && {
  if (!status_) return status_.error();
  const std::unique_ptr<ImportState> state = std::move(state_);
  return caught([&] { return ImportedRows{state->table.finish(), state->log.remarks()}; });
}

}  // namespace cellstep::formats
