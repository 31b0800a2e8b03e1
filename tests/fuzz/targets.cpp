#include "targets.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>

#include "animation.hpp"
#include "cellstep/storage.hpp"
#include "common/failure.hpp"
#include "data_files.hpp"
#include "formats/import/import.hpp"
#include "formats/scenario/runner.hpp"

namespace cellstep::fuzz {
namespace {

using detail::ByteSpan;

constexpr int ticks_to_survive = 12;

[[noreturn]] void report(const std::string& finding) {
  std::fprintf(stderr, "%s\n", finding.c_str());
  std::abort();
}

const WorldDef& fuzzed_def() {
  static const WorldDef def{
      .pool = *ThreadPool::create(1), .track_changes = true, .lanes = 1, .lane_capacity = 1};
  return def;
}

/// The checks on a snapshot must never refuse a state that commands and ticks can reach.
void expect_to_restore(const World& world) {
  const Result<World> restored = World::restore(*world.save(), fuzzed_def());
  if (!restored) report(restored.error().message);
  if (restored->hash() != world.hash()) report("the restored world has another hash");
}

void play_some(const Result<formats::Scenario>& scenario) {
  if (!scenario) return;
  Result<World> world = World::create(formats::world_def(*scenario, fuzzed_def()));
  if (!world || !formats::set_up(*scenario, *world)) return;
  formats::ScenarioRunner player(*scenario, *world, EventKinds::all());
  for (int tick = 0; tick < ticks_to_survive && player.play_tick(); ++tick) {
  }
  expect_to_restore(*world);
}

Result<formats::Input> input_of(const char* name, ByteSpan bytes) {
  return caught(
      [&] { return formats::Input::of_text(name, std::string(bytes.begin(), bytes.end())); });
}

/// It is given no way to open data files, so a `dat` cannot lead it to any folder.
void read_scenario(ByteSpan bytes) {
  if (Result<formats::Input> input = input_of("fuzz.json", bytes)) {
    play_some(formats::read_scenario(*input));
  }
}

void read_spawns(const char* name, ByteSpan bytes) {
  Result<formats::Input> input = input_of(name, bytes);
  formats::Importer importer;
  if (!input || !importer.read(*input)) return;
  const Result<formats::ImportedRows> imported = std::move(importer).finish();
  if (imported) play_some(formats::scenario_around(imported->rows));
}

/// Long ticks reach the timers, and the despawns follow every link between objects.
void read_snapshot(ByteSpan bytes) {
  Result<World> world = World::restore(bytes, fuzzed_def());
  if (!world) return;
  for (int tick = 0; tick < ticks_to_survive; ++tick)
    tick < 3 ? world->step() : world->advance(0.2);
  for (const ObjectId id : world->object_ids()) world->apply({id, Despawn{}});
  world->step();
}

void read_recording(ByteSpan bytes) {
  static const int file = memfd_create("recording", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, bytes.data(), bytes.size(), 0) < 0) {
    report("cannot write the recording");
  }
  Result<Replay> replay = Replay::open("/proc/self/fd/" + std::to_string(file), fuzzed_def());
  for (int tick = 0; replay && tick < ticks_to_survive; ++tick) replay->step();
}

constexpr std::array<Target, 9> targets{{
    {"scenario", read_scenario},
    {"sql", [](ByteSpan bytes) { read_spawns("fuzz.sql", bytes); }},
    {"csv", [](ByteSpan bytes) { read_spawns("fuzz.csv", bytes); }},
    {"spawn-map", [](ByteSpan bytes) { read_spawns("fuzz.json", bytes); }},
    {"dat", [](ByteSpan bytes) { play_some(read_data_files(bytes)); }},
    {"animation", [](ByteSpan bytes) { play_some(animate_by_animation(bytes)); }},
    {"motion-table", [](ByteSpan bytes) { play_some(animate_by_table(bytes)); }},
    {"snapshot", read_snapshot, detail::FileKind::snapshot},
    {"recording", read_recording, detail::FileKind::recording},
}};

}  // namespace

const Target& chosen_target() {
  const char* const name = std::getenv("CELLSTEP_FUZZ_TARGET");
  for (const Target& target : targets) {
    if (name != nullptr && target.name == name) return target;
  }
  std::string names;
  for (const Target& target : targets) names.append(" ").append(target.name);
  std::fprintf(stderr, "set CELLSTEP_FUZZ_TARGET to one of:%s\n", names.c_str());
  std::_Exit(2);
}

}  // namespace cellstep::fuzz
