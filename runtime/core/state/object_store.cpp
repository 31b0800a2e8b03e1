#include "core/state/object_store.hpp"

#include "jobs/sort_by_id.hpp"

namespace cellstep::detail {
namespace {

std::size_t extras_bytes(const physics::Extras& extras) {
  std::size_t bytes =
      sizeof extras + jobs::capacity_bytes(extras.interpolation.queue, extras.detectors.list,
                                           extras.children, extras.guests);
  if (extras.claims) bytes += sizeof(physics::Claims);
  if (extras.observer) bytes += jobs::capacity_bytes(extras.observer->known);
  for (const physics::Detector& detector : extras.detectors.list) {
    bytes += jobs::capacity_bytes(detector.inside, detector.cells);
  }
  return bytes;
}

template <class List>
std::size_t spilled_bytes(const List& list) {
  return list.capacity() > List().capacity() ? jobs::capacity_bytes(list) : 0;
}

}  // namespace

jobs::Vector<ObjectStore::Entry> ObjectStore::by_id() const {
  jobs::Vector<Entry> entries;
  jobs::Vector<Entry> spare;
  entries.reserve(size());
  ids_.for_each([&](const Entry& entry) { entries.push_back(entry); });
  jobs::sort_by_id(entries, spare, [](const Entry&, const Entry&) { return false; });
  return entries;
}

Slot ObjectStore::create(ObjectId id) {
  const Slot slot = objects_.take();
  agent_slots_.resize(objects_.size());
  ids_.insert({id, slot});
  if (++last_generation_ == 0) ++last_generation_;
  objects_[slot].handle = {id, last_generation_};
  return slot;
}

void ObjectStore::destroy(Slot slot) {
  if (objects_[slot].agent != nullptr) agents_.give_back(agent_slots_[slot]);
  take_animator(slot);
  ids_.erase(objects_[slot].id());
  objects_.give_back(slot);
}

void ObjectStore::give_agent(Slot slot) {
  if (objects_[slot].agent != nullptr) return;
  agent_slots_[slot] = agents_.take();
  objects_[slot].agent = &agents_[agent_slots_[slot]];
}

void ObjectStore::give_animator(Slot slot) {
  if (objects_[slot].animator != nullptr) return;
  if (slot >= animator_slots_.size()) animator_slots_.resize(slot + 1);
  animator_slots_[slot] = animators_.take();
  objects_[slot].animator = &animators_[animator_slots_[slot]];
}

void ObjectStore::take_animator(Slot slot) {
  if (objects_[slot].animator == nullptr) return;
  animators_.give_back(animator_slots_[slot]);
  objects_[slot].animator = nullptr;
}

std::size_t ObjectStore::bytes() const {
  std::size_t bytes = objects_.bytes() + agents_.bytes() + animators_.bytes() +
                      jobs::capacity_bytes(agent_slots_, animator_slots_) + ids_.bytes();
  for (Slot slot = 0; slot < slots(); ++slot) {
    const Object& object = objects_[slot];
    bytes += spilled_bytes(object.shadows);
    if (const physics::Animator* animator = object.animator) {
      bytes += spilled_bytes(animator->sequence.clips) + spilled_bytes(animator->modifiers) +
               spilled_bytes(animator->queue);
    }
    if (object.extras) bytes += extras_bytes(*object.extras);
    if (object.touches) bytes += sizeof(physics::Touches) + spilled_bytes(*object.touches);
    if (object.voyeurs) bytes += sizeof(physics::Voyeurs) + object.voyeurs->bytes();
  }
  return bytes;
}

}  // namespace cellstep::detail
