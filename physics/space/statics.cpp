#include "space/statics.hpp"

#include <algorithm>
#include <numeric>

namespace cellstep::physics {

StaticIndex::StaticIndex(std::span<const StaticShadow> shadows) : statics_(shadows.size()) {
  if (shadows.empty()) return;
  starts_.resize(row_for(std::ranges::max(shadows, {}, &StaticShadow::cell).cell) + 2);
  for (const StaticShadow& shadow : shadows) {
    ++starts_[row_for(shadow.cell)];
    if (is_outdoor(shadow.cell)) outdoor_cells_ |= std::uint64_t{1} << row_for(shadow.cell);
  }
  // A counting sort: each row's end moves back to its start as the row is filled.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  std::for_each(shadows.rbegin(), shadows.rend(), [&](const StaticShadow& shadow) {
    statics_[--starts_[row_for(shadow.cell)]] = shadow.of;
  });
}

}  // namespace cellstep::physics
