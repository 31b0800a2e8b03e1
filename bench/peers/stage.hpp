#pragma once

#include <Jolt/Jolt.h>
// Jolt.h must come before the rest of Jolt.
#include <Jolt/Core/JobSystem.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <functional>
#include <memory>
#include <optional>

#include "crowd.hpp"

namespace cellstep::peers {

inline constexpr JPH::ObjectLayer ground_layer = 0;
inline constexpr JPH::ObjectLayer walker_layer = 1;

/// A square of landblocks, counted from the map's south-west corner.
struct Region {
  unsigned east = 0;
  unsigned north = 0;
  unsigned side = 0;
};

/// A Jolt world that holds a region of a scenario's terrain, as one height field.
class Stage {
 public:
  /// Leaves room for `bodies` more bodies. Throws `Failure`.
  Stage(const formats::Scenario& scenario, const MapFrame& frame, const Region& region,
        unsigned bodies);

 private:
  static constexpr unsigned layer_count = 2;
  JPH::BroadPhaseLayerInterfaceTable trees_{layer_count, layer_count};
  JPH::ObjectLayerPairFilterTable pairs_{layer_count};
  std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> tree_filter_;

 public:
  JPH::PhysicsSystem system;
  ShapeDef human;
  JPH::RefConst<JPH::Shape> capsule;  ///< around the human's two spheres, centred on its origin
  float capsule_lift;                 ///< from the feet to that centre
  float step_s;
};

/// One way to move walkers with Jolt.
class Movers {
 public:
  virtual ~Movers() = default;
  /// Hands Jolt the wanted velocities, runs one step, and reads the feet back.
  virtual void step(std::vector<Walker>& walkers) = 0;
};

/// Runs `work` once for each thread of `jobs`, and waits for all.
void run_on_each_thread(JPH::JobSystem& jobs, const std::function<void()>& work);

/// Upright dynamic capsules, which push each other.
std::unique_ptr<Movers> make_rigid_capsules(const formats::Scenario& scenario,
                                            const std::vector<Walker>& walkers,
                                            JPH::JobSystem& jobs);
/// `CharacterVirtual`s, which slide along each other and keep to the floor.
std::unique_ptr<Movers> make_characters(const formats::Scenario& scenario,
                                        const std::vector<Walker>& walkers, JPH::JobSystem& jobs);

}  // namespace cellstep::peers
