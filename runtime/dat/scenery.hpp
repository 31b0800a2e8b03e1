// Trees and rocks, which are computed and not stored: docs/rules/data-files.md, section 8.
#pragma once

#include "dat/cell_records.hpp"
#include "dat/reader.hpp"

namespace cellstep::dat {

/// A static or a piece of scenery, which may collide with nothing.
struct Placed {
  std::uint32_t model_id = 0;
  const Model* model = nullptr;
  Pose pose{};
  float scale = 1;
};

/// The model that a record names, or null after a report.
const Model* model_for(Reader& reader, RecordId user, std::uint32_t id);

/// The outdoor cell of a landblock under a point, or 0 if the point is not over that landblock.
CellId outdoor_cell_under(LandblockId landblock, const Vec3& point);

/// The scenery of a landblock whose terrain and buildings are known, in retail's order.
std::vector<Placed> generate_scenery(Reader& reader, const Region& region, const Ground& ground,
                                     const LandblockDef& landblock);

}  // namespace cellstep::dat
