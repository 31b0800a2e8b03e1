// From a landblock's records to a `Landblock`: docs/rules/data-files.md, section 7.
#pragma once

#include "dat/scenery.hpp"

namespace cellstep::dat {

/// What a landblock's records say, before `Landblock::build` has checked it.
struct LandblockDraft {
  LandblockDef def{};             ///< without its statics
  std::vector<Placed> statics{};  ///< the outdoor ones, and then the indoor ones cell by cell
  std::vector<Placed> scenery{};
};

/// Whether an id of the cell file is that of a LandBlock record on the map.
bool is_ground_id(std::uint32_t id);

/// Throws `Failure` if the landblock has no ground that can be read, as do the next. What its
/// records hold is added to `counts`.
LandblockDraft draft_landblock(Reader& reader, LandblockId id, DataCounts& counts);

Landblock load_landblock(Reader& reader, LandblockId id, DataCounts& counts);

}  // namespace cellstep::dat
