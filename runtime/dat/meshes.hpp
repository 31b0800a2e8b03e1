// From stored polygons and trees to a `MeshDef`: docs/rules/data-files.md, section 7.
#pragma once

#include "dat/mesh_records.hpp"
#include "dat/repair.hpp"

namespace cellstep::dat {

/// Gives stored vertices their indexes in a mesh, in the order of first use.
class VertexIndexer {
 public:
  VertexIndexer(const StoredVertices& stored, std::vector<Vec3>& vertices)
      : stored_(stored), vertices_(vertices) {}

  /// A vertex that is missing or out of range gets an index that no mesh has.
  Face face_of(std::span<const std::uint16_t> ids);

 private:
  const StoredVertices& stored_;
  std::vector<Vec3>& vertices_;
  std::map<std::uint16_t, std::uint32_t> indexes_;
};

/// Physics polygons in tree order, whose faces are not checked yet.
struct RawMesh {
  MeshDef def{};
  std::vector<std::uint16_t> polygon_ids{};
};

/// Fills `mesh`, whose vertices must be the indexer's.
void fill_in_tree_order(RawMesh& mesh, VertexIndexer& indexer, const StoredPolygons& polygons,
                        const StoredTree& tree, const Reporter& report);

/// Repairs or drops each bad face.
MeshDef sound_mesh(RawMesh mesh, const Reporter& report);

/// One part of a Setup. Its rotation is of unit length, and its scale is above 0.
struct MeshPart {
  const RawMesh* mesh = nullptr;
  Frame frame{};
  float scale = 1;
  RecordId source{};
};

/// The parts as one mesh, with one tree. Throws `Failure` if they are over a limit.
MeshDef merged_mesh(std::span<const MeshPart> parts, const Reporter& report);

}  // namespace cellstep::dat
