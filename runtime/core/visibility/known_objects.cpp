// From the difference between two views to an observer's memory and sightings.
#include <algorithm>
#include <limits>

#include "core/visibility/views.hpp"
#include "jobs/sort_by_id.hpp"

namespace cellstep::detail {
namespace {

using physics::KnownObject;

/// Undoes `sweep_key`.
ObjectId id_with_key(std::uint32_t key) { return key * 244002641U; }

/// Sorts `came` and `went`, and takes out what they share.
void cancel_common(VisibilityScratch& scratch) {
  jobs::Vector<SortedId>& a = scratch.came;
  jobs::Vector<SortedId>& b = scratch.went;
  for (jobs::Vector<SortedId>* list : {&a, &b}) {
    jobs::sort_by_id(*list, scratch.spare, [](const auto&, const auto&) { return false; });
  }
  auto kept_a = a.begin();
  auto kept_b = b.begin();
  auto next_b = b.begin();
  for (const SortedId one : a) {
    while (next_b != b.end() && next_b->id < one.id) *kept_b++ = *next_b++;
    if (next_b != b.end() && next_b->id == one.id) {
      ++next_b;
    } else {
      *kept_a++ = one;
    }
  }
  a.erase(kept_a, a.end());
  b.erase(kept_b, next_b);
}

/// Fills `came` and `went`. Both lists are runs of ascending keys, a run for each batch, and nearly
/// the same. A wrong guess at how they line up costs only time, since it cancels afterwards.
void compare_views(std::span<const std::uint32_t> before, std::span<const std::uint32_t> after,
                   VisibilityScratch& scratch) {
  const auto take = [](std::span<const std::uint32_t>& keys, jobs::Vector<SortedId>& ids) {
    ids.push_back({id_with_key(keys[0])});
    keys = keys.subspan(1);
  };
  scratch.came.clear();
  scratch.went.clear();
  while (true) {
    const auto differing = std::mismatch(before.begin(), before.end(), after.begin(), after.end());
    before = {differing.first, before.end()};
    after = {differing.second, after.end()};
    if (before.empty() || after.empty()) break;
    const bool one_went = before.size() > 1 && before[1] == after[0];
    const bool one_came = after.size() > 1 && after[1] == before[0];
    if (one_went || (!one_came && before[0] < after[0])) {
      take(before, scratch.went);
    } else {
      take(after, scratch.came);
    }
  }
  while (!before.empty()) take(before, scratch.went);
  while (!after.empty()) take(after, scratch.came);
  cancel_common(scratch);
}

/// One observer's memory, being brought up to date.
class KnownSetUpdate {
 public:
  KnownSetUpdate(const Scene& scene, Object& observer, ObserverCache& cache,
                 VisibilityScratch& scratch)
      : scene_(scene),
        id_(observer.id()),
        memory_(*observer.extras->observer),
        cache_(cache),
        scratch_(scratch) {}

  /// Makes the observer cache's last view from the memory.
  void recall() {
    cache_.in_view.clear();
    cache_.in_sight.clear();
    for (const KnownObject& other : memory_.known) {
      if (other.left_at == 0) cache_.in_view.push_back(sweep_key(other.object.id));
    }
    cache_.next_forget = 0;
  }

  /// These are forgotten at once, so that their ids can come back as strangers.
  void drop_the_gone() {
    const IdFilter& departed = scene_.visibility.departed;
    jobs::Vector<SortedId>& gone_from_view = scratch_.went;
    gone_from_view.clear();
    forget_if([&](const KnownObject& other) {
      if (!cache_.fresh && !departed.may_hold(other.object.id)) return false;
      if (!is_gone(scene_.resolve(other.object))) return false;
      if (other.left_at == 0) gone_from_view.push_back({other.object.id});
      return true;
    });
    if (gone_from_view.empty()) return;
    std::erase_if(cache_.in_view, [&](std::uint32_t key) {
      return std::ranges::binary_search(gone_from_view, id_with_key(key), {}, &SortedId::id);
    });
  }

  /// Says whether any that it knew has gone from its view, and perhaps from the world.
  bool take_in_view(double now) {
    take_list(cache_.in_view, scratch_.in_view);
    bool may_have_lost_some = false;
    auto next = memory_.known.begin();
    for (const auto [id] : scratch_.went) {
      if (!find(id, next)) continue;  // the observer itself, or one that it never met
      next->left_at = now;
      cache_.absent.push_back(id);
      cache_.next_forget = std::min(cache_.next_forget, forget_time(now));
      may_have_lost_some |= scene_.visibility.departed.may_hold(id);
    }
    next = memory_.known.begin();
    for (const auto [id] : scratch_.came) {
      if (find(id, next)) {
        next->left_at = 0;
      } else if (!cache_.is_selective) {
        meet(id);
      }
    }
    add_those_met();
    return may_have_lost_some;
  }

