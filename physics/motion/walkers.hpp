// Steering and the open-ground fast path for a batch of objects at once. The results are the bits
// of `steer` and `move` in step.hpp; docs/rules/collision.md, section 12, says why.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "object/context.hpp"

namespace cellstep::physics {

/// What steering hands to the sweep.
struct Intent {
  Vec3 origin;  ///< wanted, as is the rotation
  Quat rotation;
  Vec3 landing;               ///< where an open-ground sweep ends, if nothing is in the way
  std::uint8_t triangle = 0;  ///< of its landblock's terrain, under `landing`
  bool on_open_ground = false;
};

/// The fields of many objects, a column each, for the vector code to work on.
struct WalkerColumns {
  static constexpr std::size_t capacity = 128;
  // The odd size keeps the columns from sharing cache sets.
  using Column = std::array<float, capacity + 16>;
  template <std::size_t Count>
  using Columns = std::array<Column, Count>;

  alignas(64) Columns<3> origin;
  Columns<4> rotation;     // becomes the wanted rotation
  Columns<3> translation;  // becomes the wanted origin
  Columns<4> turn;
  Columns<4> plane;  // the contact plane, and then the triangle under the foot
  Columns<2> wall;
  Columns<3> foot;  // in the object's own axes, and then the world's
  Column radius;
  Column depth;
  Columns<3> end;
  Column distance;  // to the wanted origin
  Column valid;     // 1 or 0
};

// walkers_simd.cpp
void begin_strides(WalkerColumns& columns, std::size_t count);
void finish_strides(WalkerColumns& columns, std::size_t count);

/// Steers a batch of objects.
class Walkers {
 public:
  void clear() { count_ = 0; }
  /// Runs the managers that edit the object's offset.
  void add(Object& object, const Context& context);
  /// Works out the wanted poses, and where each would end on open ground.
  void advance(const Atlas& atlas);

  struct Result {
    float reach;
    bool takes_turn;  ///< if not, its move is already done
  };
  /// Finishes steering the object that was added `index`th.
  Result finish(std::size_t index, Intent& intent, const Context& context);

 private:
  void find_ground(std::size_t index, const Atlas& atlas);

  WalkerColumns columns_{};
  std::array<Object*, WalkerColumns::capacity> objects_{};
  std::array<std::uint8_t, WalkerColumns::capacity> triangles_{};
  std::size_t count_ = 0;
};

/// Whether a body could touch a mover of this extent at `origin`, seen from above.
inline bool is_in_the_way(const Body& other, CellId cell, const Vec3& origin, float extent) {
  const float touch = extent + other.extent() + extent_slack;
  return horizontal_squared(rebased(other.pose.origin, other.pose.cell, cell) - origin) <=
         touch * touch;
}

/// Commits an open-ground intent that no body is in the way of, and adds the distance to `covered`.
/// False, with nothing changed, if a building is near.
bool walk_open_ground(Object& object, const Intent& intent, const Context& context, float& covered);

}  // namespace cellstep::physics
