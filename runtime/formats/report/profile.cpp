#include "formats/report/profile.hpp"

#include <algorithm>
#include <string>
#include <tuple>

#include "formats/text/names.hpp"

namespace cellstep::formats {
namespace {

double ms_between(std::int64_t begin_ns, std::int64_t end_ns) {
  return static_cast<double>(end_ns - begin_ns) / 1e6;
}

double length_ms(const Timing& timing) { return ms_between(timing.begin_ns, timing.end_ns); }

double makespan_ms(std::span<const Timing> jobs, unsigned cores) {
  std::vector<double> busy_ms(cores);
  for (const Timing& job : jobs)
    *std::min_element(busy_ms.begin(), busy_ms.end()) += length_ms(job);
  return *std::max_element(busy_ms.begin(), busy_ms.end());
}

/// Adds a fork's jobs to their phase, and returns the wall time that they took.
double add_fork(std::span<const Timing> jobs, Parallelism& phase) {
  std::int64_t end_ns = jobs.front().end_ns;
  double longest_ms = 0;
  for (const Timing& job : jobs) {
    phase.work_ms += length_ms(job);
    longest_ms = std::max(longest_ms, length_ms(job));
    end_ns = std::max(end_ns, job.end_ns);
  }
  phase.span_ms += longest_ms;
  if (jobs.size() == 1) phase.serial_ms += longest_ms;
  for (std::size_t index = 0; index < projected_cores.size(); ++index) {
    phase.projected_ms.at(index) += makespan_ms(jobs, projected_cores.at(index));
  }
  return ms_between(jobs.front().begin_ns, end_ns);
}

}  // namespace

TimelineWriter::TimelineWriter(Output& output) : output_(&output) {
  json_.open('{').key("displayTimeUnit").string("ms").key("traceEvents").open('[');
}

void TimelineWriter::name_track(std::uint32_t track) {
  json_.wrap().open('{').key("name").string("thread_name").key("ph").string("M");
  json_.key("pid").whole(1).key("tid").whole(track).key("args").open('{').key("name");
  json_.string(track == 0 ? "phases" : "thread " + std::to_string(track - 1)).close('}').close('}');
}

void TimelineWriter::add_tick(std::uint64_t tick, std::span<const Timing> timings) {
  if (!epoch_ns_ && !timings.empty()) {
    epoch_ns_ = timings.front().begin_ns;
    for (const Timing& timing : timings) epoch_ns_ = std::min(*epoch_ns_, timing.begin_ns);
  }
  for (const Timing& timing : timings) {
    const bool is_job = timing.fork != 0;
    const std::uint32_t track = is_job ? timing.thread + 1 : 0;
    while (tracks_named_ <= track) name_track(tracks_named_++);
    json_.wrap().open('{').key("name").string(name_of(timing.phase));
    json_.key("cat").string(is_job ? "job" : "phase").key("ph").string("X");
    json_.key("ts").rounded(ms_between(*epoch_ns_, timing.begin_ns) * 1000, 3);
    json_.key("dur")
        .rounded(length_ms(timing) * 1000, 3)
        .key("pid")
        .whole(1)
        .key("tid")
        .whole(track);
    json_.key("args").open('{').key("tick").whole(tick);
    if (is_job) json_.key("fork").whole(timing.fork);
    json_.close('}').close('}');
  }
  json_.flush(*output_);
}

void TimelineWriter::finish() { json_.close(']').close('}').end_line().flush(*output_); }

void Parallelism::add_serial(double ms) {
  Parallelism serial{.work_ms = ms, .span_ms = ms, .serial_ms = ms};
  serial.projected_ms.fill(ms);
  add(serial);
}

void Parallelism::add(const Parallelism& other) {
  work_ms += other.work_ms;
  span_ms += other.span_ms;
  serial_ms += other.serial_ms;
  for (std::size_t index = 0; index < projected_ms.size(); ++index) {
    projected_ms.at(index) += other.projected_ms.at(index);
  }
}

void Projection::add_tick(std::span<const Timing> timings, double tick_ms) {
  std::vector<Timing> sorted(timings.begin(), timings.end());
  std::sort(sorted.begin(), sorted.end(), [](const Timing& a, const Timing& b) {
    return std::tie(a.phase, a.fork, a.begin_ns) < std::tie(b.phase, b.fork, b.begin_ns);
  });

  std::array<double, phase_count> outside_forks_ms{};
  for (auto first = sorted.begin(); first != sorted.end();) {
    const auto phase = static_cast<std::size_t>(first->phase);
    if (first->fork == 0) {
      outside_forks_ms.at(phase) += length_ms(*first);
      tick_ms -= length_ms(*first++);
      continue;
    }
    const auto last = std::find_if(first, sorted.end(), [&](const Timing& job) {
      return job.phase != first->phase || job.fork != first->fork;
    });
    outside_forks_ms.at(phase) -= add_fork({first, last}, phases_.at(phase));
    first = last;
  }
  for (std::size_t phase = 0; phase < phase_count; ++phase) {
    phases_.at(phase).add_serial(std::max(0.0, outside_forks_ms.at(phase)));
  }
  between_phases_ms_ += std::max(0.0, tick_ms);
}

Parallelism Projection::whole() const {
  Parallelism sum;
  sum.add_serial(between_phases_ms_);
  for (const Parallelism& phase : phases_) sum.add(phase);
  return sum;
}

}  // namespace cellstep::formats
