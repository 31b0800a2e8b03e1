// The trees, rocks and stairs of a landblock: docs/rules/space.md, "Statics".
#pragma once

#include <span>
#include <vector>

#include "space/shared_shapes.hpp"

namespace cellstep::physics {

struct Static {
  const BuiltSharedShape* shape = nullptr;
  Pose pose;
  float scale = 1;
  float extent = 0;  ///< the horizontal distance from its origin to its farthest point

  [[nodiscard]] MeshFrame frame() const { return MeshFrame::at(pose, scale); }
  [[nodiscard]] StaticDef definition() const { return {SharedAccess::handle(*shape), pose, scale}; }

  /// Whether it could touch something of this extent, seen from above.
  [[nodiscard]] bool is_near(const Position& at, float other_extent) const {
    const float touch = extent + other_extent + extent_slack;
    return horizontal_squared(offset(pose.position(), at)) <= touch * touch;
  }
};

static_assert(sizeof(Static) <= 48, "the map has millions");

/// A static can be hit from the cells in which it has a shadow.
struct StaticShadow {
  CellId cell = 0;
  const Static* of = nullptr;
  friend bool operator==(const StaticShadow&, const StaticShadow&) = default;
};

/// The statics that have a shadow in each cell of one landblock, as compressed sparse rows.
class StaticIndex {
 public:
  StaticIndex() = default;
  /// Each cell keeps its statics in the order given.
  explicit StaticIndex(std::span<const StaticShadow> shadows);

  [[nodiscard]] std::span<const Static* const> in(CellId cell) const {
    if (starts_.empty()) return {};
    const std::size_t row = row_for(cell);
    if (row + 1 >= starts_.size()) return {};
    return {statics_.data() + starts_[row], statics_.data() + starts_[row + 1]};
  }
  /// A bit for each outdoor cell that has any.
  [[nodiscard]] std::uint64_t outdoor_cells() const { return outdoor_cells_; }
  [[nodiscard]] std::size_t bytes() const {
    return starts_.capacity() * sizeof(std::uint32_t) + statics_.capacity() * sizeof(void*);
  }

  friend bool operator==(const StaticIndex&, const StaticIndex&) = default;

 private:
  /// The 64 outdoor cells, and then the indoor ones.
  static std::size_t row_for(CellId cell) {
    return is_outdoor(cell) ? low_bits(cell) - 1 : low_bits(cell) - 0x100 + 64;
  }

  std::uint64_t outdoor_cells_ = 0;
  std::vector<std::uint32_t> starts_;
  std::vector<const Static*> statics_;
};

}  // namespace cellstep::physics
