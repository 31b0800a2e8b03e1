// What docs/rules/animation.md adds to retail, and what no worked example or trace reaches.
#include <gmock/gmock.h>

#include <cmath>

#include "animated_sandbox.hpp"
#include "cellstep/limits.hpp"

namespace cellstep {
namespace {

using scenes::sample_table;
using testing::HasSubstr;

constexpr std::uint32_t other_table_id = scenes::sample_table_id + 1;

MotionTableDef table_that_runs_at(float speed) {
  MotionTableDef table = sample_table();
  table.id = other_table_id;
  table.cycles[2].velocity.y = speed;
  return table;
}

TEST(Animation, TheNetworkCanReadWhatIsHeldAndPending) {
  AnimatedSandbox box(sample_table(), {.run_rate = 1.5F});
  box.start(motions::slash_high, 2);
  box.order(1, HoldMotions{Motion::forward, Motion::none, Motion::turn_left, true});
  const MotionState state = box.state();
  EXPECT_EQ(state.table, scenes::sample_table_id);
  EXPECT_EQ(state.style, motions::non_combat);
  EXPECT_EQ(state.substate, motions::run);
  EXPECT_EQ(state.forward.motion, motions::run);
  EXPECT_EQ(state.forward.speed, 1.5F);
  EXPECT_EQ(state.sidestep.motion, 0U);
  EXPECT_EQ(state.turn.motion, motions::turn_right);
  EXPECT_EQ(state.turn.speed, -1.5F);
  ASSERT_EQ(state.actions.size(), 1U);
  EXPECT_EQ(state.actions[0].motion, motions::slash_high);
  EXPECT_EQ(state.actions[0].speed, 2);
  EXPECT_TRUE(state.pending && state.run_key);
  EXPECT_EQ(state.animation, scenes::slash_animation);
}

TEST(Animation, ACreatureWithoutATableReadsAlikeAndRefusesIds) {
  Sandbox box;
  box.spawn(1, at(0, 0));
  box.spawn(2, at(5, 0), {.kind = Kind::item});
  box.order(1, MoveToPosition{at(0, 9).position()});
  EXPECT_EQ(box.order(1, DoMotion{motions::walk}).refusal, Refusal::no_motion);
  EXPECT_EQ(box.order(1, EndMotion{motions::walk}).refusal, Refusal::no_motion);
  EXPECT_TRUE(box[1].moving_to);
  EXPECT_EQ(box.world.motion_state(1)->table, 0U);
  EXPECT_EQ(box.world.motion_state(1)->substate, motions::walk);
  EXPECT_FALSE(box.world.motion_state(2));
}

TEST(Animation, TheGaitsCommandsPlayTheTableAndReportNothing) {
  AnimatedSandbox box;
  box.order(1, StartMotion{Motion::forward, 1, HoldKey::run});
  EXPECT_NEAR(box.y_after(16), 4, 1e-4F);
  box.order(1, StopMotion{Motion::run});  // it was asked for as `forward`
  box.order(1, SetRunRate{2});
  EXPECT_NEAR(box.y_after(32), 12, 1e-3F);
  box.order(1, StopMotion{Motion::forward});
  EXPECT_NEAR(box.y_after(48), 12, 1e-3F);
  EXPECT_EQ(box.order(1, StartMotion{Motion::sidestep_left}).refusal, Refusal::no_motion);
  EXPECT_EQ(box.order(1, StartAction{1, 1}).refusal, Refusal::no_motion);
  EXPECT_EQ(box.done(), Ticks{});
}

TEST(Animation, AStillObjectIsIdleAndAHiddenOneWaits) {
  AnimatedSandbox box;
  box.run(2);
  EXPECT_EQ(box.world.stats().stepped, 0U);
  box.start(motions::slash_high);
  box.run(9);
  EXPECT_EQ(box.world.stats().stepped, 0U);

  box.order(1, SetFlags{.with = {Flag::hidden}});
  box.start(motions::slash_high);
  box.run(16);
  EXPECT_EQ(box.hooks().size(), 1U);
  box.order(1, SetFlags{.without = {Flag::hidden}});
  box.run();
  EXPECT_FALSE(box.last<MotionDone>(1).finished);
}

TEST(Animation, NothingWaitsOutsideTheWorld) {
  AnimatedSandbox box(sample_table(), {.kind = Kind::item});
  box.order(1, LeaveWorld{});
  EXPECT_EQ(box.start(motions::dead), Refusal::none);
  EXPECT_FALSE(box.state().pending);
  EXPECT_EQ(box.state().substate, motions::dead);
}

TEST(Animation, AnotherTableGoesOnWithWhatIsHeld) {
  AnimatedSandbox box;
  box.define(table_that_runs_at(8));
  box.start(motions::slash_high);
  box.start(motions::run);
  box.order(1, SetMotionTable{other_table_id});
  EXPECT_NEAR(box.y_after(16), 8, 1e-3F);
  EXPECT_EQ(box.done(), (Ticks{1, 1}));
  EXPECT_EQ(box.hooks(), Ticks{});

  box.order(1, SetMotionTable{0});
  EXPECT_NEAR(box.y_after(32), 12, 1e-3F);
  box.order(1, SetMotionTable{other_table_id});
  EXPECT_NEAR(box.y_after(48), 20, 1e-3F);
}

TEST(Animation, AnItemMovesByATableAndStopsWithoutOne) {
  AnimatedSandbox box(sample_table(), {.kind = Kind::item});
  box.order(1, MoveToPosition{at(0, 9).position()});
  const float walked = box.y_after(16);
  EXPECT_GT(walked, 1.5F);
  box.order(1, SetMotionTable{0});
  EXPECT_EQ(box.y_after(32), walked);
  EXPECT_EQ(box.last<MoveDone>(1).result, MoveResult::cancelled);
}

TEST(Animation, AStyleChangeTakesTheNewStylesDefault) {
  MotionTableDef table = sample_table();
  table.styles[1].default_substate = table.cycles[5].motion = motions::crouch;
  AnimatedSandbox box(table);
  box.start(motions::hand_combat);
  EXPECT_EQ(box.state().substate, motions::crouch);
  EXPECT_EQ(box.state().forward.motion, motions::ready);
}

TEST(Animation, KeysThatAreSentAgainAndAgainDoNotCutASwingShort) {
  AnimatedSandbox box;
  box.start(motions::slash_high);
  for (std::size_t n = 0; n < 2 * limits::max_pending_motions; ++n) box.order(1, HoldMotions{});
  box.run(9);
  EXPECT_EQ(box.hooks(), Ticks{4});
}

TEST(Animation, OneThatDiesWhileChargingAJumpStaysDead) {
  AnimatedSandbox box;
  box.order(1, ChargeJump{});
  box.start(motions::dead);
  box.order(1, SetRunRate{2});
  EXPECT_EQ(box.state().substate, motions::dead);
}

TEST(Animation, NothingWaitsInAContainerOrOnAParent) {
  AnimatedSandbox box(sample_table(), {.kind = Kind::item});
  box.spawn(2, at(5, 5));
  box.start(motions::slash_high);
  box.order(1, Contain{});
  EXPECT_FALSE(box.state().pending);
  box.order(1, Attach{2});
  box.start(motions::slash_high);
  EXPECT_FALSE(box.state().pending);
}

TEST(Animation, AFlushThatCancelsAMoveStillReportsNothingAsFinished) {
  AnimatedSandbox box;
  box.spawn(2, at(5, 5));
  box.start(motions::slash_high);
  box.start(motions::non_combat);
  box.order(1, MoveToPosition{at(0, 9).position()});
  box.order(1, StickTo{2});
  box.order(1, FlushMotions{});
  box.run();
  EXPECT_EQ(box.last<MoveDone>(1).result, MoveResult::cancelled);
  EXPECT_EQ(box.last<MotionDone>(1).motion, motions::non_combat);
  EXPECT_FALSE(box.last<MotionDone>(1).finished);
}

TEST(Animation, AnItemsTurnReplacesItsOpposite) {
  MotionTableDef table = sample_table();
  table.modifiers.push_back({.motion = motions::turn_left, .omega = {0, 0, 1.5F}});
  AnimatedSandbox box(table, {.kind = Kind::item});
  for (const MotionId motion : {motions::walk, motions::turn_right, motions::turn_left})
    box.start(motion);
  box.run(16);
  EXPECT_NEAR(box.heading(1), 360 - 85.9437F, 1e-2F);
}

TEST(AnimationLimits, RequestsThatComeFasterThanTheyPlayAreFlushed) {
  AnimatedSandbox box;
  box.start(motions::slash_high, 0);  // which never ends
  for (std::size_t n = 1; n < limits::max_pending_motions; ++n) box.start(motions::turn_right);
  box.run();
  EXPECT_EQ(box.done(), Ticks{});
  box.start(motions::turn_right);
  EXPECT_FALSE(box.state().pending);
  box.run();
  EXPECT_EQ(box.done().size(), limits::max_pending_motions + 1);
}

TEST(AnimationLimits, SoAreTheirClips) {
  MotionTableDef table = sample_table();
  table.links[2].clips.resize(limits::max_entry_clips, {scenes::idle_animation});
  table.links.push_back(
      {motions::hand_combat, motions::ready, motions::non_combat, table.links[2].clips});
  table.links.push_back(
      {motions::hand_combat, motions::ready, motions::slash_high, table.links[2].clips});
  AnimatedSandbox box(table);
  std::size_t requests = 0;
  do {
    const std::array round{motions::hand_combat, motions::slash_high, motions::non_combat};
    ASSERT_EQ(box.start(round.at(requests++ % 3)), Refusal::none);
  } while (box.state().pending);
  EXPECT_EQ(requests, limits::max_queued_clips / limits::max_entry_clips);
}

TEST(AnimationLimits, TheFastestClipPlaysAtTheLimit) {
  MotionTableDef table = sample_table();
  table.cycles[2].clips = {{scenes::slash_animation, 0, 9, 1e30F}};
  table.cycles[2].velocity = {};
  AnimatedSandbox box(table, {}, limits::min_tick_rate);
  box.start(motions::run, limits::max_rate);
  box.run(5);
  EXPECT_EQ(box.hooks().size(), 100U);  // one in each loop of ten frames
}

TEST(AnimationLimits, TheStackOfModifiersIsBounded) {
  MotionTableDef table = sample_table();
  constexpr MotionId first = motions::modifier_bit + 0x100;
  for (MotionId n = 0; n <= limits::max_modifiers; ++n)
    table.modifiers.push_back({.motion = first + n});
  AnimatedSandbox box(table);
  for (MotionId n = 0; n < limits::max_modifiers; ++n)
    EXPECT_EQ(box.start(first + n), Refusal::none);
  EXPECT_EQ(box.start(first + limits::max_modifiers), Refusal::no_motion);
  EXPECT_EQ(box.start(first, 2), Refusal::none);
}

TEST(MotionTable, TimesAreThoseThatArePlayed) {
  const MotionTable table = *MotionTable::build(sample_table());
  for (const auto& [from, speed] :
       {std::pair{motions::ready, 1.0F}, {motions::ready, 0.7F}, {motions::walk, 1.3F}}) {
    AnimatedSandbox box(sample_table(), {}, 30);
    box.start(from);
    box.run(30);
    box.start(motions::slash_high, speed);
    box.run(60);
    const MotionTiming timing = *table.timing(motions::slash_high, speed, 0, from);
    const auto tick_at = [](float time) {
      return 30 + static_cast<int>(std::ceil(time * 30 - 1e-3F));
    };
    ASSERT_EQ(timing.attacks.size(), 1U);
    EXPECT_EQ(box.hooks(), Ticks{tick_at(timing.attacks[0].time)});
    EXPECT_EQ(box.done().back(), tick_at(timing.length));
  }
}

TEST(MotionTable, GivesLengthsAndSpeeds) {
  const MotionTable table = *MotionTable::build(sample_table());
  const MotionTiming slash = *table.timing(motions::slash_high, 2);
  EXPECT_FLOAT_EQ(slash.length, 0.2F);
  EXPECT_FLOAT_EQ(slash.attacks.at(0).time, 0.1F);
  EXPECT_EQ(slash.attacks[0].cone.height, 1.25F);
  EXPECT_FLOAT_EQ(table.timing(motions::hand_combat)->length, 0.2F);
  EXPECT_FLOAT_EQ(table.timing(motions::walk)->cycle_length, 1.0F / 6);
  EXPECT_TRUE(std::isinf(table.timing(motions::dead)->cycle_length));
  EXPECT_EQ(
      table.timing(motions::wave).error().message,
      "motion table 0x09000201: it cannot start 0x13000087 from 0x41000003 in style 0x8000003D");
  EXPECT_THAT(table.timing(motions::walk, 1, motions::magic).error().message,
              HasSubstr("no style"));
  EXPECT_THAT(table.timing(motions::walk, 1, 0, motions::sit).error().message,
              HasSubstr("no cycle"));
  EXPECT_THAT(table.timing(motions::walk, NAN).error().message, HasSubstr("speed"));

  const GaitDef speeds = table.speeds();
  EXPECT_EQ(speeds.run, 4);
  EXPECT_EQ(speeds.sidestep, 0);
  EXPECT_EQ(speeds.turn, 1.5F);
}

TEST(MotionTable, AFaultIsRefusedWithItsPlaceAndCause) {
  const auto message = [](void (*spoil)(MotionTableDef&)) {
    MotionTableDef table = sample_table();
    spoil(table);
    const Result<MotionTable> built = MotionTable::build(table);
    return built ? "built" : built.error().message;
  };
  using Def = MotionTableDef;
  EXPECT_EQ(message([](Def& t) { t.links[1].clips[0].rate = NAN; }),
            "motion table 0x09000201: links[1]: clips[0]: rate is not a finite number");
  EXPECT_THAT(message([](Def& t) { t.id = 0; }), HasSubstr("id 0"));
  EXPECT_THAT(message([](Def& t) { t.cycles[1].omega.x = INFINITY; }),
              HasSubstr("cycles[1]: omega"));
  EXPECT_THAT(message([](Def& t) { t.cycles[1].clips.resize(33); }), HasSubstr("clips"));
  EXPECT_THAT(message([](Def& t) { t.styles.clear(); }), HasSubstr("no default substate"));
  EXPECT_THAT(message([](Def& t) { t.animations[0].id = 7; }),
              HasSubstr("no cycle for its default"));
  EXPECT_THAT(message([](Def& t) { t.animations[0].frames = 0; }),
              HasSubstr("0x03000201: it has no frames"));
  EXPECT_THAT(message([](Def& t) { t.animations[1].frames = 5; }),
              HasSubstr("but 4 position frames"));
  EXPECT_THAT(message([](Def& t) { t.animations[1].position_frames[2].rotation.w = 0; }),
              HasSubstr("position_frames[2]: rotation"));
  EXPECT_THAT(message([](Def& t) { t.animations[4].hooks[1].frame = 12; }),
              HasSubstr("hooks[1]: frame"));
  EXPECT_THAT(message([](Def& t) { t.animations[4].hooks.resize(19); }),
              HasSubstr("hooks on one frame"));
  EXPECT_EQ(message([](Def& t) { t.animations[1].id = 7; }), "built");
}

TEST(MotionTable, AWorldKnowsEachByOneId) {
  AnimatedSandbox box;
  const std::uint64_t hash = box.world.hash();
  box.define(sample_table());
  MotionTableDef rival = table_that_runs_at(8);
  rival.id = scenes::sample_table_id;
  EXPECT_EQ(box.world.define_motion_table(*MotionTable::build(rival)).error().code,
            ErrorCode::duplicate_id);
  EXPECT_EQ(box.world.apply({1, SetMotionTable{other_table_id}}).error().message,
            "object 1: there is no motion table 0x09000202");
  EXPECT_THAT(box.world.apply({2, Spawn{{.pose = at(5, 5), .kind = Kind::scenery}, rival.id}})
                  .error()
                  .message,
              HasSubstr("scenery"));
  EXPECT_FALSE(box.world.apply({1, DoMotion{motions::walk, NAN}}));
  EXPECT_EQ(box.world.hash(), hash);
  box.define(table_that_runs_at(8));
  EXPECT_NE(box.world.hash(), hash);
}

}  // namespace
}  // namespace cellstep
