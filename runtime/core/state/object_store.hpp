#pragma once

#include <cstdint>

#include "animation/animator.hpp"
#include "jobs/pool.hpp"
#include "math/prefetch.hpp"
#include "state/id_table.hpp"
#include "state/object.hpp"

namespace cellstep::detail {

using physics::Body;
using physics::Object;

/// An object's place in the store. It is stable for the object's life, and is never part of the
/// state.
using Slot = std::uint32_t;
inline constexpr Slot no_slot = ~Slot{0};

class ObjectStore {
 public:
  struct Entry {
    ObjectId id = 0;
    Slot slot = 0;
  };

  [[nodiscard]] std::size_t size() const { return ids_.size(); }
  /// One more than the highest slot ever used. A free slot holds an object with id 0.
  [[nodiscard]] Slot slots() const { return objects_.size(); }
  [[nodiscard]] Object& operator[](Slot slot) { return objects_[slot]; }
  [[nodiscard]] const Object& operator[](Slot slot) const { return objects_[slot]; }
  [[nodiscard]] jobs::Pool<Object>::View view() { return objects_.view(); }

  [[nodiscard]] const Entry* entry(ObjectId id) const { return ids_.find(id); }
  [[nodiscard]] const Object* find(ObjectId id) const {
    const Entry* found = entry(id);
    return found != nullptr ? &objects_[found->slot] : nullptr;
  }
  [[nodiscard]] Slot find_slot(ObjectId id) const {
    const Entry* found = entry(id);
    return found != nullptr ? found->slot : no_slot;
  }
  /// The object must exist.
  [[nodiscard]] Slot slot_of(ObjectId id) const { return entry(id)->slot; }
  /// Every object, by ascending id.
  [[nodiscard]] jobs::Vector<Entry> by_id() const;

  /// Adds a default object with a fresh handle. The id must be free, and not 0.
  Slot create(ObjectId id);
  void destroy(Slot slot);
  /// Lends the object an agent, unless it has one.
  void give_agent(Slot slot);
  /// The same for an animator, which is then without a table.
  void give_animator(Slot slot);
  void take_animator(Slot slot);

  // Reaching an object by id misses the cache three times in a row. Loops ask for each in turn.
  void prefetch_entry(ObjectId id) const { physics::prefetch(ids_.address_of(id)); }
  void prefetch_object(Slot slot) const { physics::prefetch(&objects_[slot], sizeof(Object)); }
  void prefetch_agent(Slot slot) const {
    if (const physics::Agent* agent = objects_[slot].agent) physics::prefetch(agent, sizeof *agent);
    if (const auto* animator = objects_[slot].animator)
      physics::prefetch(animator, sizeof *animator);
    if (const physics::Extras* extras = objects_[slot].extras_with(physics::Extra::leash)) {
      physics::prefetch(&extras->constraint.active);
    }
  }
  void prefetch_voyeurs(Slot slot) const {
    if (const auto& voyeurs = objects_[slot].voyeurs) physics::prefetch(&*voyeurs, sizeof *voyeurs);
  }

  [[nodiscard]] std::size_t bytes() const;

 private:
  jobs::Pool<Object> objects_;
  jobs::Pool<physics::Agent> agents_;
  jobs::Vector<std::uint32_t> agent_slots_;
  jobs::Pool<physics::Animator> animators_;
  jobs::Vector<std::uint32_t> animator_slots_;  ///< as far as the last object that has had one
  physics::IdTable<Entry, jobs::Allocator<Entry>> ids_;
  std::uint32_t last_generation_ = 0;
};

}  // namespace cellstep::detail
