#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "formats/text/input.hpp"

namespace cellstep::formats {

/// MySQL's tokens, without comments. What stands in a versioned comment, `/*!40000 ... */`, is
/// read as the server reads it: as code. Everything throws `Failure`.
class SqlLexer {
 public:
  enum class Type : std::uint8_t {
    end,
    word,
    /// Between backticks.
    identifier,
    quoted,
    symbol,
    /// What DELIMITER has set in place of the semicolon. Its text is `;`.
    delimiter,
  };

  explicit SqlLexer(Input& input) : input_(input) { advance(); }

  [[nodiscard]] Type type() const { return type_; }
  /// A word or number in lower case, a symbol, or what stood between quotes or backticks.
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::uint32_t line() const { return line_; }
  /// Whether the token is this word or symbol.
  [[nodiscard]] bool is(std::string_view bare) const {
    return type_ != Type::quoted && type_ != Type::identifier && text_ == bare;
  }
  [[nodiscard]] bool is_any(std::initializer_list<std::string_view> bare) const;
  [[nodiscard]] bool is_number() const;
  /// Whether the token could be a name, with or without quotes.
  [[nodiscard]] bool is_name() const {
    return type_ == Type::word || type_ == Type::identifier || type_ == Type::quoted;
  }
  /// Whether the token is this name, which is given in lower case.
  [[nodiscard]] bool names(std::string_view name) const;
  [[nodiscard]] bool ends_statement() const { return type_ == Type::end || is(";"); }
  [[nodiscard]] bool in_versioned_comment() const { return versioned_comment_line_ != 0; }
  /// Whether the statement so far has code that only MariaDB runs, or only MySQL from 5.7.
  [[nodiscard]] bool depends_on_version() const { return depends_on_version_; }

  void advance();
  /// Moves on from the end of a statement.
  void begin_statement();
  /// At the word DELIMITER, reads its argument, and stops as at the end of a statement.
  void read_delimiter();
  /// Moves on if the token is this word or symbol.
  bool accept(std::string_view bare);
  /// The same, or fails.
  void expect(std::string_view bare);
  /// Throws `expected WANTED, not TOKEN`.
  [[noreturn]] void unexpected(std::string_view wanted) const;
  /// Throws with the token's line.
  [[noreturn]] void fail(std::string_view cause) const { input_.fail(line_, cause); }

 private:
  [[nodiscard]] bool at_delimiter();
  bool skip_space();
  bool skip_comment();
  bool open_versioned_comment();
  void read_symbol();
  void read_quoted(char quote);
  void read_word();
  void keep(char letter);

  Input& input_;
  Type type_ = Type::end;
  std::string text_;
  std::uint32_t line_ = 1;
  /// Empty while it is the semicolon.
  std::string delimiter_;
  /// Where the open one began, or 0.
  std::uint32_t versioned_comment_line_ = 0;
  bool depends_on_version_ = false;
};

}  // namespace cellstep::formats
