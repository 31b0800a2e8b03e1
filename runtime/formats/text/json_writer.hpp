#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "formats/text/output.hpp"

namespace cellstep::formats {

/// Builds compact JSON, and puts in the commas.
///
///     json.open('{').key("tick").whole(3).close('}').end_line().flush(output);
class JsonWriter {
 public:
  /// Begins an object with `{` or an array with `[`.
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);
  JsonWriter& key(std::string_view name);

  JsonWriter& string(std::string_view text);
  JsonWriter& boolean(bool value);
  JsonWriter& whole(std::uint64_t value);
  /// A string of `0x` and so many hex digits.
  JsonWriter& hex(std::uint64_t value, int digits);
  /// The fewest digits that read back as the same value; `null` if it is not finite.
  JsonWriter& number(float value);
  JsonWriter& number(double value);
  /// A number rounded to so many decimals.
  JsonWriter& rounded(double value, int decimals);
  /// A value that is JSON already.
  JsonWriter& literal(std::string_view text);

  /// Starts the next key or element on a line of its own.
  JsonWriter& wrap();
  /// Ends a whole document, or a line of JSON Lines.
  JsonWriter& end_line();
  /// Hands over what has been built so far.
  void flush(Output& output);

 private:
  void separate();
  template <class Number>
  JsonWriter& digits_of(Number value);

  std::string text_;
  bool after_value_ = false;
};

}  // namespace cellstep::formats
