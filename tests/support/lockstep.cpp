#include "support/lockstep.hpp"

#include <hwy/targets.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "common/failure.hpp"
#include "support/difference.hpp"

namespace cellstep::test {
namespace {

class ShufflingExecutor final : public jobs::Executor {
 public:
  ShufflingExecutor(unsigned workers, std::uint64_t seed) : workers_(workers), random_(seed) {}

  [[nodiscard]] unsigned worker_count() const override { return workers_; }

  void run(std::size_t job_count, jobs::JobRef job) override {
    std::vector<std::size_t> order(job_count);
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), random_);
    for (const std::size_t number : order) job(number, static_cast<unsigned>(random_() % workers_));
  }

 private:
  unsigned workers_;
  std::mt19937_64 random_;
};

bool same_sighting(const Sighting& a, const Sighting& b) {
  return a.observer == b.observer && a.object == b.object && a.entered == b.entered;
}

}  // namespace

std::shared_ptr<jobs::Executor> make_shuffling_executor(unsigned workers, std::uint64_t seed) {
  return std::make_shared<ShufflingExecutor>(workers, seed);
}

World make_world(const formats::Scenario& scenario, const Rig& rig, const WorldDef& def) {
  WorldDef rigged = formats::world_def(scenario, def);
  rigged.pool = detail::Access::make_pool(rig.executor);
  World world = must(detail::Access::make_world(rigged, rig.tuning));
  must(formats::set_up(scenario, world));
  return world;
}

Lockstep::Lockstep(const formats::Scenario& scenario, const std::vector<Rig>& rigs,
                   const WorldDef& def)
    : oracle(scenario), scenario_(scenario) {
  for (const Rig& rig : rigs) {
    runners.push_back({rig, make_world(scenario, rig, def)});
    runners.back().player.emplace(scenario, runners.back().world, EventKinds::all());
  }
}

std::string Lockstep::play_tick() {
  oracle.play_tick();
  const std::uint64_t hash = oracle.hash();
  for (Runner& runner : runners) {
    const World& world = runner.world;
    const std::int64_t target = runner.rig.vector_target;
    if (target != 0) hwy::SetSupportedTargetsForTest(target);
    const Result<> played = runner.player->play_tick();
    if (target != 0) hwy::SetSupportedTargetsForTest(0);
    runner.max_threads = std::max(runner.max_threads, world.stats().threads_used);

    std::string fault;
    if (!played) {
      fault = played.error().message;
    } else if (world.hash() != hash) {
      fault = state_difference(oracle.scene(), detail::Access::engine(world).scene);
    } else if (world.stats().mail_sent != world.stats().mail_taken) {
      fault = "the mail sent is not the mail taken";
    } else if (!std::ranges::equal(oracle.sightings(), world.sightings(), same_sighting)) {
      fault = "the sightings differ";
    } else {
      fault = event_difference(oracle.events(), world.events());
    }
    if (fault.empty()) continue;
    return "tick " + std::to_string(oracle.scene().clock.tick) + ", " + runner.rig.name + ": " +
           fault;
  }
  return {};
}

void Lockstep::restore(Runner& runner, const Rig& rig) {
  runner.world = must(
      World::restore(must(runner.world.save()), {.pool = detail::Access::make_pool(rig.executor)}));
  runner.rig = rig;
  runner.rig.name += ", restored after tick " + std::to_string(runner.world.tick());
  runner.player.emplace(scenario_, runner.world, EventKinds::all());
}

std::string Lockstep::play_until(std::uint64_t last) {
  std::string fault;
  while (fault.empty() && oracle.scene().clock.tick < last) fault = play_tick();
  return fault;
}

}  // namespace cellstep::test
