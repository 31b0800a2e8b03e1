#include <algorithm>

#include "collision/room_walk.hpp"
#include "core/tick/batch_walk.hpp"
#include "core/tick/phases.hpp"
#include "motion/step.hpp"

namespace cellstep::detail {
namespace {

using physics::Route;

/// Takes the objects' turns, for `jobs::Rounds`: on open ground where it can, else by the general
/// sweep.
class SweepTurns {
 public:
  SweepTurns(Scene& scene, const Plan& plan, Job& job)
      : scene_(scene), intents_(plan.intents.data()), job_(job) {}
  SweepTurns(const SweepTurns&) = delete;
  SweepTurns& operator=(const SweepTurns&) = delete;
  ~SweepTurns() {
    job_.desk.swept += swept_;
    job_.desk.path_micrometres += static_cast<std::uint64_t>(micrometres_);
  }

  /// Gives the movers of the walk's batch their turns, or sets them aside.
  void start(BatchWalk& walk) {
    run_ = &walk.run();
    run_->fetch_rooms(scene_.atlas);
    first_ticket_ = walk.share().first_intent;
    job_.desk.rounds.start(scene_.index.batches, walk.share().batch, first_ticket_, *this);
    run_ = &no_run_;
  }

  CELLSTEP_INLINE void sure(std::uint32_t ticket) {
    if (swept_ % 4 == 0) fetch_ahead(1);
    count(physics::walk_same_triangle((*run_)[ticket - first_ticket_], intents_[ticket],
                                      job_.context),
          true);
  }

  CELLSTEP_INLINE bool alone(std::uint32_t ticket) {
    fetch_ahead(1);
    Object& object = (*run_)[ticket - first_ticket_];
    return walk(object, intents_[ticket]) || walk_indoors(object, intents_[ticket], {});
  }

  CELLSTEP_OUT_OF_LINE bool among(std::uint32_t ticket, Slot slot,
                                  std::span<const Slot> neighbours) {
    fetch_ahead(3);
    Object& object = scene_.objects[slot];
    const physics::Intent& intent = intents_[ticket];
    if (intent.route() != Route::unknown && is_clear(object, intent, neighbours) &&
        walk(object, intent)) {
      return true;
    }
    const Pose wanted{object.pose.cell, intent.origin, intent.rotation};
    const Vec3 start = object.pose.origin;
    std::vector<const Body*>& nearby = job_.bench.nearby;
    nearby.clear();
    for (const Slot other : neighbours) nearby.push_back(&scene_.objects[other]);
    if (walk_indoors(object, intent, nearby)) return true;
    const bool sweeps = physics::needs_sweep(object, wanted);
    job_.desk.swept_fully += sweeps ? 1 : 0;
    const float covered = physics::move(object, wanted, nearby, job_.context);
    finish(object, covered, sweeps);
    fetch_ahead(3);
    if (!object.is_resident()) job_.desk.lost.push_back(slot);
    using physics::operator-;
    return covered <= physics::length(wanted.origin - start);
  }

 private:
  CELLSTEP_INLINE void fetch_ahead(std::size_t turns) {
    run_->upcoming.fetch(turns, sizeof(physics::Agent));
  }

  CELLSTEP_INLINE bool walk(Object& object, const physics::Intent& intent) {
    float covered = -1;
    if (intent.route() == Route::same_triangle) {
      covered = physics::walk_same_triangle(object, intent, job_.context);
    } else if (intent.route() == Route::open_ground) {
      covered = physics::walk_open_ground(object, intent, job_.context);
    }
    if (covered >= 0) finish(object, covered, true);
    return covered >= 0;
  }

  CELLSTEP_INLINE bool walk_indoors(Object& object, const physics::Intent& intent,
                                    std::span<const Body* const> nearby) {
    if (physics::is_outdoor(object.pose.cell)) return false;
    const Pose wanted{object.pose.cell, intent.origin, intent.rotation};
    const float covered = physics::walk_in_room(object, wanted, nearby, job_.context);
    if (covered >= 0) finish(object, covered, true);
    return covered >= 0;
  }

  CELLSTEP_INLINE void count(float covered, bool swept) {
    swept_ += swept ? 1 : 0;
    micrometres_ += static_cast<std::int64_t>(covered * 1e6F);
  }

  CELLSTEP_INLINE void finish(const Object& object, float covered, bool swept) {
    count(covered, swept);
    if (object.extras) scene_.carry_children(object);
  }

  [[nodiscard]] CELLSTEP_FLATTEN bool is_clear(const Object& object, const physics::Intent& intent,
                                               std::span<const Slot> neighbours) const {
    const float extent = object.extent(intent.rotation);
    bool blocked = false;
    for (const Slot other : neighbours) {
      blocked |=
          physics::is_in_the_way(scene_.objects[other], object.pose.cell, intent.landing, extent);
    }
    return !blocked;
  }

  Scene& scene_;
  const physics::Intent* intents_;
  Job& job_;
  physics::ObjectRun no_run_{};
  physics::ObjectRun* run_ = &no_run_;
  std::uint32_t first_ticket_ = 0;
  std::uint64_t swept_ = 0;
  std::int64_t micrometres_ = 0;
};

/// Marks whom the manage phase must visit, now that the batch is in the cache.
void mark_eventful(Scene& scene, BatchWalk& walk, Job& job) {
  const jobs::Batch& members = scene.index.batches[walk.share().batch];
  const auto mark = [&](std::uint32_t place) { scene.index.eventful[members.item[place]] = 1; };
  for (const std::size_t index : job.bench.sieve.pick_eventful(walk.run(), job.context.clock)) {
    mark(walk.place(index));
  }
  jobs::for_each_bit(job.desk.rounds.set_aside(), mark);
}

}  // namespace

void sweep_all(Scene& scene, Plan& plan, Crew& crew) {
  plan.turn_around();
  crew.next_moment();
  crew.fork(plan.job_count(), [&](Job& job) {
    SweepTurns turns(scene, plan, job);
    for (BatchWalk busy(scene, plan.shares_of(job), sizeof(physics::Agent)); busy.next();) {
      turns.start(busy);
      mark_eventful(scene, busy, job);
    }
    job.desk.rounds.resume(turns);
  });
  const auto has_waiting = [](const Desk& desk) { return desk.rounds.has_waiting(); };
  for (++crew.stats.sweep_rounds; std::any_of(crew.desks.begin(), crew.desks.end(), has_waiting);
       ++crew.stats.sweep_rounds) {
    crew.fork(plan.job_count(), [&](Job& job) {
      SweepTurns turns(scene, plan, job);
      job.desk.rounds.resume(turns);
    });
  }
}

}  // namespace cellstep::detail
