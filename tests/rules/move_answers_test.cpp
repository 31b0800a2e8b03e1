// Every move gets one answer, which carries the host's token.
#include "sandbox.hpp"

namespace cellstep {
namespace {

/// One of each kind, about object 2 where it needs one.
std::array<Command::Action, 4> four_moves(std::uint32_t token, const MoveOptions& options = {}) {
  return {MoveToPosition{at(3, 6).position(), options, token}, MoveToObject{2, options, token},
          TurnToObject{2, options, token}, TurnToHeading{135, options, token}};
}

struct MoverAndTarget : Sandbox {
  explicit MoverAndTarget(Rules rules = Rules::retail, const ObjectDef& mover = {})
      : Sandbox(16, 0, rules) {
    spawn(1, at(0, 0), mover);
    spawn(2, at(6, 0));
  }
  void expect_one_answer(MoveResult result, std::uint32_t token) const {
    ASSERT_EQ(ticks_of(1, EventKind::move_done).size(), 1U);
    EXPECT_EQ(last<MoveDone>(1).result, result);
    EXPECT_EQ(last<MoveDone>(1).token, token);
  }
};

TEST(Tokens, ComeBackWhenAMoveArrives) {
  for (const Command::Action& move : four_moves(41)) {
    MoverAndTarget box;
    box.order(1, move);
    EXPECT_EQ(box.world.move_state(1).value().token, 41U);
    box.run(80);
    box.expect_one_answer(MoveResult::ok, 41);
    EXPECT_FALSE(box.world.move_state(1));
    EXPECT_EQ(box.ticks_of(1, EventKind::stalled), Ticks{});
  }
}

TEST(Tokens, ComeBackWhenAMoveIsCutShort) {
  for (const Command::Action& move : four_moves(41)) {
    for (const Command::Action& end : std::initializer_list<Command::Action>{
             CancelMove{}, MoveToPosition{at(0, -9).position(), {}, 42}, ExitWorld{}, Contain{}}) {
      MoverAndTarget box;
      box.order(1, move);
      box.run(2);
      box.order(1, end);
      box.run();
      box.expect_one_answer(MoveResult::cancelled, 41);
    }
  }
}

TEST(Tokens, AMoveAboutNobodyOrItselfIsRefused) {
  for (const ObjectId target : {0U, 1U, 3U, 99U}) {
    for (const Command::Action& move : std::initializer_list<Command::Action>{
             MoveToObject{target, {}, 7}, TurnToObject{target, {}, 7}}) {
      MoverAndTarget box;
      box.order(3, Spawn{.def = {.kind = Kind::item}, .parent = 1});
      EXPECT_EQ(box.order(1, move).refusal, Refusal::no_target);
      box.run(4);
      EXPECT_EQ(box.last<Refused>(1).token, 7U);
      EXPECT_EQ(box.ticks_of(1, EventKind::move_done), Ticks{});
      EXPECT_FALSE(box[1].moving_to);
    }
  }
}

TEST(Tokens, ABlockedMoverReportsOneStall) {
  for (const Rules rules : both_rules) {
    MoverAndTarget box(rules);
    box.spawn(9, at(3, 0), {.mesh = scenes::solid_box({0, -9, 0}, {1, 9, 3})},
              {.kind = Kind::scenery});
    box.order(1, MoveToObject{2, {}, 5});
    box.run(16 * 70);
    EXPECT_EQ(box.ticks_of(1, EventKind::stalled).size(), 1U);
    EXPECT_EQ(box.last<Stalled>(1).token, 5U);
    EXPECT_EQ(box[1].stalled, rules == Rules::retail);
    if (rules == Rules::shard) box.expect_one_answer(MoveResult::unreachable, 5);
  }
}

TEST(MoveState, DescribesTheRunningMove) {
  MoverAndTarget box;
  EXPECT_FALSE(box.world.move_state(1) || box.world.move_state(99));
  box.order(1, MoveToObject{2, {.distance = 2, .sticky = true}});
  box.run(2);
  MoveState state = box.world.move_state(1).value();
  EXPECT_EQ(state.kind, MoveKind::to_object);
  EXPECT_EQ(state.target, 2U);
  EXPECT_EQ(state.goal, box[2].pose.position());
  EXPECT_TRUE(state.options.sticky && state.options.distance == 2);

  box.order(1, MoveToPosition{at(1, 9).position()});
  state = box.world.move_state(1).value();
  EXPECT_EQ(state.kind, MoveKind::to_position);
  EXPECT_EQ(state.target, 0U);
  EXPECT_EQ(state.goal, at(1, 9).position());

  box.order(1, TurnToHeading{200});
  state = box.world.move_state(1).value();
  EXPECT_EQ(state.kind, MoveKind::turn_to_heading);
  EXPECT_EQ(state.heading, 200);
}

TEST(ShardMoves, EndWhateverTheMoverIs) {
  const std::vector<std::pair<ObjectDef, MoveOptions>> movers{
      {{.kind = Kind::item}, {}},
      {{.kind = Kind::corpse}, {}},
      {{.kind = Kind::storage}, {}},
      {{.kind = Kind::scenery}, {}},
      {{.kind = Kind::missile}, {}},
      {{.with = {Flag::hidden}}, {}},
      {{.without = {Flag::gravity}}, {}},
      {{.run_rate = 0}, {.can_charge = true}},
      {{}, {.speed = 0}},
      {{}, {.can_walk = false, .can_run = false}},
      {{}, {.min_distance = 30, .move_away = true}}};
  for (std::size_t row = 0; row < movers.size(); ++row) {
    for (const Command::Action& move : four_moves(3, movers[row].second)) {
      MoverAndTarget box(Rules::shard, movers[row].first);
      box.run(16);
      box.order(1, move);
      box.run(16 * 75);
      EXPECT_EQ(
          box.ticks_of(1, EventKind::move_done).size() + box.ticks_of(1, EventKind::refused).size(),
          1U)
          << "row " << row << ", command " << move.index();
    }
  }
}

TEST(ShardMoves, EndWhenEitherLeavesTheWorld) {
  for (const ObjectId leaver : {1U, 2U}) {
    for (const bool before : {false, true}) {
      MoverAndTarget box(Rules::shard);
      if (before) box.order(leaver, LeaveWorld{});
      box.order(1, MoveToObject{2, {}, 8});
      box.run(2);
      box.order(leaver, LeaveWorld{});
      box.run(2);
      EXPECT_EQ(box.ticks_of(1, EventKind::move_done).size(), 1U) << leaver << before;
      EXPECT_EQ(box.last<MoveDone>(1).token, 8U);
    }
  }
}

TEST(Stalls, APauseIsNone) {
  const std::array<std::array<Command::Action, 2>, 2> pauses{
      {{Sleep{}, Wake{}}, {SetFlags{.with = {Flag::frozen}}, SetFlags{.without = {Flag::frozen}}}}};
  for (const auto& [pause, resume] : pauses) {
    MoverAndTarget box(Rules::shard);
    box.order(1, MoveToPosition{at(0, -9).position(), {}, 7});
    box.run(4);
    box.order(1, pause);
    box.run(70 * 16);
    box.order(1, resume);
    box.run(10 * 16);
    box.expect_one_answer(MoveResult::ok, 7);
    EXPECT_EQ(box.ticks_of(1, EventKind::stalled), Ticks{});
  }
}

TEST(Stalls, AChaseEndsThoughItsTargetKeepsComingBack) {
  Sandbox box(16, 0, Rules::shard);
  box.spawn(9, at(0, 2), {.mesh = scenes::solid_box({-10, 0, -1}, {10, 1, 5})},
            {.kind = Kind::scenery});
  box.spawn(1, at(0, 0));
  box.spawn(2, at(0, 7));
  box.order(1, MoveToObject{2});
  for (int leg = 0; leg < 10; ++leg) {
    box.order(2, MoveToPosition{at(0, leg % 2 == 0 ? 20 : 7).position()});
    box.run(8 * 16);
  }
  ASSERT_EQ(box.ticks_of(1, EventKind::move_done).size(), 1U);
  EXPECT_EQ(box.last<MoveDone>(1).result, MoveResult::unreachable);
}

}  // namespace
}  // namespace cellstep
