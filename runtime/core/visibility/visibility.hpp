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
#include "core/state/object_store.hpp"
#include "core/visibility/room_map.hpp"

namespace cellstep::detail {

class Crew;
struct Scene;

/// What is kept of an observer from tick to tick.
struct Lookout {
  Slot slot = 0;
  float range = 0;
  LandblockId landblock = 0;  ///< where it last looked from
  bool fresh = true;          ///< the rest is yet to be read from its memory
  double next_forget = 0;
  jobs::Vector<std::uint32_t> in_view{};  ///< sweep keys, in the order of the index
};

/// The ids that were despawned since the last tick was published, and perhaps a few more.
class Departures {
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

/// One job's working memory and results.
struct alignas(jobs::cache_line) Spotter {
  /// The members of a batch that may be in view.
  struct Catch {
    const jobs::Batch* batch;
    jobs::MemberBits possible;
    jobs::MemberBits doubtful;  ///< only the object itself can tell
  };

  jobs::Vector<Catch> catches;
  jobs::Vector<std::uint32_t> in_view;
  jobs::Vector<ObjectId> came;
  jobs::Vector<ObjectId> went;
  jobs::Vector<physics::Acquaintance> met;
  jobs::Vector<Lookout*> put_off;  ///< their rooms have no vista yet
  jobs::Vector<Sighting> sightings;
};

class Visibility {
 public:
  /// Notes whether an object that has changed is an observer, or hidden.
  void note(Slot slot, const Object& object) {
    const bool observes = object.extras && object.extras->observer;
    if (observes || object.is(Flag::hidden) || hidden_count_ != 0 || !lookouts_.empty()) {
      mark(slot, observes, object.is(Flag::hidden));
    }
  }
  /// Notes that an observer's settings have changed.
  void renew(Slot slot);
  /// Notes that an object is being destroyed.
  void forget(Slot slot, ObjectId id);

  /// Finds the tick's sightings.
  void run(Scene& scene, Crew& crew);

  [[nodiscard]] std::span<const Sighting> sightings() const { return sightings_; }
  [[nodiscard]] bool any_hidden() const { return hidden_count_ != 0; }
  [[nodiscard]] bool is_hidden(Slot slot) const {
    return slot < marks_.size() && marks_[slot].hidden;
  }
  [[nodiscard]] std::size_t bytes() const;

  RoomMap rooms;

 private:
  struct Marks {
    bool observes : 1 = false;
    bool listed : 1 = false;  ///< has a lookout
    bool renewed : 1 = false;
    bool hidden : 1 = false;
  };

  void mark(Slot slot, bool observes, bool hidden);
  void call_roll();
  void serve(Scene& scene, Lookout& lookout, Spotter& spotter, double now) const;

  jobs::Vector<Marks> marks_;  ///< by slot
  std::size_t hidden_count_ = 0;
  bool roll_changed_ = false;
  std::uint64_t runs_ = 0;
  jobs::Vector<Lookout> lookouts_;  ///< neighbours mostly together, to share the cache
  Departures departures_;
  jobs::Vector<Spotter> spotters_;
  jobs::Vector<Sighting> sightings_;
};

/// look.cpp: fills `spotter.in_view`. False if the observer's room has no vista yet.
bool look(const Scene& scene, const Body& observer, float range, Spotter& spotter);

/// remember.cpp: brings an observer's memory into line with `spotter.in_view`, and reports that.
void remember(const Scene& scene, Object& observer, Lookout& lookout, const Departures& departures,
              double now, Spotter& spotter);

}  // namespace cellstep::detail
