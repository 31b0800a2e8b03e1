#include "formats/import/import_log.hpp"

#include <fmt/format.h>

#include "common/failure.hpp"

namespace cellstep::formats {

std::string ImportLog::name_of(SourceLine source) const {
  return fmt::format("{}:{}", files_[source.file], source.line);
}

void ImportLog::fail(SourceLine source, std::string_view cause) const {
  throw Failure(ErrorCode::bad_file, fmt::format("{}: {}", name_of(source), cause));
}

ImportLog::Entry& ImportLog::entry_for(const std::string& text, SourceLine source) {
  const auto [found, is_new] = entry_by_text_.try_emplace(text, entries_.size());
  if (is_new) entries_.push_back({text, source});
  return entries_[found->second];
}

void ImportLog::remark(const std::string& text) {
  const SourceLine file = at(0);
  Entry& entry = entry_for(text, file);
  if (entry.count == 0 || entry.last_file != file.file) ++entry.count;
  entry.last_file = file.file;
}

void ImportLog::count_rows(const std::string& outcome, SourceLine source, std::size_t rows) {
  if (rows > 0) entry_for(outcome, source).count += rows;
}

std::vector<std::string> ImportLog::remarks() const {
  std::vector<std::string> lines;
  for (const auto& [text, first, last_file, count] : entries_) {
    if (first.line == 0) {
      const std::string others = count == 1 ? "" : fmt::format(" ({} files like it)", count);
      lines.push_back(fmt::format("{}: {}{}", files_[first.file], text, others));
    } else if (count == 1) {
      lines.push_back(fmt::format("{}: 1 row, at {}", text, name_of(first)));
    } else {
      lines.push_back(fmt::format("{}: {} rows, the first at {}", text, count, name_of(first)));
    }
  }
  return lines;
}

}  // namespace cellstep::formats
