#include <algorithm>

#include "core/commands/upkeep.hpp"
#include "core/tick/phases.hpp"
#include "fast_path/charting.hpp"
#include "jobs/pipeline.hpp"
#include "step/step.hpp"

namespace cellstep::detail {
namespace {

constexpr Slot group_size = jobs::batch_capacity;

/// Lists the busy objects that are marked eventful in some groups of slots, and clears the marks.
void take_eventful(ObjectIndex& index, std::size_t first, std::size_t last,
                   jobs::Vector<Slot>& slots) {
  for (auto group = static_cast<Slot>(first); group < last; ++group) {
    std::uint8_t* const marks = &index.eventful[group * group_size];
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
          job.desk.blips.push_back(slot);
        }
        if (object.extras) scene.carry_children(object);
        if (!physics::is_idle(object)) return physics::chart(object, job.context.clock.now);
        scene.index.batches.mark_idle(slot);
        scene.index.stirred[slot] = 1;
      });
}

}  // namespace

void manage_all(Scene& scene, Crew& crew) {
  constexpr std::size_t groups_per_job = 2;
  crew.next_moment();
  crew.fork_range(scene.index.eventful.size() / group_size, groups_per_job,
                  [&](Job& job, std::size_t first, std::size_t last) {
                    take_eventful(scene.index, first, last, job.desk.chosen);
                    manage_slots(scene, job.desk.chosen, job);
                    job.desk.chosen.clear();
                  });
}

void finish_step(Scene& scene, Crew& crew) {
  jobs::Vector<Slot>& blips = crew.desks[0].blips;
  for (Desk& desk : crew.desks) {
    for (const Slot slot : desk.strays) {
      scene.index.batches.refile(slot, sweep_key(scene.objects[slot].id()));
    }
    desk.strays.clear();
  }
  for (Desk& desk : crew.desks) {
    for (const Slot slot : desk.lost) scene.settle(slot, true);
    desk.lost.clear();
    if (&desk.blips == &blips) continue;
    blips.insert(blips.end(), desk.blips.begin(), desk.blips.end());
    desk.blips.clear();
  }
  std::sort(blips.begin(), blips.end(),
            [&](Slot a, Slot b) { return scene.objects[a].id() < scene.objects[b].id(); });
  const physics::Context context = scene.context_at(crew.clock.now);
  for (const Slot slot : blips) blip(scene, slot, context);
  blips.clear();
}

}  // namespace cellstep::detail
