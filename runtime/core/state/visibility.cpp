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
  if (!marks.listed) lookouts.push_back({.slot = slot});
  marks.observes = observes;
  marks.listed = marks.renewed = roll_changed_ = true;
}

void Visibility::renew(Slot slot) {
  if (slot < marks_.size()) marks_[slot].renewed = roll_changed_ = true;
}

void Visibility::forget(Slot slot, ObjectId id) {
  if (!lookouts.empty()) departures.add(id);
  mark(slot, false, false);
}

void Visibility::call_roll() {
  for (Lookout& lookout : lookouts) {
    Marks& marks = marks_[lookout.slot];
    lookout.fresh |= marks.renewed;
    marks.renewed = false;
    marks.listed = marks.observes;
  }
  std::erase_if(lookouts, [&](const Lookout& lookout) { return !marks_[lookout.slot].listed; });
  roll_changed_ = false;
}

void Visibility::prepare() {
  if (roll_changed_) call_roll();
  constexpr std::uint64_t ticks_between_sorts = 64;
  if (runs_++ % ticks_between_sorts == 1) {  // not the first run, which learns where they are
    std::sort(lookouts.begin(), lookouts.end(),
              [](const Lookout& a, const Lookout& b) { return a.landblock < b.landblock; });
  }
}

std::size_t Visibility::bytes() const {
  std::size_t bytes = rooms.bytes() + jobs::capacity_bytes(marks_, lookouts, spotters, sightings);
  for (const Lookout& lookout : lookouts) bytes += jobs::capacity_bytes(lookout.in_view);
  for (const Spotter& spotter : spotters) {
    bytes += jobs::capacity_bytes(spotter.catches, spotter.in_view, spotter.came, spotter.went,
                                  spotter.met, spotter.put_off, spotter.sightings);
  }
  return bytes;
}

}  // namespace cellstep::detail
