#pragma once

#include <cstdint>

#include "cellstep/object.hpp"

namespace cellstep::physics {

/// One incarnation of an id, so that nothing meant for an object reaches its successor.
struct Handle {
  ObjectId id = 0;
  std::uint32_t generation = 0;  ///< 0 if no object had the id

  explicit operator bool() const { return id != 0; }
  friend auto operator<=>(const Handle&, const Handle&) = default;
};

}  // namespace cellstep::physics
