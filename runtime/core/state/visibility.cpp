#include "core/state/visibility.hpp"

#include <tuple>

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
  if (!marks.listed) observers.push_back({.slot = slot});
  marks.observes = observes;
  marks.listed = marks.renewed = observers_changed_ = true;
}

void Visibility::renew(Slot slot) {
  if (slot < marks_.size()) marks_[slot].renewed = observers_changed_ = true;
}

void Visibility::forget(Slot slot, const Object& object) {
  known_by.remove_observer(object);
  if (!observers.empty()) departed.add(object.id());
  mark(slot, false, false);
}

void Visibility::compact_observers() {
  for (ObserverCache& cache : observers) {
    Marks& marks = marks_[cache.slot];
    cache.fresh |= marks.renewed;
    marks.renewed = false;
    marks.listed = marks.observes;
  }
  std::erase_if(observers, [&](const ObserverCache& cache) { return !marks_[cache.slot].listed; });
  observers_changed_ = false;
}

void Visibility::prepare() {
  if (observers_changed_) compact_observers();
  constexpr std::uint64_t ticks_between_sorts = 64;
  if (runs_++ % ticks_between_sorts == 1) {  // not the first run, which learns where they are
    std::sort(observers.begin(), observers.end(),
              [](const ObserverCache& a, const ObserverCache& b) { return a.cell < b.cell; });
  }
}

std::size_t Visibility::bytes() const {
  std::size_t bytes =
      rooms.bytes() + known_by.bytes() +
      jobs::capacity_bytes(marks_, observers, job_scratch, sightings, runs, spare_runs);
  for (const ObserverCache& cache : observers)
    bytes += jobs::capacity_bytes(cache.in_view, cache.in_sight, cache.absent);
  for (const VisibilityScratch& scratch : job_scratch) {
    bytes += jobs::capacity_bytes(scratch.candidates, scratch.in_view, scratch.in_sight,
                                  scratch.came, scratch.went, scratch.spare, scratch.met,
                                  scratch.deferred, scratch.sightings, scratch.runs);
  }
  return bytes;
}

}  // namespace cellstep::detail
