#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct gzFile_s;

namespace cellstep::formats {

/// A text, read once from start to end in constant memory. It may be compressed with gzip, begin
/// with a byte-order mark, or be UTF-16; what comes out is UTF-8. Every function throws `Failure`.
class Input {
 public:
  /// A file, or standard input for `-`.
  [[nodiscard]] static Input open(const std::string& path);
  /// Uncompressed text in memory. Messages call it `name`.
  [[nodiscard]] static Input of_text(std::string name, std::string text);

  /// The next character, or NUL at the end. A NUL in the text is a failure.
  [[nodiscard]] char peek() const { return buffer_[next_]; }
  /// The same, and moves on.
  char take() {
    const char letter = peek();
    if (letter == '\0') return letter;
    if (++next_ == buffer_.size()) refill();
    if (letter == '\n' || (letter == '\r' && peek() != '\n')) ++line_;
    return letter;
  }
  /// Takes the next character if it is `letter`.
  bool skip(char letter) { return peek() == letter && take() != '\0'; }
  [[nodiscard]] bool at_end() const { return peek() == '\0'; }
  /// What has been read ahead: at the start, enough to tell the format by.
  [[nodiscard]] std::string_view preview() const { return std::string_view(buffer_).substr(next_); }

  [[nodiscard]] const std::string& name() const { return name_; }
  /// The line of the next character, from 1.
  [[nodiscard]] std::uint32_t line() const { return line_; }
  /// Throws `NAME:LINE: cause`.
  [[noreturn]] void fail(std::uint32_t line, std::string_view cause) const;

 private:
  enum class Encoding : std::uint8_t { unknown, utf8, utf16_little, utf16_big };
  struct Closer {
    void operator()(gzFile_s* file) const;
  };

  explicit Input(std::string name);
  void refill();
  void read_block();
  void decode_block();
  void convert_utf16();

  std::string name_;
  std::unique_ptr<gzFile_s, Closer> file_;
  std::string buffer_;
  std::size_t next_ = 0;
  std::uint64_t bytes_read_ = 0;
  std::uint32_t line_ = 1;
  Encoding encoding_ = Encoding::unknown;
  char32_t high_surrogate_ = 0;
};

}  // namespace cellstep::formats
