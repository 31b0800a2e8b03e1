// A body costs Jolt more in a large world than in a small one, so each region of the map is a world
// of its own. A capsule stays in the world where it starts, and meets none from another.
#include "stage.hpp"
// Jolt.h must come before the rest of Jolt.
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>

#include <atomic>
#include <deque>
#include <map>

#include "common/failure.hpp"

namespace cellstep::peers {
namespace {

constexpr unsigned region_side = 2;  // landblocks; 1 to 4 cost about the same

/// One Jolt world, and the walkers that live in it.
class CapsuleWorld {
 public:
  CapsuleWorld(const formats::Scenario& scenario, const Region& region,
               const std::vector<Walker>& walkers, std::vector<std::size_t> members)
      : stage_(scenario, MapFrame(scenario), region, static_cast<unsigned>(members.size())),
        bodies_(stage_.system.GetBodyInterfaceNoLock()),
        members_(std::move(members)) {
    JPH::BodyCreationSettings settings(stage_.capsule, JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                       JPH::EMotionType::Dynamic, walker_layer);
    settings.mAllowedDOFs = JPH::EAllowedDOFs::TranslationX | JPH::EAllowedDOFs::TranslationY |
                            JPH::EAllowedDOFs::TranslationZ;
    settings.mFriction = 0;
    settings.mLinearDamping = 0;
    for (const std::size_t member : members_) {
      settings.mPosition = walkers[member].feet + lift();
      ids_.push_back(bodies_.CreateBody(settings)->GetID());
    }
    std::vector<JPH::BodyID> batch = ids_;  // adding reorders it
    const auto count = static_cast<int>(batch.size());
    bodies_.AddBodiesFinalize(batch.data(), count, bodies_.AddBodiesPrepare(batch.data(), count),
                              JPH::EActivation::Activate);
    stage_.system.OptimizeBroadPhase();
  }

  /// Says whether Jolt had room for every contact.
  bool step(std::vector<Walker>& walkers, JPH::TempAllocator& scratch, JPH::JobSystem& jobs) {
    for (std::size_t n = 0; n < members_.size(); ++n) {
      JPH::Vec3 velocity = walkers[members_[n]].wanted_velocity;
      velocity.SetY(bodies_.GetLinearVelocity(ids_[n]).GetY());
      bodies_.SetLinearVelocity(ids_[n], velocity);
    }
    const JPH::EPhysicsUpdateError error = stage_.system.Update(stage_.step_s, 1, &scratch, &jobs);
    for (std::size_t n = 0; n < members_.size(); ++n) {
      walkers[members_[n]].feet = bodies_.GetCenterOfMassPosition(ids_[n]) - lift();
    }
    return error == JPH::EPhysicsUpdateError::None;
  }

 private:
  [[nodiscard]] JPH::Vec3 lift() const { return {0, stage_.capsule_lift, 0}; }

  Stage stage_;
  JPH::BodyInterface& bodies_;
  std::vector<std::size_t> members_;
  std::vector<JPH::BodyID> ids_;
};

/// What a thread needs to step a world by itself.
struct Stepper {
  JPH::TempAllocatorImplWithMallocFallback scratch{1U << 28U};  // only touched pages count
  JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
};

class RigidCapsules final : public Movers {
 public:
  RigidCapsules(const formats::Scenario& scenario, const std::vector<Walker>& walkers,
                JPH::JobSystem& jobs)
      : jobs_(jobs), steppers_(jobs.GetMaxConcurrency()) {
    // Regions count from inside the map's empty ring. Each world also gets a landblock of ground
    // on every side, for those that stray.
    const float reach = MapFrame(scenario).reach();
    const auto margin_before = [&](float coordinate) {
      const auto landblock = static_cast<unsigned>((coordinate + reach) / 192) - 1;
      return landblock / region_side * region_side;
    };
    std::map<std::pair<unsigned, unsigned>, std::vector<std::size_t>> members;
    for (std::size_t index = 0; index < walkers.size(); ++index) {
      const JPH::Vec3 feet = walkers[index].feet;
      members[{margin_before(feet.GetX()), margin_before(feet.GetZ())}].push_back(index);
    }
    for (auto& [corner, indexes] : members) {
      worlds_.emplace_back(scenario, Region{corner.first, corner.second, region_side + 2}, walkers,
                           std::move(indexes));
    }
  }

  void step(std::vector<Walker>& walkers) override {
    const bool had_room = worlds_.size() == 1
                              ? worlds_.front().step(walkers, steppers_.front().scratch, jobs_)
                              : step_side_by_side(walkers);
    if (!had_room) throw Failure(ErrorCode::over_limit, "Jolt dropped contacts for want of room");
  }

 private:
  /// Whole worlds are dealt to the threads, which then never wait for each other within one.
  bool step_side_by_side(std::vector<Walker>& walkers) {
    std::atomic<std::size_t> next_stepper = 0;
    std::atomic<std::size_t> next_world = 0;
    std::atomic<bool> had_room = true;
    run_on_each_thread(jobs_, [&] {
      Stepper& stepper = steppers_[next_stepper++];
      for (std::size_t at = next_world++; at < worlds_.size(); at = next_world++) {
        if (!worlds_[at].step(walkers, stepper.scratch, stepper.jobs)) had_room = false;
      }
    });
    return had_room;
  }

  JPH::JobSystem& jobs_;
  std::deque<Stepper> steppers_;
  std::deque<CapsuleWorld> worlds_;
};

}  // namespace

std::unique_ptr<Movers> make_rigid_capsules(const formats::Scenario& scenario,
                                            const std::vector<Walker>& walkers,
                                            JPH::JobSystem& jobs) {
  return std::make_unique<RigidCapsules>(scenario, walkers, jobs);
}

}  // namespace cellstep::peers
