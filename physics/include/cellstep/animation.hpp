// Motions, animations and motion tables: docs/rules/animation.md.
#pragma once

#include <cstdint>
#include <vector>

#include "cellstep/space.hpp"

namespace cellstep {

/// Retail's id of a motion. Its top byte holds its classes, and the rest is its ordinal.
using MotionId = std::uint32_t;

/// The classes of motion, and the common ids.
namespace motions {

inline constexpr MotionId style_bit = 0x8000'0000;     ///< a stance
inline constexpr MotionId substate_bit = 0x4000'0000;  ///< held until it is replaced
inline constexpr MotionId modifier_bit = 0x2000'0000;  ///< added to a substate
inline constexpr MotionId action_bit = 0x1000'0000;    ///< played once
inline constexpr MotionId emote_bit = 0x0200'0000;     ///< a chat emote, besides its class

inline constexpr MotionId hand_combat = 0x8000'003C;
inline constexpr MotionId non_combat = 0x8000'003D;
inline constexpr MotionId sword_combat = 0x8000'003E;
inline constexpr MotionId magic = 0x8000'0049;

inline constexpr MotionId ready = 0x4100'0003;
inline constexpr MotionId walk = 0x4500'0005;
inline constexpr MotionId back = 0x4500'0006;
inline constexpr MotionId run = 0x4400'0007;
inline constexpr MotionId fallen = 0x4000'0008;
inline constexpr MotionId on = 0x4000'000B;   ///< a door is open
inline constexpr MotionId off = 0x4000'000C;  ///< a door is shut
inline constexpr MotionId dead = 0x4000'0011;
inline constexpr MotionId crouch = 0x4100'0012;
inline constexpr MotionId sit = 0x4100'0013;
inline constexpr MotionId sleep = 0x4100'0014;
inline constexpr MotionId falling = 0x4000'0015;

inline constexpr MotionId turn_right = 0x6500'000D;
inline constexpr MotionId turn_left = 0x6500'000E;
inline constexpr MotionId sidestep_right = 0x6500'000F;
inline constexpr MotionId sidestep_left = 0x6500'0010;

inline constexpr MotionId thrust_med = 0x1000'0058;
inline constexpr MotionId slash_high = 0x1000'005B;
inline constexpr MotionId spin_attack = 0x1000'006E;
inline constexpr MotionId double_slash_high = 0x1000'0121;
inline constexpr MotionId wave = 0x1300'0087;

}  // namespace motions

/// The hooks that matter to a server.
enum class HookKind : std::uint8_t {
  attack,    ///< the moment at which a blow lands
  ethereal,  ///< the object becomes passable, or solid
};

/// The way in which a clip must be playing for a hook to fire.
enum class HookDirection : std::uint8_t { both, forward, backward };

/// What an attack reaches, in the attacker's own axes at scale 1. The host decides what is hit.
struct AttackCone {
  std::uint32_t part = 0;  ///< of the body, that strikes
  float left_x = 0;        ///< the direction of the cone's left edge
  float left_y = 0;
  float right_x = 0;  ///< and of its right edge
  float right_y = 0;
  float radius = 0;
  float height = 0;
};

/// Something that happens when an animation leaves a frame.
struct HookDef {
  std::uint32_t frame = 0;
  HookKind kind = HookKind::attack;
  HookDirection direction = HookDirection::both;
  bool ethereal = false;  ///< what an ethereal hook makes the object
  AttackCone attack{};
};

/// One frame's root motion: how far the object moves and turns, in its own axes.
struct PositionFrame {
  Vec3 origin{};
  Quat rotation{};
};

/// What a server keeps of an animation.
struct AnimationDef {
  std::uint32_t id = 0;
  std::uint32_t frames = 1;
  std::vector<PositionFrame> position_frames{};  ///< one for each frame, or none
  std::vector<HookDef> hooks{};                  ///< those of one frame fire in this order
};

/// Some frames of an animation. A frame that is out of range means the last.
struct ClipDef {
  std::uint32_t animation = 0;  ///< if the table lacks it, the clip is left out
  std::int32_t low = 0;
  std::int32_t high = -1;
  float rate = 30;  ///< frames a second; a negative rate plays backwards
};

/// A cycle, a modifier or a link. Of `style`, `from` and all but a link's `motion`, only the
/// ordinal counts, as that is all that a record holds.
struct MotionEntryDef {
  MotionId style = 0;   ///< for a modifier, 0 is any
  MotionId from = 0;    ///< the substate that a link leaves; 0 is any
  MotionId motion = 0;  ///< for a link, the one that it leads to
  std::vector<ClipDef> clips{};
  Vec3 velocity{};                 ///< m/s, in own axes
  Vec3 omega{};                    ///< rad/s, about own axes
  bool no_modifiers = false;       ///< a cycle that takes none
  bool from_default_only = false;  ///< a cycle that can only follow its style's default
};

/// A stance, and the substate in which it rests.
struct StyleDef {
  MotionId style = motions::non_combat;
  MotionId default_substate = motions::ready;
};

/// Which clips each motion plays. Of entries with the same key, the last counts.
struct MotionTableDef {
  std::uint32_t id = 0;  ///< by which commands name it; not 0
  MotionId default_style = motions::non_combat;
  std::vector<StyleDef> styles{};
  std::vector<MotionEntryDef> cycles{};
  std::vector<MotionEntryDef> modifiers{};
  std::vector<MotionEntryDef> links{};
  std::vector<AnimationDef> animations{};  ///< those that its clips name
};

/// A motion at a speed.
struct HeldMotion {
  MotionId motion = 0;  ///< 0 is none
  float speed = 1;
};

/// An attack hook, and when it fires.
struct TimedAttack {
  float time = 0;  ///< s from the start of the motion
  AttackCone cone{};
};

/// How a motion would play. A clip of rate 0 lasts for ever.
struct MotionTiming {
  float length = 0;        ///< s until `MotionDone`
  float cycle_length = 0;  ///< s for one loop of the clip that plays after that
  std::vector<TimedAttack> attacks{};
};

/// What an object is doing, as the network's messages describe it.
struct MotionState {
  std::uint32_t table = 0;  ///< 0 for a creature that moves by its shape's constant gait

  // What was asked of it, resolved by its key and run rate.
  MotionId held_style = motions::non_combat;
  HeldMotion forward{motions::ready};
  HeldMotion sidestep{};
  HeldMotion turn{};
  std::vector<HeldMotion> actions{};  ///< those still pending, oldest first
  bool run_key = false;
  bool long_jump = false;  ///< it is charging a jump from a standstill

  // What its table made of that.
  bool pending = false;  ///< some request has not finished playing
  MotionId style = motions::non_combat;
  MotionId substate = motions::ready;
  std::uint32_t animation = 0;  ///< that of the clip that is playing
  std::uint32_t frame = 0;
};

}  // namespace cellstep
