#include "stage.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>

#include "common/failure.hpp"

namespace cellstep::peers {
namespace {

JPH::ShapeRefC height_field(const formats::Scenario& scenario, const MapFrame& frame,
                            const Region& region) {
  constexpr float spacing = 24;  // m
  const unsigned side = region.side * 8 + 1;
  const unsigned first = scenario.landblocks.front().def().id + (region.east << 8U) + region.north;
  std::vector<float> samples(std::size_t{side} * side,
                             JPH::HeightFieldShapeConstants::cNoCollisionValue);
  for (unsigned block = 0; block < region.side * region.side; ++block) {
    const unsigned column = block / region.side;
    const unsigned row = block % region.side;
    const Landblock* const landblock =
        scenario.find_landblock(static_cast<LandblockId>(first + (column << 8U) + row));
    if (landblock == nullptr) continue;
    for (unsigned vertex = 0; vertex < 81; ++vertex) {
      samples.at((row * 8 + vertex % 9) * side + column * 8 + vertex / 9) =
          landblock->def().terrain.value().heights.at(vertex);
    }
  }
  const auto made = JPH::HeightFieldShapeSettings(samples.data(), frame.point({first << 16U}),
                                                  {spacing, 1, spacing}, side)
                        .Create();
  if (made.HasError()) throw Failure(ErrorCode::broken_geometry, made.GetError().c_str());
  return made.Get();
}

}  // namespace

Stage::Stage(const formats::Scenario& scenario, const MapFrame& frame, const Region& region,
             unsigned bodies)
    : human(scenario.shapes.front().def), step_s(static_cast<float>(1 / scenario.tick_rate)) {
  const Sphere& foot = human.spheres.front();
  const float half_height = (human.spheres.back().center.z - foot.center.z) / 2;
  capsule = new JPH::CapsuleShape(half_height, foot.radius);
  capsule_lift = half_height + foot.radius;

  trees_.MapObjectToBroadPhaseLayer(ground_layer, JPH::BroadPhaseLayer(ground_layer));
  trees_.MapObjectToBroadPhaseLayer(walker_layer, JPH::BroadPhaseLayer(walker_layer));
  pairs_.EnableCollision(walker_layer, ground_layer);
  pairs_.EnableCollision(walker_layer, walker_layer);
  tree_filter_.emplace(trees_, layer_count, pairs_, layer_count);
  const unsigned contacts = std::max(1024U, 8 * bodies);
  system.Init(bodies + 1, 0, contacts, contacts, trees_, *tree_filter_, pairs_);

  system.GetBodyInterface().CreateAndAddBody(
      {height_field(scenario, frame, region), JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
       JPH::EMotionType::Static, ground_layer},
      JPH::EActivation::DontActivate);
}

void run_on_each_thread(JPH::JobSystem& jobs, const std::function<void()>& work) {
  JPH::JobSystem::Barrier* const barrier = jobs.CreateBarrier();
  for (int thread = 0; thread < jobs.GetMaxConcurrency(); ++thread) {
    barrier->AddJob(jobs.CreateJob("walkers", JPH::Color::sGreen, work));
  }
  jobs.WaitForJobs(barrier);
  jobs.DestroyBarrier(barrier);
}

}  // namespace cellstep::peers
