#include "core/tick/job_runner.hpp"

#include <cassert>
#include <utility>

namespace cellstep::detail {
namespace {

unsigned partitions_for(unsigned workers, unsigned max_jobs) {
  constexpr unsigned max_partitions = 32;  // each worker keeps a queue for each
  return std::min({4 * workers, max_jobs, max_partitions});
}

}  // namespace

JobRunner::JobRunner(Scene& scene, std::shared_ptr<jobs::Executor> executor, unsigned max_jobs,
                     bool profile)
    : router(executor->worker_count(), partitions_for(executor->worker_count(), max_jobs)),
      job_data(max_jobs),
      scene_(scene),
      executor_(std::move(executor)),
      worker_data_(executor_->worker_count()),
      profile_(profile) {
  scene.job_logs.resize(max_jobs);
  for (unsigned number = 0; number < max_jobs; ++number) {
    job_data[number].router = &router;
    job_data[number].log = &scene.job_logs[number];
  }
}

void JobRunner::collect_stats(TickStats& totals, jobs::Vector<Timing>& timings) {
  std::uint64_t path_micrometres = 0;
  for (JobData& data : job_data) {
    stats.stepped += std::exchange(data.stepped, 0);
    stats.swept += std::exchange(data.swept, 0);
    stats.swept_fully += std::exchange(data.swept_fully, 0);
    path_micrometres += std::exchange(data.path_micrometres, 0);
    data.sequence = 0;
  }
  for (WorkerData& worker_data : worker_data_) {
    stats.sweep_passes += std::exchange(worker_data.scratch.passes, 0);
    stats.threads_used += std::exchange(worker_data.used, false) ? 1 : 0;
  }
  stats.path_m = static_cast<double>(path_micrometres) * 1e-6;
  const std::size_t sent = router.boxes.sent();
  const std::size_t taken = router.boxes.taken();
  stats.mail_sent =
      std::exchange(scene_.outbox.sent, 0) + sent - std::exchange(mail_sent_before_, sent);
  stats.mail_taken =
      std::exchange(scene_.outbox.taken, 0) + taken - std::exchange(mail_taken_before_, taken);
  assert(stats.mail_sent == stats.mail_taken);
  totals = std::exchange(stats, {});
  timings.swap(timings_);
  timings_.clear();
  forks_ = 0;
}

std::size_t JobRunner::bytes() const {
  std::size_t bytes = router.boxes.bytes() + command_buffers.bytes() +
                      jobs::capacity_bytes(job_data, worker_data_, timings_);
  for (const JobData& data : job_data) {
    bytes += data.scheduler.bytes() + jobs::capacity_bytes(data.log->entries, data.inbox,
                                                           data.spare_inbox, data.local_commands,
                                                           data.spare_commands, data.migrants,
                                                           data.unsettled, data.blips, data.chosen);
  }
  return bytes;
}

}  // namespace cellstep::detail
