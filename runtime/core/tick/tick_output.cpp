#include "core/tick/tick_output.hpp"

#include <utility>

#include "jobs/sort_by_id.hpp"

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

void TickOutput::gather_changes(Scene& scene, JobRunner& runner) {
  ObjectIndex& index = scene.index;
  listed_.resize(scene.objects.slots());
  runner.fork_range(
      listed_.size(), copies_per_job, [&](Job& job, std::size_t first, std::size_t last) {
        for (auto slot = static_cast<Slot>(first); slot < last; ++slot) {
          if (std::exchange(index.dirty[slot], 0) == 0 && !index.batches.is_busy(slot)) continue;
          const Object& object = scene.objects[slot];
          const Change now{object.id(),
                           object.pose,
                           object.apparent_velocity(),
                           object.is(physics::State::contact),
                           object.velocity,
                           object.is(physics::State::on_walkable)};
          Listed& listed = listed_[slot];
          if (object.id() == 0 ||
              (listed.generation == object.handle.generation && listed.change == now)) {
            continue;
          }
          listed = {now, object.handle.generation};
          job.data.chosen.push_back(slot);
        }
      });
  changed_.clear();
  for (JobData& data : runner.job_data) {
    for (const Slot slot : data.chosen) changed_.push_back({listed_[slot].change.object, slot});
    data.chosen.clear();
  }
  jobs::sort_by_id(changed_, spare_, [](const auto&, const auto&) { return false; });
  jobs::ensure_size(changes_, changed_.size());
  runner.fork_range(changed_.size(), copies_per_job,
                    [&](Job&, std::size_t first, std::size_t last) {
                      for (std::size_t at = first; at < last; ++at)
                        changes_[at] = listed_[changed_[at].slot].change;
                    });
}

std::size_t TickOutput::bytes() const {
  return merger_.bytes() +
         jobs::capacity_bytes(applied, timings, events_, listed_, changed_, spare_, changes_);
}

}  // namespace cellstep::detail
