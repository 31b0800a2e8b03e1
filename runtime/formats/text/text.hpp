// Numbers and words as people write them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace cellstep::formats {

/// A whole number in decimal or in `0x` hex of either case. `12.0` and `1e3` are whole too.
[[nodiscard]] std::optional<std::uint64_t> parse_whole(std::string_view text);

/// A finite number, whatever the locale.
[[nodiscard]] std::optional<double> parse_double(std::string_view text);
[[nodiscard]] std::optional<float> parse_float(std::string_view text);

/// The text with its ASCII letters in lower case.
[[nodiscard]] std::string lowered(std::string_view text);

/// A user's text for a message: in quotes, cut short, and free of control characters.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// The known word that `word` is probably a misspelling of.
[[nodiscard]] std::optional<std::string_view> closest_word(std::string_view word,
                                                           std::span<const std::string_view> known);

/// `unknown WHAT "word"`, and then the word that was probably meant, or else a list of choices.
[[nodiscard]] std::string unknown_word(std::string_view what, std::string_view word,
                                       std::span<const std::string_view> known);

}  // namespace cellstep::formats
