// A scenario that has been played to its end, with all that happened in it.
#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "formats/scenes.hpp"

namespace cellstep::test {

class Played {
 public:
  explicit Played(const formats::Scenario& scenario) {
    formats::Stage stage(scenario);
    take_in(stage.world);
    while (stage.world.tick() < scenario.ticks) {
      must(stage.player.play_tick());
      take_in(stage.world);
    }
  }

  /// One for each tick in which the object existed.
  [[nodiscard]] const std::vector<ObjectState>& states(ObjectId id = 1) const {
    return states_.at(id);
  }
  [[nodiscard]] Vec3 start(ObjectId id = 1) const { return states(id).front().pose.origin; }
  [[nodiscard]] Vec3 end(ObjectId id = 1) const { return states(id).back().pose.origin; }
  [[nodiscard]] float highest() const {
    float most = start().z;
    for (const ObjectState& state : states()) most = std::max(most, state.pose.origin.z);
    return most;
  }
  [[nodiscard]] bool stayed_resident() const {
    return std::ranges::all_of(
        states(), [](const ObjectState& state) { return state.presence == Presence::resident; });
  }

  /// An object's events of one kind, from a tick on.
  template <class Data>
  [[nodiscard]] std::vector<Data> events(ObjectId id = 1, std::uint64_t from_tick = 0) const {
    std::vector<Data> found;
    for (const auto& [tick, event] : events_) {
      const Data* const data = event.template as<Data>();
      if (data != nullptr && event.object == id && tick >= from_tick) found.push_back(*data);
    }
    return found;
  }
  template <class Data>
  [[nodiscard]] bool had(ObjectId id = 1, std::uint64_t from_tick = 0) const {
    return !events<Data>(id, from_tick).empty();
  }
  [[nodiscard]] bool arrived(ObjectId id = 1) const {
    return std::ranges::count(events<MoveDone>(id), MoveResult::ok, &MoveDone::result) > 0;
  }
  /// Whether object 1 made claims, and each ended so.
  [[nodiscard]] bool all_claims_ended(ClaimFault fault) const {
    return had<ClientMoved>() &&
           std::ranges::all_of(events<ClientMoved>(), [&](const ClientMoved& moved) {
             return moved.fault == fault && moved.arrived == (fault == ClaimFault::none);
           });
  }

  std::vector<bool> entered;     ///< of each sighting by object 1
  std::vector<ObjectId> movers;  ///< those that had a move after some tick, perhaps repeated

 private:
  void take_in(const World& world) {
    for (const ObjectId id : world.object_ids()) {
      std::vector<ObjectState>& states = states_[id];
      const bool was_moving = !states.empty() && states.back().moving_to;
      states.push_back(world.object(id).value());
      if (states.back().moving_to && !was_moving) movers.push_back(id);
    }
    for (const Event& event : world.events()) events_.emplace_back(world.tick(), event);
    for (const Sighting& sighting : world.sightings()) {
      if (sighting.observer == 1) entered.push_back(sighting.entered);
    }
  }

  std::map<ObjectId, std::vector<ObjectState>> states_;
  std::vector<std::pair<std::uint64_t, Event>> events_;
};

}  // namespace cellstep::test
