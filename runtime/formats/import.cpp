#include "formats/import.hpp"

#include <fmt/core.h>

#include "cellstep/limits.hpp"
#include "formats/failure.hpp"
#include "formats/text.hpp"
#include "spawn_table.hpp"

namespace cellstep::formats {
namespace {

bool holds_sql(const Input& input) {
  std::string name = lowered(input.name());
  if (name.ends_with(".gz")) name.resize(name.size() - 3);
  if (name.ends_with(".sql")) return true;
  if (name.ends_with(".csv") || name.ends_with(".tsv")) return false;
  const std::string start = lowered(input.preview().substr(0, limits::max_text_bytes));
  const auto mentions = [&](std::string_view text) {
    return start.find(text) != std::string::npos;
  };
  return start.starts_with("--") || start.starts_with("/*") || mentions("landblock_instance`") ||
         mentions("insert ") || mentions("replace ") || mentions("create table") ||
         mentions("delete from");
}

}  // namespace

Result<> Importer::read(Input& input) {
  const std::size_t rows_before = rows_.size();
  const std::size_t remarks_before = remarks_.size();
  Result<> result = caught([&] {
    files_.push_back(input.name());
    const SpawnSink sink{
        [&](const SpawnRow& row, std::uint32_t line) { add(row, input, line); },
        [&](const std::string& remark) { remarks_.push_back(input.name() + ": " + remark); }};
    (holds_sql(input) ? read_spawn_sql : read_spawn_csv)(input, sink);
    if (rows_.size() == rows_before) sink.remark("has no landblock_instance rows");
  });
  if (!result) {
    for (; rows_.size() > rows_before; rows_.pop_back()) sources_.erase(rows_.back().guid);
    remarks_.resize(remarks_before);
  }
  return result;
}

void Importer::add(const SpawnRow& row, const Input& input, std::uint32_t line) {
  if (rows_.size() == limits::max_objects) {
    input.fail(line, fmt::format("over the limit of {} objects", limits::max_objects));
  }
  if (const auto first = sources_.find(row.guid); first != sources_.end()) {
    input.fail(line, fmt::format("duplicate guid 0x{:08X}: {}:{} has it too", row.guid,
                                 files_[first->second.file], first->second.line));
  }
  rows_.push_back(row);
  sources_[row.guid] = {static_cast<std::uint32_t>(files_.size() - 1), line};
}

}  // namespace cellstep::formats
