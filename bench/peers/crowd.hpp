// The host's side of a Jolt game: who wants to go where. None of this is timed.
#pragma once

#include <Jolt/Jolt.h>

#include <variant>
#include <vector>

#include "formats/scenario/scenario.hpp"

namespace cellstep::peers {

/// Jolt's axes: +X is east, +Y up and +Z north, from the middle of the map for the floats' sake.
class MapFrame {
 public:
  /// The scenario's landblocks must form a square.
  explicit MapFrame(const formats::Scenario& scenario);

  [[nodiscard]] JPH::Vec3 point(const Position& position) const;
  /// Half the length of the map's side, in metres.
  [[nodiscard]] float reach() const { return reach_; }
  /// The same side, whole, in landblocks.
  [[nodiscard]] unsigned side() const { return static_cast<unsigned>(reach_ / 96); }

 private:
  Position corner_;
  float reach_;
};

struct Walker {
  JPH::Vec3 feet = JPH::Vec3::sZero();
  JPH::Vec3 wanted_velocity = JPH::Vec3::sZero();  ///< level
  float heading = 0;                               ///< radians
  float run_rate = 1;
  std::variant<std::monostate, HoldMotions, MoveToObject, MoveToPosition> order{};
};

/// Turns a workload's orders into velocities, at the speeds and turn rates of cellstep's gait.
class Crowd {
 public:
  Crowd(const formats::Scenario& scenario, const MapFrame& frame);

  /// Takes a tick's orders, and sets every `wanted_velocity`. Throws `Failure`.
  void steer(std::uint64_t tick);

  std::vector<Walker> walkers;  ///< at their ids less 1

 private:
  void take(const Command& command);
  [[nodiscard]] float pace(Walker& walker) const;
  [[nodiscard]] float approach(Walker& walker, JPH::Vec3Arg goal, float stop_at,
                               const MoveOptions& options) const;

  MapFrame frame_;
  ShapeDef shape_;
  float step_s_;
  formats::Schedule schedule_;
};

}  // namespace cellstep::peers
