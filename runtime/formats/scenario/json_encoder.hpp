// From structs to JSON, by their schemas.
#pragma once

#include <array>
#include <bit>
#include <bitset>
#include <concepts>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "formats/scenario/scenario.hpp"
#include "formats/scenario/schema.hpp"
#include "formats/text/json_writer.hpp"
#include "formats/text/names.hpp"

namespace cellstep::formats {

class JsonEncoder {
 public:
  explicit JsonEncoder(JsonWriter& json, std::span<const NamedShape> shapes = {})
      : json_(json), shapes_(shapes) {}

  /// Writes the keys of `T` into the open object, but for those that have their defaults.
  template <class T>
  void write_fields(const T& source) {
    static constexpr auto described = schema(Of<T>{});
    described.fields([&](const auto& field) { this->write_field(field, source); });
  }

  /// Writes the record's name under `key`, and then its keys.
  template <class T>
  void write_named(std::string_view key, const T& source) {
    json_.key(key).string(schema(Of<T>{}).name);
    write_fields(source);
  }

  template <class... T>
  void write_named(std::string_view key, const std::variant<T...>& source) {
    std::visit([&](const auto& held) { this->write_named(key, held); }, source);
  }

  template <class T>
  void write(const T& source) {
    if constexpr (std::is_enum_v<T>) {
      json_.string(name_of(source));
    } else if constexpr (std::floating_point<T>) {
      json_.number(source);
    } else if constexpr (std::unsigned_integral<T>) {
      hex_ ? json_.hex(source, 2 * sizeof source) : json_.whole(source);
    } else if constexpr (requires { source.begin(); }) {
      json_.open('[');
      for (const auto& element : source) write(element);
      json_.close(']');
    } else {
      json_.open('{');
      write_fields(source);
      json_.close('}');
    }
  }

  void write(bool source) { json_.boolean(source); }
  void write(std::int32_t source) { json_.literal(std::to_string(source)); }
  void write(const std::string& source) { json_.string(source); }
  void write(const Vec3& v) { write(std::array{v.x, v.y, v.z}); }
  void write(const Quat& q) { write(std::array{q.w, q.x, q.y, q.z}); }
  void write(const Plane& p) { write(std::array{p.normal.x, p.normal.y, p.normal.z, p.d}); }
  void write(Heading heading) { json_.number(heading.degrees); }
  void write(ModelShape model) { write(model.id); }
  void write(ShapeId shape) { json_.string(shapes_[static_cast<std::size_t>(shape)].name); }

  void write(const PositionFrame& frame) {
    const auto& [v, q] = frame;
    if (is_default(q, Quat{})) return write(v);
    write(std::array{v.x, v.y, v.z, q.w, q.x, q.y, q.z});
  }

  void write(BspChild child) {
    if (child.index >= 0) return write(static_cast<std::uint32_t>(child.index));
    json_.string(child.index == BspNode::empty ? "empty" : "solid");
  }

  template <std::size_t Size>
  void write(const std::bitset<Size>& source) {
    json_.open('[');
    for (std::size_t index = 0; index < Size; ++index) {
      if (source[index]) json_.whole(index);
    }
    json_.close(']');
  }

  template <class Enum>
  void write(const EnumSet<Enum>& source) {
    json_.open('[');
    for (const Name& name : names_of(Enum{})) {
      if (source.has(static_cast<Enum>(name.value))) json_.string(name.text);
    }
    json_.close(']');
  }

  template <class T>
  void write(const std::optional<T>& source) {
    write(source.value());
  }

 private:
  /// Whether a value can be left out. Floats compare by their bits, so that -0 survives.
  template <class T>
  static bool is_default(const T& value, const T& standard) {
    if constexpr (std::is_same_v<T, MeshDef>) {
      return value.vertices.empty() && value.polygons.empty() && value.bsp.empty();
    } else if constexpr (requires { value.empty(); }) {
      return value.empty();
    } else if constexpr (requires { value.has_value(); }) {
      return !value.has_value();
    } else {
      using Bytes = std::array<std::byte, sizeof(T)>;
      return std::bit_cast<Bytes>(value) == std::bit_cast<Bytes>(standard);
    }
  }

  template <class Value>
  void write_member(const Key& key, const Value& value) {
    json_.key(key.name);
    hex_ = key.hex;
    write(value);
    hex_ = false;
  }

  template <class T, class Value>
  void write_field(const MemberField<T, Value>& field, const T& source) {
    static const T defaults{};
    if (field.key.required || !is_default(source.*field.member, defaults.*field.member)) {
      write_member(field.key, source.*field.member);
    }
  }

  template <class T, class Value>
  void write_field(const PartField<T, Value>& field, const T& source) {
    write_fields(source.*field.member);
  }

  template <class T, class Value>
  void write_field(const DerivedField<T, Value>& field, const T& source) {
    if (field.get == nullptr) return;
    if (const std::optional<Value> value = field.get(source)) write_member(field.key, *value);
  }

  JsonWriter& json_;
  std::span<const NamedShape> shapes_;
  bool hex_ = false;
};

}  // namespace cellstep::formats
