#include "motion/object_run.hpp"

namespace cellstep::physics {

void ObjectRun::fetch_rooms(const Atlas& atlas) const {
  constexpr std::size_t plain_room_bytes = 640;  // up to the corners of its first face
  for (const Object* object : std::span(objects, size)) {
    if (is_outdoor(object->pose.cell)) continue;
    const Room* room = atlas.room(object->pose.cell);
    if (room == nullptr) continue;
    if (object->is(State::sliding) || object->shadows.size() > 1) {
      prefetch(room, plain_room_bytes);
    } else {
      prefetch(&room->clearings, sizeof room->clearings + sizeof(Clearing) + 56);
    }
  }
}

}  // namespace cellstep::physics
