// What a `MotionTable` holds. It is immutable once built, and never moves.
#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "cellstep/animation.hpp"
#include "cellstep/result.hpp"
#include "space/checks.hpp"

namespace cellstep::physics {

constexpr bool is_style(MotionId motion) { return (motion & motions::style_bit) != 0; }
constexpr bool is_substate(MotionId motion) { return (motion & motions::substate_bit) != 0; }
constexpr bool is_modifier(MotionId motion) { return (motion & motions::modifier_bit) != 0; }
constexpr bool is_action(MotionId motion) { return (motion & motions::action_bit) != 0; }

/// A `ClipDef` with its animation found, and its frames in range.
struct Clip {
  const AnimationDef* animation = nullptr;     ///< null if the table lacks it: it is never played
  const PositionFrame* root_motion = nullptr;  ///< by frame; null if no frame moves
  std::int32_t low = 0;
  std::int32_t high = 0;
  float rate = 0;
  bool has_hooks = false;  ///< anywhere in its animation, as for the next
  bool rotates = false;
};

/// A cycle, a modifier or a link.
struct MotionEntry {
  std::vector<std::uint32_t> clips;  ///< indexes of `BuiltMotionTable::clips`
  Vec3 velocity;
  Vec3 omega;
  bool no_modifiers = false;
  bool from_default_only = false;
};

struct BuiltMotionTable {
  /// One for each clip of the definition's cycles and then of its links, in order. Snapshots store
  /// these indexes.
  std::vector<Clip> clips;
  MotionTableDef def;
  std::uint64_t hash = 0;  ///< of `def`; the runtime fills it in

  std::vector<AnimationDef> animations;  ///< with unit rotations, and hooks sorted by frame
  std::unordered_map<MotionId, MotionId> defaults;
  std::unordered_map<std::uint64_t, MotionEntry> cycles;
  std::unordered_map<std::uint64_t, MotionEntry> modifiers;
  std::unordered_map<std::uint64_t, MotionEntry> links;

  /// The substate in which a style rests, or 0 if there is no such style.
  [[nodiscard]] MotionId default_of(MotionId style) const;
  /// In this very style. Each of these is null if there is none.
  [[nodiscard]] const MotionEntry* cycle(MotionId style, MotionId substate) const;
  /// In this style, or else in the default style.
  [[nodiscard]] const MotionEntry* cycle_or_borrowed(MotionId style, MotionId substate) const;
  /// For this style, or else for any.
  [[nodiscard]] const MotionEntry* modifier(MotionId style, MotionId motion) const;
  /// What leads from one motion to another. If either speed is negative, that is the link back.
  [[nodiscard]] const MotionEntry* link(MotionId style, HeldMotion from, HeldMotion to) const;

  [[nodiscard]] std::size_t bytes() const;
};

Fault check_animation(const AnimationDef& def);
/// All that can be checked of a table without its animations.
Fault check_table_entries(const MotionTableDef& def);

Result<std::shared_ptr<BuiltMotionTable>> build_motion_table(MotionTableDef def);

}  // namespace cellstep::physics
