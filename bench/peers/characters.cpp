// Jolt neither finds a virtual character's neighbours nor runs characters in parallel, so a grid
// does both. Its squares have four colours, and those of one colour never touch: they run at once.
#include "stage.hpp"
// Jolt.h must come before the rest of Jolt.
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>

#include <array>
#include <atomic>
#include <span>

namespace cellstep::peers {
namespace {

constexpr float square_size = 4;         // m
constexpr float neighbour_reach = 1.5F;  // m: two radii, a step, and Jolt's look-ahead
constexpr std::size_t squares_per_claim = 16;
constexpr std::int32_t nobody = -1;

bool is_on_ground(const JPH::CharacterVirtual& character) {
  return character.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
}

class Characters final : public Movers {
 public:
  Characters(const formats::Scenario& scenario, const MapFrame& frame,
             const std::vector<Walker>& walkers, JPH::JobSystem& jobs)
      : stage_(scenario, frame, {.side = frame.side()}, 0),
        jobs_(jobs),
        map_reach_(frame.reach()),
        side_(static_cast<int>(2 * map_reach_ / square_size)),
        first_(static_cast<std::size_t>(side_) * side_, nobody),
        next_(walkers.size()) {
    JPH::CharacterVirtualSettings settings;
    settings.mShape = stage_.capsule;
    settings.mShapeOffset = {0, stage_.capsule_lift, 0};
    settings.mSupportingVolume = {JPH::Vec3::sAxisY(), -stage_.human.spheres.front().radius};
    for (const Walker& walker : walkers) {
      settings.mID = JPH::CharacterID::sNextCharacterID();
      characters_.emplace_back(new JPH::CharacterVirtual(&settings, walker.feet,
                                                         JPH::Quat::sIdentity(), &stage_.system));
    }
    footing_.mStickToFloorStepDown = {0, -stage_.human.step_down, 0};
    // Hills have no stairs, and Jolt would look for one whenever another character is in the way.
    footing_.mWalkStairsStepUp = JPH::Vec3::sZero();
    stage_.system.OptimizeBroadPhase();
  }

  void step(std::vector<Walker>& walkers) override {
    file(walkers);
    for (const std::vector<int>& squares : occupied_) {
      std::atomic<std::size_t> claimed = 0;
      run_on_each_thread(jobs_, [&] { work(squares, claimed, walkers); });
    }
  }

 private:
  /// Never on the grid's border, so that all eight neighbours exist.
  [[nodiscard]] int square_along(float coordinate) const {
    return std::clamp(static_cast<int>((coordinate + map_reach_) / square_size), 1, side_ - 2);
  }

  void file(const std::vector<Walker>& walkers) {
    for (std::vector<int>& squares : occupied_) {
      for (const int square : squares) first_[square] = nobody;
      squares.clear();
    }
    for (std::int32_t index = 0; index < std::ssize(walkers); ++index) {
      const int east = square_along(walkers[index].feet.GetX());
      const int north = square_along(walkers[index].feet.GetZ());
      const int square = north * side_ + east;
      if (first_[square] == nobody) occupied_.at(north % 2 * 2 + east % 2).push_back(square);
      next_[index] = std::exchange(first_[square], index);
    }
  }

  void work(std::span<const int> squares, std::atomic<std::size_t>& claimed,
            std::vector<Walker>& walkers) const {
    JPH::TempAllocatorImpl scratch(1U << 20U);
    JPH::CharacterVsCharacterCollisionSimple neighbours;
    for (std::size_t at = 0; (at = claimed.fetch_add(squares_per_claim)) < squares.size();) {
      for (const int square :
           squares.subspan(at, std::min(squares_per_claim, squares.size() - at))) {
        for (std::int32_t index = first_[square]; index != nobody; index = next_[index]) {
          // Nothing pushes a character, so one that stands needs no update.
          if (is_on_ground(*characters_[index]) && walkers[index].wanted_velocity.IsNearZero()) {
            continue;
          }
          gather(square, index, walkers, neighbours.mCharacters);
          characters_[index]->SetCharacterVsCharacterCollision(&neighbours);
          move(*characters_[index], walkers[index], scratch);
        }
      }
    }
  }

  void gather(int square, std::int32_t index, const std::vector<Walker>& walkers,
              JPH::Array<JPH::CharacterVirtual*>& found) const {
    found.clear();
    for (int around = 0; around < 9; ++around) {
      const int next_door = square + (around / 3 - 1) * side_ + around % 3 - 1;
      for (std::int32_t other = first_[next_door]; other != nobody; other = next_[other]) {
        const JPH::Vec3 apart = (walkers[other].feet - walkers[index].feet) * JPH::Vec3(1, 0, 1);
        if (other != index && apart.LengthSq() < neighbour_reach * neighbour_reach) {
          found.push_back(characters_[other]);
        }
      }
    }
  }

  void move(JPH::CharacterVirtual& character, Walker& walker, JPH::TempAllocator& scratch) const {
    const JPH::PhysicsSystem& system = stage_.system;
    JPH::Vec3 velocity = walker.wanted_velocity;
    if (is_on_ground(character)) {
      // Along the slope, it neither runs into the ground nor has to be brought back down to it.
      const JPH::Vec3 normal = character.GetGroundNormal();
      velocity.SetY(-velocity.Dot(normal) / normal.GetY());
    } else {
      velocity.SetY(character.GetLinearVelocity().GetY() +
                    system.GetGravity().GetY() * stage_.step_s);
    }
    character.SetLinearVelocity(velocity);
    character.ExtendedUpdate(stage_.step_s, system.GetGravity(), footing_,
                             system.GetDefaultBroadPhaseLayerFilter(walker_layer),
                             system.GetDefaultLayerFilter(walker_layer), {}, {}, scratch);
    walker.feet = character.GetPosition();
  }

  Stage stage_;
  JPH::JobSystem& jobs_;
  JPH::CharacterVirtual::ExtendedUpdateSettings footing_;
  std::vector<JPH::Ref<JPH::CharacterVirtual>> characters_;
  float map_reach_;
  int side_;
  std::vector<std::int32_t> first_;           ///< in each square
  std::vector<std::int32_t> next_;            ///< in the same square
  std::array<std::vector<int>, 4> occupied_;  ///< squares, by colour
};

}  // namespace

std::unique_ptr<Movers> make_characters(const formats::Scenario& scenario,
                                        const std::vector<Walker>& walkers, JPH::JobSystem& jobs) {
  return std::make_unique<Characters>(scenario, MapFrame(scenario), walkers, jobs);
}

}  // namespace cellstep::peers
