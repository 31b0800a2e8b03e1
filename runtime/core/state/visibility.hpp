// What enters and leaves the observers' views: docs/queries.md.
//
// Each tick an observer lists what is in its view, mostly from the index's columns alone, and
// compares that with its last list. Only a difference reaches its memory, which is the state.
// Everything here derives from the state.
#pragma once

#include <bitset>
#include <cstdint>
#include <span>

#include "cellstep/world.hpp"
#include "core/state/known_by.hpp"
#include "core/state/object_store.hpp"
#include "core/state/room_map.hpp"

namespace cellstep::detail {

/// What is kept of an observer from tick to tick.
struct ObserverCache {
  Slot slot = 0;
  float range = 0;
  float keep_range = 0;       ///< at least `range`
  bool is_selective = false;  ///< some of what is in view may stay unknown
  bool fresh = true;          ///< the rest is yet to be read from its memory
  // Where it last looked from.
  bool is_under_sky = false;
  CellId cell = 0;
  jobs::Levels levels{};
  std::uint64_t rooms_version = 0;
  const Pvs* pvs = nullptr;  ///< null outdoors

  double next_forget = 0;
  jobs::Vector<ObjectId> absent{};         ///< at least those that it knows, but does not see
  jobs::Vector<std::uint32_t> in_view{};   ///< sweep keys, in the order of the index
  jobs::Vector<std::uint32_t> in_sight{};  ///< if it is selective, those of them within `range`
};

/// Some ids, and perhaps a few more.
class IdFilter {
 public:
  void add(ObjectId id) {
    bits_.set(id % bits_.size());
    any_ = true;
  }
  void clear() {
    if (any_) *this = {};
  }
  [[nodiscard]] bool any() const { return any_; }
  [[nodiscard]] bool may_hold(ObjectId id) const { return bits_[id % bits_.size()]; }

 private:
  std::bitset<1U << 15U> bits_;
  bool any_ = false;
};

/// An id, for `sort_by_id`.
struct SortedId {
  ObjectId id;
};

/// One observer's part of a job's sightings.
struct SightingRun {
  ObjectId id;
  std::uint32_t job;
  std::size_t first;
  std::size_t count;
  std::size_t place = 0;  ///< in the tick's list
};

/// One job's working memory and results.
struct alignas(jobs::cache_line) VisibilityScratch {
  /// The members of a batch that may be in view.
  struct Candidates {
    const jobs::Batch* batch;
    jobs::MemberBits possible;
    jobs::MemberBits doubtful;  ///< only the object itself can tell
  };

  jobs::Vector<Candidates> candidates;
  jobs::Vector<std::uint32_t> in_view;
  jobs::Vector<std::uint32_t> in_sight;
  jobs::Vector<SortedId> came;
  jobs::Vector<SortedId> went;
  jobs::Vector<SortedId> spare;
  jobs::Vector<physics::KnownObject> met;
  jobs::Vector<ObserverCache*> deferred;  ///< their rooms have no PVS yet
  jobs::Vector<Sighting> sightings;
  jobs::Vector<SightingRun> runs;
};

class Visibility {
 public:
  /// Notes whether an object that has changed is an observer, hidden, or out of the world.
  void note(Slot slot, const Object& object) {
    const bool observes = object.extras && object.extras->observer;
    if (object.presence == Presence::outside) {
      if (!observers.empty()) departed.add(object.id());
    } else if (departed.any() && departed.may_hold(object.id())) {
      returned.add(object.id());
    }
    if (observes || object.is(Flag::hidden) || hidden_count_ != 0 || !observers.empty()) {
      mark(slot, observes, object.is(Flag::hidden));
    }
  }
  /// Notes that an observer's settings have changed.
  void renew(Slot slot);
  /// Notes that an object is being destroyed.
  void forget(Slot slot, const Object& object);

  /// Brings `observers` up to date, ahead of a tick's search.
  void prepare();

  [[nodiscard]] bool any_hidden() const { return hidden_count_ != 0; }
  [[nodiscard]] bool is_hidden(Slot slot) const {
    return slot < marks_.size() && marks_[slot].hidden;
  }
  [[nodiscard]] std::size_t bytes() const;

  RoomMap rooms;
  KnownBy known_by;
  jobs::Vector<ObserverCache> observers;  ///< neighbours mostly together, to share the cache
  IdFilter departed;  ///< despawned, or out of the world, since the last tick was published
  IdFilter returned;  ///< those of them that have since been in the world again
  jobs::Vector<VisibilityScratch> job_scratch;  ///< by job number
  jobs::Vector<Sighting> sightings;
  jobs::Vector<SightingRun> runs;
  jobs::Vector<SightingRun> spare_runs;

 private:
  struct Marks {
    bool observes : 1 = false;
    bool listed : 1 = false;  ///< has a observer cache
    bool renewed : 1 = false;
    bool hidden : 1 = false;
  };

  void mark(Slot slot, bool observes, bool hidden);
  void compact_observers();

  jobs::Vector<Marks> marks_;  ///< by slot
  std::size_t hidden_count_ = 0;
  bool observers_changed_ = false;
  std::uint64_t runs_ = 0;
};

}  // namespace cellstep::detail
