// A second world plays each client by the same rules, and the server judges what it claims.
#include <gtest/gtest.h>

#include <iostream>

#include "clients/places.hpp"
#include "common/failure.hpp"
#include "support/slow_build.hpp"

namespace cellstep::test {
namespace {

constexpr ObjectId player = 1;

struct Tally {
  int claims = 0;
  int refused = 0;
};

class Session {
 public:
  Session(const Place& place, Chance& chance)
      : chance_(chance), client_(place.make_world()), server_(place.make_world()) {
    ObjectDef def{
        .pose = chance.among(place.starts), .kind = Kind::player, .run_rate = chance.between(1, 3)};
    def.pose.rotation = upright(chance.between(0, 360));
    for (World* world : {&client_, &server_}) must(world->apply({player, Spawn{def}}));
  }

  /// Claims on a timer and whenever the keys change, for as long as the client is in a cell.
  void play(int ticks, int interval, Tally& tally) {
    for (int tick = 0, next_claim = 0; tick < ticks; ++tick) {
      const std::optional<ObjectState> state = client_.object(player);
      if (!state || state->presence != Presence::resident) return;
      const bool changes_keys = chance_.one_in(45);
      const bool jumps = chance_.one_in(120);
      if (tick == next_claim || changes_keys || jumps) claim(state->pose, tally);
      if (tick == next_claim) next_claim += interval;
      if (changes_keys) change_keys();
      if (jumps) jump();
      must(client_.step());
      must(server_.step());
    }
  }

 private:
  void change_keys() {
    using enum Motion;
    const HoldMotions keys{chance_.among({forward, forward, forward, forward, forward, back, none}),
                           chance_.among({none, none, none, none, sidestep_left, sidestep_right}),
                           chance_.among({none, none, turn_left, turn_right}), !chance_.one_in(6)};
    must(client_.apply({player, keys}));
  }

  /// Some servers are told of jumps, and some are not.
  void jump() {
    const Jump leap{1, chance_.between(3, 8)};
    if (must(client_.apply({player, leap})).refusal == Refusal::none && tells_jumps_) {
      must(server_.apply({player, leap}));
    }
  }

  /// After a refusal the server is put right, so that each claim is judged alone.
  void claim(const Pose& pose, Tally& tally) {
    const ClientMove move{
        .pose = pose, .if_blocked = ClientVerdict::force, .max_speed = 15, .max_rise = 6};
    const ClientMoved moved = must(server_.apply({player, move})).client_move.value();
    ++tally.claims;
    tally.refused += moved.arrived ? 0 : 1;
  }

  Chance& chance_;
  World client_;
  World server_;
  bool tells_jumps_ = chance_.one_in(2);
};

class HonestClients : public testing::TestWithParam<int> {};

TEST_P(HonestClients, AreHardlyEverRefused) {
  const int per_second = GetParam();
  const int one_in = per_second == 1 ? 100 : 1000;
  Chance chance(7);
  for (const Place& place : {woods(chance), hall(), village(), dungeon()}) {
    Tally tally;
    while (tally.claims < ((slow_build ? 1 : 10) * 300 * per_second))
      Session(place, chance).play(600, 30 / per_second, tally);
    std::cout << place.name << ": " << tally.refused << " of " << tally.claims << " refused\n";
    EXPECT_LT(tally.refused * one_in, tally.claims) << place.name;
  }
}

INSTANTIATE_TEST_SUITE_P(ClaimsASecond, HonestClients, testing::Values(1, 5, 10),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cellstep::test
