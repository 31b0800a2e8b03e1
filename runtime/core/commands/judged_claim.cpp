#include "core/commands/judged_claim.hpp"

#include "core/commands/preconditions.hpp"

namespace cellstep::detail {
namespace {

/// Passes searches on to a scene, and notes where they looked.
class NotingLookup final : public physics::ObjectLookup {
 public:
  NotingLookup(const Scene& scene, const Object& mover)
      : scene_(scene), searched_{{}, space_at(mover.pose.cell), physics::passes_players(mover)} {}

  /// Empty if one area cannot say it.
  [[nodiscard]] std::optional<ChangedAreas::Area> searched() const {
    return looked_elsewhere_ ? std::nullopt : std::optional(searched_);
  }

  [[nodiscard]] const Object* find(ObjectId id) const override {
    looked_elsewhere_ = true;
    return scene_.find(id);
  }
  void gather(const Position& center, float radius,
              std::vector<const Body*>& found) const override {
    looked_elsewhere_ = true;
    scene_.gather(center, radius, found);
  }
  void gather_obstacles(const Position& center, float radius, bool passes_players,
                        std::vector<const Body*>& found) const override {
    looked_elsewhere_ |= space_at(center.cell) != searched_.space;
    searched_.is_permeable &= passes_players;
    searched_.rect.add(jobs::Rect::around(disc_about(center, radius)));
    scene_.gather_obstacles(center, radius, passes_players, found);
  }
  [[nodiscard]] bool admits(ObjectId house, ObjectId player) const override {
    return scene_.admits(house, player);
  }

 private:
  [[nodiscard]] std::int32_t space_at(CellId cell) const {
    return space_of(levels_around(scene_.geometry, cell));
  }

  const Scene& scene_;
  mutable ChangedAreas::Area searched_;
  mutable bool looked_elsewhere_ = false;
};

}  // namespace

void judge_ahead(const Scene& scene, const Command& command, physics::Scratch& scratch,
                 JudgedClaim& judged) {
  judged.move.reset();
  const Object* const found = scene.find(command.object);
  if (!validate(command) || found == nullptr || !found->is_resident()) return;
  const Object& object = *found;
  const NotingLookup others(scene, object);
  judged.move.emplace(object, claim_of(std::get<ClientMove>(command.action)),
                      scene.clock.command_time(), scene.geometry, others, scratch);
  if (const auto searched = others.searched()) {
    judged.searched = *searched;
  } else {
    judged.move.reset();
  }
}

}  // namespace cellstep::detail
