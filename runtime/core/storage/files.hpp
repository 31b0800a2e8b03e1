// Where stored bytes go to and come from. Every function throws `StorageFailure`.
#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace cellstep::detail {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

/// A file that is written as a draft beside its destination, so that neither a kill nor a full disk
/// harms what was there. A device or a pipe is written directly.
class DraftFile {
 public:
  explicit DraftFile(const std::string& path);
  DraftFile(const DraftFile&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;
  ~DraftFile();

  void write(ByteSpan bytes) const;
  /// Syncs what has been written and, the first time, gives it its name. Writing may go on.
  void commit();

 private:
  void open_draft(const std::string& path);

  std::string destination_;
  std::string draft_;  ///< empty once the file has its name
  bool direct_ = false;
  int descriptor_ = -1;
};

/// A file or a piece of memory, read from start to end.
class ByteSource {
 public:
  explicit ByteSource(ByteSpan memory) : memory_(memory) {}
  explicit ByteSource(const std::string& path);

  /// The next bytes, valid until the next call. There are fewer than `count` only at the end.
  ByteSpan take(std::size_t count);

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  ByteSpan memory_;
  std::unique_ptr<std::FILE, Closer> file_;
  Bytes buffer_;
};

}  // namespace cellstep::detail
