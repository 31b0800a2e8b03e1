// A world, its objects, and commands by tick: docs/scenario-format.md.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "cellstep/data_files.hpp"
#include "cellstep/landblock.hpp"
#include "cellstep/motion_table.hpp"
#include "formats/scenario/map.hpp"
#include "formats/scenario/script.hpp"
#include "formats/text/input.hpp"
#include "formats/text/output.hpp"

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
  std::uint32_t motion_table = 0;
  Vec3 velocity{};
  ObjectId missile_target = 0;
  bool slide = true;

  /// The command that creates it.
  [[nodiscard]] Spawn spawn() const {
    Spawn command{def, motion_table};
    command.flags.set(PlacementFlag::slide, slide);
    command.velocity = velocity;
    command.missile_target = missile_target;
    return command;
  }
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
  std::vector<MotionTable> motion_tables{};  ///< by ascending id
  Rules rules = Rules::retail;

  /// The geometry with this id, or null.
  [[nodiscard]] const Landblock* find_landblock(LandblockId id) const;
  [[nodiscard]] const CellDef* find_cell(CellId id) const;
};

/// Opens the folder that a scenario's `dat` names.
using OpenDataFiles = std::function<Result<DataFiles>(const std::string& folder)>;

/// Opens folders relative to that of a scenario's file.
[[nodiscard]] OpenDataFiles data_files_beside(const std::string& path);

/// Reads and checks a scenario. An error names the file, the line, the JSON path and the cause.
/// Without `open`, it refuses `dat`. The result holds all that it took from the data files.
[[nodiscard]] Result<Scenario> read_scenario(Input& input, const OpenDataFiles& open = {});
/// The same, from a file or, for `-`, from standard input. `dat` is relative to the file's folder.
[[nodiscard]] Result<Scenario> load_scenario(const std::string& path);

/// Writes a scenario that reads back with the same bits, one entry a line. Shapes that its geometry
/// shares are written once. With `dat`, it names that folder as the source of more geometry.
Result<> write_scenario(const Scenario& scenario, Output& output, const std::string& dat = {});

}  // namespace cellstep::formats
