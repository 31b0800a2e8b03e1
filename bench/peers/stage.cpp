#include "stage.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>

#include "common/failure.hpp"

namespace cellstep::peers {
namespace {

JPH::ShapeRefC height_field(const formats::Scenario& scenario, float reach) {
  constexpr float spacing = 24;  // m
  const auto side = static_cast<std::uint32_t>(2 * reach / spacing) + 1;
  const unsigned first = scenario.landblocks.front().def().id;
  std::vector<float> samples(std::size_t{side} * side);
  for (const Landblock& landblock : scenario.landblocks) {
    const LandblockDef& def = landblock.def();
    const unsigned from_first = def.id - first;
    for (unsigned vertex = 0; vertex < 81; ++vertex) {
      const unsigned east = (from_first >> 8U) * 8 + vertex / 9;
      const unsigned north = (from_first & 0xFFU) * 8 + vertex % 9;
      samples.at(north * side + east) = def.terrain.value().heights.at(vertex);
    }
  }
  const auto made = JPH::HeightFieldShapeSettings(samples.data(), {-reach, 0, -reach},
                                                  {spacing, 1, spacing}, side)
                        .Create();
  if (made.HasError()) throw Failure(ErrorCode::broken_geometry, made.GetError().c_str());
  return made.Get();
}

}  // namespace

Stage::Stage(const formats::Scenario& scenario, const MapFrame& frame, unsigned threads,
             unsigned bodies)
    // The calling thread works too, while it waits.
    : jobs(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, static_cast<int>(threads) - 1),
      human(scenario.shapes.front().def),
      step_s(static_cast<float>(1 / scenario.tick_rate)) {
  const Sphere& foot = human.spheres.front();
  const float half_height = (human.spheres.back().center.z - foot.center.z) / 2;
  capsule = new JPH::CapsuleShape(half_height, foot.radius);
  capsule_lift = half_height + foot.radius;

  trees_.MapObjectToBroadPhaseLayer(ground_layer, JPH::BroadPhaseLayer(ground_layer));
  trees_.MapObjectToBroadPhaseLayer(walker_layer, JPH::BroadPhaseLayer(walker_layer));
  pairs_.EnableCollision(walker_layer, ground_layer);
  pairs_.EnableCollision(walker_layer, walker_layer);
  tree_filter_.emplace(trees_, layer_count, pairs_, layer_count);
  const unsigned contacts = std::max(65'536U, 2 * bodies);
  system.Init(bodies + 1, 0, contacts, contacts, trees_, *tree_filter_, pairs_);

  system.GetBodyInterface().CreateAndAddBody(
      {height_field(scenario, frame.reach()), JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
       JPH::EMotionType::Static, ground_layer},
      JPH::EActivation::DontActivate);
}

}  // namespace cellstep::peers
