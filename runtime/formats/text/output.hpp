#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "common/draft_file.hpp"

struct gzFile_s;

namespace cellstep::formats {

/// Where a writer's text goes.
class Output {
 public:
  Output() = default;
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  Output(Output&&) = delete;
  Output& operator=(Output&&) = delete;
  virtual ~Output() = default;

  /// Appends text. Throws `Failure`.
  virtual void write(std::string_view text) = 0;
};

/// Text kept in memory.
class TextOutput final : public Output {
 public:
  void write(std::string_view text) override { text_ += text; }
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

/// Text of which only the CRC-32 is kept.
class ChecksumOutput final : public Output {
 public:
  void write(std::string_view text) override;
  [[nodiscard]] std::uint32_t checksum() const { return checksum_; }

 private:
  std::uint32_t checksum_ = 0;
};

/// A file that appears whole, at `commit`, or not at all. `-` is standard output; it, devices and
/// pipes are written as they go. A name that ends in `.gz` is compressed. Throws `Failure`.
class FileOutput final : public Output {
 public:
  explicit FileOutput(const std::string& path);
  FileOutput(const FileOutput&) = delete;
  FileOutput& operator=(const FileOutput&) = delete;
  FileOutput(FileOutput&&) = delete;
  FileOutput& operator=(FileOutput&&) = delete;
  ~FileOutput() override;

  void write(std::string_view text) override;
  /// Puts the file in place. Nothing may be written afterwards.
  void commit();

 private:
  template <class Work>
  void naming_the_file(const Work& work) const;

  std::string name_;
  std::unique_ptr<DraftFile> file_;
  gzFile_s* stream_ = nullptr;
};

}  // namespace cellstep::formats
