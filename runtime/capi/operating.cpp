// Statistics, timings and the flight recorder.
#include <string>
#include <vector>

#include "cellstep/limits.hpp"
#include "cellstep/storage.hpp"
#include "common/member_count.hpp"
#include "handles.hpp"
#include "mirror.hpp"
#include "sized.hpp"

using namespace cellstep;
using namespace cellstep::capi;

namespace {

cellstep_tick_stats stats_to_c(const TickStats& from) {
  static_assert(member_count<TickStats>() == 12, "add the new member to cellstep_tick_stats");
  const auto [commands, steer, sweep, watch, manage, publish] = from.phase_ms;
  return {.commands_ms = commands,
          .steer_ms = steer,
          .sweep_ms = sweep,
          .watch_ms = watch,
          .manage_ms = manage,
          .publish_ms = publish,
          .commands = from.commands,
          .mail_sent = from.mail_sent,
          .mail_taken = from.mail_taken,
          .stepped = from.stepped,
          .swept = from.swept,
          .swept_fully = from.swept_fully,
          .sweep_passes = from.sweep_passes,
          .sweep_rounds = from.sweep_rounds,
          .batches = from.batches,
          .threads_used = from.threads_used,
          .path_m = from.path_m};
}

FlightRecorderDef read_flight_recorder_def(const cellstep_flight_recorder_def* given) {
  if (given == nullptr) return {};
  const cellstep_flight_recorder_def from = read_sized(given, "def");
  return {.seconds = from.seconds, .max_bytes = from.max_bytes};
}

}  // namespace

cellstep_status cellstep_world_stats(cellstep_world world, cellstep_tick_stats* stats) {
  return inspect(__func__, world,
                 [&](const World& w) { Output(stats, "stats").write(stats_to_c(w.stats())); });
}

cellstep_status cellstep_world_timings(cellstep_world world, cellstep_timing* timings,
                                       size_t capacity, size_t stride, size_t* count) {
  return inspect(__func__, world, [&](const World& w) {
    OutputArray(timings, capacity, stride, count)
        .write(w.timings(), &mirrored<cellstep_timing, Timing>);
  });
}

cellstep_status cellstep_flight_recorder_def_init(cellstep_flight_recorder_def* def, size_t size) {
  return guard(__func__, [&] {
    const FlightRecorderDef usual;
    Output(def, "def", size).write({.seconds = usual.seconds, .max_bytes = usual.max_bytes});
  });
}

cellstep_status cellstep_world_start_flight_recorder(cellstep_world world,
                                                     const cellstep_flight_recorder_def* def) {
  return change(__func__, world,
                [&](World& w) { must(w.start_flight_recorder(read_flight_recorder_def(def))); });
}

cellstep_status cellstep_world_write_flight_recording(cellstep_world world, const char* path) {
  return guard(__func__, [&] {
    must(Pinned<HostedWorld>(world)->world.write_flight_recording(&required(path, "path")));
  });
}

cellstep_status cellstep_world_get_flight_recorder_info(cellstep_world world,
                                                        cellstep_flight_recorder_info* info) {
  return inspect(__func__, world, [&](const World& w) {
    const FlightRecorderInfo held = w.flight_recorder_info();
    Output(info, "info")
        .write({.running = held.running,
                .first_tick = held.first_tick,
                .ticks = held.ticks,
                .bytes = held.bytes,
                .working_bytes = held.working_bytes});
  });
}

cellstep_status cellstep_world_stop_flight_recorder(cellstep_world world) {
  return change(__func__, world, [](World& w) { must(w.stop_flight_recorder()); });
}

cellstep_status cellstep_world_record_shape_names(cellstep_world world, const char* const* names,
                                                  size_t count) {
  return change(__func__, world, [&](World& w) {
    if (count > limits::max_shapes) reject("there are too many names", CELLSTEP_OVER_LIMIT);
    check_array("names", names, count, sizeof *names);
    std::vector<std::string> copies;
    copies.reserve(count);
    for (const char* name : std::span(names, count)) copies.emplace_back(&required(name, "a name"));
    record_shape_names(w, copies);
  });
}
