#pragma once

#include <cassert>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "collision/mover.hpp"
#include "core/state/changed_areas.hpp"
#include "core/state/event_log.hpp"
#include "core/state/object_index.hpp"
#include "core/state/object_store.hpp"
#include "core/state/query_buffers.hpp"
#include "core/state/timers_and_waiters.hpp"
#include "core/state/versioning.hpp"
#include "core/state/visibility.hpp"
#include "core/state/world_clock.hpp"
#include "managers/remote_motion.hpp"
#include "placement/place.hpp"
#include "state/context.hpp"

namespace cellstep::detail {

/// An update never directly causes an update, so a drain is at most subscribe, ok, stick, ok.
inline constexpr unsigned max_drain_rounds = 8;

/// The outbox of everything that runs on the owning thread alone.
struct SerialOutbox final : physics::Outbox {
  EventLog log;
  std::uint32_t moment = 0;  ///< of the whole tick: parallel phases count theirs here too
  jobs::Vector<physics::Mail> mail;
  std::uint64_t sent = 0;
  std::uint64_t taken = 0;

  physics::Mail& emplace_mail(ObjectId /*to*/) override {
    ++sent;
    return mail.emplace_back();
  }
  Event& emplace_event(ObjectId author) override { return log.add(moment, author); }
};

/// All that a world is, without the threads that tick it.
struct Scene : physics::ObjectLookup {
  explicit Scene(std::uint32_t largest_batch = jobs::batch_capacity) : index(largest_batch) {}

  /// The storage version whose hash and rules it follows: an older one only while it replays a
  /// recording of that version.
  std::uint32_t version = storage_version;

  // The state.
  Rules rules = Rules::retail;
  WorldClock clock;
  physics::SplitMix64 random;  ///< for scatter
  physics::Viewer viewer;
  physics::WorldGeometry geometry;
  std::deque<physics::Shape> shapes;
  std::map<std::uint32_t, std::shared_ptr<const physics::BuiltMotionTable>> motion_tables;
  ObjectStore objects;

  // What derives from it.
  ObjectIndex index;
  TimersAndWaiters waiters;
  Visibility visibility;
  std::set<ObjectId> perched;
  std::set<ObjectId> houses;  ///< those with guests. A sweep may read their extras, and no others'
  std::map<LandblockId, std::uint64_t> geometry_hashes;
  std::uint64_t shapes_hash = 0;
  bool has_had_rooms = false;

  // What has happened since the last tick was published.
  SerialOutbox outbox;
  jobs::Vector<EventLog> job_logs;  ///< by job number

  // Working memory of the serial code.
  physics::Scratch scratch;
  Placement placement;
  std::vector<const Body*> nearby;
  ChangedAreas* changed_areas = nullptr;  ///< while this is set, `settle` adds to it

  /// Working memory of batched queries, which any thread may borrow.
  mutable QueryBufferPool query_buffers;

  [[nodiscard]] const Object* find(ObjectId id) const final { return objects.find(id); }
  [[nodiscard]] const Object* resolve_again(physics::Handle handle, Slot& hint) const final {
    if (hint >= objects.slots() || objects[hint].handle != handle) {
      if (resolve(handle) == nullptr) return nullptr;
      hint = objects.slot_of(handle.id);
    }
    return &objects[hint];
  }
  [[nodiscard]] bool admits(ObjectId house, ObjectId player) const final;
  void gather(const Position& center, float radius, std::vector<const Body*>& found) const override;
  void gather_in_reach(const Position& center, float radius, float half_height,
                       std::vector<const Body*>& found) const override;
  void gather_obstacles(const Position& center, float radius, bool passes_players,
                        std::vector<const Body*>& found) const override;
  void gather_in(std::span<const CellId> cells, const Position& center, float radius,
                 std::vector<const Body*>& found) const override;

  /// A context for serial code that runs at `now`, outside any step.
  [[nodiscard]] physics::RuleContext context_at(double now) {
    return {geometry, *this, outbox, scratch, {now, now, 0}};
  }

  /// Adds a default object. Nothing is filed until `settle`.
  Slot create(ObjectId id);

  /// Runs a serial edit of one object as a moment of its own, renews what derives from the object,
  /// and delivers the mail.
  template <class Edit>
  void change(Slot slot, const physics::RuleContext& context, Edit&& edit) {
    Object& object = objects[slot];
    const Pose pose = object.pose;
    const Presence presence = object.presence;
    const float scale = object.scale;
    const physics::Shape* const shape = object.shape;
    const bool passed_players = physics::passes_players(object);
    ++outbox.moment;
    edit(object);
    settle(slot, object.pose != pose || object.presence != presence || object.scale != scale ||
                     object.shape != shape || physics::passes_players(object) != passed_players);
    if (!outbox.mail.empty()) drain(context);
  }

  /// The same for a local command, which changes only what the object means to do.
  template <class Edit>
  void order(Slot slot, const physics::RuleContext& context, Edit&& edit) {
    ++outbox.moment;
    edit(objects[slot]);
    index.mark_ordered(slot, objects[slot]);
    if (!outbox.mail.empty()) drain(context);
  }

  /// Renews the index, the timers and waiters and the children of an object that has changed.
  void settle(Slot slot, bool moved);

  /// Gives a moved object's descendants their poses. It writes nothing else, so a job may call it.
  void carry_children(const Object& parent);

  [[nodiscard]] Slot receiver_of(ObjectId address) const {
    const Slot slot = objects.find_slot(address);
    assert(slot != no_slot && "an object outlives the mail that is sent to it");
    return slot;
  }

  /// Hands a message to its receiver. A job may call this for receivers that are its own.
  void deliver(Slot receiver, const physics::Mail& mail, const physics::RuleContext& context);

  /// Delivers the serial outbox's mail, in rounds, until there is none.
  void drain(const physics::RuleContext& context);

  [[nodiscard]] std::size_t bytes() const;

 private:
  void note_changed_area(Slot slot) const;

  jobs::Vector<physics::Mail> round_;
  jobs::Vector<const physics::Mail*> round_order_;
};

}  // namespace cellstep::detail
