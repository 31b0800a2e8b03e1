// The one place where the reader meets the operating system. Every function throws `Failure`.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string>

#include "cellstep/data_files.hpp"

namespace cellstep::dat {

/// The path of one of the two files in a folder, whatever the letter case of its name.
std::filesystem::path find_file(const std::string& folder, DataFile file);

/// A file that many threads read at once, each at its own offset. It is not mapped into memory,
/// because a mapped file that shrinks kills the process.
class InputFile {
 public:
  explicit InputFile(const std::filesystem::path& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  /// Its size when it was opened.
  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// Fills `bytes`, which must end within `size`.
  void read(std::uint64_t offset, std::span<std::uint8_t> bytes) const;

 private:
  std::uint64_t size_ = 0;
  std::FILE* file_ = nullptr;
};

}  // namespace cellstep::dat
