// The client's data files, as landblocks, shapes and motion tables: docs/data-files.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cellstep/landblock.hpp"
#include "cellstep/motion_table.hpp"

namespace cellstep {

namespace dat {
class Reader;
}

/// `client_portal.dat` has the models and tables, and `client_cell_1.dat` the ground and the rooms.
enum class DataFile : std::uint8_t { portal, cell };

/// Takes the place of the files, for a host that has its own reader. Both functions may be called
/// from several threads at once. A `std::exception` from either fails the call with
/// `ErrorCode::io`.
struct RecordSource {
  /// The bytes of a record, or none if the file has no such record.
  std::function<std::optional<std::vector<std::uint8_t>>(DataFile file, std::uint32_t id)> read{};
  /// The ids of a file's records from `first` to `last`, both included, in any order.
  std::function<std::vector<std::uint32_t>(DataFile file, std::uint32_t first, std::uint32_t last)>
      list{};
};

/// Where a Setup holds a child, such as a weapon, in its own axes at scale 1. See `Attach`.
struct HoldingLocation {
  std::uint32_t key = 0;  ///< 1 is the right hand, 2 the left hand and 3 the shield
  Vec3 origin{};
  Quat rotation{};
};

/// What the reader did about a fault in the files.
enum class DataProblemKind : std::uint8_t {
  repaired,    ///< a face or a number was changed so that it can be used
  dropped,     ///< a face, a static, a cell or a clip was left out
  over_limit,  ///< something was left out because it exceeds a constant of limits.hpp
  damaged,     ///< a record or a part of the directory cannot be read
};

/// A fault that the reader worked around.
struct DataProblem {
  DataProblemKind kind = DataProblemKind::repaired;
  DataFile file = DataFile::portal;
  std::uint32_t record = 0;  ///< 0 for the directory
  std::string message{};     ///< names the file, the record and the cause
};

/// What the files hold. Damaged records count, but what is inside them does not.
struct DataCounts {
  std::uint32_t portal_iteration = 0;  ///< the patch level, or 0 if the file does not say
  std::uint32_t cell_iteration = 0;
  std::uint32_t portal_records = 0;
  std::uint32_t cell_records = 0;
  std::uint32_t gfx_objs = 0;
  std::uint32_t setups = 0;
  std::uint32_t environments = 0;
  std::uint32_t scenes = 0;
  std::uint32_t landblocks = 0;
  std::uint32_t landblock_infos = 0;
  std::uint32_t cells = 0;
  std::uint32_t portals = 0;
  std::uint32_t buildings = 0;
  std::uint32_t doorways = 0;
  std::uint32_t outdoor_statics = 0;  ///< with those that collide with nothing, as are the next two
  std::uint32_t indoor_statics = 0;
  std::uint32_t scenery = 0;
  std::uint32_t animations = 0;
  std::uint32_t motion_tables = 0;
};

/// Reads records as they are needed. Copies share the files and all shapes read so far, and any
/// number of threads may call them at once.
///
///     DataFiles files = *DataFiles::open("/games/ac");
///     world.publish(*files.landblock(0xA9B4));
///     const ShapeId human = *world.define_shape(*files.shape(0x02000001));
class CELLSTEP_API DataFiles {
 public:
  /// Opens the two files in a folder. Their names may be in any letter case.
  [[nodiscard]] static Result<DataFiles> open(const std::string& folder);
  /// Takes the records from the host.
  [[nodiscard]] static Result<DataFiles> from_records(RecordSource source);

  /// The landblocks that the cell file has, ascending.
  [[nodiscard]] Result<std::vector<LandblockId>> landblock_ids() const;
  /// Whether it has this one.
  [[nodiscard]] Result<bool> has_landblock(LandblockId id) const;
  /// A landblock with its terrain, cells, buildings, statics and scenery, ready to publish. A cell
  /// or a static that cannot be used is left out, and `problems` then says so.
  [[nodiscard]] Result<Landblock> landblock(LandblockId id) const;

  /// A Setup (0x02......) or a GfxObj (0x01......) as a shape. If it has a mesh and a default
  /// motion table, the mesh takes the pose in which that table starts.
  [[nodiscard]] Result<ShapeDef> shape(std::uint32_t model) const;
  /// The same for an object that is given another table, as a door is. With 0, it is at rest.
  [[nodiscard]] Result<ShapeDef> shape(std::uint32_t model, std::uint32_t table) const;
  /// The places where it holds things, by ascending key.
  [[nodiscard]] Result<std::vector<HoldingLocation>> holding_locations(std::uint32_t model) const;

  /// A motion table (0x09......) with the animations that its clips name, by ascending id. A clip
  /// whose animation cannot be used is left out, and `problems` then says so.
  [[nodiscard]] Result<MotionTable> motion_table(std::uint32_t id) const;
  /// The id of the table that a model has unless it is given another, or 0 for none.
  [[nodiscard]] Result<std::uint32_t> default_motion_table(std::uint32_t model) const;

  /// The faults met so far, each once, in the order found. Pass the number that you have already
  /// seen as `first` to get only the new ones.
  [[nodiscard]] Result<std::vector<DataProblem>> problems(std::size_t first = 0) const;
  /// Reads every record and builds every landblock, shape and table, after which `problems` is
  /// complete. It calls `progress` on this thread, with the records done and their total.
  [[nodiscard]] Result<DataCounts> check(
      const std::function<void(std::uint32_t done, std::uint32_t total)>& progress = {}) const;

 private:
  explicit DataFiles(std::shared_ptr<dat::Reader> reader);

  std::shared_ptr<dat::Reader> reader_;
};

}  // namespace cellstep
