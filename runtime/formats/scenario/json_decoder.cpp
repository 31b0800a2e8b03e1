#include "formats/scenario/json_decoder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cellstep/limits.hpp"
#include "formats/text/text.hpp"

namespace cellstep::formats {

void fail_at(const std::string& place, const std::string& cause) {
  throw Failure(ErrorCode::bad_file, place + ": " + cause);
}

KeyChecker::KeyChecker(JsonValue object) : object_(object) { object.expect(JsonType::object); }

std::optional<JsonValue> KeyChecker::take(const Key& key) {
  known_.at(known_count_++) = key.name;
  const std::optional<JsonValue> value = object_.find(key.name);
  const bool has_rival = !key.rival.empty() && object_.find(key.rival);
  if (value && has_rival)
    value->fail(fmt::format(R"(give "{}" or "{}", not both)", key.name, key.rival));
  if (value) ++taken_;
  if (!value && !has_rival && key.required && !missing_) missing_ = key;
  return value;
}

void KeyChecker::finish() const {
  if (taken_ != object_.size()) {
    const std::span known(known_.data(), known_count_);
    for (const JsonValue member : object_) {
      if (std::find(known.begin(), known.end(), member.key()) == known.end()) {
        member.fail(unknown_word("key", member.key(), known));
      }
      if (object_.find(member.key()) != member) member.fail("this key is given twice");
    }
  }
  if (!missing_) return;
  object_.fail("missing key " + in_quotes(missing_->name) +
               (missing_->rival.empty() ? "" : " or " + in_quotes(missing_->rival)));
}

void JsonDecoder::read_numbers(JsonValue json, std::span<float> numbers) {
  json.expect(JsonType::array);
  if (json.size() != numbers.size()) {
    json.fail(fmt::format("expected {} numbers, not {}", numbers.size(), json.size()));
  }
  auto next = numbers.begin();
  for (const JsonValue element : json) *next++ = element.real();
}

void JsonDecoder::read(JsonValue json, std::int32_t& target) {
  using Range = std::numeric_limits<std::int32_t>;
  const double value = json.type() == JsonType::string
                           ? static_cast<double>(json.whole(0, Range::max()))
                           : json.wide_real();
  if (value < Range::min() || value > Range::max() || value != std::floor(value)) {
    json.fail(fmt::format("expected a whole number from {} to {}, not {}", Range::min(),
                          Range::max(), value));
  }
  target = static_cast<std::int32_t>(value);
}

void JsonDecoder::read(JsonValue json, Vec3& target) {
  std::array<float, 3> xyz{};
  read_numbers(json, xyz);
  target = {xyz[0], xyz[1], xyz[2]};
}

void JsonDecoder::read(JsonValue json, Quat& target) {
  std::array<float, 4> wxyz{};
  read_numbers(json, wxyz);
  target = {wxyz[0], wxyz[1], wxyz[2], wxyz[3]};
}

void JsonDecoder::read(JsonValue json, Plane& target) {
  std::array<float, 4> xyzd{};
  read_numbers(json, xyzd);
  target = {{xyzd[0], xyzd[1], xyzd[2]}, xyzd[3]};
}

void JsonDecoder::read(JsonValue json, PositionFrame& target) {
  json.expect(JsonType::array);
  if (json.size() == 3) return read(json, target.origin);
  if (json.size() != 7) json.fail(fmt::format("expected 3 or 7 numbers, not {}", json.size()));
  std::array<float, 7> all{};
  read_numbers(json, all);
  target = {{all[0], all[1], all[2]}, {all[3], all[4], all[5], all[6]}};
}

void JsonDecoder::read(JsonValue json, BspChild& target) {
  if (json.type() != JsonType::string || parse_whole(json.string())) {
    target.index = static_cast<std::int32_t>(json.whole(0, limits::max_bsp_nodes - 1));
  } else if (json.string() == "empty" || json.string() == "solid") {
    target.index = json.string() == "empty" ? BspNode::empty : BspNode::solid;
  } else {
    json.fail(R"(expected "empty", "solid" or a node's index, not )" + in_quotes(json.string()));
  }
}

void JsonDecoder::read(JsonValue json, ShapeId& target) {
  target = use_shape(json, std::string(json.string()));
}

void JsonDecoder::read(JsonValue json, ModelShape& target) {
  target.id =
      use_shape(json, ModelName{static_cast<std::uint32_t>(json.whole(0, ~0U)), posing_table_});
}

ShapeId JsonDecoder::use_shape(JsonValue json, const ShapeName& name) {
  auto use = shape_uses_.find(name);
  if (use == shape_uses_.end()) {
    if (shape_uses_.size() == limits::max_shapes) {
      json.fail(fmt::format("over the limit of {} shapes", limits::max_shapes));
    }
    const auto id = static_cast<ShapeId>(shape_uses_.size());
    use = shape_uses_.emplace(name, ShapeUse{id, json.place()}).first;
  }
  return use->second.id;
}

std::uint32_t JsonDecoder::enumerator(JsonValue json, Names names) {
  const Result<std::uint32_t> value = value_named(names, "value", json.string());
  if (!value) json.fail(value.error().message);
  return *value;
}

void JsonDecoder::read(JsonValue json, Heading& target) {
  target.degrees = json.real();
  if (std::abs(target.degrees) > limits::max_angle) {
    json.fail(
        fmt::format("{} is beyond the limit of {} degrees", target.degrees, limits::max_angle));
  }
}

}  // namespace cellstep::formats
