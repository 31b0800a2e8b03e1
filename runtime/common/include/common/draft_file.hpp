#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace cellstep {

/// Throws `errno` as a `Failure`: "cannot write: No space left on device".
[[noreturn]] void fail_to(const char* verb);

/// A file that is written as a draft beside its destination and then renamed, so that neither a
/// kill nor a full disk harms what was there. A device, a pipe or `/dev/stdout` is written
/// directly. Every function throws a `Failure` that does not name the file.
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
  void open_draft(const std::string& path);

  std::string destination_;  ///< empty if the file is written directly
  std::string draft_;        ///< empty once the file has its name
  int descriptor_ = -1;
};

}  // namespace cellstep
