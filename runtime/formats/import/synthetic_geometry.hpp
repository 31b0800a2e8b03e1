#pragma once

#include <vector>

#include "formats/import/import.hpp"

namespace cellstep::formats {

/// Whether a kind has a gait.
[[nodiscard]] constexpr bool walks(Kind kind) {
  return kind == Kind::creature || kind == Kind::player;
}

/// Made-up geometry that holds every row, by ascending id: terrain fitted to those outdoors, and a
/// closed room around those of each indoor cell. Throws `Failure`.
[[nodiscard]] std::vector<Landblock> synthetic_geometry(const std::vector<SpawnRow>& rows);

}  // namespace cellstep::formats
