// From an Environment to room shapes: docs/rules/data-files.md, section 7.
#pragma once

#include <map>

#include "dat/portal_records.hpp"
#include "dat/repair.hpp"

namespace cellstep::dat {

struct Room {
  RoomShape shape{};
  /// The drawn polygons by id, as unchecked faces of the shape's vertices. Any may be a portal.
  std::map<std::uint16_t, Face> drawn{};
};

/// An Environment's rooms by id. One that cannot be built does not harm the others.
using Rooms = std::map<std::uint32_t, Result<Room>>;

Rooms build_rooms(std::uint32_t id, const Environment& environment, ProblemLog& log);

/// Reports faults in one shape of an Environment.
Reporter room_reporter(ProblemLog& log, std::uint32_t environment, std::uint32_t shape);

}  // namespace cellstep::dat
