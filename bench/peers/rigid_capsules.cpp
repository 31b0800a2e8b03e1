#include "stage.hpp"
// Jolt.h must come before the rest of Jolt.
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>

#include "common/failure.hpp"

namespace cellstep::peers {
namespace {

class RigidCapsules final : public Movers {
 public:
  RigidCapsules(Stage& stage, const std::vector<Walker>& walkers)
      : stage_(stage), bodies_(stage.system.GetBodyInterfaceNoLock()) {
    JPH::BodyCreationSettings settings(stage.capsule, JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                       JPH::EMotionType::Dynamic, walker_layer);
    settings.mAllowedDOFs = JPH::EAllowedDOFs::TranslationX | JPH::EAllowedDOFs::TranslationY |
                            JPH::EAllowedDOFs::TranslationZ;
    settings.mFriction = 0;
    settings.mLinearDamping = 0;
    for (const Walker& walker : walkers) {
      settings.mPosition = walker.feet + lift();
      ids_.push_back(bodies_.CreateBody(settings)->GetID());
    }
    std::vector<JPH::BodyID> batch = ids_;  // adding reorders it
    const auto count = static_cast<int>(batch.size());
    bodies_.AddBodiesFinalize(batch.data(), count, bodies_.AddBodiesPrepare(batch.data(), count),
                              JPH::EActivation::Activate);
    stage.system.OptimizeBroadPhase();
  }

  void step(std::vector<Walker>& walkers) override {
    for (std::size_t index = 0; index < walkers.size(); ++index) {
      JPH::Vec3 velocity = walkers[index].wanted_velocity;
      velocity.SetY(bodies_.GetLinearVelocity(ids_[index]).GetY());
      bodies_.SetLinearVelocity(ids_[index], velocity);
    }
    if (stage_.system.Update(stage_.step_s, 1, &scratch_, &stage_.jobs) !=
        JPH::EPhysicsUpdateError::None) {
      throw Failure(ErrorCode::over_limit, "Jolt dropped contacts for want of room");
    }
    for (std::size_t index = 0; index < walkers.size(); ++index) {
      walkers[index].feet = bodies_.GetCenterOfMassPosition(ids_[index]) - lift();
    }
  }

 private:
  [[nodiscard]] JPH::Vec3 lift() const { return {0, stage_.capsule_lift, 0}; }

  Stage& stage_;
  JPH::BodyInterface& bodies_;
  std::vector<JPH::BodyID> ids_;
  JPH::TempAllocatorImplWithMallocFallback scratch_{1U << 30U};  // only touched pages count
};

}  // namespace

std::unique_ptr<Movers> make_rigid_capsules(Stage& stage, const std::vector<Walker>& walkers) {
  return std::make_unique<RigidCapsules>(stage, walkers);
}

}  // namespace cellstep::peers
