#include "formats/text/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <vector>

namespace cellstep::formats {
namespace {

constexpr std::size_t longest_quotation = 48;
constexpr std::size_t max_choices_listed = 24;

template <class Number, class... Base>
std::optional<Number> parse_all(std::string_view text, Base... base) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number value{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value, base...);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return value;
}

/// Levenshtein's distance.
std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string_view> closest_word(std::string_view word,
                                             std::span<const std::string_view> known) {
  const std::string plain = lowered(word.substr(0, longest_quotation));
  std::optional<std::string_view> best;
  std::size_t fewest = std::max<std::size_t>(2, plain.size() / 3) + 1;
  for (const std::string_view candidate : known) {
    const std::size_t edits = edits_between(plain, lowered(candidate.substr(0, longest_quotation)));
    if (edits >= fewest || edits >= std::min(plain.size(), candidate.size())) continue;
    fewest = edits;
    best = candidate;
  }
  return best;
}

std::optional<std::uint64_t> parse_whole(std::string_view text) {
  if (text.starts_with("0x") || text.starts_with("0X")) {
    return parse_all<std::uint64_t>(text.substr(2), 16);
  }
  if (const auto whole = parse_all<std::uint64_t>(text, 10)) return whole;
  const std::optional<double> real = parse_double(text);
  if (!real || *real < 0 || *real > 0x1p53 || *real != std::floor(*real)) return std::nullopt;
  return static_cast<std::uint64_t>(*real);
}

std::optional<double> parse_double(std::string_view text) {
  const auto value = parse_all<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<float> parse_float(std::string_view text) {
  if (const auto value = parse_all<float>(text); value && std::isfinite(*value)) return value;
  // What is too small for a float is no error.
  const std::optional<double> wide = parse_double(text);
  if (!wide || std::abs(*wide) > 1) return std::nullopt;
  return static_cast<float>(*wide);
}

std::string lowered(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

std::string in_quotes(std::string_view text) {
  std::string result = "\"";
  for (const char letter : text.substr(0, longest_quotation)) {
    result += static_cast<unsigned char>(letter) < ' ' || letter == '\x7F' ? '?' : letter;
  }
  return result + (text.size() > longest_quotation ? "...\"" : "\"");
}

std::string unknown_word(std::string_view what, std::string_view word,
                         std::span<const std::string_view> known) {
  std::string message = "unknown " + std::string(what) + " " + in_quotes(word);
  if (const auto meant = closest_word(word, known)) {
    return message + "; did you mean " + in_quotes(*meant) + "?";
  }
  if (known.size() > max_choices_listed) return message;
  const char* separator = "; expected one of ";
  for (const std::string_view choice : known) {
    message += separator + in_quotes(choice);
    separator = ", ";
  }
  return message;
}

}  // namespace cellstep::formats
