#include "support/random_tables.hpp"

#include "cellstep/limits.hpp"
#include "common/failure.hpp"
#include "formats/scenario/animation_pool.hpp"

namespace cellstep::test {
namespace {

constexpr std::uint32_t animation_count = 8;

class TableMaker {
 public:
  TableMaker(std::uint32_t id, Chance& chance) : chance_(chance), def_{.id = id} {}

  MotionTableDef make() {
    for (std::uint32_t index = 0; index < animation_count; ++index) add_animation(index);
    const MotionId rest = chance_.one_in(5) ? motions::off : motions::ready;
    def_.styles = {{motions::non_combat, rest},
                   {motions::hand_combat, motions::ready},
                   {motions::magic, chance_.among({motions::ready, motions::sit})}};
    for (const StyleDef& style : def_.styles) add_entries(style.style);
    // The last entry of a key counts, and the first animation neither moves nor has hooks.
    def_.cycles.push_back({.style = motions::non_combat,
                           .motion = rest,
                           .clips = {{animation_id(chance_.one_in(4) ? 1 : 0)}}});
    return std::move(def_);
  }

 private:
  bool hostile() { return chance_.one_in(calm_); }
  [[nodiscard]] std::uint32_t animation_id(std::uint32_t index) const {
    return 0x0300'0000 + (def_.id & 0xFFU) * 0x100 + index;
  }

  void add_animation(std::uint32_t index) {
    AnimationDef animation{.id = animation_id(index), .frames = 1 + chance_.below(12)};
    const bool rotates = chance_.one_in(5);
    for (std::uint32_t frame = 0; frame < animation.frames; ++frame) {
      if (index % 2 == 1) {
        animation.position_frames.push_back(
            {hostile() ? chance_.vector(limits::max_sweep_length)
                       : Vec3{chance_.within(0.01F), chance_.between(0, 0.2F), 0},
             rotates ? Quat{1, hostile() ? 1.0F : 0, 0, chance_.within(0.1F)} : Quat{}});
      }
      if (index < animation_count / 2 || !chance_.one_in(3)) continue;
      HookDef hook{frame, chance_.up_to(HookKind::ethereal),
                   chance_.up_to(HookDirection::backward)};
      if (hook.kind == HookKind::attack) hook.attack = {1, -0.5F, 1, 0.5F, 1, 1.5F, 1};
      if (hook.kind == HookKind::ethereal) hook.ethereal = chance_.one_in(2);
      animation.hooks.push_back(hook);
    }
    def_.animations.push_back(animation);
  }

  /// One more animation than there are is drawn from, so that some are missing.
  ClipDef clip(std::uint32_t animations) {
    ClipDef drawn{animation_id(chance_.below(animations))};
    if (chance_.one_in(4)) {
      drawn.low = static_cast<std::int32_t>(chance_.below(8));
      drawn.high = static_cast<std::int32_t>(chance_.below(14));
    }
    drawn.rate = chance_.among({30.0F, 30.0F, 24.0F, chance_.between(5, 70), -30.0F});
    if (hostile()) drawn.rate = chance_.among({0.0F, 0.0002F, 0.0003F, -1e-30F, 999.0F, -1e30F});
    return drawn;
  }

  MotionEntryDef entry(MotionId style, MotionId from, MotionId motion, std::uint32_t animations) {
    MotionEntryDef drawn{style, from, motion, {clip(animations)}};
    if (chance_.one_in(6)) drawn.clips.push_back(clip(animations));
    if (motion == motions::turn_right) drawn.omega.z = -1.5F;
    if (motion == motions::sidestep_right) drawn.velocity.x = 1.25F;
    if (motion == motions::run && chance_.one_in(2)) drawn.velocity.y = 4;
    if (hostile()) drawn.velocity = chance_.vector(limits::max_speed);
    if (hostile()) drawn.omega = chance_.vector(chance_.among({1.0F, limits::max_speed}));
    return drawn;
  }

  void add_entries(MotionId style) {
    const auto any_motion = [&] { return random_motions.at(chance_.below(random_motions.size())); };
    for (const MotionId motion : random_motions) {
      if ((motion & motions::substate_bit) != 0 && !chance_.one_in(8)) {
        const std::uint32_t animations = chance_.one_in(6) ? animation_count + 1 : 4;
        MotionEntryDef& cycle = def_.cycles.emplace_back(entry(style, 0, motion, animations));
        cycle.no_modifiers = chance_.one_in(8);
        cycle.from_default_only = chance_.one_in((motion & motions::modifier_bit) != 0 ? 2 : 16);
      }
      if ((motion & motions::modifier_bit) != 0 && !chance_.one_in(3)) {
        def_.modifiers.push_back(entry(chance_.one_in(2) ? style : 0, 0, motion, 1));
      }
      for (const MotionId from : {motions::ready, chance_.one_in(4) ? 0 : any_motion()}) {
        if (chance_.one_in(3)) continue;
        def_.links.push_back(entry(style, from, motion, animation_count + 1));
      }
      if (chance_.one_in(3)) continue;
      def_.links.push_back(entry(style, motion, motions::ready, animation_count));
    }
  }

  Chance& chance_;
  MotionTableDef def_;
  std::uint32_t calm_ = chance_.among({12U, 200U, 100'000U});  // the odds against a hostile number
};

}  // namespace

MotionTable random_table(std::uint32_t id, Chance& chance) {
  return must(MotionTable::build(formats::in_file_form(TableMaker(id, chance).make())));
}

}  // namespace cellstep::test
