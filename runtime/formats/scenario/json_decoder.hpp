// From JSON values to structs, by their schemas. Everything throws `Failure`.
#pragma once

#include <array>
#include <bitset>
#include <concepts>
#include <limits>
#include <map>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "common/failure.hpp"
#include "formats/scenario/schema.hpp"
#include "formats/text/json_reader.hpp"
#include "formats/text/names.hpp"

namespace cellstep::formats {

/// Throws `PLACE: cause`, for a fault that shows only after its value has been read.
[[noreturn]] void fail_at(const std::string& place, const std::string& cause);

/// The value of a success. A failure is the fault of the file at `place`, unless memory ran out.
template <class T>
T must_at(const std::string& place, Result<T> result) {
  if (result || result.error().code == ErrorCode::out_of_memory) return must(std::move(result));
  fail_at(place, result.error().message);
}

/// Hands out an object's members by key, and at the end objects to any that nobody asked for.
class KeyChecker {
 public:
  explicit KeyChecker(JsonValue object);

  [[nodiscard]] std::optional<JsonValue> take(const Key& key);
  /// Fails on an unknown or repeated key, and only then on a missing one, which it may explain.
  void finish() const;

 private:
  JsonValue object_;
  std::array<std::string_view, 32> known_;
  std::size_t known_count_ = 0;
  std::size_t taken_ = 0;
  std::optional<Key> missing_;
};

class JsonDecoder {
 public:
  /// The first use of a shape's name, which may come before its definition.
  struct ShapeUse {
    ShapeId id{};
    std::string place{};
  };
  /// The id of a model in the data files, and that of the motion table which poses its mesh, if
  /// that is not the model's own.
  using ModelName = std::pair<std::uint32_t, std::optional<std::uint32_t>>;
  /// A key of `shapes`, or a model.
  using ShapeName = std::variant<std::string, ModelName>;
  using ShapeUses = std::map<ShapeName, ShapeUse>;

  /// The shapes named so far. Their ids are provisional, in order of first use.
  [[nodiscard]] const ShapeUses& shape_uses() const { return shape_uses_; }

  /// Sets the table of the models that are named from now on. At first it is 0, for at rest.
  void pose_models_by(std::optional<std::uint32_t> table) { posing_table_ = table; }

  /// Reads the keys of `T` from among an object's.
  template <class T>
  void read_fields(KeyChecker& keys, T& target) {
    static constexpr auto described = schema(Of<T>{});
    described.fields([&](const auto& field) { this->read_field(keys, field, target); });
  }

  template <class T>
  void read(JsonValue json, T& target) {
    if constexpr (std::is_enum_v<T>) {
      target = static_cast<T>(enumerator(json, names_of(T{})));
    } else if constexpr (std::unsigned_integral<T>) {
      target = static_cast<T>(json.whole(0, std::numeric_limits<T>::max()));
    } else {
      KeyChecker keys(json);
      read_fields(keys, target);
      keys.finish();
    }
  }

  static void read(JsonValue json, bool& target) { target = json.boolean(); }
  static void read(JsonValue json, float& target) { target = json.real(); }
  static void read(JsonValue json, double& target) { target = json.wide_real(); }
  static void read(JsonValue json, std::string& target) { target = json.string(); }
  static void read(JsonValue json, std::int32_t& target);
  static void read(JsonValue json, Vec3& target);
  static void read(JsonValue json, Quat& target);
  static void read(JsonValue json, Plane& target);
  static void read(JsonValue json, PositionFrame& target);
  static void read(JsonValue json, Heading& target);
  static void read(JsonValue json, BspChild& target);
  void read(JsonValue json, ShapeId& target);
  void read(JsonValue json, ModelShape& target);

  template <std::size_t Size>
  static void read(JsonValue json, std::array<float, Size>& target) {
    read_numbers(json, target);
  }

  template <std::size_t Size>
  static void read(JsonValue json, std::bitset<Size>& target) {
    json.expect(JsonType::array);
    for (const JsonValue index : json) target.set(index.whole(0, Size - 1));
  }

  template <class Enum>
  static void read(JsonValue json, EnumSet<Enum>& target) {
    json.expect(JsonType::array);
    target = {};
    for (const JsonValue name : json)
      target.set(static_cast<Enum>(enumerator(name, names_of(Enum{}))));
  }

  template <class T>
  void read(JsonValue json, std::optional<T>& target) {
    if (json.type() != JsonType::null) read(json, target.emplace());
  }

  template <class T>
  void read(JsonValue json, std::vector<T>& target) {
    json.expect(JsonType::array);
    target.reserve(json.size());
    for (const JsonValue element : json) read(element, target.emplace_back());
  }

 private:
  ShapeId use_shape(JsonValue json, const ShapeName& name);
  static std::uint32_t enumerator(JsonValue json, Names names);
  static void read_numbers(JsonValue json, std::span<float> numbers);

  template <class T, class Value>
  void read_field(KeyChecker& keys, const MemberField<T, Value>& field, T& target) {
    if (const auto json = keys.take(field.key)) read(*json, target.*field.member);
  }

  template <class T, class Value>
  void read_field(KeyChecker& keys, const PartField<T, Value>& field, T& target) {
    read_fields(keys, target.*field.member);
  }

  template <class T, class Value>
  void read_field(KeyChecker& keys, const DerivedField<T, Value>& field, T& target) {
    const auto json = keys.take(field.key);
    if (!json) return;
    Value value{};
    read(*json, value);
    field.set(target, value);
  }

  ShapeUses shape_uses_;
  std::optional<std::uint32_t> posing_table_ = 0;
};

}  // namespace cellstep::formats
