#include "collision/resolve_cell.hpp"

namespace cellstep::physics {
namespace {

/// Moves a claim until a room holds its foot's centre, by projecting that on each plane in turn.
CellPose pull_into(const Room& room, const Pose& claim, const Vec3& foot) {
  constexpr int max_rounds = 32;
  constexpr float depth = 0.01F;  // m
  Vec3 center = foot;
  for (int round = 0; round < max_rounds && !room.is_near(center, -depth / 2); ++round) {
    for (const Plane& plane : room.volume) {
      center += plane.normal * max(depth - distance_to(plane, center), 0);
    }
  }
  if (!room.contains(center)) return {claim, false};
  return {{claim.cell, center - (foot - claim.origin), claim.rotation}, true};
}

}  // namespace

CellPose resolve_cell(const WorldGeometry& geometry, const Mover& mover, const Pose& claim,
                      std::vector<CellId>* consulted) {
  const auto note = [&](CellId cell) {
    if (consulted != nullptr && cell != 0) add_once(*consulted, cell);
    return cell;
  };
  if (!is_outdoor(claim.cell)) {
    const Room* claimed = geometry.room(note(claim.cell));
    if (claimed == nullptr) return {claim, false};
    const Vec3 center = claim.origin + rotate(claim.rotation, mover.spheres[0].center);
    if (claimed->contains(center)) return {claim, true};
    for (const CellId cell : geometry.visible_from(*claimed)) {
      const Room* room = geometry.room(note(cell));
      if (room != nullptr && room->contains(center)) {
        return {{cell, claim.origin, claim.rotation}, true};
      }
    }
    if (!claimed->seen_outside) {
      return mover.shard_rules ? pull_into(*claimed, claim, center) : CellPose{claim, false};
    }
  }
  const Position outdoors = normalize_outdoors(claim.position());
  return {{outdoors.cell, outdoors.origin, claim.rotation},
          geometry.is_resident(note(outdoors.cell))};
}

}  // namespace cellstep::physics
