#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace cellstep::formats {

/// A line of one of the files of an import.
struct SourceLine {
  std::uint32_t file = 0;
  std::uint32_t line = 0;
};

/// The names of an import's files, and the remarks on them. A world has thousands of files, so a
/// remark that comes again is only counted.
class ImportLog {
 public:
  void begin_file(const std::string& name) { files_.push_back(name); }
  /// A line of the latest file.
  [[nodiscard]] SourceLine at(std::uint32_t line) const {
    return {static_cast<std::uint32_t>(files_.size() - 1), line};
  }
  /// `FILE:LINE`.
  [[nodiscard]] std::string name_of(SourceLine source) const;
  /// Throws `FILE:LINE: cause`.
  [[noreturn]] void fail(SourceLine source, std::string_view cause) const;

  /// Says something of the latest file.
  void remark(const std::string& text);
  /// Counts rows that `outcome` happened to.
  void count_rows(const std::string& outcome, SourceLine source, std::size_t rows = 1);

  /// In the order in which they first came.
  [[nodiscard]] std::vector<std::string> remarks() const;

 private:
  struct Entry {
    std::string text;
    /// Its line is 0 in a remark on whole files.
    SourceLine first;
    std::uint32_t last_file = 0;
    std::size_t count = 0;
  };

  Entry& entry_for(const std::string& text, SourceLine source);

  std::vector<std::string> files_;
  std::vector<Entry> entries_;
  std::map<std::string, std::size_t> entry_by_text_;
};

}  // namespace cellstep::formats
