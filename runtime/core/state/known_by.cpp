#include "core/state/known_by.hpp"

#include <algorithm>

namespace cellstep::detail {
namespace {

std::span<const physics::KnownObject> memory_of(const Object& object) {
  if (!object.extras || !object.extras->observer) return {};
  return object.extras->observer->known;
}

}  // namespace

std::vector<ObjectId> KnownBy::observers_of(ObjectId id, const ObjectStore& objects) const {
  std::call_once(once_, [&] {
    observers_.clear();  // an earlier try may have run out of memory
    for (const auto& [observer, slot] : objects.by_id()) {
      for (const auto& known : memory_of(objects[slot])) edit({observer, known.object.id});
    }
    is_built_ = true;
  });
  const auto found = observers_.find(id);
  return found != observers_.end() ? found->second : std::vector<ObjectId>();
}

void KnownBy::remove_observer(const Object& observer) {
  if (!is_built_) return;
  for (const auto& known : memory_of(observer)) edit({observer.id(), known.object.id, false});
}

void KnownBy::edit(const Sighting& sighting) const {
  std::vector<ObjectId>& list = observers_[sighting.object];
  const auto place = std::ranges::lower_bound(list, sighting.observer);
  if (sighting.entered) {
    list.insert(place, sighting.observer);
  } else {
    list.erase(place);
    if (list.empty()) observers_.erase(sighting.object);
  }
}

std::size_t KnownBy::bytes() const {
  std::size_t bytes = 0;
  if (!is_built_) return bytes;
  for (const auto& entry : observers_) bytes += sizeof entry + jobs::capacity_bytes(entry.second);
  return bytes;
}

}  // namespace cellstep::detail
