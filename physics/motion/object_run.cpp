#include "motion/object_run.hpp"

#include <array>

namespace cellstep::physics {

// Each stage reads what the one before it asked for.
void ObjectRun::fetch_rooms(const Atlas& atlas) const {
  std::array<const Room*, 512> rooms;
  std::size_t count = 0;
  const auto add = [&](CellId cell) {
    const Room* room = atlas.room(cell);
    if (room == nullptr || count == rooms.size()) return;
    prefetch(room, sizeof *room);
    rooms[count++] = room;
  };
  for (const Object* object : std::span(objects, size)) {
    if (!is_outdoor(object->pose.cell)) add(object->pose.cell);
  }
  const std::size_t occupied = count;
  for (const Room* room : std::span(rooms).first(occupied)) {
    prefetch_items(room->portals);
    prefetch_items(room->volume);
    room->walls.fetch();
  }
  for (const Room* room : std::span(rooms).first(occupied)) {
    for (const Portal& portal : room->portals) add(portal.to);
  }
  for (const Room* next_door : std::span(rooms).subspan(occupied, count - occupied)) {
    prefetch_items(next_door->volume);
  }
}

}  // namespace cellstep::physics
