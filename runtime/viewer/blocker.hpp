// What keeps an object from going on.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "cellstep/world.hpp"

namespace cellstep::viewer {

struct Blocker {
  ObjectId object = 0;
  std::string_view obstacle{};  ///< in words, if it is no object
  std::uint64_t tick = 0;       ///< the last in which it was in the way
  Position stopped_at{};        ///< where the blocked object then was
};

/// What stops a short step forward, for an object whose move is stalled or held to a crawl.
/// If nothing does, the answer for the tick `before` stands until the object moves: its sliding
/// normal can hold it at a door that has since opened.
[[nodiscard]] std::optional<Blocker> find_blocker(const World& world, const ObjectState& object,
                                                  const std::optional<Blocker>& before);

}  // namespace cellstep::viewer
