#include "space/room.hpp"

namespace cellstep::physics {

std::vector<CellId> Room::visible_list() const {
  std::vector<CellId> cells;
  cells.reserve(visible.size());
  for (const std::uint16_t low : visible) cells.push_back(cell_in(landblock_of(id), low));
  return cells;
}

CellDef Room::definition() const {
  if (def != nullptr) return *def;
  CellDef cell{.id = id,
               .seen_outside = seen_outside,
               .origin = pose.origin,
               .rotation = pose.rotation,
               .shape = SharedAccess::handle(*shape)};
  if (has_visible_list) cell.visible = visible_list();
  cell.portals.reserve(portals.size());
  std::span<const std::uint16_t> rest = portal_faces;
  for (const Portal& portal : portals) {
    const std::span<const std::uint16_t> face = rest.subspan(1, rest.front());
    rest = rest.subspan(1 + face.size());
    cell.portals.push_back({Face(face.begin(), face.end()),
                            portal.to != 0 ? portal.to : cell_in(landblock_of(id), 0xFFFF)});
  }
  return cell;
}

}  // namespace cellstep::physics
