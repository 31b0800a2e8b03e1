#include "core/state/timers_and_waiters.hpp"

namespace cellstep::detail {

TimersAndWaiters::Entry TimersAndWaiters::entry_for(const physics::Object& object) {
  Entry entry{object.id(), {}, false, object.extras->expires.value_or(never)};
  if (object.presence == Presence::lost) {
    const physics::Wait& wait = object.extras->wait;
    entry.waits_in = physics::landblock_of(object.pose.cell);
    entry.arrived = wait.cell_arrived;
    if (!wait.reported) entry.due = std::min(entry.due, wait.since + lost_for_long);
  }
  return entry;
}

bool TimersAndWaiters::is_up_to_date(const physics::Object& object) const {
  const Entry none{object.id()};
  const Entry* const held = entries_.find(object.id());
  return (held != nullptr ? *held : none) == (object.extras ? entry_for(object) : none);
}

void TimersAndWaiters::update(const physics::Object& object) {
  if (!object.extras) return;
  const Entry entry = entry_for(object);
  if (const Entry* old = entries_.find(entry.id); old != nullptr && *old == entry) return;
  forget(entry.id);
  if (!entry.waits_in && entry.due == never) return;
  entries_.insert(entry);
  if (entry.waits_in) waiting_.emplace(*entry.waits_in, entry.id);
  if (entry.arrived) arrivals_.insert(entry.id);
  if (entry.due != never) timers_.emplace(entry.due, entry.id);
}

void TimersAndWaiters::forget(ObjectId id) {
  const Entry* entry = entries_.find(id);
  if (entry == nullptr) return;
  if (entry->waits_in) waiting_.erase({*entry->waits_in, id});
  arrivals_.erase(id);
  timers_.erase({entry->due, id});
  entries_.erase(id);
}

std::vector<ObjectId> TimersAndWaiters::waiting_in(LandblockId landblock) const {
  std::vector<ObjectId> ids;
  for (auto at = waiting_.lower_bound({landblock, 0});
       at != waiting_.end() && at->first == landblock; ++at) {
    ids.push_back(at->second);
  }
  return ids;
}

std::optional<ObjectId> TimersAndWaiters::next_arrival() const {
  return arrivals_.empty() ? std::nullopt : std::optional(*arrivals_.begin());
}

std::optional<ObjectId> TimersAndWaiters::next_due(double now) const {
  if (timers_.empty() || timers_.begin()->first > now) return std::nullopt;
  return timers_.begin()->second;
}

std::size_t TimersAndWaiters::bytes() const {
  constexpr std::size_t tree_node = 48;
  return entries_.bytes() + tree_node * (waiting_.size() + arrivals_.size() + timers_.size());
}

}  // namespace cellstep::detail
