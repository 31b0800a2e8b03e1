#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "formats/input.hpp"

namespace cellstep::formats {

/// MySQL's tokens, without comments. Everything throws `Failure`.
class SqlLexer {
 public:
  enum class Type : std::uint8_t { end, word, quoted, symbol };

  explicit SqlLexer(Input& input) : input_(input) { advance(); }

  [[nodiscard]] Type type() const { return type_; }
  /// A word or number in lower case, a symbol, or what stood between quotes or backticks.
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::uint32_t line() const { return line_; }
  /// Whether the token is this word or symbol.
  [[nodiscard]] bool is(std::string_view bare) const {
    return type_ != Type::quoted && text_ == bare;
  }

  void advance();
  /// Moves on if the token is this word or symbol.
  bool accept(std::string_view bare);
  /// The same, or fails.
  void expect(std::string_view bare);
  /// Throws `expected WANTED, not TOKEN`.
  [[noreturn]] void unexpected(std::string_view wanted) const;

 private:
  bool skip_comment(char first);
  void read_quoted(char quote);
  void read_word();
  void keep(char letter);

  Input& input_;
  Type type_ = Type::end;
  std::string text_;
  std::uint32_t line_ = 1;
};

}  // namespace cellstep::formats
