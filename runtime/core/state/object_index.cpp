#include "core/state/object_index.hpp"

#include <limits>

#include "motion/step.hpp"

namespace cellstep::detail {

void ObjectIndex::add_slots(Slot count) {
  next_watch.resize(count, std::numeric_limits<double>::infinity());
  batches.add_items(count);
  stirred.resize(count);
}

void ObjectIndex::relocate(Slot slot, const Object& object) {
  const std::uint32_t key = sweep_key(object.id());
  if (batches.holds(slot)) batches.erase(slot, key);
  if (object.is_resident())
    batches.insert({disc_about(object.position(), object.extent()), key, slot});
}

void ObjectIndex::attend(Slot slot, const Object& object) {
  next_watch[slot] = physics::next_watch(object);
  stirred[slot] = 1;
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
  return batches.bytes() + jobs::capacity_bytes(next_watch, stirred);
}

}  // namespace cellstep::detail
