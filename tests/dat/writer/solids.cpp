#include "dat/writer/solids.hpp"

#include <algorithm>

#include "math/rotation.hpp"
#include "space/polygon.hpp"

namespace cellstep::dat::writer {
namespace {

using namespace physics;

constexpr float door_half_width = 1.5F;
constexpr float door_height = 3;

/// The part of a face that is in front of a plane, or nothing.
Outline clipped(const Outline& face, const Plane& plane) {
  constexpr float thickness = 0.001F;
  const auto is_before = [&](const Vec3& at) { return distance_to(plane, at) > thickness; };
  if (std::ranges::none_of(face, is_before)) return {};
  Outline kept;
  Vec3 from = face.back();
  for (const Vec3& to : face) {
    const float a = distance_to(plane, from);
    const float b = distance_to(plane, to);
    if (std::min(a, b) < -thickness && std::max(a, b) > thickness) {
      kept.push_back(from + (to - from) * (a / (a - b)));
    }
    if (b >= -thickness) kept.push_back(to);
    from = to;
  }
  return kept;
}

/// A solid-leaf BSP tree that splits at each face in turn. Returns its root, or `leaf`.
std::int32_t add_subtree(std::vector<BspNode>& nodes, const Outlines& faces, std::int32_t leaf) {
  if (faces.empty()) return leaf;
  const Plane plane = plane_of(faces.front());
  const auto side = [&](const Plane& facing) {
    Outlines pieces;
    for (const Outline& face : std::span(faces).subspan(1)) {
      if (Outline piece = clipped(face, facing); !piece.empty()) pieces.push_back(std::move(piece));
    }
    return pieces;
  };
  const std::size_t index = nodes.size();
  nodes.emplace_back();
  const std::int32_t front = add_subtree(nodes, side(plane), BspNode::empty);
  const std::int32_t back = add_subtree(nodes, side({-plane.normal, -plane.d}), BspNode::solid);
  nodes[index] = {plane, front, back};
  return static_cast<std::int32_t>(index);
}

std::vector<std::uint16_t> ids_of(const Outline& face, StoredVertices& vertices) {
  std::vector<std::uint16_t> ids;
  for (const Vec3& corner : face) {
    const auto known = std::ranges::find(vertices, corner, &StoredVertices::value_type::second);
    ids.push_back(known != vertices.end() ? known->first
                                          : static_cast<std::uint16_t>(vertices.size()));
    vertices[ids.back()] = corner;
  }
  return ids;
}

Outline reversed(Outline face) {
  std::ranges::reverse(face);
  return face;
}

/// A band of wall that faces to the left of the way from `a` to `b`.
Outline band(const Vec3& a, const Vec3& b, float low, float high) {
  return {b + up * low, a + up * low, a + up * high, b + up * high};
}

Vec3 towards(unsigned side) {
  constexpr std::array<Vec3, 4> directions{{{0, 1, 0}, {1, 0, 0}, {0, -1, 0}, {-1, 0, 0}}};
  return directions.at(side % 4);
}

struct RoomFaces {
  Outlines walls;
  Outlines hull;  ///< whole sides, as if there were no doorways
  std::map<std::uint16_t, Outline> portals;
  Outline floor;
};

/// Goes round the room counter-clockwise, which leaves the inside on the left.
RoomFaces walls_of(const RoomPlan& plan) {
  RoomFaces room;
  const auto has_door = [&](unsigned side) { return (plan.doors >> side % 4 & 1U) != 0; };
  const auto reach = [&](unsigned side) {
    return has_door(side) ? room_side / 2 : plan.half_width;
  };
  const auto end_of = [&](unsigned side, unsigned next) {
    return towards(side) * reach(side) + towards(next) * (reach(next) - plan.chamfer);
  };
  const auto add_wall = [&](const Vec3& a, const Vec3& b) {
    if (plan.dado) room.walls.push_back(band(a, b, 0, 1));
    room.walls.push_back(band(a, b, plan.dado ? 1 : 0, plan.height));
  };
  for (const unsigned side : {3U, 2U, 1U, 0U}) {
    const Vec3 a = end_of(side, side + 1);
    const Vec3 b = end_of(side, side + 3);
    room.floor.push_back(a);
    room.hull.push_back(band(a, b, 0, plan.height));
    if (has_door(side)) {
      const Vec3 first = towards(side) * reach(side) + towards(side + 1) * door_half_width;
      const Vec3 second = towards(side) * reach(side) + towards(side + 3) * door_half_width;
      add_wall(a, first);
      add_wall(second, b);
      room.walls.push_back(band(first, second, door_height, plan.height));
      room.portals[static_cast<std::uint16_t>(side)] = band(first, second, 0, door_height);
    } else {
      add_wall(a, b);
    }
    if (plan.chamfer == 0) continue;
    room.floor.push_back(b);
    room.hull.push_back(band(b, end_of(side + 3, side), 0, plan.height));
    add_wall(b, end_of(side + 3, side));
  }
  return room;
}

Outline moved(Outline face, const Vec3& offset) {
  for (Vec3& corner : face) corner += offset;
  return face;
}

Outline sheared(Outline face, float rise) {
  for (Vec3& corner : face) corner.z += rise * corner.y / room_side;
  return face;
}

}  // namespace

Outlines frustum(int sides, float radius, float top_radius, float height) {
  Outline bottom;
  Outline top;
  for (int side = 0; side < sides; ++side) {
    const auto [sine, cosine] = sine_cosine(2 * pi * (side + 0.5) / sides);
    const Vec3 out{static_cast<float>(cosine), static_cast<float>(sine), 0};
    bottom.push_back(out * radius);
    top.push_back(out * top_radius + up * height);
  }
  Outlines faces{reversed(bottom), top};
  for (int side = 0; side < sides; ++side) {
    const int next = (side + 1) % sides;
    faces.push_back({bottom[side], bottom[next], top[next], top[side]});
  }
  return faces;
}

GfxObj gfx_obj_of(const Outlines& faces) {
  GfxObj object{.has_physics = true};
  for (const Outline& face : faces) {
    const auto id = static_cast<std::uint16_t>(object.polygons.size());
    object.polygons[id] = ids_of(face, object.vertices);
    object.tree.polygon_ids.push_back(id);
  }
  add_subtree(object.tree.nodes, faces, BspNode::empty);
  for (const auto& [id, vertex] : object.vertices) {
    object.tree.bounds.radius = std::max(object.tree.bounds.radius, length(vertex));
  }
  return object;
}

Environment::Shape room_shape_of(const RoomPlan& plan) {
  RoomFaces room = walls_of(plan);
  for (Outlines* faces : {&room.walls, &room.hull}) {
    faces->push_back(room.floor);
    faces->push_back(reversed(moved(room.floor, up * plan.height)));
  }
  for (int pillar = 0; pillar < plan.pillars; ++pillar) {
    const Outlines faces = frustum(4 + pillar % 2 * 2, 0.4F, 0.4F, plan.height);
    const Vec3 place = (towards(pillar) + towards(pillar + 1)) * 2.4F;
    for (const Outline& face : std::span(faces).subspan(2))
      room.walls.push_back(moved(face, place));
  }
  for (Outline& face : room.walls) face = sheared(face, plan.rise);
  const GfxObj solid = gfx_obj_of(room.walls);
  Environment::Shape shape{
      .vertices = solid.vertices, .polygons = solid.polygons, .tree = solid.tree};
  for (const auto& [id, corners] : solid.polygons)
    shape.drawn[static_cast<std::uint16_t>(id + 4)] = corners;
  for (const auto& [side, face] : room.portals) {
    shape.drawn[side] = ids_of(sheared(face, plan.rise), shape.vertices);
    shape.portal_ids.push_back(side);
  }
  std::vector<BspNode>& planes = shape.cell_tree.nodes;
  for (const Outline& face : room.hull) {
    planes.push_back(
        {plane_of(sheared(face, plan.rise)), static_cast<std::int32_t>(planes.size() + 1)});
  }
  planes.back().front = BspNode::empty;
  return shape;
}

Outlines house_shell(const RoomPlan& plan) {
  const RoomFaces room = walls_of({.doors = plan.doors, .height = plan.height});
  Outlines faces;
  for (const Outline& wall : room.walls) faces.push_back(reversed(wall));
  const Outline eaves = moved(room.floor, up * plan.height);
  for (std::size_t side = 0; side < eaves.size(); ++side) {
    faces.push_back({eaves[side], eaves[(side + 1) % eaves.size()], up * (plan.height + 3)});
  }
  return faces;
}

}  // namespace cellstep::dat::writer
