#include "core/visibility/visibility.hpp"

#include <tuple>

#include "core/tick/crew.hpp"

namespace cellstep::detail {

void Visibility::mark(Slot slot, bool observes, bool hidden) {
  if (slot >= marks_.size()) {
    if (!observes && !hidden) return;
    marks_.resize(slot + 1);
  }
  Marks& marks = marks_[slot];
  if (hidden != marks.hidden) hidden ? ++hidden_count_ : --hidden_count_;
  marks.hidden = hidden;
  if (observes == marks.observes) return;
  if (!marks.listed) lookouts_.push_back({.slot = slot});
  marks.observes = observes;
  marks.listed = marks.renewed = roll_changed_ = true;
}

void Visibility::renew(Slot slot) {
  if (slot < marks_.size()) marks_[slot].renewed = roll_changed_ = true;
}

void Visibility::forget(Slot slot, ObjectId id) {
  if (!lookouts_.empty()) departures_.add(id);
  mark(slot, false, false);
}

void Visibility::call_roll() {
  for (Lookout& lookout : lookouts_) {
    Marks& marks = marks_[lookout.slot];
    lookout.fresh |= marks.renewed;
    marks.renewed = false;
    marks.listed = marks.observes;
  }
  std::erase_if(lookouts_, [&](const Lookout& lookout) { return !marks_[lookout.slot].listed; });
  roll_changed_ = false;
}

void Visibility::serve(Scene& scene, Lookout& lookout, Spotter& spotter, double now) const {
  Object& observer = scene.objects[lookout.slot];
  if (lookout.fresh) lookout.range = observer.extras->observer->range;
  lookout.landblock = physics::landblock_of(observer.pose.cell);
  if (look(scene, observer, lookout.range, spotter)) {
    remember(scene, observer, lookout, departures_, now, spotter);
  } else {
    spotter.put_off.push_back(&lookout);
  }
}

void Visibility::run(Scene& scene, Crew& crew) {
  constexpr std::size_t lookouts_per_job = 32;
  sightings_.clear();
  if (lookouts_.empty()) return;
  if (roll_changed_) call_roll();
  constexpr std::uint64_t ticks_between_sorts = 64;
  if (runs_++ % ticks_between_sorts == 1) {  // not the first run, which learns where they are
    std::sort(lookouts_.begin(), lookouts_.end(),
              [](const Lookout& a, const Lookout& b) { return a.landblock < b.landblock; });
  }
  rooms.survey(scene.atlas);
  spotters_.resize(std::max(spotters_.size(), crew.jobs_for(lookouts_.size(), lookouts_per_job)));

  const double now = scene.clock.time();
  crew.fork_range(
      lookouts_.size(), lookouts_per_job, [&](Job& job, std::size_t first, std::size_t last) {
        for (std::size_t index = first; index < last; ++index) {
          if (index + 1 < last) {
            const Lookout& next = lookouts_[index + 1];
            jobs::prefetch(&scene.objects[next.slot]);
            jobs::prefetch(next.in_view.data(), next.in_view.size() * sizeof(std::uint32_t));
          }
          serve(scene, lookouts_[index], spotters_[job.number], now);
        }
      });
  for (Spotter& spotter : spotters_) {
    for (Lookout* lookout : spotter.put_off) {
      rooms.add_vista(scene.atlas, scene.objects[lookout->slot].pose.cell);
      serve(scene, *lookout, spotter, now);
    }
    spotter.put_off.clear();
    sightings_.insert(sightings_.end(), spotter.sightings.begin(), spotter.sightings.end());
    spotter.sightings.clear();
  }
  std::sort(sightings_.begin(), sightings_.end(), [](const Sighting& a, const Sighting& b) {
    return std::tie(a.observer, a.object, a.entered) < std::tie(b.observer, b.object, b.entered);
  });
  departures_.clear();
}

std::size_t Visibility::bytes() const {
  std::size_t bytes =
      rooms.bytes() + jobs::capacity_bytes(marks_, lookouts_, spotters_, sightings_);
  for (const Lookout& lookout : lookouts_) bytes += jobs::capacity_bytes(lookout.in_view);
  for (const Spotter& spotter : spotters_) {
    bytes += jobs::capacity_bytes(spotter.catches, spotter.in_view, spotter.came, spotter.went,
                                  spotter.met, spotter.put_off, spotter.sightings);
  }
  return bytes;
}

}  // namespace cellstep::detail
