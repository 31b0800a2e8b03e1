#pragma once

#include <memory>

#include "cellstep/export.hpp"
#include "cellstep/geometry.hpp"
#include "cellstep/result.hpp"

namespace cellstep {

namespace detail {
struct Access;
}
namespace physics {
struct BuiltLandblock;
}

/// Checked, immutable geometry, ready to publish. Build it on any thread; copies share it, so any
/// number of worlds can publish the same one.
class CELLSTEP_API Landblock {
 public:
  /// Checks a definition and prepares it for collision. An error names the cell and face at fault.
  [[nodiscard]] static Result<Landblock> build(LandblockDef def);

  /// Its place on the map.
  [[nodiscard]] LandblockId id() const;

  /// The definition that it was built from, with the poses of statics and shared rooms
  /// normalized. Statics and cells with a shape are kept in a smaller form, so for a landblock that
  /// has any, the first call builds the definition again, and that copy then stays.
  [[nodiscard]] const LandblockDef& def() const;

 private:
  friend struct detail::Access;
  struct WholeDef;
  explicit Landblock(std::shared_ptr<const physics::BuiltLandblock> built);

  std::shared_ptr<const physics::BuiltLandblock> built_;
  std::shared_ptr<WholeDef> whole_;
};

}  // namespace cellstep
