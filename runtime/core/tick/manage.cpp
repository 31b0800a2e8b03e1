#include <algorithm>

#include "core/commands/upkeep.hpp"
#include "core/tick/phases.hpp"
#include "fast_path/cache_update.hpp"
#include "jobs/pipeline.hpp"
#include "step/step.hpp"

namespace cellstep::detail {
namespace {

constexpr Slot group_size = jobs::batch_capacity;

/// Lists the busy objects that need managing in some groups of slots, and clears the marks.
void take_marked(ObjectIndex& index, std::size_t first, std::size_t last,
                 jobs::Vector<Slot>& slots) {
  for (auto group = static_cast<Slot>(first); group < last; ++group) {
    std::uint8_t* const marks = &index.needs_manage[group * group_size];
    jobs::for_each_bit(jobs::bits_of(marks, group_size, 1), [&](Slot place) {
      marks[place] = 0;
      const Slot slot = group * group_size + place;
      if (index.batches.is_busy(slot)) slots.push_back(slot);
    });
  }
}

void manage_slots(Scene& scene, std::span<const Slot> slots, Job& job) {
  constexpr std::size_t lead = 8;
  ObjectStore& store = scene.objects;
  jobs::pipeline(
      slots.size(), lead, [&](std::size_t n) { store.prefetch_object(slots[n]); },
      [&](std::size_t n) { store.prefetch_agent(slots[n]); },
      [&](std::size_t n) {
        const Slot slot = slots[n];
        Object& object = store[slot];
        if (object.is(physics::State::awake) && physics::manage(object, job.context)) {
          job.data.blips.push_back(slot);
        }
        if (object.extras_with(physics::Extra::children)) scene.carry_children(object);
        if (!physics::is_idle(object)) return physics::rebuild_cache(object, job.context.clock);
        scene.index.batches.mark_idle(slot);
        scene.index.dirty[slot] = 1;
      });
}

}  // namespace

void manage_all(Scene& scene, JobRunner& runner) {
  constexpr std::size_t groups_per_job = 2;
  runner.next_moment();
  runner.fork_range(scene.index.needs_manage.size() / group_size, groups_per_job,
                    [&](Job& job, std::size_t first, std::size_t last) {
                      take_marked(scene.index, first, last, job.data.chosen);
                      manage_slots(scene, job.data.chosen, job);
                      job.data.chosen.clear();
                    });
}

void finish_step(Scene& scene, JobRunner& runner) {
  jobs::Vector<Slot>& blips = runner.job_data[0].blips;
  for (JobData& data : runner.job_data) {
    for (const Slot slot : data.migrants) {
      scene.index.batches.refile(slot, sweep_key(scene.objects[slot].id()));
    }
    data.migrants.clear();
  }
  for (JobData& data : runner.job_data) {
    for (const Slot slot : data.unsettled) scene.settle(slot, true);
    data.unsettled.clear();
    if (&data.blips == &blips) continue;
    blips.insert(blips.end(), data.blips.begin(), data.blips.end());
    data.blips.clear();
  }
  std::sort(blips.begin(), blips.end(),
            [&](Slot a, Slot b) { return scene.objects[a].id() < scene.objects[b].id(); });
  const physics::RuleContext context = scene.context_at(runner.clock.now);
  for (const Slot slot : blips) blip(scene, slot, context);
  blips.clear();
}

}  // namespace cellstep::detail
