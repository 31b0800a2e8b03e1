#pragma once

#include <map>
#include <string>
#include <unordered_set>
#include <vector>

#include "decoder.hpp"
#include "formats/scenario.hpp"

namespace cellstep::formats {

/// Gathers terrain, cells and buildings by landblock. Everything throws `Failure`.
class GeometryReader {
 public:
  void add_terrain(JsonValue json);
  void add_cell(JsonValue json);
  void add_building(JsonValue json);

  /// Checks and builds all that was added, by ascending id.
  [[nodiscard]] std::vector<Landblock> build();

 private:
  /// A definition, and the place in the file of each of its parts.
  struct Draft {
    LandblockDef def{};
    std::string terrain_place{};
    std::vector<std::string> cell_places{};
    std::vector<std::string> building_places{};
  };

  Draft& draft_of(LandblockId id);
  static std::string place_of_fault(const Draft& draft, const Error& error);

  Decoder decoder_;
  std::map<LandblockId, Draft> drafts_;
  std::unordered_set<CellId> cells_seen_;
};

/// Reads and checks `shapes`, and sorts them by name. Throws `Failure`.
[[nodiscard]] std::vector<NamedShape> read_shapes(JsonValue json);

}  // namespace cellstep::formats
