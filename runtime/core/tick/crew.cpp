#include "core/tick/crew.hpp"

#include <cassert>
#include <utility>

namespace cellstep::detail {
namespace {

unsigned partitions_for(unsigned workers, unsigned most_jobs) {
  constexpr unsigned most_partitions = 32;  // each worker keeps a queue for each
  return std::min({4 * workers, most_jobs, most_partitions});
}

}  // namespace

Crew::Crew(Scene& scene, std::shared_ptr<jobs::Executor> executor, unsigned most_jobs, bool profile)
    : office(executor->worker_count(), partitions_for(executor->worker_count(), most_jobs)),
      desks(most_jobs),
      scene_(scene),
      executor_(std::move(executor)),
      benches_(executor_->worker_count()),
      profile_(profile) {
  scene.job_logs.resize(most_jobs);
  for (unsigned number = 0; number < most_jobs; ++number) {
    desks[number].office = &office;
    desks[number].log = &scene.job_logs[number];
  }
}

void Crew::close_books(TickStats& totals, jobs::Vector<Timing>& timings) {
  std::uint64_t path_micrometres = 0;
  for (Desk& desk : desks) {
    stats.stepped += std::exchange(desk.stepped, 0);
    stats.swept += std::exchange(desk.swept, 0);
    stats.swept_fully += std::exchange(desk.swept_fully, 0);
    path_micrometres += std::exchange(desk.path_micrometres, 0);
    desk.sequence = 0;
  }
  for (Workbench& bench : benches_) {
    stats.sweep_passes += std::exchange(bench.scratch.passes, 0);
    stats.threads_used += std::exchange(bench.used, false) ? 1 : 0;
  }
  stats.path_m = static_cast<double>(path_micrometres) * 1e-6;
  const std::size_t sent = office.boxes.sent();
  const std::size_t taken = office.boxes.taken();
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

std::size_t Crew::bytes() const {
  std::size_t bytes = office.boxes.bytes() + jobs::capacity_bytes(desks, benches_, timings_);
  for (const Desk& desk : desks) {
    bytes +=
        desk.rounds.bytes() + jobs::capacity_bytes(desk.log->entries, desk.inbox, desk.spare_inbox,
                                                   desk.errands, desk.spare_errands, desk.strays,
                                                   desk.lost, desk.blips, desk.chosen);
  }
  return bytes;
}

}  // namespace cellstep::detail
