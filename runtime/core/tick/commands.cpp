// Local commands run first, in parallel, unless an earlier command has a bearing on them. Clients'
// claims are then judged in parallel, and the rest follows in order. docs/architecture.md,
// "Commands in parallel", says why the result is the same.
#include <absl/cleanup/cleanup.h>

#include <algorithm>

#include "core/commands/apply.hpp"
#include "core/commands/prefetching.hpp"
#include "core/tick/phases.hpp"
#include "jobs/sort_by_id.hpp"

namespace cellstep::detail {
namespace {

using Place = CommandPlace;

bool is_claim(const Command& command) { return std::holds_alternative<ClientMove>(command.action); }

/// About how much of a command's work jobs can take, in local commands.
std::size_t shared_work(const Command& command) {
  return is_claim(command) ? 4 : is_local_command(command) ? 1 : 0;
}

void sort_places(jobs::Vector<Place>& places, jobs::Vector<Place>& spare) {
  jobs::sort_by_id(places, spare, [](const Place& a, const Place& b) { return a.index < b.index; });
}

/// An object's first command in a sorted list, or null.
const Place* first_of(ObjectId id, const jobs::Vector<Place>& places) {
  const auto found = std::ranges::lower_bound(places, id, {}, &Place::id);
  return found != places.end() && found->id == id ? &*found : nullptr;
}

/// The commands of a batch from `first` on.
class CommandSpan {
 public:
  CommandSpan(Scene& scene, JobRunner& runner, std::span<const Command> commands, std::size_t first)
      : scene_(scene),
        runner_(runner),
        buffers_(runner.command_buffers),
        commands_(commands),
        first_(static_cast<std::uint32_t>(first)) {}

  void run() {
    deal();
    const std::uint32_t before_all = ++scene_.outbox.moment;
    runner_.clock = scene_.context_at(scene_.clock.command_time()).clock;
    runner_.next_moment();
    runner_.fork(runner_.router.partitions, [&](Job& job) { run_ahead(job); });
    drain_mail(scene_, runner_);
    judge_claims();
    run_the_rest(before_all);
    for (JobData& data : runner_.job_data) data.local_commands.clear();
  }

 private:
  /// An object's local commands go to the job that will take its mail, and find it in the cache.
  void deal() {
    buffers_.serial.clear();
    buffers_.claims.clear();
    const bool judges = should_judge_ahead();
    for (std::uint32_t index = first_; index < commands_.size(); ++index) {
      const ObjectId id = commands_[index].object;
      (is_local_command(commands_[index]) ? local_commands_with(id) : buffers_.serial)
          .push_back({id, index});
      if (judges && is_claim(commands_[index])) buffers_.claims.push_back(index);
    }
    sort_places(buffers_.serial, buffers_.spare);
    buffers_.went_ahead.assign(commands_.size() - first_, 0);
  }

  bool should_judge_ahead() {
    if (buffers_.judging_pause == 0) {
      return scene_.version > 1 && runner_.executor().worker_count() > 1;
    }
    --buffers_.judging_pause;
    return false;
  }

  [[nodiscard]] jobs::Vector<Place>& local_commands_with(ObjectId id) const {
    return runner_.job_data[runner_.router.partition_of(id)].local_commands;
  }

  /// Whether a serial command before `index` may change an object: it names it, or may move its
  /// parent.
  [[nodiscard]] bool may_change_before(ObjectId id, std::uint32_t index) const {
    if (id == 0 || buffers_.serial.empty()) return false;
    const Place* const serial = first_of(id, buffers_.serial);
    if (serial != nullptr && serial->index < index) return true;
    const Object* const object = scene_.objects.find(id);
    return object != nullptr && object->presence == Presence::attached;
  }

  [[nodiscard]] bool may_go_ahead(std::uint32_t index) const {
    const Command& command = commands_[index];
    const Object* const object = scene_.objects.find(command.object);
    if (object == nullptr || object->agent == nullptr) return false;
    const ObjectId target = target_of(command);
    const ObjectId watched = object->agent->watcher.target.id;
    return !may_change_before(command.object, index) && !may_change_before(target, index) &&
           (watched == target || !may_change_before(watched, index));
  }

  /// Runs the first local command of each of a job's objects, if it may go ahead.
  void run_ahead(Job& job) {
    constexpr std::size_t lead = 3;
    jobs::Vector<Place>& places = job.data.local_commands;
    sort_places(places, job.data.spare_commands);
    jobs::pipeline(
        places.size(), lead,
        [&](std::size_t n) { physics::prefetch(&commands_[places[n].index], sizeof(Command)); },
        [&](std::size_t n) { prefetch_entries(scene_, commands_[places[n].index]); },
        [&](std::size_t n) { prefetch_objects(scene_, commands_[places[n].index]); },
        [&](std::size_t n) { prefetch_parts(scene_, commands_[places[n].index]); },
        [&](std::size_t n) {
          const auto [id, index] = places[n];
          if ((n == 0 || places[n - 1].id != id) && may_go_ahead(index) &&
              try_local_command(scene_, commands_[index], job.context)) {
            buffers_.went_ahead[index - first_] = 1;
          }
        });
  }

