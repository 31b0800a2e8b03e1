// All that a rule may know beyond its own object.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cellstep/events.hpp"
#include "space/world_geometry.hpp"
#include "state/mail.hpp"
#include "state/object.hpp"

namespace cellstep::physics {

struct Clock {
  double now = 0;
  double step_end = 0;
  float quantum = 0;
  /// Retail's thresholds are per step, so very short steps need rules of their own. Release 0.1 had
  /// none, and its recordings replay without them.
  bool mends_short_steps = true;
};

/// A read-only view of the other objects. docs/architecture.md says which fields each phase may
/// read.
class ObjectLookup {
 public:
  virtual ~ObjectLookup() = default;

  [[nodiscard]] virtual const Object* find(ObjectId id) const = 0;

  /// Appends, in any order, at least every resident object whose extent comes within `radius` of a
  /// position, seen from above.
  virtual void gather(const Position& center, float radius,
                      std::vector<const Body*>& found) const = 0;

  /// The same for a query from there. It may leave out what is in another sealed landblock, and
  /// what has no part within `half_height` of the position's height.
  virtual void gather_in_reach(const Position& center, float radius, float /*half_height*/,
                               std::vector<const Body*>& found) const {
    gather(center, radius, found);
  }
  /// The same for a mover that starts there. It may leave out what is in another sealed landblock,
  /// and with `passes_players` the players that pass each other.
  virtual void gather_obstacles(const Position& center, float radius, bool /*passes_players*/,
                                std::vector<const Body*>& found) const {
    gather(center, radius, found);
  }
  /// The same, of only the objects whose own cell is one of `cells`, which are ascending.
  virtual void gather_in(std::span<const CellId> cells, const Position& center, float radius,
                         std::vector<const Body*>& found) const {
    gather(center, radius, found);
    std::erase_if(found, [&](const Body* body) {
      return !std::binary_search(cells.begin(), cells.end(), body->pose.cell);
    });
  }
  /// Whether a house lets a player into its restricted cells. Any phase may ask.
  [[nodiscard]] virtual bool admits(ObjectId /*house*/, ObjectId /*player*/) const { return false; }

  /// The object, if this incarnation of it still exists.
  [[nodiscard]] const Object* resolve(Handle handle) const {
    const Object* object = find(handle.id);
    return object != nullptr && object->handle == handle ? object : nullptr;
  }
  /// The same, for a handle that is resolved in every step. `hint` is the store's to use.
  [[nodiscard]] virtual const Object* resolve_again(Handle handle, std::uint32_t& /*hint*/) const {
    return resolve(handle);
  }
};

/// Takes what a rule has to say to other objects and to the host.
class Outbox {
 public:
  virtual ~Outbox() = default;

  template <class Message>
  void post(ObjectId to, Handle from, const Message& message) {
    Mail& mail = emplace_mail(to);
    mail.to = to;
    mail.from = from;
    mail.message.emplace<Message>(message);
  }
  /// `author` is the object whose rule is running, which need not be the `subject`.
  template <class Data>
  void record(ObjectId author, ObjectId subject, const Data& data) {
    Event& event = emplace_event(author);
    event.object = subject;
    event.data.emplace<Data>(data);
  }

  EventKinds wanted = EventKinds::all();

 private:
  // These are filled in where they will stay, as copying a struct that was just built stalls.
  virtual Mail& emplace_mail(ObjectId to) = 0;
  virtual Event& emplace_event(ObjectId author) = 0;
};

/// Working memory for one thread's sweeps, placements and detectors. None of them nests.
struct Scratch {
  struct Obstacle {
    const Body* body;
    std::uint64_t key;  ///< its id, and then its place among the obstacles
    float x, y;         ///< in the coordinates of the transition's start
    float range_squared;
    std::uint32_t hit;  ///< its place in the list of hits, if that is where it is found
  };

  std::vector<const Body*> nearby;
  std::vector<Obstacle> obstacles;  ///< these two only grow, and a transition uses their fronts
  std::vector<std::uint64_t> keys;
  std::uint64_t passes = 0;  ///< cell tests made, as a measure of work
};

struct RuleContext {
  const WorldGeometry& geometry;
  const ObjectLookup& others;
  Outbox& outbox;
  Scratch& scratch;
  Clock clock;

  template <class Data>
  [[nodiscard]] bool wants() const {
    constexpr auto kind = static_cast<EventKind>(Event::Data(Data{}).index());
    return outbox.wanted.has(kind);
  }
  /// Raises an event for `subject` from within a rule of `author`.
  template <class Data>
  void raise_for(ObjectId subject, const Body& author, const Data& data) const {
    if (wants<Data>()) outbox.record(author.id(), subject, data);
  }
  template <class Data>
  void raise(const Body& body, const Data& data) const {
    raise_for(body.id(), body, data);
  }
  /// For a rule that changes flags of its own accord, which the host must hear of.
  void change_flags(Body& body, Flags flags) const {
    const Flags changed = (flags - body.flags) | (body.flags - flags);
    body.flags = flags;
    if (changed != Flags{}) raise(body, FlagsChanged{flags, changed});
  }
};

}  // namespace cellstep::physics
