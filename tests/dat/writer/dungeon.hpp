#pragma once

#include "dat/cell_records.hpp"
#include "dat/writer/catalog.hpp"

namespace cellstep::dat::writer {

/// A square grid of at least four rooms, all of which can be walked to. Each row is joined from end
/// to end, but for every sixth, which is all ramps. Other rows join with the chance `linked`.
std::vector<EnvCell> make_dungeon(const Catalog& catalog, std::uint32_t cells, float linked,
                                  Chance& chance);

/// Gives a room furniture, away from the lines between its centre and its doorways.
void furnish(EnvCell& cell, const Catalog& catalog, Chance& chance);

}  // namespace cellstep::dat::writer
