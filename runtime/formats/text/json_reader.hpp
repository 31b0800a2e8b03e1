// JSON with comments and trailing commas, read a piece at a time. Everything throws `Failure`.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "formats/text/input.hpp"

namespace cellstep::formats {

struct JsonPiece;

enum class JsonType : std::uint8_t { null, boolean, number, string, array, object };

/// A value that knows its place in its file. It lasts until the reader's callback returns.
class JsonValue {
 public:
  JsonValue(const JsonPiece& piece, std::uint32_t node) : piece_(&piece), node_(node) {}

  [[nodiscard]] JsonType type() const;
  /// Its key, if it is a member of an object.
  [[nodiscard]] std::string_view key() const;
  /// How many elements or members it has.
  [[nodiscard]] std::uint32_t size() const;
  /// Its first member with this key.
  [[nodiscard]] std::optional<JsonValue> find(std::string_view key) const;
  [[nodiscard]] std::uint32_t line() const;
  /// `FILE:LINE: PATH`.
  [[nodiscard]] std::string place() const;
  /// Throws `FILE:LINE: PATH: cause`.
  [[noreturn]] void fail(std::string_view cause) const;

  // Each of these fails on a value of another type, or out of range.
  void expect(JsonType wanted) const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::string_view string() const;
  [[nodiscard]] float real() const;
  [[nodiscard]] double wide_real() const;
  /// A number, or a string in decimal or hex.
  [[nodiscard]] std::uint64_t whole(std::uint64_t least, std::uint64_t most) const;

  // A value is also the iterator over its parent's elements or members.
  [[nodiscard]] JsonValue begin() const { return {*piece_, node_ + 1}; }
  [[nodiscard]] JsonValue end() const;
  JsonValue operator*() const { return *this; }
  JsonValue& operator++() { return *this = end(); }
  friend bool operator==(const JsonValue&, const JsonValue&) = default;

 private:
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] std::string described() const;

  const JsonPiece* piece_;
  std::uint32_t node_;
};

/// Takes an element of the top-level array called `list`.
using OnJsonElement = std::function<void(std::string_view list, JsonValue element)>;
using OnJsonDocument = std::function<void(JsonValue document)>;

/// Reads one document. The elements of the top-level arrays named in `streamed` go to `on_element`
/// one by one and are forgotten; `on_document` then gets the rest, with those arrays empty.
void read_json(Input& input, const OnJsonDocument& on_document,
               std::span<const std::string_view> streamed = {},
               const OnJsonElement& on_element = {});

}  // namespace cellstep::formats
