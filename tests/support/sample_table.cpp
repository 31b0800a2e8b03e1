#include "support/sample_table.hpp"

namespace cellstep::scenes {
namespace {

AnimationDef stride(std::uint32_t id, std::initializer_list<float> steps) {
  AnimationDef animation{id, static_cast<std::uint32_t>(steps.size())};
  for (const float step : steps) animation.position_frames.push_back({{0, step, 0}});
  return animation;
}

}  // namespace

MotionTableDef sample_table() {
  using namespace motions;
  constexpr AttackCone cone{1, -0.5F, 0.875F, 0.5F, 0.875F, 1.5F, 1.25F};
  constexpr PositionFrame stagger{{0, -0.1F, 0}, {0.9961947F, 0, 0, -0.0871557F}};
  constexpr Vec3 turning{0, 0, -1.5F};
  return {.id = sample_table_id,
          .styles = {{non_combat, ready}, {hand_combat, ready}},
          .cycles = {{non_combat, 0, ready, {{idle_animation}}},
                     {non_combat, 0, walk, {{walk_animation, 0, -1, 24}}},
                     {non_combat, 0, run, {{idle_animation, 0, -1, 10}}, {0, 4, 0}},
                     {non_combat, 0, turn_right, {{idle_animation}}, {}, turning, false, true},
                     {non_combat, 0, dead, {{death_animation, 99, -1, 0}}, {}, {}, true},
                     {hand_combat, 0, ready, {{idle_animation, 1, 2, -30}}}},
          .modifiers = {{.motion = turn_right, .omega = turning}},
          .links = {{non_combat, ready, walk, {{begin_walk_animation, 0, -1, 24}}},
                    {non_combat, ready, slash_high, {{slash_animation}}},
                    {non_combat,
                     ready,
                     hand_combat,
                     {{idle_animation, 0, 1}, {idle_animation, 2, -1, 15}}},
                    {non_combat, walk, ready, {{end_walk_animation, 0, -1, 24}}},
                    {non_combat, 0, dead, {{death_animation}}}},
          .animations = {{idle_animation, 4},
                         stride(walk_animation, {0.08F, 0.1F, 0.12F, 0.14F}),
                         stride(begin_walk_animation, {0.02F, 0.04F, 0.06F}),
                         stride(end_walk_animation, {0.07F, 0.05F, 0.03F}),
                         {slash_animation,
                          12,
                          {},
                          {{.frame = 5, .direction = HookDirection::forward, .attack = cone},
                           {.frame = 11, .attack = cone}}},
                         {death_animation, 3, {stagger, stagger, stagger}}}};
}

}  // namespace cellstep::scenes
