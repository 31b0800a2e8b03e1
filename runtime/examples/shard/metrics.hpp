// The shard's figures in Prometheus's text format, as a file for node_exporter to serve.
#pragma once

#include <array>
#include <filesystem>
#include <fstream>
#include <string>

#include "map.hpp"

namespace shard {

class Metrics {
 public:
  /// Call it after each tick, with the time that this took, the game's own work included.
  void add_tick(const TickStats& stats, double seconds, bool late) {
    for (std::size_t i = 0; i < bounds.size(); ++i) within_[i] += seconds <= bounds[i] ? 1 : 0;
    ++ticks_;
    seconds_ += seconds;
    late_ += late ? 1 : 0;
    for (std::size_t i = 0; i < phase_count; ++i) phase_seconds_[i] += stats.phase_ms[i] / 1000;
    commands_ += stats.commands;
    mail_ += stats.mail_sent;
    swept_ += stats.swept;
    swept_fully_ += stats.swept_fully;
  }

  /// Replaces the file by renaming, so that no scrape sees half of it.
  void write(const std::string& path, const World& world, double process_bytes) const {
    const std::string draft = path + ".tmp";
    std::ofstream out(draft, std::ios::binary);
    out.precision(12);
    print(out, world, process_bytes);
    out.close();
    if (!out) throw std::runtime_error(draft + ": cannot write");
    std::filesystem::rename(draft, path);
  }

 private:
  static constexpr std::array bounds{0.001, 0.002, 0.005, 0.01, 0.02, 0.033, 0.05, 0.1};
  static constexpr std::array phases{"commands", "steer", "sweep", "watch", "manage", "publish"};

  void print(std::ostream& out, const World& world, double process_bytes) const {
    const auto begin = [&](const char* name, const char* type, const char* help) {
      out << "# HELP " << name << ' ' << help << "\n# TYPE " << name << ' ' << type << '\n';
    };
    const auto counter = [&](const char* name, const char* help, std::uint64_t value) {
      begin(name, "counter", help);
      out << name << ' ' << value << '\n';
    };
    const auto gauge = [&](const char* name, const char* help, auto value) {
      begin(name, "gauge", help);
      out << name << ' ' << value << '\n';
    };

    begin("cellstep_tick_seconds", "histogram", "Time of a tick, with the game's own work.");
    for (std::size_t i = 0; i < bounds.size(); ++i) {
      out << "cellstep_tick_seconds_bucket{le=\"" << bounds[i] << "\"} " << within_[i] << '\n';
    }
    out << "cellstep_tick_seconds_bucket{le=\"+Inf\"} " << ticks_ << '\n';
    out << "cellstep_tick_seconds_sum " << seconds_ << '\n';
    out << "cellstep_tick_seconds_count " << ticks_ << '\n';
    begin("cellstep_phase_seconds_total", "counter", "Time in each phase of the tick.");
    for (std::size_t i = 0; i < phase_count; ++i) {
      out << "cellstep_phase_seconds_total{phase=\"" << phases[i] << "\"} " << phase_seconds_[i]
          << '\n';
    }
    counter("cellstep_late_ticks_total", "Ticks that ended after the next was due.", late_);
    counter("cellstep_commands_total", "Commands applied.", commands_);
    counter("cellstep_mail_total", "Messages between objects.", mail_);
    counter("cellstep_sweeps_total", "Moves that objects tried.", swept_);
    counter("cellstep_full_sweeps_total", "Moves that took no fast path.", swept_fully_);

    const FlightRecorderInfo recorder = world.flight_recorder_info();
    gauge("cellstep_objects", "Objects in the world.", world.object_count());
    gauge("cellstep_threads_used", "Threads that ran the last tick.", world.stats().threads_used);
    gauge("cellstep_world_bytes", "Memory of the world.", world.bytes());
    gauge("cellstep_process_bytes", "Resident memory of the process.", process_bytes);
    gauge("cellstep_flight_recorder_bytes", "Memory of the flight recorder.",
          recorder.bytes + recorder.working_bytes);
    gauge("cellstep_flight_recorder_ticks", "Ticks that it holds.", recorder.ticks);
  }

  std::array<std::uint64_t, bounds.size()> within_{};
  std::array<double, phase_count> phase_seconds_{};
  double seconds_ = 0;
  std::uint64_t ticks_ = 0, late_ = 0, commands_ = 0, mail_ = 0, swept_ = 0, swept_fully_ = 0;
};

}  // namespace shard
