#pragma once

#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <unordered_set>
#include <variant>
#include <vector>

#include "formats/scenario/geometry_schema.hpp"
#include "formats/scenario/json_decoder.hpp"
#include "formats/scenario/scenario.hpp"
#include "formats/scenario/shape_table.hpp"

namespace cellstep::formats {

/// Gathers the entries of geometry by landblock. Everything throws `Failure`.
class GeometryReader {
 public:
  void add_terrain(JsonValue json);
  void add_cell(JsonValue json);
  void add_building(JsonValue json);
  void add_static(JsonValue json);
  void add_restriction(JsonValue json);

  /// The landblocks that have any entry.
  [[nodiscard]] std::set<LandblockId> landblock_ids() const;
  /// Checks and builds all that was added, on top of the `loaded` landblocks, by ascending id.
  [[nodiscard]] std::vector<Landblock> build(ShapeTable& shapes,
                                             std::map<LandblockId, Landblock> loaded);

 private:
  /// Terrain is large, so it is kept apart from the many small parts.
  using TerrainPart = std::unique_ptr<TerrainDef>;
  /// An entry, and its place in the file. A kind refers only to the kinds before it.
  struct Part {
    std::variant<TerrainPart, CellEntry, BuildingEntry, StaticEntry, RestrictionDef> entry{};
    std::string place{};
  };

  [[nodiscard]] LandblockDef assemble(const LandblockDef& base, std::span<const Part> parts,
                                      const ShapeTable& shapes) const;
  [[nodiscard]] Landblock build_one(const LandblockDef& base, std::span<Part> parts,
                                    const ShapeTable& shapes) const;

  JsonDecoder decoder_;
  std::map<LandblockId, std::vector<Part>> parts_;
  std::vector<SharedShape> shared_;  ///< by provisional id
  std::unordered_set<LandblockId> terrains_seen_;
  std::unordered_set<CellId> cells_seen_;
};

}  // namespace cellstep::formats
