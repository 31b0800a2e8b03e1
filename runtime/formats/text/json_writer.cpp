#include "formats/text/json_writer.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>

namespace cellstep::formats {

void JsonWriter::separate() {
  if (after_value_) text_ += ',';
  after_value_ = false;
}

JsonWriter& JsonWriter::literal(std::string_view text) {
  separate();
  text_ += text;
  after_value_ = true;
  return *this;
}

template <class Number>
JsonWriter& JsonWriter::digits_of(Number value) {
  if (!std::isfinite(value)) return literal("null");
  std::array<char, 32> digits{};
  const char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
  return literal({digits.data(), end});
}

JsonWriter& JsonWriter::open(char bracket) {
  separate();
  text_ += bracket;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  text_ += bracket;
  after_value_ = true;
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  string(name);
  text_ += ':';
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::string(std::string_view text) {
  open('"');
  for (const char letter : text) {
    if (static_cast<unsigned char>(letter) < ' ') {
      text_ += fmt::format("\\u{:04x}", static_cast<int>(letter));
      continue;
    }
    if (letter == '"' || letter == '\\') text_ += '\\';
    text_ += letter;
  }
  return close('"');
}

JsonWriter& JsonWriter::boolean(bool value) { return literal(value ? "true" : "false"); }
JsonWriter& JsonWriter::whole(std::uint64_t value) { return digits_of(value); }
JsonWriter& JsonWriter::number(float value) { return digits_of(value); }
JsonWriter& JsonWriter::number(double value) { return digits_of(value); }

JsonWriter& JsonWriter::hex(std::uint64_t value, int digits) {
  return string(fmt::format("0x{:0{}X}", value, digits));
}

JsonWriter& JsonWriter::rounded(double value, int decimals) {
  return literal(std::isfinite(value) ? fmt::format("{:.{}f}", value, decimals) : "null");
}

JsonWriter& JsonWriter::wrap() {
  separate();
  return end_line();
}

JsonWriter& JsonWriter::end_line() {
  text_ += '\n';
  after_value_ = false;
  return *this;
}

void JsonWriter::flush(Output& output) {
  output.write(text_);
  text_.clear();
}

}  // namespace cellstep::formats
