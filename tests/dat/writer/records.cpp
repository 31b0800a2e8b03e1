#include "dat/writer/records.hpp"

#include <algorithm>

namespace cellstep::dat::writer {
namespace {

void put_packed(Packer& out, std::size_t count) {
  if (count < 0x80) {
    out.u8(count);
  } else if (count < 0x4000) {
    out.u8(0x80 + (count >> 8U)).u8(count);
  } else {
    out.u8(0xC0 + (count >> 24U)).u8(count >> 16U).u16(count);
  }
}

void put_vertices(Packer& out, const StoredVertices& vertices) {
  out.u32(1).u32(vertices.size());
  for (const auto& [id, position] : vertices) out.u16(id).u16(1).put(position).zeros(20);
}

void put_polygons(Packer& out, const StoredPolygons& polygons) {
  for (const auto& [id, corners] : polygons) {
    out.u16(id).u8(corners.size()).u8(0).zeros(8).array(corners).zeros(corners.size());
  }
}

class TreeWriter {
 public:
  TreeWriter(Packer& out, const StoredTree& tree, TreeKind kind)
      : out_(out), tree_(tree), kind_(kind) {
    for (const BspNode& node : tree.nodes) {
      solid_leaves_ += std::size_t{node.front == BspNode::solid} + (node.back == BspNode::solid);
    }
  }

  void put_all() { put(tree_.nodes.empty() ? BspNode::empty : 0); }

 private:
  void put(std::int32_t at) {
    if (at < 0) return put_leaf(at == BspNode::solid);
    const BspNode& node = tree_.nodes.at(at);
    const bool has_back = kind_ == TreeKind::physics;
    out_.u32(has_back ? 0x42506E4E : 0x42506E6E).put(node.plane);  // BPnN or BPnn
    put(node.front);
    if (!has_back) return;
    put(node.back);
    out_.put(tree_.bounds);
  }

  void put_leaf(bool solid) {
    out_.u32(0x4C454146).u32(0);  // LEAF
    if (kind_ != TreeKind::physics) return;
    const std::vector<std::uint16_t>& ids = tree_.polygon_ids;
    const std::size_t count = solid && !ids.empty() ? (ids.size() - 1) / solid_leaves_ + 1 : 0;
    out_.u32(solid ? 1 : 0).put(tree_.bounds).u32(count);
    for (std::size_t k = 0; k < count; ++k) out_.u16(ids[dealt_++ % ids.size()]);
  }

  Packer& out_;
  const StoredTree& tree_;
  TreeKind kind_;
  std::size_t solid_leaves_ = 0;
  std::size_t dealt_ = 0;
};

}  // namespace

Bytes encode(std::uint32_t id, const GfxObj& object) {
  Packer out;
  out.u32(id).u32(object.has_physics ? 3 : 2).u8(0);
  put_vertices(out, object.vertices);
  if (object.has_physics) {
    put_packed(out, object.polygons.size());
    put_polygons(out, object.polygons);
    TreeWriter(out, object.tree, TreeKind::physics).put_all();
  }
  out.put(Vec3{});
  put_packed(out, object.polygons.size());
  put_polygons(out, object.polygons);
  TreeWriter(out, {}, TreeKind::drawing).put_all();
  return out.bytes;
}

Bytes encode(std::uint32_t id, const Environment& environment) {
  Packer out;
  out.u32(id).u32(environment.shapes.size());
  for (const Environment::Shape& shape : environment.shapes) {
    out.u32(shape.id).u32(shape.drawn.size()).u32(shape.polygons.size());
    out.u32(shape.portal_ids.size());
    put_vertices(out, shape.vertices);
    put_polygons(out, shape.drawn);
    out.array(shape.portal_ids).align();
    TreeWriter(out, shape.cell_tree, TreeKind::cell).put_all();
    put_polygons(out, shape.polygons);
    TreeWriter(out, shape.tree, TreeKind::physics).put_all();
    out.u32(0).align();
  }
  return out.bytes;
}

Bytes encode(std::uint32_t id, const Setup& setup) {
  const ShapeDef& body = setup.body;
  Packer out;
  out.u32(id).u32(body.free_heading ? 6 : 2).u32(setup.parts.size());
  for (const Setup::Part& part : setup.parts) out.u32(part.gfx_obj);
  for (const Setup::Part& part : setup.parts) out.put(Vec3{part.scale, part.scale, part.scale});
  out.list(setup.holding_locations).u32(0).u32(1).u32(101);
  for (const Setup::Part& part : setup.parts) out.put(part.frame);
  out.u32(0).list(body.cylinders).list(body.spheres);
  out.put(body.height).put(body.radius).put(body.step_up).put(body.step_down);
  return out.put(setup.sorting_sphere)
      .put(setup.sorting_sphere)
      .zeros(12)
      .u32(setup.motion_table)
      .zeros(8)
      .bytes;
}

Bytes encode(std::uint32_t id, const Scene& scene) {
  return Packer().u32(id).list(scene.items).bytes;
}

Bytes encode(std::uint32_t id, const Region& region) {
  Packer out;
  out.u32(id).u32(1).u32(3).zeros(4);
  out.u32(255).u32(255).put(24.0F).u32(8).u32(1).put(200.0F).put(1000.0F).put(5.0F);
  out.put(region.heights).zeros(36).u32(0x02).u32(region.scene_lists.size());
  for (const auto& scenes : region.scene_lists) out.u32(0).list(scenes);
  out.u32(region.terrain_types.size());
  for (const auto& slots : region.terrain_types) out.zeros(8).list(slots);
  return out.zeros(24).bytes;
}

Bytes encode(std::uint32_t id, const Ground& ground) {
  return Packer().u32(id).u32(0).put(ground.words).put(ground.height_indexes).align().bytes;
}

Bytes encode(std::uint32_t id, const LandblockInfo& info) {
  Packer out;
  out.u32(id).u32(0).list(info.statics).u16(info.buildings.size()).u16(1);
  for (const LandblockInfo::Building& building : info.buildings) {
    out.put(building.stab).u32(0).u32(building.doorways.size());
    for (const LandblockInfo::Doorway& doorway : building.doorways) out.u16(3).put(doorway).u16(0);
  }
  return out.u16(info.restrictions.size()).u16(0).array(info.restrictions).bytes;
}

Bytes encode(std::uint32_t id, const EnvCell& cell) {
  constexpr std::size_t surfaces = 4;
  const bool has_statics = !cell.statics.empty();
  Packer out;
  out.u32(id);
  out.u32((cell.seen_outside ? 1U : 0U) | (has_statics ? 2U : 0U) |
          (cell.restriction != 0 ? 8U : 0U));
  out.u32(id).u8(surfaces).u8(cell.portals.size()).u16(cell.visible.size()).zeros(2 * surfaces);
  out.u16(cell.environment).u16(cell.shape).put(cell.frame).array(cell.portals).array(cell.visible);
  if (has_statics) out.list(cell.statics);
  if (cell.restriction != 0) out.u32(cell.restriction);
  return out.bytes;
}

}  // namespace cellstep::dat::writer
