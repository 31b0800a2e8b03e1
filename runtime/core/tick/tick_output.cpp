#include "core/tick/tick_output.hpp"

#include <algorithm>

namespace cellstep::detail {
namespace {

constexpr std::size_t copies_per_job = 1024;

}  // namespace

void TickOutput::gather_events(Scene& scene, JobRunner& runner) {
  event_count_ = merger_.begin(scene.outbox.log, scene.job_logs);
  scene.outbox.moment = 0;
  if (event_count_ == 0) return;
  jobs::ensure_size(events_, event_count_);
  const std::size_t ranges =
      std::min(runner.jobs_for(event_count_, copies_per_job), EventMerger::max_ranges);
  merger_.cut(ranges);
  const std::size_t logs = merger_.log_count();
  runner.fork_range(logs, ranges == 1 ? logs : 1, [&](Job&, std::size_t first, std::size_t last) {
    for (std::size_t log = first; log < last; ++log) merger_.deal(log);
  });
  runner.fork(ranges, [&](Job& job) { merger_.merge(job.number, events_); });
  scene.outbox.log.entries.clear();
  for (EventLog& log : scene.job_logs) log.entries.clear();
}

std::size_t TickOutput::bytes() const {
  return merger_.bytes() + change_list.bytes() + jobs::capacity_bytes(applied, timings, events_);
}

}  // namespace cellstep::detail
