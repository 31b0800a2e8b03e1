// Where the random clients play.
#pragma once

#include <string>
#include <vector>

#include "cellstep/cellstep.hpp"
#include "support/chance.hpp"

namespace cellstep::test {

struct Place {
  std::string name;
  std::vector<Landblock> landblocks;
  std::vector<Pose> starts;

  /// A world of this place, whose shape 0 is a human.
  [[nodiscard]] World make_world() const;
};

/// Hills of up to 34 degrees, with trees and rocks every 10 m or so.
Place woods(Chance& chance);
/// One large room with a flight of stairs, a ramp, a gallery that joins them, pillars, and walls
/// with doorways.
Place hall();
/// The house with a cellar of the made-up data files, and their dungeon.
Place village();
Place dungeon();

}  // namespace cellstep::test
