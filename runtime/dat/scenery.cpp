#include "dat/scenery.hpp"

#include <algorithm>

#include "dat/models.hpp"
#include "math/rotation.hpp"
#include "space/terrain.hpp"

namespace cellstep::dat {
namespace {

using namespace physics;

/// Retail's hashes of a terrain vertex, each as a fraction from 0 to about 1.
struct VertexHash {
  std::uint32_t x = 0;  // on the whole map, as is y
  std::uint32_t y = 0;

  static double fraction(std::uint32_t hash) { return hash * 2.3283064e-10; }

  [[nodiscard]] double scene() const {
    return fraction(y * (712977289U * x + 1813693831U) - 1109124029U * x + 2139937281U);
  }
  [[nodiscard]] double quarter() const {
    return fraction(1813693831U * y - x * (1870387557U * y + 1109124029U) - 402451965U);
  }
  [[nodiscard]] double draw(std::uint32_t salt) const {
    return fraction(1813693831U * y - 1109124029U * x - salt * (1360117743U * x * y + 1888038839U));
  }
};

// The salt of each draw, to which the item's index is added.
constexpr std::uint32_t chance_salt = 23399;
constexpr std::uint32_t x_salt = 45773;
constexpr std::uint32_t y_salt = 72719;
constexpr std::uint32_t heading_salt = 63127;
constexpr std::uint32_t scale_salt = 32593;

Vec3 offset_of(const Scene::Item& item, std::uint32_t index, const VertexHash& hash) {
  const auto spread_out = [&](float base, float spread, std::uint32_t salt) {
    return spread > 0 ? static_cast<float>(base + hash.draw(salt + index) * spread) : base;
  };
  const float a = spread_out(item.base.origin.x, item.spread_x, x_salt);
  const float b = spread_out(item.base.origin.y, item.spread_y, y_salt);
  const double quarter = hash.quarter();
  if (quarter < 0.25) return {a, b, 0};
  if (quarter < 0.5) return {-b, a, 0};
  return quarter < 0.75 ? Vec3{-a, -b, 0} : Vec3{b, -a, 0};
}

bool is_on_road(const Ground& ground, CellId cell, const Vec3& point) {
  constexpr float half_width = 5;  // m
  const std::size_t index = low_bits(cell) - 1;
  const std::size_t first = index / 8 * 9 + index % 8;
  const bool sw = ground.is_paved(first);
  const bool nw = ground.is_paved(first + 1);
  const bool se = ground.is_paved(first + 9);
  const bool ne = ground.is_paved(first + 10);
  const float west = point.x - corner_of(cell).x;  // the distances from the four sides
  const float south = point.y - corner_of(cell).y;
  const float east = cell_size - west;
  const float north = cell_size - south;
  switch (int{sw} + int{nw} + int{se} + int{ne}) {
    case 0: return false;
    case 1: return (sw || nw ? west : east) + (sw || se ? south : north) < half_width;
    case 4: return true;
    default: break;
  }
  if (sw && ne && !nw && !se) return std::abs(west - south) < half_width;
  if (nw && se && !sw && !ne) return std::abs(west + south - cell_size) < half_width;
  return (sw && nw && west < half_width) || (se && ne && east < half_width) ||
         (sw && se && south < half_width) || (nw && ne && north < half_width);
}

Quat rotation_of(const Scene::Item& item, double draw, const Plane& slope) {
  if (item.aligned != 0) return upright(bearing_of(-slope.normal));
  if (item.max_heading > 0) return upright(static_cast<float>(draw * item.max_heading));
  return item.base.rotation;
}

bool is_within_landblock(const Model& model, const Pose& pose) {
  const auto holds = [&](const Vec3& center, float radius) {
    const Vec3 at = pose.origin + rotate(normalized(pose.rotation), center);
    return at.x >= radius && at.y >= radius && at.x < landblock_size - radius &&
           at.y < landblock_size - radius;
  };
  if (model.collides_as == CollidesAs::nothing) return true;
  if (model.collides_as != CollidesAs::cylinders) {
    return holds(model.sorting_sphere.center, model.sorting_sphere.radius);
  }
  return std::ranges::all_of(model.shape.def().cylinders,
                             [&](const Cylinder& part) { return holds(part.base, part.radius); });
}

/// A scale that makes no sense comes out as 0, for `Landblock::build` to refuse.
float scale_of(const Scene::Item& item, double draw) {
  if (item.min_scale == item.max_scale) return item.max_scale;
  const double ratio = item.max_scale / item.min_scale;
  if (!(ratio > 0) || !std::isfinite(ratio)) return 0;
  // `power` is for a base of at most 1.
  const double factor = ratio > 1 ? 1 / power(1 / ratio, draw) : power(ratio, draw);
  return static_cast<float>(item.min_scale * factor);
}

class SceneryGenerator {
 public:
  SceneryGenerator(Reader& reader, const Ground& ground, const LandblockDef& landblock)
      : reader_(reader), ground_(ground), landblock_(landblock) {}

