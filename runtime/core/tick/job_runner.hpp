// The threads of a tick, and what each of their jobs works with.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>

#include "cellstep/stats.hpp"
#include "core/state/scene.hpp"
#include "core/tick/command_buffers.hpp"
#include "fast_path/walkers.hpp"
#include "jobs/executor.hpp"
#include "jobs/mailbox.hpp"
#include "jobs/scheduler.hpp"

namespace cellstep::detail {

struct Envelope {
  physics::Mail mail;
  std::uint32_t sequence;  ///< orders one sender's messages within a round
};

/// The mailboxes, one for each partition of the receivers.
struct MailRouter {
  MailRouter(unsigned workers, unsigned partition_count)
      : boxes(workers, partition_count), partitions(partition_count) {}

  /// Runs of ids share a partition, since they tend to share pages of memory too.
  [[nodiscard]] unsigned partition_of(ObjectId id) const {
    return static_cast<unsigned>(std::uint64_t{(id >> 8U) * 0x9E3779B1U} * partitions >> 32U);
  }

  jobs::Mailboxes<Envelope> boxes;
  unsigned partitions;
};

/// What one job writes to. These go with job numbers rather than threads, so that how much each
/// holds does not depend on who stole what, and a steady tick never has to grow one.
struct alignas(jobs::cache_line) JobData final : physics::Outbox {
  struct Addressed {
    ObjectId id;
    Slot slot;
    const Envelope* envelope;
  };

  MailRouter* router = nullptr;
  unsigned worker = 0;
  std::uint32_t moment = 0;
  std::uint32_t sequence = 0;
  EventLog* log = nullptr;

  jobs::PriorityScheduler scheduler;
  jobs::Vector<Addressed> inbox;
  jobs::Vector<Addressed> spare_inbox;
  jobs::Vector<CommandPlace> local_commands;
  jobs::Vector<CommandPlace> spare_commands;
  jobs::Vector<Slot> migrants;   ///< have left their batch's region
  jobs::Vector<Slot> unsettled;  ///< a sweep lost them, or perched them
  jobs::Vector<Slot> blips;
  jobs::Vector<Slot> chosen;  ///< what a phase picks out for itself
  std::int32_t overhang = 0;

  std::uint64_t stepped = 0;
  std::uint64_t swept = 0;
  std::uint64_t swept_fully = 0;
  std::uint64_t path_micrometres = 0;  ///< whole numbers add up the same in any order
  Timing timing;

  physics::Mail& emplace_mail(ObjectId to) override {
    Envelope& envelope = router->boxes.emplace(worker, router->partition_of(to));
    physics::prefetch_beyond(&envelope);
    envelope.sequence = sequence++;
    return envelope.mail;
  }
  Event& emplace_event(ObjectId author) override { return log->add(moment, author); }
};

/// What one thread reuses from job to job.
struct alignas(jobs::cache_line) WorkerData {
  physics::Walkers walkers;
  physics::Scratch scratch;
  std::vector<const Body*> nearby;
  bool used = false;
};

/// One job's view of a phase.
struct Job {
  std::size_t number;
  JobData& data;
  WorkerData& worker;
  physics::RuleContext context;
};

inline std::int64_t clock_ns() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

class JobRunner {
 public:
  /// A fork has at most `max_jobs` jobs.
  JobRunner(Scene& scene, std::shared_ptr<jobs::Executor> executor, unsigned max_jobs,
            bool profile);

  /// Starts a new moment in the order of events.
  void next_moment() { ++scene_.outbox.moment; }

  /// Runs `work(Job&)` for `count` jobs in parallel, and joins them.
  template <class Work>
  void fork(std::size_t count, Work&& work) {
    if (count == 0) return;
    ++forks_;
    executor_->run(count, [&](std::size_t number, unsigned worker) {
      JobData& data = job_data[number];
      WorkerData& worker_data = worker_data_[worker];
      data.worker = worker;
      data.moment = scene_.outbox.moment;
      data.wanted = scene_.outbox.wanted;
      worker_data.used = true;
      if (profile_) data.timing = {phase_, forks_, worker, clock_ns(), 0};
      Job job{
          number, data, worker_data, {scene_.geometry, scene_, data, worker_data.scratch, clock}};
      work(job);
      if (profile_) data.timing.end_ns = clock_ns();
    });
    for (std::size_t number = 0; profile_ && number < count; ++number) {
      timings_.push_back(job_data[number].timing);
    }
  }

  /// How many jobs to share `items` out among, when a job is worth making for `grain` of them.
  [[nodiscard]] std::size_t jobs_for(std::size_t items, std::size_t grain) const {
    return std::min(job_data.size(), (items + grain - 1) / grain);
  }

  /// Runs `work(Job&, first, last)` over the numbers below `items`, in parallel.
  template <class Work>
  void fork_range(std::size_t items, std::size_t grain, Work&& work) {
    const std::size_t count = jobs_for(items, grain);
    fork(count, [&](Job& job) {
      work(job, items * job.number / count, items * (job.number + 1) / count);
    });
  }

  /// Runs `work` as a part of a phase, and books its time.
  template <class Work>
  void in_phase(Phase phase, Work&& work) {
    phase_ = phase;
    const std::int64_t begin = clock_ns();
    work();
    const std::int64_t end = clock_ns();
    stats.phase_ms[static_cast<std::size_t>(phase)] += static_cast<double>(end - begin) * 1e-6;
    if (profile_) timings_.push_back({phase, 0, 0, begin, end});
  }

  /// Hands over the figures of the tick that has ended, and starts afresh.
  void collect_stats(TickStats& totals, jobs::Vector<Timing>& timings);

  [[nodiscard]] jobs::Executor& executor() const { return *executor_; }
  [[nodiscard]] std::size_t bytes() const;

  physics::Clock clock;
  MailRouter router;
  jobs::Vector<JobData> job_data;
  TickStats stats;

  CommandBuffers command_buffers;

 private:
  Scene& scene_;
  std::shared_ptr<jobs::Executor> executor_;
  jobs::Vector<WorkerData> worker_data_;
  bool profile_;
  Phase phase_ = Phase::commands;
  std::uint32_t forks_ = 0;
  jobs::Vector<Timing> timings_;
  std::size_t mail_sent_before_ = 0;
  std::size_t mail_taken_before_ = 0;
};

}  // namespace cellstep::detail
