#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

#include "common/os_files.hpp"
#include "common/process.hpp"

namespace cellstep {

/// Where a write to `path` goes: behind any symbolic links, even if nothing is there yet. It stops
/// at a name for an open descriptor, such as `/dev/fd/2`.
[[nodiscard]] std::filesystem::path behind_links(const std::filesystem::path& path);

/// A file that is written as a draft beside its destination and then renamed, so that neither a
/// kill nor a full disk harms what was there. A device, a pipe or an open descriptor such as
/// `/dev/stderr` is written directly. A forked child can neither write nor delete it. Every
/// function throws a `Failure` that does not name the file.
class DraftFile {
 public:
  explicit DraftFile(const std::string& path);
  DraftFile(const DraftFile&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;
  /// Deletes a draft that was not committed.
  ~DraftFile();

  void write(std::span<const std::uint8_t> bytes) const;
  /// For a library that does its own writing.
  [[nodiscard]] int descriptor() const { return descriptor_; }
  /// Syncs what has been written and, the first time, gives it its name. Writing may go on.
  void commit();

 private:
  void open_draft(const std::filesystem::path& destination, bool is_private);
  void refuse_a_forked_child() const;

  std::string destination_;  ///< empty if the file is written directly
  std::string draft_;        ///< empty once the file has its name
  int descriptor_ = -1;
  int owner_ = process_id();
};

}  // namespace cellstep
