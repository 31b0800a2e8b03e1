#include "core/state/object_index.hpp"

#include "step/step.hpp"

namespace cellstep::detail {

void ObjectIndex::add_slots(Slot count) {
  watches.add_slots(count);
  batches.add_items(count);
  dirty.resize(count);
  needs_manage.resize((count + jobs::batch_capacity - 1) / jobs::batch_capacity *
                      jobs::batch_capacity);
}

void ObjectIndex::relocate(Slot slot, const Object& object) {
  const std::uint32_t key = sweep_key(object.id());
  if (object.is_resident()) {
    batches.file({disc_about(object.position(), object.extent()), key, slot});
  } else if (batches.holds(slot)) {
    batches.erase(slot, key);
  }
}

void ObjectIndex::mark_changed(Slot slot, Object& object) {
  object.cache.invalidate();
  watches.set(slot, physics::next_watch(object));
  dirty[slot] = 1;
  if (!batches.is_busy(slot) && !physics::is_idle(object)) batches.mark_busy(slot);
}

void ObjectIndex::gather(const ObjectStore& store, const Position& center, float radius,
                         std::vector<const Body*>& found) const {
  batches.search(jobs::Rect::around(disc_about(center, radius)),
                 [&](std::uint32_t batch, std::uint32_t member) {
                   const Object& object = store[batches[batch].item[member]];
                   if (object.is_resident()) found.push_back(&object);
                 });
}

std::size_t ObjectIndex::bytes() const {
  return batches.bytes() + watches.bytes() + jobs::capacity_bytes(dirty, needs_manage);
}

}  // namespace cellstep::detail
