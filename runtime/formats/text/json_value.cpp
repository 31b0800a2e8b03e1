#include <fmt/format.h>

#include <array>

#include "common/failure.hpp"
#include "formats/text/json_piece.hpp"
#include "formats/text/json_reader.hpp"
#include "formats/text/text.hpp"

namespace cellstep::formats {
namespace {

std::string_view json_type_name(JsonType type) {
  static constexpr std::array<std::string_view, 6> names{"null",     "true or false", "a number",
                                                         "a string", "an array",      "an object"};
  return names.at(static_cast<std::size_t>(type));
}

}  // namespace

JsonType JsonValue::type() const { return piece_->nodes[node_].type; }
std::string_view JsonValue::key() const { return piece_->view(piece_->nodes[node_].key); }
std::string_view JsonValue::text() const { return piece_->view(piece_->nodes[node_].text); }
std::uint32_t JsonValue::size() const { return piece_->nodes[node_].children; }
std::uint32_t JsonValue::line() const { return piece_->nodes[node_].line; }
JsonValue JsonValue::end() const { return {*piece_, piece_->nodes[node_].end}; }

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  for (const JsonValue member : *this) {
    if (member.key() == key) return member;
  }
  return std::nullopt;
}

std::string JsonValue::place() const {
  std::string path;
  for (std::uint32_t at = node_; at != 0; at = piece_->nodes[at].parent) {
    const JsonPiece::Node& node = piece_->nodes[at];
    if (piece_->nodes[node.parent].type == JsonType::array) {
      path.insert(0, fmt::format("[{}]", node.ordinal));
      continue;
    }
    const std::string key = in_quotes(piece_->view(node.key));
    path.insert(0, (node.parent == 0 ? "" : ".") + key.substr(1, key.size() - 2));
  }
  return fmt::format("{}:{}{}{}", piece_->file, line(), path.empty() ? "" : ": ", path);
}

void JsonValue::fail(std::string_view cause) const {
  throw Failure(ErrorCode::bad_file, fmt::format("{}: {}", place(), cause));
}

std::string JsonValue::described() const {
  if (type() == JsonType::string) return "the string " + in_quotes(text());
  const bool is_short = !text().empty() && text().size() <= 32;
  return std::string(is_short ? text() : json_type_name(type()));
}

void JsonValue::expect(JsonType wanted) const {
  if (type() != wanted)
    fail(fmt::format("expected {}, not {}", json_type_name(wanted), described()));
}

bool JsonValue::boolean() const {
  expect(JsonType::boolean);
  return text() == "true";
}

std::string_view JsonValue::string() const {
  expect(JsonType::string);
  return text();
}

float JsonValue::real() const {
  expect(JsonType::number);
  if (const auto value = parse_float(text())) return *value;
  fail(described() + " is out of range");
}

double JsonValue::wide_real() const {
  expect(JsonType::number);
  if (const auto value = parse_double(text())) return *value;
  fail(described() + " is out of range");
}

std::uint64_t JsonValue::whole(std::uint64_t least, std::uint64_t most) const {
  const std::optional<std::uint64_t> value = parse_whole(text());
  if (value && *value >= least && *value <= most) return *value;
  fail(fmt::format("expected a whole number from {} to {}, not {}", least, most, described()));
}

}  // namespace cellstep::formats
