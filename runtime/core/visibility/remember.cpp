// From the difference between two views to an observer's memory and sightings.
#include <algorithm>
#include <limits>

#include "core/visibility/views.hpp"

namespace cellstep::detail {
namespace {

using physics::Acquaintance;

/// Undoes `sweep_key`.
ObjectId id_with_key(std::uint32_t key) { return key * 244002641U; }

/// Grows a list well beyond its need, so that a view whose size wavers allocates nothing.
template <class List>
void leave_room(List& list, std::size_t size) {
  if (list.capacity() < size) list.reserve(2 * size + 16);
}

/// Sorts two lists, and takes out what they share.
void cancel_common(jobs::Vector<ObjectId>& a, jobs::Vector<ObjectId>& b) {
  std::sort(a.begin(), a.end());
  std::sort(b.begin(), b.end());
  auto kept_a = a.begin();
  auto kept_b = b.begin();
  auto next_b = b.begin();
  for (const ObjectId id : a) {
    while (next_b != b.end() && *next_b < id) *kept_b++ = *next_b++;
    if (next_b != b.end() && *next_b == id) {
      ++next_b;
    } else {
      *kept_a++ = id;
    }
  }
  a.erase(kept_a, a.end());
  b.erase(kept_b, next_b);
}

/// Fills `came` and `went`. Both lists are runs of ascending keys, a run for each batch, and nearly
/// the same. A wrong guess at how they line up costs only time, since it cancels afterwards.
void compare_views(std::span<const std::uint32_t> before, Spotter& spotter) {
  std::span<const std::uint32_t> after = spotter.in_view;
  const auto take = [](std::span<const std::uint32_t>& keys, jobs::Vector<ObjectId>& ids) {
    ids.push_back(id_with_key(keys[0]));
    keys = keys.subspan(1);
  };
  spotter.came.clear();
  spotter.went.clear();
  while (true) {
    const auto differing = std::mismatch(before.begin(), before.end(), after.begin(), after.end());
    before = {differing.first, before.end()};
    after = {differing.second, after.end()};
    if (before.empty() || after.empty()) break;
    const bool one_went = before.size() > 1 && before[1] == after[0];
    const bool one_came = after.size() > 1 && after[1] == before[0];
    if (one_went || (!one_came && before[0] < after[0])) {
      take(before, spotter.went);
    } else {
      take(after, spotter.came);
    }
  }
  while (!before.empty()) take(before, spotter.went);
  while (!after.empty()) take(after, spotter.came);
  cancel_common(spotter.came, spotter.went);
}

/// One observer's memory, being brought up to date.
class Recollection {
 public:
  Recollection(const Scene& scene, Object& observer, Lookout& lookout, Spotter& spotter)
      : scene_(scene),
        id_(observer.id()),
        memory_(*observer.extras->observer),
        lookout_(lookout),
        spotter_(spotter) {}

  /// Makes the lookout's last view from the memory.
  void recall() {
    lookout_.in_view.clear();
    for (const Acquaintance& other : memory_.known) {
      if (other.left_at == 0) lookout_.in_view.push_back(sweep_key(other.object.id));
    }
    lookout_.next_forget = 0;
  }

  /// A despawned object is forgotten at once, so that its id can come back as a stranger.
  void drop_despawned(const Departures& departures) {
    std::erase_if(memory_.known, [&](const Acquaintance& other) {
      if (!lookout_.fresh && !departures.may_hold(other.object.id)) return false;
      if (scene_.resolve(other.object) != nullptr) return false;
      std::erase(lookout_.in_view, sweep_key(other.object.id));
      report(other.object.id, false);
      return true;
    });
  }

  void take_in_view(double now) {
    compare_views(lookout_.in_view, spotter_);
    leave_room(lookout_.in_view, spotter_.in_view.size());
    lookout_.in_view = spotter_.in_view;
    for (const ObjectId id : spotter_.went) {
      Acquaintance* other = find(id);
      if (other == nullptr) continue;  // the observer itself
      other->left_at = now;
      lookout_.next_forget = std::min(lookout_.next_forget, forget_time(now));
    }
    for (const ObjectId id : spotter_.came) {
      if (Acquaintance* other = find(id)) {
        other->left_at = 0;
      } else if (id != id_) {
        spotter_.met.push_back({scene_.find(id)->handle});
        report(id, true);
      }
    }
    add_those_met();
  }

  void forget_the_absent(double now) {
    lookout_.next_forget = std::numeric_limits<double>::infinity();
    std::erase_if(memory_.known, [&](const Acquaintance& other) {
      if (other.left_at == 0) return false;
      const double due = forget_time(other.left_at);
      if (due <= now) {
        report(other.object.id, false);
      } else {
        lookout_.next_forget = std::min(lookout_.next_forget, due);
      }
      return due <= now;
    });
  }

 private:
  [[nodiscard]] double forget_time(double left_at) const {
    constexpr double rounding = 1e-5;  // s; a delay of a whole number of ticks takes just so many
    return left_at + memory_.forget_after - rounding;
  }
  static bool id_before(const Acquaintance& other, ObjectId id) { return other.object.id < id; }
  Acquaintance* find(ObjectId id) {
    const auto found = std::lower_bound(memory_.known.begin(), memory_.known.end(), id, id_before);
    return found != memory_.known.end() && found->object.id == id ? &*found : nullptr;
  }
  /// Merges from the back, in place.
  void add_those_met() {
    std::vector<Acquaintance>& known = memory_.known;
    const std::size_t size = known.size() + spotter_.met.size();
    leave_room(known, size);
    known.resize(size);
    auto placed = known.end();
    auto unmoved = placed - static_cast<std::ptrdiff_t>(spotter_.met.size());
    for (; !spotter_.met.empty(); spotter_.met.pop_back()) {
      const Acquaintance& met = spotter_.met.back();
      const auto later = std::lower_bound(known.begin(), unmoved, met.object.id, id_before);
      placed = std::move_backward(later, unmoved, placed);
      *--placed = met;
      unmoved = later;
    }
  }
  void report(ObjectId other, bool entered) { spotter_.sightings.push_back({id_, other, entered}); }

  const Scene& scene_;
  ObjectId id_;
  physics::Observer& memory_;
  Lookout& lookout_;
  Spotter& spotter_;
};

}  // namespace

void remember(const Scene& scene, Object& observer, Lookout& lookout, const Departures& departures,
              double now, Spotter& spotter) {
  const bool may_have_lost_some = lookout.fresh || departures.any();
  if (!may_have_lost_some && now < lookout.next_forget && lookout.in_view == spotter.in_view)
    return;
  Recollection recollection(scene, observer, lookout, spotter);
  if (lookout.fresh) recollection.recall();
  if (may_have_lost_some) recollection.drop_despawned(departures);
  if (lookout.in_view != spotter.in_view) recollection.take_in_view(now);
  if (now >= lookout.next_forget) recollection.forget_the_absent(now);
  lookout.fresh = false;
}

}  // namespace cellstep::detail
