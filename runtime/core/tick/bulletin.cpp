#include "core/tick/bulletin.hpp"

#include <utility>

#include "jobs/sort_by_id.hpp"

namespace cellstep::detail {
namespace {

constexpr std::size_t copies_per_job = 1024;

}  // namespace

void Bulletin::gather_events(Scene& scene, Crew& crew) {
  event_count_ = merger_.begin(scene.outbox.log, scene.job_logs);
  scene.outbox.moment = 0;
  if (event_count_ == 0) return;
  jobs::lengthen(events_, event_count_);
  const std::size_t ranges =
      std::min(crew.jobs_for(event_count_, copies_per_job), EventMerger::most_ranges);
  merger_.cut(ranges);
  const std::size_t logs = merger_.log_count();
  crew.fork_range(logs, ranges == 1 ? logs : 1, [&](Job&, std::size_t first, std::size_t last) {
    for (std::size_t log = first; log < last; ++log) merger_.deal(log);
  });
  crew.fork(ranges, [&](Job& job) { merger_.merge(job.number, events_); });
  scene.outbox.log.entries.clear();
  for (EventLog& log : scene.job_logs) log.entries.clear();
}

void Bulletin::gather_changes(Scene& scene, Crew& crew) {
  ObjectIndex& index = scene.index;
  listed_.resize(scene.objects.slots());
  crew.fork_range(
      listed_.size(), copies_per_job, [&](Job& job, std::size_t first, std::size_t last) {
        for (auto slot = static_cast<Slot>(first); slot < last; ++slot) {
          if (std::exchange(index.stirred[slot], 0) == 0 && !index.batches.is_busy(slot)) continue;
          const Object& object = scene.objects[slot];
          const Change now{object.id(), object.pose, object.reported_velocity,
                           object.is(physics::State::contact)};
          Listed& listed = listed_[slot];
          if (object.id() == 0 ||
              (listed.generation == object.handle.generation && listed.change == now)) {
            continue;
          }
          listed = {now, object.handle.generation};
          job.desk.chosen.push_back(slot);
        }
      });
  changed_.clear();
  for (Desk& desk : crew.desks) {
    for (const Slot slot : desk.chosen) changed_.push_back({listed_[slot].change.object, slot});
    desk.chosen.clear();
  }
  jobs::sort_by_id(changed_, spare_, [](const auto&, const auto&) { return false; });
  jobs::lengthen(changes_, changed_.size());
  crew.fork_range(changed_.size(), copies_per_job, [&](Job&, std::size_t first, std::size_t last) {
    for (std::size_t at = first; at < last; ++at) changes_[at] = listed_[changed_[at].slot].change;
  });
}

std::size_t Bulletin::bytes() const {
  return merger_.bytes() +
         jobs::capacity_bytes(applied, timings, events_, listed_, changed_, spare_, changes_);
}

}  // namespace cellstep::detail
