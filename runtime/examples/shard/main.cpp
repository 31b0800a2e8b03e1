// An example shard: a 30 Hz loop around the game, which reports its tick times and its memory.
#include <cellstep/storage.hpp>
#include <charconv>
#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <memory>
#include <numeric>
#include <string>
#include <utility>

#include "dat_map.hpp"
#include "flat_map.hpp"
#include "game.hpp"
#include "metrics.hpp"

namespace shard {
namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr const char* usage =
    "usage: shard [--seconds 60] [--players 2000] [--monsters 100000] [--threads 0]\n"
    "             [--dat FOLDER] [--record LOG] [--flight-recorder LOG] [--metrics FILE]\n"
    "             [--unpaced]";

struct Options {
  unsigned seconds = 60, threads = 0;
  std::optional<unsigned> players, monsters;
  std::optional<std::string> dat, record, flight_recorder, metrics;
  bool paced = true;
};

Options parse(std::span<char*> words) {
  Options options;
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string flag = words[i];
    const auto text = [&]() -> std::string {
      if (++i == words.size()) throw std::runtime_error(flag + " needs a value");
      return words[i];
    };
    const auto number = [&](unsigned most) {
      const std::string digits = text();
      unsigned value = 0;
      const auto [end, error] =
          std::from_chars(digits.data(), digits.data() + digits.size(), value);
      if (error == std::errc{} && *end == '\0' && value <= most) return value;
      throw std::runtime_error(flag + " needs a whole number up to " + std::to_string(most));
    };
    if (flag == "--seconds")
      options.seconds = number(1'000'000);
    else if (flag == "--players")
      options.players = number(50'000);
    else if (flag == "--monsters")
      options.monsters = number(limits::max_workload_objects);
    else if (flag == "--threads")
      options.threads = number(limits::max_threads);
    else if (flag == "--dat")
      options.dat = text();
    else if (flag == "--record")
      options.record = text();
    else if (flag == "--flight-recorder")
      options.flight_recorder = text();
    else if (flag == "--metrics")
      options.metrics = text();
    else if (flag == "--unpaced")
      options.paced = false;
    else
      throw std::runtime_error(usage);
  }
  return options;
}

/// It is 0 where there is no /proc.
double resident_bytes() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmRSS:") continue;
  double kilobytes = 0;
  status >> kilobytes;
  return kilobytes * 1024;
}

/// Prints a row for the ticks since the last. A tick's time includes the game's own.
void report(const World& world, std::vector<double>& tick_ms, unsigned late) {
  std::sort(tick_ms.begin(), tick_ms.end());
  std::printf("%7" PRIu64 " %8.2f %7.2f %7.2f %5u %8zu %9.1f %11.1f\n", world.tick() / tick_rate,
              std::reduce(tick_ms.begin(), tick_ms.end()) / static_cast<double>(tick_ms.size()),
              tick_ms[tick_ms.size() * 99 / 100], tick_ms.back(), late, world.changes().size(),
              static_cast<double>(world.bytes()) / 1e6, resident_bytes() / 1e6);
  std::fflush(stdout);
}

/// A map, and how many play on it.
struct Setting {
  std::unique_ptr<Map> map;
  unsigned players = 2000, monsters = 100'000;
};

Setting choose_setting(const Options& options) {
  const Setting usual;
  const unsigned monsters = options.monsters.value_or(usual.monsters);
  if (!options.dat) {
    return {std::make_unique<FlatMap>(monsters), options.players.value_or(usual.players), monsters};
  }
  auto map = std::make_unique<DatMap>(*options.dat, monsters);
  // Files with little land get a smaller crowd, unless the flags ask for one.
  const auto fit = [share = map->share_of_land()](unsigned count) {
    return static_cast<unsigned>(std::ceil(share * count));
  };
  return {std::move(map), options.players.value_or(fit(usual.players)),
          options.monsters.value_or(fit(usual.monsters))};
}

void run(const Options& options) {
  Result<World> world = World::create({.tick_rate = tick_rate,
                                       .threads = options.threads,
                                       .events = game_events,
                                       .track_changes = true,
                                       .rules = Rules::shard});
  check(world);
  const Setting setting = choose_setting(options);
  Map& map = *setting.map;
  Game game(*world, map, setting.players, setting.monsters);
  game.tick();  // places everyone, and shows each player all that is in view, before the clock runs
  if (options.record) check(world->record(*options.record));
  if (options.flight_recorder) check(world->start_flight_recorder());
  record_shape_names(*world, Game::shape_names());
  Network network(*world, map, setting.players);

  std::puts("seconds  mean_ms  p99_ms  max_ms  late  changed  world_mb  process_mb");
  Metrics metrics;
  std::vector<double> tick_ms;
  unsigned late = 0;  // ticks that ended after the next was due
  const std::uint64_t last_tick = std::uint64_t{options.seconds} * tick_rate;
  Clock::time_point due = Clock::now();
  while (world->tick() < last_tick) {
    const Clock::time_point began = Clock::now();
    network.now = world->tick();
    game.tick();
    tick_ms.push_back(Milliseconds(Clock::now() - began).count());
    due += std::chrono::nanoseconds(std::chrono::seconds(1)) / tick_rate;
    const bool is_late = Clock::now() > due;
    late += is_late ? 1 : 0;
    metrics.add_tick(world->stats(), tick_ms.back() / 1000, is_late);
    if (world->tick() % (5 * tick_rate) == 0 || world->tick() == last_tick) {
      report(*world, tick_ms, std::exchange(late, 0));
      tick_ms.clear();
      if (options.metrics) metrics.write(*options.metrics, *world, resident_bytes());
    }
    if (options.paced) {
      std::this_thread::sleep_until(due);
    } else if (world->tick() % 4 == 0) {
      network.catch_up();
    }
  }
  check(world->stop_recording());
  // A real shard would do this on any thread, when an operator asks or something goes wrong.
  if (options.flight_recorder) check(world->write_flight_recording(*options.flight_recorder));
  check(world->stop_flight_recorder());

  const Tally& tally = game.tally;
  const std::pair<const char*, std::uint64_t> totals[] = {{"players", setting.players},
                                                          {"monsters", setting.monsters},
                                                          {"moves", tally.moves},
                                                          {"dropped", network.dropped},
                                                          {"sightings", tally.sightings},
                                                          {"chases", tally.chases},
                                                          {"attacks", tally.attacks},
                                                          {"blows", tally.blows},
                                                          {"retreats", tally.retreats},
                                                          {"arrow_hits", tally.arrow_hits},
                                                          {"door_blocks", tally.door_blocks},
                                                          {"door_swings", tally.door_swings},
                                                          {"publications", map.publications},
                                                          {"withdrawals", map.withdrawals}};
  for (const auto& [name, total] : totals) std::printf("%s %" PRIu64 "\n", name, total);
  std::printf("hash %016" PRIx64 "\n", world->hash());
}

}  // namespace
}  // namespace shard

int main(int count, char** words) {
  try {
    shard::run(shard::parse({words, words + count}));
  } catch (const std::bad_alloc&) {
    std::fputs("shard: out of memory\n", stderr);
    return 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "shard: %s\n", error.what());
    return 1;
  }
}
