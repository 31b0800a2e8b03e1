#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "cellstep/animation.hpp"
#include "cellstep/export.hpp"
#include "cellstep/geometry.hpp"
#include "cellstep/result.hpp"

namespace cellstep {

namespace detail {
struct Access;
}
namespace physics {
struct BuiltMotionTable;
}

/// A checked, immutable motion table with its animations. Copies share it, so any number of
/// objects, worlds and threads can use the same one.
///
///     const MotionTable table = *files.motion_table(0x09000001);
///     world.define_motion_table(table);
///     world.apply({1, Spawn{{.shape = human, .pose = pose}, table.id()}});
///     world.apply({1, DoMotion{motions::slash_high}});
class CELLSTEP_API MotionTable {
 public:
  /// Checks a definition and prepares it for playing. An error names the entry at fault.
  [[nodiscard]] static Result<MotionTable> build(MotionTableDef def);

  /// The id by which commands name it.
  [[nodiscard]] std::uint32_t id() const;
  /// The definition that it was built from.
  [[nodiscard]] const MotionTableDef& def() const;

  /// How a motion would play if it were started in a style, from a substate that is held at speed
  /// one. For `style` and `from`, 0 means the default. Fails if the table cannot start it.
  [[nodiscard]] Result<MotionTiming> timing(MotionId motion, float speed = 1, MotionId style = 0,
                                            MotionId from = 0) const;
  /// The mean speeds of a style's walk, run, sidestep and turn at speed 1; 0 for one that it lacks.
  [[nodiscard]] GaitDef speeds(MotionId style = 0) const;

 private:
  friend struct detail::Access;
  explicit MotionTable(std::shared_ptr<const physics::BuiltMotionTable> built);

  std::shared_ptr<const physics::BuiltMotionTable> built_;
};

/// Reads the bytes of an animation's record, and keeps its root motion and the hooks that matter.
[[nodiscard]] CELLSTEP_API Result<AnimationDef> read_animation(
    std::span<const std::uint8_t> record);
/// Reads the bytes of a motion table's record. Add the animations that it names, and then build it.
[[nodiscard]] CELLSTEP_API Result<MotionTableDef> read_motion_table(
    std::span<const std::uint8_t> record);

}  // namespace cellstep
