#include "sql_lexer.hpp"

#include <fmt/core.h>

#include "cellstep/limits.hpp"
#include "formats/text.hpp"

namespace cellstep::formats {
namespace {

/// A no-break space, as in text pasted from a web page.
constexpr char no_break_lead = '\xC2';
constexpr char no_break_trail = '\xA0';

bool is_sql_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_sql_letter(char letter) {
  const auto folded = static_cast<unsigned char>(letter) | 0x20U;
  return is_sql_digit(letter) || (folded >= 'a' && folded <= 'z') ||
         (folded >= 0x80 && letter != no_break_lead) || letter == '_';
}

}  // namespace

void SqlLexer::advance() {
  char first = '\0';
  do {
    line_ = input_.line();
    first = input_.take();
  } while (first != '\0' &&
           (static_cast<unsigned char>(first) <= ' ' ||
            (first == no_break_lead && input_.skip(no_break_trail)) || skip_comment(first)));

  text_.clear();
  type_ = Type::end;
  if (first == '\0') return;
  if (first == '\'' || first == '"' || first == '`') return read_quoted(first);
  type_ = Type::symbol;
  text_ = first;
  if (is_sql_letter(first) || (first == '.' && is_sql_digit(input_.peek()))) read_word();
}

bool SqlLexer::skip_comment(char first) {
  if (first == '#' || (first == '-' && input_.skip('-'))) {
    while (!input_.at_end() && input_.line() == line_) input_.take();
    return true;
  }
  if (first != '/' || !input_.skip('*')) return false;
  while (input_.take() != '*' || !input_.skip('/')) {
    if (input_.at_end()) input_.fail(line_, "a comment is never closed");
  }
  return true;
}

void SqlLexer::read_quoted(char quote) {
  type_ = Type::quoted;
  for (;;) {
    if (input_.at_end()) input_.fail(line_, "a quote is never closed");
    const char letter = input_.take();
    if (letter == quote && !input_.skip(quote)) return;
    keep(letter == '\\' && quote != '`' ? input_.take() : letter);
  }
}

void SqlLexer::read_word() {
  type_ = Type::word;
  const bool is_number = is_sql_digit(text_[0]) || text_[0] == '.';
  for (;; keep(input_.take())) {
    const char next = input_.peek();
    const bool after_exponent = text_.back() == 'e' || text_.back() == 'E';
    const bool goes_on_number = next == '.' || (after_exponent && (next == '-' || next == '+'));
    if (!is_sql_letter(next) && !(is_number && goes_on_number)) break;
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
