// A schema lists the keys of a struct once, for the reader (decoder.hpp) and the writers
// (encoder.hpp) alike:
//
//     constexpr auto schema(Of<StickTo>) {
//       return record("stick_to", required("target", &StickTo::target));
//     }
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

#include "cellstep/geometry.hpp"
#include "cellstep/space.hpp"

namespace cellstep::formats {

/// Picks a struct's overload of `schema`.
template <class T>
struct Of {};

struct Key {
  std::string_view name{};
  bool required = false;     ///< must be read, and is written even when it has its default
  bool hex = false;          ///< its numbers are written in hex
  std::string_view rival{};  ///< another way to say the same, which may not be given too
};

/// A key that is a member.
template <class T, class Value>
struct MemberField {
  Key key;
  Value T::*member;
};

/// A member whose own keys stand among its owner's.
template <class T, class Value>
struct PartField {
  Value T::*member;
};

/// A key that is worked out from members. It is written when `get` gives a value.
template <class T, class Value>
struct DerivedField {
  Key key;
  void (*set)(T&, const Value&);
  std::optional<Value> (*get)(const T&);
};

template <class T, class Value>
constexpr MemberField<T, Value> required(std::string_view name, Value T::*member) {
  return {{.name = name, .required = true}, member};
}

template <class T, class Value>
constexpr MemberField<T, Value> defaulted(std::string_view name, Value T::*member) {
  return {{.name = name}, member};
}

template <class T, class Value>
constexpr MemberField<T, Value> in_hex(MemberField<T, Value> field) {
  field.key.hex = true;
  return field;
}

template <class T, class Value>
constexpr PartField<T, Value> part(Value T::*member) {
  return {member};
}

/// A key that is only read: a short way to say what other keys can.
template <class T, class Value>
constexpr DerivedField<T, Value> shorthand(Key key,
                                           std::type_identity_t<void (*)(T&, const Value&)> set) {
  return {key, set, nullptr};
}

/// A struct's name in files, and `fields(visit)`, which visits its fields in order.
template <class Fields>
struct Record {
  std::string_view name;
  Fields fields;
};

template <class... Field>
constexpr auto record(std::string_view name, Field... field) {
  const auto fields = [field...]([[maybe_unused]] const auto& visit) { (visit(field), ...); };
  return Record<decltype(fields)>{name, fields};
}

// Places, which every other schema uses.

/// An angle that becomes a rotation before the library could check its range.
struct Heading {
  float degrees = 0;
};

/// A child of a `BspNode`: a node's index, or a leaf by its name.
struct BspChild {
  std::int32_t index = 0;
};

/// `heading`, for the `rotation` of a pose or a frame.
template <class T>
constexpr auto heading_field() {
  return shorthand<T, Heading>(
      {.name = "heading", .rival = "rotation"},
      [](T& frame, const Heading& heading) { frame.rotation = upright(heading.degrees); });
}

/// A shape that is named by a model of the data files.
struct ModelShape {
  ShapeId id{};
};

/// `setup`, in place of a `shape`.
template <class T>
constexpr auto setup_field() {
  return shorthand<T, ModelShape>({.name = "setup", .rival = "shape"},
                                  [](T& user, const ModelShape& model) { user.shape = model.id; });
}

/// A `shape` that is required unless there is a `setup`.
template <class T>
constexpr MemberField<T, ShapeId> shape_field() {
  return {{.name = "shape", .required = true, .rival = "setup"}, &T::shape};
}

constexpr auto schema(Of<Position>) {
  return record("position", in_hex(required("cell", &Position::cell)),
                required("origin", &Position::origin));
}

constexpr auto schema(Of<Pose>) {
  return record("pose", in_hex(required("cell", &Pose::cell)), required("origin", &Pose::origin),
                defaulted("rotation", &Pose::rotation), heading_field<Pose>());
}

}  // namespace cellstep::formats
