#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace cellstep::formats {

class FileReader;

/// In UTF-8. `Input` drops the one at the start, but files that were joined have more.
inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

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
    if (letter == '\n') ++line_;
    if (++next_ == buffer_.size()) refill();
    if (letter == '\r' && peek() != '\n') ++line_;
    return letter;
  }
  /// Takes the next character if it is `letter`.
  bool skip(char letter) { return peek() == letter && take() != '\0'; }
  /// Takes the next characters if they are `text`, which is short and not empty.
  bool skip(std::string_view text) { return peek() == text.front() && skip_rest(text); }
  /// The next few characters, without taking them. There are fewer than `count` only at the end.
  [[nodiscard]] std::string_view ahead(std::size_t count);
  [[nodiscard]] bool at_end() const { return peek() == '\0'; }
  /// What has been read ahead: at the start, enough to tell the format by.
  [[nodiscard]] std::string_view preview() const { return std::string_view(buffer_).substr(next_); }

  [[nodiscard]] const std::string& name() const { return name_; }
  /// The line of the next character, from 1.
  [[nodiscard]] std::uint32_t line() const { return line_; }
  /// Throws `NAME:LINE: cause`.
  [[noreturn]] void fail(std::uint32_t line, std::string_view cause) const;

 private:
  struct Closer {
    void operator()(FileReader* file) const;
  };

  explicit Input(std::string name);
  bool skip_rest(std::string_view text);
  void start(std::string block);
  void refill();
  void append(std::string block);
  void convert_utf16(std::endian order);
  void check_nothing_undecoded() const;
  [[nodiscard]] std::uint32_t line_at(std::size_t offset) const;

  std::string name_;
  std::unique_ptr<FileReader, Closer> file_;
  std::string buffer_;
  std::size_t next_ = 0;
  std::uint32_t line_ = 1;
  /// The byte order, if the text is UTF-16.
  std::optional<std::endian> utf16_;
  /// The part of a UTF-16 character that the last block ended in.
  std::string undecoded_;
};

}  // namespace cellstep::formats
