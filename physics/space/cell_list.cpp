#include "space/cell_list.hpp"

namespace cellstep::physics {
namespace {

void add_if_on_map(CellList& list, MapCell cell) {
  if (cell.on_map()) add_once(list, cell.id());
}

/// Spheres in the coordinates of one cell, seen from others.
struct SphereSet {
  CellId cell;
  std::span<const Sphere> spheres;

  template <class Test>
  [[nodiscard]] bool any(CellId seen_from, Test test) const {
    return std::any_of(spheres.begin(), spheres.end(), [&](const Sphere& sphere) {
      return test(Sphere{rebased(sphere.center, cell, seen_from), sphere.radius});
    });
  }
  [[nodiscard]] bool meets(const Room& room) const {
    return any(room.id, [&](const Sphere& sphere) { return room.meets(sphere); });
  }
  [[nodiscard]] bool passes_cull_plane(const Portal& portal) const {
    return any(portal.to, [&](const Sphere& sphere) {
      return !(distance_to(portal.cull_plane, sphere.center) < -Room::meeting_depth(sphere));
    });
  }
  [[nodiscard]] bool reaches(const Room& room, const Portal& portal) const {
    return any(room.id, [&](const Sphere& sphere) {
      return distance_to(portal.plane, sphere.center) < sphere.radius + epsilon;
    });
  }
  [[nodiscard]] bool straddles(const Room& room, const Portal& portal) const {
    return any(room.id, [&](const Sphere& sphere) {
      return abs(distance_to(portal.plane, sphere.center)) < sphere.radius + epsilon;
    });
  }
  void add_outdoors(CellList& list) const { list_outdoor_cells(cell, spheres, list); }
};

/// A box, which answers the same questions.
struct BoxSet {
  CellId cell;
  Aabb box;