  void add_vertex(const Region& region, std::uint32_t i, std::uint32_t j) {
    const VertexHash hash{(landblock_.id >> 8U) * 8U + i, (landblock_.id & 0xFFU) * 8U + j};
    const std::optional<std::uint32_t> id = scene_at(region, i * 9 + j, hash);
    if (!id || kind_of(*id) != RecordKind::scene) return;
    const Result<Scene>& scene = reader_.scene(*id);
    if (!scene) return;
    const Vec3 vertex{static_cast<float>(i) * cell_size, static_cast<float>(j) * cell_size, 0};
    for (std::uint32_t index = 0; index < scene->items.size(); ++index) {
      const Scene::Item& item = scene->items[index];
      if (item.server_object != 0 || !(hash.draw(chance_salt + index) < item.frequency)) continue;
      add_item(*id, item, index, hash, vertex + offset_of(item, index, hash));
    }
  }

  std::vector<Placed> take() { return std::move(placed_); }

 private:
  [[nodiscard]] std::optional<std::uint32_t> scene_at(const Region& region, std::size_t vertex,
                                                      const VertexHash& hash) const {
    if (ground_.terrain_type(vertex) >= region.terrain_types.size()) return std::nullopt;
    const std::vector<std::uint32_t>& slots = region.terrain_types[ground_.terrain_type(vertex)];
    const unsigned slot = ground_.scene_slot(vertex);
    if (slot >= slots.size() || slots[slot] >= region.scene_lists.size()) return std::nullopt;
    const std::vector<std::uint32_t>& scenes = region.scene_lists[slots[slot]];
    if (scenes.empty()) return std::nullopt;
    const auto pick = static_cast<std::size_t>(static_cast<double>(scenes.size()) * hash.scene());
    return scenes[pick < scenes.size() ? pick : 0];
  }

  void add_item(std::uint32_t scene, const Scene::Item& item, std::uint32_t index,
                const VertexHash& hash, Vec3 origin) {
    const CellId cell = outdoor_cell_under(landblock_.id, origin);
    if (cell == 0 || is_on_road(ground_, cell, origin)) return;
    if (std::ranges::count(landblock_.buildings, cell, &BuildingDef::cell) > 0) return;
    // Most of the sea has no scenery, so the planes are worked out only when they are needed.
    if (!terrain_) terrain_.emplace(landblock_.id, landblock_.terrain.value());
    const Plane& slope = terrain_->plane_under(cell, origin);
    if (!(slope.normal.z >= item.min_slope && slope.normal.z <= item.max_slope)) return;
    origin.z = -distance_to(slope, origin) / slope.normal.z;
    const Model* model = model_for(reader_, {DataFile::portal, scene}, item.model);
    const Pose pose{cell, origin, rotation_of(item, hash.draw(heading_salt + index), slope)};
    if (model == nullptr || !is_within_landblock(*model, pose)) return;
    placed_.push_back({item.model, model, pose, scale_of(item, hash.draw(scale_salt + index))});
  }

  Reader& reader_;
  const Ground& ground_;
  const LandblockDef& landblock_;
  std::optional<Terrain> terrain_;
  std::vector<Placed> placed_;
};

}  // namespace

const Model* model_for(Reader& reader, RecordId user, std::uint32_t id) {
  Fault fault = check_model_id(id);
  if (!fault) {
    const Result<Model>& model = reader.model(id);
    if (model) return &*model;
    fault = model.error();
  }
  reader.log().add_dropped(user, "model " + hex(id), *fault);
  return nullptr;
}

CellId outdoor_cell_under(LandblockId landblock, const Vec3& point) {
  const auto is_inside = [](float value) { return value >= 0 && value < landblock_size; };
  if (!is_inside(point.x) || !is_inside(point.y)) return 0;
  return MapCell::under(cell_in(landblock, 1), point).id();
}

std::vector<Placed> generate_scenery(Reader& reader, const Region& region, const Ground& ground,
                                     const LandblockDef& landblock) {
  SceneryGenerator generator(reader, ground, landblock);
  for (std::uint32_t i = 0; i <= cells_per_side; ++i) {
    for (std::uint32_t j = 0; j <= cells_per_side; ++j) generator.add_vertex(region, i, j);
  }
  return generator.take();
}

}  // namespace cellstep::dat
