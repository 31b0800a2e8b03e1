// Local commands run in parallel, and must give what they would one by one.
#include <gtest/gtest.h>

#include <random>

#include "common/failure.hpp"
#include "formats/workloads/workload.hpp"
#include "support/difference.hpp"
#include "support/lockstep.hpp"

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
