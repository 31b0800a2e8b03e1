#include "core/storage/shared_shapes.hpp"

#include "core/storage/decoder.hpp"

namespace cellstep::detail {
namespace {

using physics::SharedAccess;

void collect(const auto* built, SharedShapes& shapes) {
  if (built != nullptr && !shapes.contains(built->hash)) {
    shapes.emplace(built->hash, SharedAccess::handle(*built));
  }
}

void collect_from_statics(const physics::BuiltLandblock& built, SharedShapes& shapes) {
  for (const SharedShape& shape : built.static_shapes) collect(SharedAccess::built(shape), shapes);
}

}  // namespace

void collect_shapes(const physics::BuiltLandblock& built, SharedShapes& shapes) {
  for (const RoomShape& shape : built.room_shapes) collect(SharedAccess::built(shape), shapes);
  for (const physics::Building& building : built.buildings) collect(building.shape, shapes);
  collect_from_statics(built, shapes);
}

void collect_shapes(const physics::WorldGeometry::Block& block, SharedShapes& shapes) {
  for (const physics::Room* room : block.rooms) {
    if (room != nullptr) collect(room->shape, shapes);
  }
  for (const auto& [cell, building] : block.buildings) collect(building->shape, shapes);
  if (block.statics_owner != nullptr) collect_from_statics(*block.statics_owner, shapes);
}

void put_shared_shape(Encoder& encoder, const SharedShapes::value_type& entry) {
  encoder.put(entry.first);
  encoder.put(std::holds_alternative<RoomShape>(entry.second));
  std::visit([&](const auto& shape) { encoder.put(shape.def()); }, entry.second);
}

void take_shared_shape(Decoder& decoder, SharedShapes& shapes) {
  const auto hash = decoder.take<std::uint64_t>("hash");
  within("shared shape", hash, [&] {
    if (decoder.take<bool>("is_room")) {
      shapes[hash] = must_read(RoomShape::build(decoder.take<RoomShapeDef>("shape")));
    } else {
      shapes[hash] = must_read(SharedShape::build(decoder.take<ShapeDef>("shape")));
    }
  });
}

}  // namespace cellstep::detail
