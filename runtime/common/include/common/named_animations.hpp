#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "cellstep/animation.hpp"

namespace cellstep {

/// The ids of the animations that a table's clips name, ascending and each once.
inline std::vector<std::uint32_t> animations_named_by(const MotionTableDef& def) {
  std::set<std::uint32_t> ids;
  for (const auto* entries : {&def.cycles, &def.modifiers, &def.links}) {
    for (const MotionEntryDef& entry : *entries) {
      for (const ClipDef& clip : entry.clips) ids.insert(clip.animation);
    }
  }
  return {ids.begin(), ids.end()};
}

}  // namespace cellstep
