// Creatures that chase each other in a world from `make_world`.
#pragma once

#include "cellstep/data_files.hpp"
#include "formats/scenario/scenario.hpp"

namespace cellstep::dat::writer {

/// Every landblock of the files, and `count` humans in packs of five. A third of the packs run from
/// room to room in dungeons. The rest live in the woods, twenty to a landblock as in the `field`
/// workload; where there are houses, a pack runs in and out of each. Throws `Failure`.
formats::Scenario make_crowd(const DataFiles& files, std::uint32_t count);

}  // namespace cellstep::dat::writer
