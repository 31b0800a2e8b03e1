#include "cellstep/motion_table.hpp"

#include "animation/timing.hpp"
#include "core/state/hash.hpp"
#include "core/tick/access.hpp"

namespace cellstep {

MotionTable::MotionTable(std::shared_ptr<const physics::BuiltMotionTable> built)
    : built_(std::move(built)) {}

Result<MotionTable> MotionTable::build(MotionTableDef def) {
  return detail::guarded([&]() -> Result<MotionTable> {
    auto built = physics::build_motion_table(std::move(def));
    if (!built) return built.error();
    (*built)->hash = detail::hash_motion_table((*built)->def);
    return MotionTable(*std::move(built));
  });
}

std::uint32_t MotionTable::id() const { return built_->def.id; }

const MotionTableDef& MotionTable::def() const { return built_->def; }

Result<MotionTiming> MotionTable::timing(MotionId motion, float speed, MotionId style,
                                         MotionId from) const {
  return detail::guarded([&] { return physics::timing_of(*built_, style, from, {motion, speed}); });
}

GaitDef MotionTable::speeds(MotionId style) const {
  const jobs::DefaultFloatMode float_mode;
  return physics::speeds_of(*built_, style);
}

}  // namespace cellstep
