#pragma once

#include <zlib.h>

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>

namespace cellstep::formats {

/// The bytes of a file, decompressed if it is gzip. Everything throws `Failure`.
///
/// zlib's `gzread` will not do, because it drops whatever follows the last sound gzip member.
class FileReader {
 public:
  /// Opens a file, or standard input for `-`. Messages call it `name`.
  FileReader(const std::string& path, std::string name);
  FileReader(const FileReader&) = delete;
  FileReader& operator=(const FileReader&) = delete;
  ~FileReader();

  /// The next bytes. Only the last block is short, and after it they are empty.
  [[nodiscard]] std::string read_block();

 private:
  [[nodiscard]] std::string read_stored_block();
  [[nodiscard]] std::string inflate_block();
  bool has_stored_bytes();
  bool start_member();
  void check_size(std::uint64_t bytes) const;
  [[noreturn]] void fail(const std::string& cause) const;

  std::string name_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::string stored_;
  z_stream stream_{};
  bool compressed_ = false;
  bool in_member_ = false;
  std::uint64_t bytes_read_ = 0;
};

}  // namespace cellstep::formats