  [[nodiscard]] Aabb seen_from(CellId other) const {
    return {rebased(box.low, cell, other), rebased(box.high, cell, other)};
  }
  /// The box as a sphere that reaches just as far along a plane's normal.
  [[nodiscard]] Sphere along(const Room& room, const Plane& plane) const {
    const Vec3 half = (box.high - box.low) * 0.5F;
    const Vec3& n = plane.normal;
    return {seen_from(room.id).center(), dot(half, {abs(n.x), abs(n.y), abs(n.z)}) + epsilon};
  }
  [[nodiscard]] bool meets(const Room& room) const {
    return std::all_of(room.volume.begin(), room.volume.end(), [&](const Plane& plane) {
      const Sphere sphere = along(room, plane);
      return distance_to(plane, sphere.center) > -sphere.radius;
    });
  }
  [[nodiscard]] static bool passes_cull_plane(const Portal& /*portal*/) { return true; }
  [[nodiscard]] bool reaches(const Room& room, const Portal& portal) const {
    const Sphere sphere = along(room, portal.plane);
    return distance_to(portal.plane, sphere.center) < sphere.radius;
  }
  [[nodiscard]] bool straddles(const Room& room, const Portal& portal) const {
    return reaches(room, portal);
  }
  void add_outdoors(CellList& list) const { list_outdoor_cells(cell, box, list); }
};

template <class Volume>
void grow_list(const WorldGeometry& geometry, const Volume& volume, CellList& list,
               std::vector<CellId>* consulted) {
  const auto room_of = [&](CellId cell) {
    if (consulted != nullptr) add_once(*consulted, cell);
    return geometry.room(cell);
  };
  list.erase(list.begin(), list.end());
  if (is_indoor(volume.cell)) {
    list.push_back(volume.cell);
  } else {
    volume.add_outdoors(list);
  }
  for (std::size_t next = 0; next < list.size(); ++next) {
    const CellId cell = list[next];
    if (is_outdoor(cell)) {
      if (consulted != nullptr) add_once(*consulted, cell);
      if (!geometry.is_built_up(cell) || !geometry.is_resident(cell)) continue;
      for (const CellId entrance : geometry.entrances(cell)) {
        const Room* room = room_of(entrance);
        if (room != nullptr && volume.meets(*room)) add_once(list, entrance);
      }
    } else if (const Room* room = room_of(cell)) {
      const bool culls = geometry.has_sibling_rooms(cell);
      bool outside = false;
      for (const Portal& portal : room->portals) {
        if (portal.to == 0) {
          outside = outside || volume.straddles(*room, portal);
        } else if (!holds(list, portal.to)) {
          const Room* behind = room_of(portal.to);
          const bool enters = behind == nullptr ? volume.reaches(*room, portal)
                                                : (!culls || volume.passes_cull_plane(portal)) &&
                                                      volume.meets(*behind);
          if (enters) list.push_back(portal.to);
        }
      }
      if (outside) volume.add_outdoors(list);
    }
  }
}

}  // namespace

void list_outdoor_cells(CellId cell, std::span<const Sphere> spheres, CellList& list) {
  const Sphere* previous = nullptr;
  for (const Sphere& sphere : spheres) {
    // A head straight above its foot adds nothing.
    const bool repeats = previous != nullptr && previous->center.x == sphere.center.x &&
                         previous->center.y == sphere.center.y && previous->radius == sphere.radius;
    previous = &sphere;
    if (repeats) continue;
    const Position center = normalize_outdoors({cell, sphere.center});
    if (center.cell == 0) return;
    add_once(list, center.cell);
    const Vec3 inside = center.origin - corner_of(center.cell);
    const bool north = inside.y > cell_size - sphere.radius;
    const bool south = inside.y < sphere.radius;
    const MapCell at = MapCell::of(center.cell);
    const auto add_column = [&](int x) {
      if (x != at.x) add_if_on_map(list, {x, at.y});
      if (north) add_if_on_map(list, {x, at.y + 1});
      if (south) add_if_on_map(list, {x, at.y - 1});
    };
    if (inside.x > cell_size - sphere.radius) add_column(at.x + 1);
    if (inside.x < sphere.radius) add_column(at.x - 1);
    add_column(at.x);
  }
}

void list_outdoor_cells(CellId cell, const Aabb& box, CellList& list) {
  const MapCell first = MapCell::under(cell, box.low);
  const MapCell last = MapCell::under(cell, box.high);
  for (MapCell at = first; at.x <= last.x; ++at.x) {
    for (at.y = first.y; at.y <= last.y; ++at.y) add_if_on_map(list, at);
  }
}

CELLSTEP_FLATTEN void list_cells(const WorldGeometry& geometry, CellId cell,
                                 std::span<const Sphere> spheres, CellList& list,
                                 std::vector<CellId>* consulted) {
  grow_list(geometry, SphereSet{cell, spheres}, list, consulted);
}

void list_cells(const WorldGeometry& geometry, CellId cell, const Aabb& box, CellList& list) {
  grow_list(geometry, BoxSet{cell, box}, list, nullptr);
}

void list_shape_cells(const WorldGeometry& geometry, const Shape& shape, const MeshFrame& frame,
                      CellList& list) {
  constexpr std::size_t max_cylinders = 10;
  if (!shape.mesh.empty()) {
    return list_cells(geometry, frame.cell, frame.box_out(shape.mesh.bounds()), list);
  }
  absl::InlinedVector<Sphere, max_cylinders> spheres;
  const auto add = [&](const Vec3& center, float radius, std::size_t most) {
    if (spheres.size() < most) spheres.push_back({frame.point_out(center), radius * frame.scale});
  };
  for (const Cylinder& part : shape.def.cylinders) add(part.base, part.radius, max_cylinders);
  if (spheres.empty()) {
    for (const Sphere& part : shape.def.spheres) add(part.center, part.radius, 2);
  }
  if (spheres.empty()) spheres.push_back({frame.pose->origin, dummy_sphere.radius});
  list_cells(geometry, frame.cell, spheres, list);
}

void list_static_cells(const WorldGeometry& geometry, const Shape& shape, const MeshFrame& frame,
                       CellList& list) {
  const ShapeDef& def = shape.def;
  Aabb box;
  const auto cover = [&](const Vec3& center, float radius) {
    box.add(Aabb::around(frame.point_out(center), radius * frame.scale));
  };
  if (shape.mesh.empty() && def.cylinders.empty() && !def.spheres.empty()) {
    for (const Sphere& part : def.spheres) cover(part.center, part.radius);
    return list_cells(geometry, frame.cell, box, list);
  }
  list_shape_cells(geometry, shape, frame, list);
  if (!shape.mesh.empty() || def.cylinders.empty() || std::ranges::none_of(list, is_outdoor))
    return;
  for (const Cylinder& part : def.cylinders) cover(part.base, part.radius);
  list_outdoor_cells(frame.cell, box, list);
}

CellId containing_cell(const WorldGeometry& geometry, const CellList& list, CellId cell,
                       const Vec3& center) {
  CellId outdoors = 0;
  for (const CellId listed : list) {
    const Vec3 point = rebased(center, cell, listed);
    if (is_outdoor(listed)) {
      if (square_holds(listed, point) && geometry.terrain(listed) != nullptr) outdoors = listed;
    } else if (const Room* room = geometry.room(listed); room != nullptr && room->contains(point)) {
      return listed;
    }
  }
  return outdoors;
}

}  // namespace cellstep::physics
