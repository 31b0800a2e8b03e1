#include "brute_force.hpp"

#include "space/terrain.hpp"

namespace cellstep::stage {
namespace {

using physics::Aabb;
using physics::cross;
using physics::dot;
using physics::length;
using Triangle = std::array<Vec3, 3>;

Vec3 normal_of(const Triangle& t) {
  return *physics::try_normalize(cross(t[1] - t[0], t[2] - t[0]));
}

bool is_over(const Triangle& t, const Vec3& point) {
  const Vec3 normal = normal_of(t);
  for (std::size_t k = 0; k < 3; ++k) {
    if (dot(cross(t[(k + 1) % 3] - t[k], point - t[k]), normal) < 0) return false;
  }
  return true;
}

template <class Offer>
void offer_nearest(const Triangle& t, const Vec3& point, Offer offer) {
  if (is_over(t, point)) return offer(point - normal_of(t) * dot(point - t[0], normal_of(t)));
  for (std::size_t k = 0; k < 3; ++k) {
    const Vec3 edge = t[(k + 1) % 3] - t[k];
    offer(t[k] + edge * std::clamp(dot(point - t[k], edge) / dot(edge, edge), 0.0F, 1.0F));
  }
}

void add_terrain(Solid& solid, const LandblockDef& def) {
  const CellId first = physics::cell_in(def.id, 1);
  std::vector<Vec3> vertices;
  std::vector<Face> faces;
  for (unsigned x = 0; x < 9; ++x) {
    for (unsigned y = 0; y < 9; ++y) {
      const unsigned sw = x * 9 + y;
      vertices.push_back(own_contact_cell(
          {first,
           {24 * static_cast<float>(x), 24 * static_cast<float>(y), def.terrain->heights[sw]}}));
      if (x == 8 || y == 8) continue;
      const bool rising =
          physics::diagonal_hash(physics::MapCell::of(first + x * 8 + y)) >> 31U != 0;
      faces.push_back(rising ? Face{sw, sw + 9, sw + 10, sw + 1}
                             : Face{sw + 9, sw + 10, sw + 1, sw});
    }
  }
  solid.add(vertices, faces);
}

Solid solid_of(const ObjectState& state, const ShapeDef& shape) {
  const auto placed = [&](const Vec3& local) {
    return own_contact_cell(state.pose.position()) +
           physics::rotate(state.pose.rotation, local * state.scale);
  };
  Solid solid;
  std::vector<Vec3> vertices = shape.mesh.vertices;
  for (Vec3& vertex : vertices) vertex = placed(vertex);
  solid.add(vertices, shape.mesh.polygons);
  for (const auto& [center, radius] : shape.spheres) {
    solid.balls.push_back({placed(center), radius * state.scale});
  }
  for (const auto& [base, radius, height] : shape.cylinders) {
    solid.posts.push_back({placed(base), radius * state.scale, height * state.scale});
  }
  return solid;
}

}  // namespace

void Solid::add(const std::vector<Vec3>& vertices, const std::vector<Face>& faces) {
  for (const Face& face : faces) {
    for (std::size_t k = 2; k < face.size(); ++k) {
      triangles.push_back({vertices[face[0]], vertices[face[k - 1]], vertices[face[k]]});
    }
  }
}

void Solid::add(const Solid& other, const Aabb& box) {
  for (const Triangle& triangle : other.triangles) {
    Aabb bounds;
    for (const Vec3& corner : triangle) bounds.add(corner);
    if (bounds.overlaps(box)) triangles.push_back(triangle);
  }
  for (const Sphere& ball : other.balls) {
    if (Aabb::around(ball.center, ball.radius).overlaps(box)) balls.push_back(ball);
  }
  for (const Cylinder& post : other.posts) {
    if (Aabb::around(post.base, post.radius + post.height).overlaps(box)) posts.push_back(post);
  }
}

Vec3 Solid::nearest_to(const Vec3& point) const {
  Vec3 nearest{1e6F, 0, 0};
  const auto offer = [&](const Vec3& candidate) {
    if (length(candidate - point) < length(nearest - point)) nearest = candidate;
  };
  for (const Triangle& triangle : triangles) offer_nearest(triangle, point, offer);
  for (const auto& [center, radius] : balls) {
    offer(center + (point - center) * std::min(1.0F, radius / length(point - center)));
  }
  for (const auto& [base, radius, height] : posts) {
    const Vec3 across = physics::horizontal(point - base);
    const Vec3 rim = base + across * std::min(1.0F, radius / length(across));
    offer({rim.x, rim.y, std::clamp(point.z, base.z, base.z + height)});
  }
  return nearest;
}

float Solid::clearance(const Vec3& point) const {
  float least = 1e6F;
  for (const Triangle& triangle : triangles) {
    offer_nearest(triangle, point,
                  [&](const Vec3& on) { least = std::min(least, length(on - point)); });
  }
  for (const auto& [center, radius] : balls)
    least = std::min(least, length(point - center) - radius);
  for (const auto& [base, radius, height] : posts) {
    least = std::min(least, std::max({length(physics::horizontal(point - base)) - radius,
                                      base.z - point.z, point.z - base.z - height}));
  }
  return least;
}

float Solid::travel(const Vec3& from, const Vec3& path, float radius) const {
  const Vec3 direction = path * (1 / length(path));
  float limit = length(path);
  if (radius <= 0 && !triangles.empty()) {
    for (const Triangle& t : triangles) {
      const float distance = dot(t[0] - from, normal_of(t)) / dot(direction, normal_of(t));
      if (distance >= 0 && distance < limit && is_over(t, from + direction * distance)) {
        limit = distance;
      }
    }
    return std::min(limit, Solid{{}, balls, posts}.travel(from, path, radius));
  }
  for (float done = 0; done < limit;) {
    const float slack = clearance(from + direction * done) - radius;
    if (slack < 0) return done;
    done += std::max(slack, 0.002F);
  }
  return limit;
}

Survey::Survey(const Stage& stage, bool dungeon) {
  for (const LandblockDef& def : stage.landblocks) {
    if (!dungeon && def.terrain) add_terrain(geometry, def);
    for (const CellDef& room : def.cells) {
      std::vector<Vec3> vertices = room.vertices;
      for (Vec3& vertex : vertices) vertex = own_contact_cell({room.id, vertex});
      if (in_dungeon(room.id) == dungeon) geometry.add(vertices, room.polygons);
    }
  }
  for (const ObjectId id : stage.world.object_ids()) {
    const ObjectState state = stage.world.object(id).value();
    if (state.presence != Presence::resident || in_dungeon(state.pose.cell) != dungeon) continue;
    objects.emplace_back(state,
                         solid_of(state, stage.shapes[static_cast<std::size_t>(state.shape)]));
  }
}

}  // namespace cellstep::stage