  void take_in_sight() {
    take_list(cache_.in_sight, scratch_.in_sight);
    auto next = memory_.known.begin();
    for (const auto [id] : scratch_.came) {
      if (!find(id, next)) meet(id);
    }
    add_those_met();
  }

  void forget_the_absent(double now) {
    forget_if([&](const KnownObject& other) {
      return other.left_at != 0 && forget_time(other.left_at) <= now;
    });
  }

 private:
  /// Also lists the absent afresh.
  template <class Test>
  void forget_if(Test forgets) {
    cache_.next_forget = std::numeric_limits<double>::infinity();
    cache_.absent.clear();
    std::erase_if(memory_.known, [&](const KnownObject& other) {
      if (forgets(other)) {
        report(other.object.id, false);
        return true;
      }
      if (other.left_at == 0) return false;
      cache_.absent.push_back(other.object.id);
      cache_.next_forget = std::min(cache_.next_forget, forget_time(other.left_at));
      return false;
    });
    fit_capacity(memory_.known, memory_.known.size());
    fit_capacity(cache_.absent, cache_.absent.size());
  }

  [[nodiscard]] bool is_gone(const Object* other) const {
    // Release 0.1 remembered what had left the world, so its recordings must.
    return other == nullptr || memory_.ignored.has(other->kind) ||
           (other->presence == Presence::outside && scene_.version > 1);
  }
  void take_list(jobs::Vector<std::uint32_t>& cached, const jobs::Vector<std::uint32_t>& found) {
    compare_views(cached, found, scratch_);
    cached.clear();
    fit_capacity(cached, found.size());
    cached = found;
  }
  void meet(ObjectId id) {
    const Object& other = *scene_.find(id);
    if (id == id_ || memory_.ignored.has(other.kind)) return;
    scratch_.met.push_back({other.handle});
    report(id, true);
  }
  [[nodiscard]] double forget_time(double left_at) const {
    constexpr double rounding = 1e-5;  // s; a delay of a whole number of ticks takes just so many
    return left_at + memory_.forget_after - rounding;
  }
  static bool id_before(const KnownObject& other, ObjectId id) { return other.object.id < id; }
  /// Moves `next` on to where an id belongs, and says whether it is there.
  bool find(ObjectId id, std::vector<KnownObject>::iterator& next) {
    const auto end = memory_.known.end();
    if (next != end && id_before(*next, id)) ++next;  // often enough, when many change at once
    if (next != end && id_before(*next, id)) next = std::lower_bound(next, end, id, id_before);
    return next != end && next->object.id == id;
  }

  /// Merges from the back, in place.
  void add_those_met() {
    std::vector<KnownObject>& known = memory_.known;
    const std::size_t size = known.size() + scratch_.met.size();
    fit_capacity(known, size);
    known.resize(size);
    auto placed = known.end();
    auto unmoved = placed - static_cast<std::ptrdiff_t>(scratch_.met.size());
    for (; !scratch_.met.empty(); scratch_.met.pop_back()) {
      const KnownObject& met = scratch_.met.back();
      const auto later = std::lower_bound(known.begin(), unmoved, met.object.id, id_before);
      placed = std::move_backward(later, unmoved, placed);
      *--placed = met;
      unmoved = later;
    }
  }
  void report(ObjectId other, bool entered) { scratch_.sightings.push_back({id_, other, entered}); }

  const Scene& scene_;
  ObjectId id_;
  physics::Observer& memory_;
  ObserverCache& cache_;
  VisibilityScratch& scratch_;
};

}  // namespace

void update_known_objects(const Scene& scene, Object& observer, ObserverCache& cache, double now,
                          VisibilityScratch& scratch) {
  const IdFilter& departed = scene.visibility.departed;
  const IdFilter& returned = scene.visibility.returned;
  const auto has_returned = [&](std::uint32_t key) { return returned.may_hold(id_with_key(key)); };
  // One that departs from its view shows in the difference of the views, unless its id is back.
  const bool may_have_lost_some =
      cache.fresh || (returned.any() && std::ranges::any_of(cache.in_view, has_returned)) ||
      (departed.any() &&
       std::ranges::any_of(cache.absent, [&](ObjectId id) { return departed.may_hold(id); }));
  const auto sight_changed = [&] {
    return cache.is_selective && cache.in_sight != scratch.in_sight;
  };
  if (!may_have_lost_some && now < cache.next_forget && cache.in_view == scratch.in_view &&
      !sight_changed())
    return;

  KnownSetUpdate update(scene, observer, cache, scratch);
  if (cache.fresh) update.recall();
  if (may_have_lost_some) update.drop_the_gone();
  // The id of an object that it ignored may now be that of one that it does not.
  if (returned.any()) std::erase_if(cache.in_sight, has_returned);
  cache.fresh = false;
  if (cache.in_view != scratch.in_view && update.take_in_view(now)) update.drop_the_gone();
  if (sight_changed()) update.take_in_sight();
  if (now >= cache.next_forget) update.forget_the_absent(now);
}

}  // namespace cellstep::detail
