// Local commands run in parallel and claims are judged so. Both must give what they would in order.
#include <gtest/gtest.h>

#include <random>

#include "common/failure.hpp"
#include "formats/workloads/workload.hpp"
#include "support/chance.hpp"
#include "support/difference.hpp"
#include "support/lockstep.hpp"
#include "support/slow_build.hpp"

namespace cellstep::test {
namespace {

/// A few objects that get many local commands a tick, about each other. So one batch has several
/// local commands for an object, targets with local commands of their own, and local commands that
/// fail or need an agent.
formats::Scenario tangle_of_local_commands() {
  constexpr ObjectId ids = 62;  // the last two do not exist
  formats::Scenario scenario = must(formats::make_workload("siege", ids - 2));
  for (std::size_t n = 0; n < scenario.objects.size(); n += 7) {
    scenario.objects[n].def.kind = Kind::item;
  }
  scenario.script = {};
  std::mt19937 random(1);
  const auto anyone = [&] { return static_cast<ObjectId>(random() % ids + 1); };
  for (std::uint32_t tick = 1; tick <= 40; ++tick) {
    for (int n = 0; n < 50; ++n) {
      const Pose& pose = scenario.objects[random() % scenario.objects.size()].def.pose;
      const std::vector<Command::Action> actions{
          MoveToObject{anyone(), {.distance = 8, .sticky = true}},
          MoveToObject{anyone()},
          MoveToPosition{pose.position()},
          TurnToObject{anyone()},
          TurnToHeading{90},
          CancelMove{},
          StickTo{anyone()},
          Unstick{},
          SetTarget{.target = anyone()},
          SetTargetQuantum{0.5F},
          SetTargetQuantum{-1},
          ClearTarget{},
          StartMotion{Motion::forward},
          FullStop{}};
      const Command::Action action =
          random() % 40 == 0 ? SetPosition{pose} : actions[random() % actions.size()];
      scenario.script.add({tick, 0, Command{anyone(), action}});
    }
  }
  return scenario;
}

TEST(LocalCommands, GiveTheOraclesBitsHoweverTheyAreTangled) {
  const formats::Scenario scenario = tangle_of_local_commands();
  Lockstep lockstep(scenario, {{"3 threads", jobs::make_thread_executor(3), fine_grained},
                               {"shuffled jobs", make_shuffling_executor(4, 1), fine_grained}});
  EXPECT_EQ(lockstep.play_until(40), "");
}

/// Players that claim steps into each other and into creatures, while other commands of the same
/// tick move, change, remove and give orders to what they would hit.
formats::Scenario claims_among_orders(std::string_view workload, std::uint64_t seed) {
  formats::Scenario scenario = must(formats::make_workload(workload, 90));
  Chance chance(seed);
  const auto anyone = [&]() -> formats::InitialObject& {
    return scenario.objects[chance.below(static_cast<unsigned>(scenario.objects.size()))];
  };
  for (std::size_t n = 0; n < scenario.objects.size(); n += 2) {
    ObjectDef& def = scenario.objects[n].def;
    def.kind = Kind::player;
    def.with = chance.among<Flags>({{}, {}, {Flag::pk}, {Flag::impenetrable}});
  }
  const std::array spots{anyone().def.pose, anyone().def.pose, anyone().def.pose};
  scenario.script = {};
  for (std::uint32_t tick = 1; tick <= 40; ++tick) {
    for (int n = 0; n < 24; ++n) {
      const formats::InitialObject& object = anyone();
      Pose near = spots[object.id % spots.size()];
      near.origin.x += chance.within(3);
      near.origin.y += chance.within(3);
      const Flags flag{chance.among({Flag::ethereal, Flag::pk, Flag::hidden, Flag::frozen})};
      ObjectDef again = object.def;
      again.pose = near;
      const auto serial = chance.among<Command::Action>(
          {SetPosition{near}, SetPosition{near}, SetFlags{.with = flag}, SetFlags{.without = flag},
           SetScale{chance.between(0.5F, 2)}, Despawn{}, Spawn{again}, Spawn{again}, LeaveWorld{},
           EnterWorld{near}, Attach{anyone().id}, Detach{}});
      const auto order = chance.among<Command::Action>(
          {MoveToObject{anyone().id, {.sticky = true}}, StickTo{anyone().id}, CancelMove{}});
      const ClientMove claim{near, chance.up_to(ClientVerdict::refuse)};
      const Command::Action action = tick <= 6          ? SetPosition{near}
                                     : chance.one_in(8) ? serial
                                     : chance.one_in(3) ? order
                                                        : claim;
      scenario.script.add({tick, 0, Command{object.id, action}});
    }
  }
  return scenario;
}

TEST(Claims, GiveTheOraclesBitsWhateverChangesAroundThem) {
  for (const std::string_view workload : {"siege", "dungeon"}) {
    for (std::uint64_t seed = 1; seed <= (slow_build ? 2 : 10); ++seed) {
      const formats::Scenario scenario = claims_among_orders(workload, seed);
      Lockstep lockstep(scenario, {{"3 threads", jobs::make_thread_executor(3), fine_grained},
                                   {"shuffled jobs", make_shuffling_executor(4, 1), fine_grained}});
      EXPECT_EQ(lockstep.play_until(40), "") << workload << ", seed " << seed;
    }
  }
}

TEST(Claims, LeaveNoMemoryOrSweepPassesBehind) {
  const formats::Scenario scenario = claims_among_orders("siege", 1);
  World world = make_world(scenario, {"", jobs::make_thread_executor(2)});
  world.select_events({});
  must(world.step());
  const std::size_t before = world.bytes();
  std::vector<Command> claims;
  for (std::size_t n = 0; n < 40'000; ++n) {
    const formats::InitialObject& player = scenario.objects[n % 40 * 2];
    Pose pose = player.def.pose;
    pose.origin.x += 0.1F;
    claims.push_back({player.id, ClientMove{pose}});
  }
  must(world.apply_all(claims));
  must(world.step());
  EXPECT_LT(world.bytes(), before + 4'000'000);
  EXPECT_EQ(world.stats().swept_fully, 0U);
  EXPECT_EQ(world.stats().sweep_passes, 0U);
}

TEST(LocalCommands, LeaveTheirEventsInASnapshot) {
  const formats::Scenario scenario = tangle_of_local_commands();
  const std::vector<Command> commands = formats::Schedule(scenario.script).at(1).commands;
  World shared = make_world(scenario, {"", jobs::make_thread_executor(3), fine_grained});
  World serial = make_world(scenario, {"", jobs::make_executor(1)});
  for (World* world : {&shared, &serial}) {
    world->select_events(EventKinds::all());
    must(world->apply_all(commands));
  }
  World restored = must(World::restore(must(shared.save()), {.threads = 1}));
  must(restored.step());
  must(serial.step());
  EXPECT_EQ(event_difference(serial.events(), restored.events()), "");
}

}  // namespace
}  // namespace cellstep::test
