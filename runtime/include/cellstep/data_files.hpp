// The client's data files, as landblocks and shapes: docs/data-files.md.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cellstep/landblock.hpp"

namespace cellstep {

namespace dat {
class Reader;
}

/// `client_portal.dat` has the models and tables, and `client_cell_1.dat` the ground and the rooms.
enum class DataFile : std::uint8_t { portal, cell };

/// Takes the place of the files, for a host that has its own reader. Both functions may be called
/// from several threads at once.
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
  /// A landblock with its terrain, cells, buildings, statics and scenery, ready to publish.
  [[nodiscard]] Result<Landblock> landblock(LandblockId id) const;

  /// A Setup (0x02......) or a GfxObj (0x01......) as a shape.
  [[nodiscard]] Result<ShapeDef> shape(std::uint32_t model) const;
  /// The places where it holds things, by ascending key.
  [[nodiscard]] Result<std::vector<HoldingLocation>> holding_locations(std::uint32_t model) const;

 private:
  explicit DataFiles(std::shared_ptr<dat::Reader> reader);

  std::shared_ptr<dat::Reader> reader_;
};

}  // namespace cellstep
