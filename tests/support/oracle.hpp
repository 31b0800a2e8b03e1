// The serial oracle. It states the order of a tick, and every optimization must equal it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cellstep/world.hpp"
#include "core/state/scene.hpp"
#include "formats/scenario/scenario.hpp"

namespace cellstep::test {

/// A scene in which everything is near everything else.
struct BruteForceScene final : detail::Scene {
  void gather(const Position& center, float radius,
              std::vector<const physics::Body*>& found) const override;
  void gather_in_reach(const Position& center, float radius, float /*half_height*/,
                       std::vector<const physics::Body*>& found) const override {
    gather(center, radius, found);
  }
  void gather_obstacles(const Position& center, float radius, bool /*passes_players*/,
                        std::vector<const physics::Body*>& found) const override {
    gather(center, radius, found);
  }
  void gather_in(std::span<const CellId> cells, const Position& center, float radius,
                 std::vector<const physics::Body*>& found) const override;
};

/// Plays a scenario with the plain rules, one object at a time. It has no threads and no fast path,
/// reads no index, and skips no idle object.
class Oracle {
 public:
  /// Starts at tick 0. The scenario must outlive it.
  explicit Oracle(const formats::Scenario& scenario);

  void play_tick();

  [[nodiscard]] const detail::Scene& scene() const { return scene_; }
  [[nodiscard]] std::span<const Event> events() const { return events_; }
  [[nodiscard]] std::span<const Sighting> sightings() const { return sightings_; }
  [[nodiscard]] std::uint64_t hash() const;

 private:
  void perform(const formats::HostCommand& command);
  void step(const physics::Clock& clock);
  void drain(const physics::RuleContext& context);
  void observe(physics::Object& observer);
  void publish_events();
  [[nodiscard]] std::vector<physics::Object*> in_sweep_order();

  const formats::Scenario& scenario_;
  formats::Schedule schedule_;
  BruteForceScene scene_;
  std::optional<double> elapsed_;
  std::vector<Event> events_;
  std::vector<Sighting> sightings_;
};

}  // namespace cellstep::test
