#pragma once

#include <cstddef>

namespace cellstep {

/// Converts to any member of an aggregate.
struct AnyMember {
  template <class T>
  operator T() const;
};

/// An aggregate's number of members, with each base as one: the most initializers that it takes.
template <class Struct, class... Members>
constexpr std::size_t member_count() {
  if constexpr (requires { Struct{Members{}..., AnyMember{}}; }) {
    return member_count<Struct, Members..., AnyMember>();
  } else {
    return sizeof...(Members);
  }
}

}  // namespace cellstep
