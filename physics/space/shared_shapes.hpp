// What `SharedShape` and `RoomShape` hold. Both are immutable once built, and never move.
#pragma once

#include <memory>

#include "space/free_prism.hpp"
#include "space/shape.hpp"

namespace cellstep::physics {

struct BuiltSharedShape : Shape, std::enable_shared_from_this<BuiltSharedShape> {
  explicit BuiltSharedShape(ShapeDef checked) : Shape(std::move(checked), {}) {}

  std::uint64_t hash = 0;  ///< of `def`, by which files refer to it; the runtime fills it in
};

/// A checked RoomShapeDef, and what collision derives from it, in its own axes.
struct BuiltRoomShape : std::enable_shared_from_this<BuiltRoomShape> {
  RoomShapeDef def;
  std::uint64_t hash = 0;  ///< as above
  Mesh walls;
  std::vector<Plane> volume;
  Aabb bounds;  ///< of the vertices and the volume
  std::vector<FloorPrism> prisms;
  FreePrisms free_prisms;  ///< of a cell whose portals leave the prisms whole
};

Result<std::shared_ptr<BuiltSharedShape>> build_shared_shape(ShapeDef def);
Result<std::shared_ptr<BuiltRoomShape>> build_room_shape(RoomShapeDef def);

/// Goes between the public handles and what they hold.
struct SharedAccess {
  static const BuiltSharedShape* built(const SharedShape& handle) { return handle.built_.get(); }
  static const BuiltRoomShape* built(const RoomShape& handle) { return handle.built_.get(); }

  static SharedShape handle(const BuiltSharedShape& built) { return holding<SharedShape>(built); }
  static RoomShape handle(const BuiltRoomShape& built) { return holding<RoomShape>(built); }

 private:
  template <class Handle, class Built>
  static Handle holding(const Built& built) {
    Handle handle;
    handle.built_ = built.shared_from_this();
    return handle;
  }
};

}  // namespace cellstep::physics
