// What keeps the lists of fields whole, and old files readable: docs/snapshots.md, "Changing them".
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "common/member_count.hpp"

namespace cellstep::detail {

/// Of snapshots and recordings. A release that changes what is stored raises it.
inline constexpr std::uint32_t storage_version = 2;

template <class T, class Plain>
concept Is = std::same_as<std::remove_const_t<T>, Plain>;

template <class T, class... Plain>
concept IsOneOf = (Is<T, Plain> || ...);

/// Opens a list of fields, and stops the build once the struct has another number of members.
/// Unlike its size, that is the same on every platform, and notices a member that fits in the
/// padding.
template <std::size_t Count, class Struct>
constexpr void members(const Struct& /*value*/) {
  static_assert(member_count<Struct>() == Count,
                "list the new member, unless it is not state, and then correct this count; "
                "for a command or an event, run ./dev generate");
}

template <class T>
bool is_unused(const T& value) {
  if constexpr (requires { value.empty(); }) {
    return value.empty();
  } else if constexpr (std::is_constructible_v<bool, T> && !std::is_arithmetic_v<T>) {
    return !value;
  } else {
    return value == T{};
  }
}

/// Lists a field that came with a later version: `since<2>(a, "mass", v.mass)`. An older file
/// leaves it at its default. A hash leaves it out while it is zero or empty, so a world that has no
/// use for it keeps its hash.
template <std::uint32_t Version, class Archive>
void since(Archive& archive, const char* name, auto& value) {
  static_assert(Version <= storage_version, "raise storage_version");
  if constexpr (requires { archive.has_field(Version, name, true); }) {
    if (!archive.has_field(Version, name, is_unused(value))) return;
  }
  archive(name, value);
}

/// The same for a field that is stored but never hashed. It is for bookkeeping that most worlds
/// have, and that under retail's rules decides nothing but events.
template <std::uint32_t Version, class Archive>
void unhashed_since(Archive& archive, const char* name, auto& value) {
  if constexpr (requires { archive.has_field(Version, name, true); }) {
    if (!archive.has_field(Version, name, true)) return;
  }
  archive(name, value);
}

}  // namespace cellstep::detail
