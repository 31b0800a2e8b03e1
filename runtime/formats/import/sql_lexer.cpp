#include "formats/import/sql_lexer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cellstep/limits.hpp"
#include "formats/text/text.hpp"

namespace cellstep::formats {
namespace {

/// A no-break space, as in text pasted from a web page.
constexpr std::string_view no_break_space = "\xC2\xA0";
constexpr std::size_t max_delimiter_bytes = 15;
/// MariaDB takes the comments for MySQL 5.7 and later as plain ones.
constexpr std::uint64_t first_mysql_only_version = 50700;

bool is_sql_space(char letter) {
  return letter != '\0' && static_cast<unsigned char>(letter) <= ' ';
}

bool is_sql_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_sql_letter(char letter) {
  const auto folded = static_cast<unsigned char>(letter) | 0x20U;
  return is_sql_digit(letter) || (folded >= 'a' && folded <= 'z') ||
         (folded >= 0x80 && letter != no_break_space[0]) || letter == '_';
}

}  // namespace

bool SqlLexer::is_any(std::initializer_list<std::string_view> bare) const {
  return std::ranges::any_of(bare, [&](std::string_view one) { return is(one); });
}

bool SqlLexer::is_number() const {
  return type_ == Type::word && (is_sql_digit(text_[0]) || text_[0] == '.');
}

bool SqlLexer::names(std::string_view name) const {
  return is_name() && text_.size() == name.size() && lowered(text_) == name;
}

void SqlLexer::advance() {
  do {
    line_ = input_.line();
  } while (!at_delimiter() && (skip_space() || skip_comment()));

  if (at_delimiter()) {
    input_.skip(delimiter_);
    type_ = Type::delimiter;
    text_ = ";";
    return;
  }
  text_.clear();
  type_ = Type::end;
  const char first = input_.take();
  if (first == '\0') {
    if (in_versioned_comment()) input_.fail(versioned_comment_line_, "a comment is never closed");
    return;
  }
  if (first == '\'' || first == '"' || first == '`') return read_quoted(first);
  text_ = first;
  if (is_sql_letter(first) || (first == '.' && is_sql_digit(input_.peek()))) return read_word();
  read_symbol();
}

void SqlLexer::begin_statement() {
  depends_on_version_ = depends_on_version_ && in_versioned_comment();
  advance();
}

void SqlLexer::read_delimiter() {
  while (input_.skip(' ') || input_.skip('\t') || input_.skip(no_break_space)) continue;
  std::string text;
  while (!input_.at_end() && !is_sql_space(input_.peek()) && text.size() <= max_delimiter_bytes) {
    text += input_.take();
  }
  if (text.size() > 2 && text.front() == text.back() && text.find_first_of("'\"`") == 0) {
    text = text.substr(1, text.size() - 2);
  }
  if (text.empty() || text.size() > max_delimiter_bytes) {
    fail(fmt::format("DELIMITER needs a delimiter of 1 to {} bytes", max_delimiter_bytes));
  }
  delimiter_ = text == ";" ? "" : text;
  type_ = Type::delimiter;
  text_ = ";";
}

bool SqlLexer::at_delimiter() {
  return !delimiter_.empty() && input_.peek() == delimiter_[0] &&
         input_.ahead(delimiter_.size()) == delimiter_;
}

bool SqlLexer::skip_space() {
  if (is_sql_space(input_.peek())) return input_.take() != '\0';
  return input_.skip(no_break_space) || input_.skip(byte_order_mark);
}

bool SqlLexer::skip_comment() {
  const char first = input_.peek();
  if (first == '#' || first == '-') {
    const std::string_view start = input_.ahead(3);
    // Within a statement, `5--3` is a subtraction.
    const bool is_minus = start.size() == 3 && is_sql_digit(start[2]) && type_ == Type::word;
    if (first == '-' && (!start.starts_with("--") || is_minus)) return false;
    // A byte-order mark begins a file that was joined to one without a last line end.
    while (!input_.at_end() && input_.line() == line_ && !input_.skip(byte_order_mark)) {
      input_.take();
    }
    return true;
  }
  if (first == '*' && in_versioned_comment() && input_.skip("*/")) {
    versioned_comment_line_ = 0;
    return true;
  }
  if (first != '/' || !input_.skip("/*")) return false;
  if (open_versioned_comment()) return true;
  while (input_.take() != '*' || !input_.skip('/')) {
    if (input_.at_end()) fail("a comment is never closed");
  }
  return true;
}

bool SqlLexer::open_versioned_comment() {
  const bool is_for_mariadb = input_.skip("M!");
  if (!is_for_mariadb && !input_.skip('!')) return false;
  // A version has five or six digits. Fewer are a number in the code.
  std::string version(input_.ahead(6));
  version.erase(std::ranges::find_if_not(version, is_sql_digit), version.end());
  // No server has such a version, which is how mariadb-dump hides a command for its client.
  if (version.starts_with("99999")) return false;
  const bool has_version = version.size() >= 5 && input_.skip(version);
  if (is_for_mariadb || (has_version && parse_whole(version) >= first_mysql_only_version)) {
    depends_on_version_ = true;
  }
  versioned_comment_line_ = line_;
  return true;
}

void SqlLexer::read_symbol() {
  type_ = Type::symbol;
  const char first = text_[0];
  const char next = input_.peek();
  const bool compares = first == '<' || first == '>' || first == '!';
  if (compares && (next == '=' || next == '>') && !at_delimiter()) text_ += input_.take();
}

void SqlLexer::read_quoted(char quote) {
  type_ = quote == '`' ? Type::identifier : Type::quoted;
  for (;;) {
    if (input_.at_end()) input_.fail(line_, "a quote is never closed");
    const char letter = input_.take();
    if (letter == quote && !input_.skip(quote)) return;
    keep(letter == '\\' && quote != '`' ? input_.take() : letter);
  }
}

void SqlLexer::read_word() {
  type_ = Type::word;
  const bool in_number = is_number();
  for (; !at_delimiter(); keep(input_.take())) {
    const char next = input_.peek();
    const bool after_exponent = text_.back() == 'e' || text_.back() == 'E';
    const bool goes_on_number = next == '.' || (after_exponent && (next == '-' || next == '+'));
    if (!is_sql_letter(next) && !(in_number && goes_on_number)) break;
  }
  text_ = lowered(text_);
}

// A dump of a whole database has long texts in other tables. Their ends are of no use.
void SqlLexer::keep(char letter) {
  if (text_.size() < limits::max_text_bytes) {
    text_ += letter;
  } else {
    text_.back() = '?';
  }
}

bool SqlLexer::accept(std::string_view bare) {
  if (!is(bare)) return false;
  advance();
  return true;
}

void SqlLexer::expect(std::string_view bare) {
  if (!accept(bare)) unexpected(in_quotes(bare));
}

void SqlLexer::unexpected(std::string_view wanted) const {
  input_.fail(line_, fmt::format("expected {}, not {}", wanted,
                                 type_ == Type::end ? "the end of the file" : in_quotes(text_)));
}

}  // namespace cellstep::formats
