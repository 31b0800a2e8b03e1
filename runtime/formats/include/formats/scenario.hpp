// A world, its objects, and commands by tick: docs/scenario-format.md.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cellstep/landblock.hpp"
#include "formats/input.hpp"
#include "formats/output.hpp"
#include "formats/script.hpp"

namespace cellstep::formats {

inline constexpr std::uint32_t scenario_version = 1;

struct NamedShape {
  std::string name{};
  ShapeDef def{};
};

/// An object that is there from the start.
struct InitialObject {
  ObjectId id = 0;
  ObjectDef def{};
};

/// The geometry that waits for a command to publish it.
struct Unpublished {
  std::vector<LandblockId> landblocks{};
  std::vector<CellId> cells{};
};

struct Scenario {
  std::string about{};
  double tick_rate = 30;
  std::uint32_t ticks = 0;
  std::uint64_t seed = 0;
  std::vector<Landblock> landblocks{};  ///< by ascending id
  Unpublished unpublished{};
  std::vector<NamedShape> shapes{};      ///< by ascending name; a `ShapeId` is an index
  std::vector<InitialObject> objects{};  ///< only `set_up` reads them
  Script script{};

  /// The geometry with this id, or null.
  [[nodiscard]] const Landblock* find_landblock(LandblockId id) const;
  [[nodiscard]] const CellDef* find_cell(CellId id) const;
};

/// The landblock that a cell lies in.
[[nodiscard]] constexpr LandblockId landblock_of(CellId cell) {
  return static_cast<LandblockId>(cell >> 16U);
}

/// Reads and checks a scenario. An error names the file, the line, the JSON path and the cause.
[[nodiscard]] Result<Scenario> read_scenario(Input& input);
/// The same, from a file or, for `-`, from standard input.
[[nodiscard]] Result<Scenario> load_scenario(const std::string& path);

/// Writes a scenario that reads back with the same bits, one entry a line. Shapes that its geometry
/// shares are written once.
Result<> write_scenario(const Scenario& scenario, Output& output);

}  // namespace cellstep::formats