  void judge_claims() {
    constexpr std::size_t claims_per_job = 16;
    const jobs::Vector<std::uint32_t>& claims = buffers_.claims;
    jobs::ensure_size(buffers_.judged, claims.size());
    runner_.fork_range(
        claims.size(), claims_per_job, [&](Job& job, std::size_t first, std::size_t last) {
          const auto command_at = [&](std::size_t n) -> const Command& {
            return commands_[claims[first + n]];
          };
          const auto passes = job.worker.scratch.passes;  // the statistics count only a step's
          with_prefetching(scene_, last - first, command_at, [&](std::size_t n) {
            JudgedClaim& judged = buffers_.judged[first + n];
            judged.move.reset();
            if (first_of(command_at(n).object, buffers_.serial)->index != claims[first + n]) return;
            judge_ahead(scene_, command_at(n), job.worker.scratch, judged);
          });
          job.worker.scratch.passes = passes;
        });
  }

  void run_the_rest(std::uint32_t before_all) {
    jobs::Vector<std::uint32_t>& left = buffers_.left;
    for (std::uint32_t index = first_; index < commands_.size(); ++index) {
      if (buffers_.went_ahead[index - first_] == 0) left.push_back(index);
    }
    ChangedAreas changed;
    if (!buffers_.claims.empty()) scene_.changed_areas = &changed;
    const absl::Cleanup unset = [&] { scene_.changed_areas = nullptr; };
    std::size_t claim = 0;
    std::size_t voided = 0;
    const auto run_one = [&](std::size_t n) {
      const physics::ClaimedMove* move = nullptr;
      if (claim < buffers_.claims.size() && buffers_.claims[claim] == left[n]) {
        const JudgedClaim& judged = buffers_.judged[claim++];
        if (judged.move && !changed.may_overlap(judged.searched)) move = &*judged.move;
        voided += judged.move && move == nullptr ? 1 : 0;
      }
      const std::size_t known = scene_.outbox.log.entries.size();
      apply_in_batch(scene_, commands_[left[n]], left[n], move);
      reorder_events(left[n], known, before_all);
    };
    with_prefetching(
        scene_, left.size(), [&](std::size_t n) -> const Command& { return commands_[left[n]]; },
        run_one, !buffers_.claims.empty());
    left.clear();
    constexpr unsigned pause = 15;  // spans
    if (4 * voided > 3 * buffers_.claims.size()) buffers_.judging_pause = pause;
  }

  /// A command may raise an event for another object, such as a collision. That is listed before
  /// the events of the other's later command, even if that went ahead.
  void reorder_events(std::uint32_t index, std::size_t first_event, std::uint32_t before_all) {
    for (EventLog::Entry& entry : std::span(scene_.outbox.log.entries).subspan(first_event)) {
      const ObjectId subject = entry.event.object;
      if (subject == commands_[index].object || !went_ahead_of(subject, index)) continue;
      entry.moment = before_all;
      entry.author = 0;
    }
  }

  [[nodiscard]] bool went_ahead_of(ObjectId id, std::uint32_t index) const {
    const Place* const local = first_of(id, local_commands_with(id));
    return local != nullptr && local->index > index &&
           buffers_.went_ahead[local->index - first_] != 0;
  }

  Scene& scene_;
  JobRunner& runner_;
  CommandBuffers& buffers_;
  std::span<const Command> commands_;
  std::uint32_t first_;
};

struct Stretch {
  std::size_t end;
  std::size_t work = 0;  ///< in the units of `shared_work`
};

/// The commands from `first` on that may make a span. It ends before many serial commands in a row,
/// since what follows mostly depends on those.
Stretch stretch_from(std::span<const Command> commands, std::size_t first,
                     std::size_t min_to_share) {
  constexpr std::size_t most_claims = 4096;  // each takes room for its judgement
  const std::size_t longest_gap = 4 * min_to_share;
  Stretch stretch{first + 1};
  std::size_t claims = 0;
  for (std::size_t at = first;
       at < commands.size() && at < stretch.end + longest_gap && claims < most_claims; ++at) {
    const std::size_t work = shared_work(commands[at]);
    if (work != 0) stretch = {at + 1, stretch.work + work};
    claims += is_claim(commands[at]) ? 1 : 0;
  }
  return stretch;
}

}  // namespace

void run_commands(Scene& scene, JobRunner& runner, std::span<const Command> commands,
                  std::size_t min_to_share) {
  std::size_t done = 0;
  // Lost objects whose cell has arrived are placed by the first command that passes its checks.
  for (; done < commands.size() && scene.waiters.next_arrival(); ++done) {
    apply_in_batch(scene, commands[done], done);
  }
  for (std::size_t first = done; first < commands.size();) {
    if (shared_work(commands[first]) == 0) {
      ++first;
      continue;
    }
    const Stretch stretch = stretch_from(commands, first, min_to_share);
    if (stretch.work >= min_to_share) {
      apply_all(scene, commands.first(first), done);
      CommandSpan(scene, runner, commands.first(stretch.end), first).run();
      done = stretch.end;
    }
    first = stretch.end;
  }
  apply_all(scene, commands, done);
}

}  // namespace cellstep::detail
