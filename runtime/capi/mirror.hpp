// Copies between a C struct and the C++ struct that has the same fields in the same order.
//
// If only the C++ struct gains a field, this no longer compiles for it. Where the C struct cannot
// follow, give the pair a `mirror` overload of its own. tests/capi/check_api.py compares the names.
#pragma once

#include <cstddef>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>

#include "cellstep/cellstep.h"
#include "cellstep/enum_set.hpp"
#include "common/member_count.hpp"

namespace cellstep::capi {

template <std::size_t Count>
auto tie_fields(auto& value) {
  static_assert(Count >= 1 && Count <= 16, "add a case for a struct with so many fields");
#define CELLSTEP_TIE(count, ...)    \
  if constexpr (Count == (count)) { \
    auto& [__VA_ARGS__] = value;    \
    return std::tie(__VA_ARGS__);   \
  }
  CELLSTEP_TIE(1, a)
  CELLSTEP_TIE(2, a, b)
  CELLSTEP_TIE(3, a, b, c)
  CELLSTEP_TIE(4, a, b, c, d)
  CELLSTEP_TIE(5, a, b, c, d, e)
  CELLSTEP_TIE(6, a, b, c, d, e, f)
  CELLSTEP_TIE(7, a, b, c, d, e, f, g)
  CELLSTEP_TIE(8, a, b, c, d, e, f, g, h)
  CELLSTEP_TIE(9, a, b, c, d, e, f, g, h, i)
  CELLSTEP_TIE(10, a, b, c, d, e, f, g, h, i, j)
  CELLSTEP_TIE(11, a, b, c, d, e, f, g, h, i, j, k)
  CELLSTEP_TIE(12, a, b, c, d, e, f, g, h, i, j, k, l)
  CELLSTEP_TIE(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  CELLSTEP_TIE(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  CELLSTEP_TIE(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  CELLSTEP_TIE(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
#undef CELLSTEP_TIE
}

inline void mirror(const cellstep_optional& from, std::optional<float>& to) {
  to = from.present != 0 ? std::optional(from.value) : std::nullopt;
}
inline void mirror(const std::optional<float>& from, cellstep_optional& to) {
  to.present = from.has_value();
  to.value = from.value_or(0);
}
template <class Enum>
void mirror(const std::uint32_t& from, EnumSet<Enum>& to) {
  to = EnumSet<Enum>::from_bits(from);
}
template <class Enum>
void mirror(const EnumSet<Enum>& from, std::uint32_t& to) {
  to = from.bits();
}

template <class From, class To>
void mirror(const From& from, To& to) {
  if constexpr (std::is_scalar_v<From>) {
    static_assert(sizeof(From) == sizeof(To) &&
                  std::is_floating_point_v<From> == std::is_floating_point_v<To>);
    to = static_cast<To>(from);
  } else {
    // The C++ structs have default values, so only the C one is trivial.
    constexpr std::size_t count =
        member_count<std::conditional_t<std::is_trivial_v<To>, To, From>>();
    const auto sources = tie_fields<count>(from);
    const auto targets = tie_fields<count>(to);
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      (mirror(std::get<Index>(sources), std::get<Index>(targets)), ...);
    }
    (std::make_index_sequence<count>{});
  }
}

template <class To, class From>
To mirrored(const From& from) {
  To to{};
  mirror(from, to);
  return to;
}

}  // namespace cellstep::capi
