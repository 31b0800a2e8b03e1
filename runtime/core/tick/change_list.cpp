#include "core/tick/change_list.hpp"

#include <algorithm>
#include <utility>

#include "jobs/pipeline.hpp"
#include "jobs/sort_by_id.hpp"

namespace cellstep::detail {
namespace {

std::span<ObjectStore::Entry> in_order_of_id(std::span<ObjectStore::Entry> entries,
                                             ObjectStore::Entry* spare) {
  return jobs::sorted_by_id(entries, {spare, entries.size()},
                            [](const auto&, const auto&) { return false; });
}

}  // namespace

void ChangeList::gather(Scene& scene, JobRunner& runner) {
  constexpr std::size_t objects_per_job = 1024;
  const std::size_t slots = scene.objects.slots();
  count_ = 0;
  listed_.resize(slots);
  for (jobs::Vector<Entry>* entries : {&found_, &merged_, &spare_})
    jobs::ensure_size(*entries, slots);
  runs_.resize(runner.jobs_for(slots, objects_per_job));
  runner.fork_range(slots, objects_per_job, [&](Job& job, std::size_t first, std::size_t last) {
    runs_[job.number] = find(scene, job, static_cast<Slot>(first), static_cast<Slot>(last));
  });
  std::size_t count = 0;
  for (const std::span<const Entry> run : runs_) count += run.size();
  if (count == 0) return;

  jobs::ensure_size(changes_, count);
  count_ = count;
  const std::size_t ranges = runner.jobs_for(count, objects_per_job);
  take_samples(ranges);
  runner.fork(ranges, [&](Job& job) { copy_range(job.number, ranges); });
}

std::span<const ChangeList::Entry> ChangeList::find(Scene& scene, Job& job, Slot first, Slot last) {
  constexpr std::size_t lead = 12;
  jobs::Vector<Slot>& suspects = job.data.chosen;
  for (Slot slot = first; slot < last; ++slot) {
    if (std::exchange(scene.index.dirty[slot], 0) != 0 || scene.index.batches.is_busy(slot)) {
      suspects.push_back(slot);
    }
  }
  const auto objects = scene.objects.view();
  std::size_t count = 0;
  jobs::pipeline(
      suspects.size(), lead,
      [&](std::size_t n) {
        physics::prefetch(&objects[suspects[n]].pose);
        physics::prefetch(&objects[suspects[n]].handle);
        physics::prefetch(&listed_[suspects[n]].generation);
      },
      [&](std::size_t n) {
        const Object& object = objects[suspects[n]];
        if (update(object, suspects[n])) found_[first + count++] = {object.id(), suspects[n]};
      });
  suspects.clear();
  const std::span<Entry> run(&found_[first], count);
  const std::span<Entry> sorted = in_order_of_id(run, &spare_[first]);
  if (sorted.data() != run.data()) std::ranges::copy(sorted, run.begin());
  return run;
}

bool ChangeList::update(const Object& object, Slot slot) {
  if (object.id() == 0) return false;
  const Change now{object.id(),
                   object.pose,
                   object.apparent_velocity(),
                   object.is(physics::State::contact),
                   object.velocity,
                   object.is(physics::State::on_walkable)};
  Listed& listed = listed_[slot];
  if (listed.generation == object.handle.generation && listed.change == now) return false;
  listed = {now, object.handle.generation};
  return true;
}

void ChangeList::take_samples(std::size_t ranges) {
  constexpr std::size_t samples_per_range = 8;
  const std::size_t stride = count_ / (ranges * samples_per_range) + 1;
  samples_.clear();
  samples_.reserve(runs_.size() * (samples_per_range + 1));
  for (const std::span<const Entry> run : runs_) {
    for (std::size_t at = 0; at < run.size(); at += stride) samples_.push_back(run[at].id);
  }
  std::ranges::sort(samples_);
}

void ChangeList::copy_range(std::size_t range, std::size_t ranges) {
  const auto start_in = [&](std::span<const Entry> run, std::size_t number) {
    if (number == ranges) return run.end();
    return std::ranges::lower_bound(run, samples_[samples_.size() * number / ranges], {},
                                    &Entry::id);
  };
  std::size_t first = 0;
  for (const std::span<const Entry> run : runs_) {
    first += static_cast<std::size_t>(start_in(run, range) - run.begin());
  }
  Entry* end = merged_.data() + first;
  for (const std::span<const Entry> run : runs_) {
    end = std::copy(start_in(run, range), start_in(run, range + 1), end);
  }
  Change* next = changes_.data() + first;
  for (const Entry& entry : in_order_of_id({merged_.data() + first, end}, spare_.data() + first)) {
    *next++ = listed_[entry.slot].change;
  }
}

}  // namespace cellstep::detail
