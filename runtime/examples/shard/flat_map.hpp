// A square of flat landblocks, which the shard builds, publishes and withdraws by itself.
#pragma once

#include <vector>

#include "map.hpp"

namespace shard {

class FlatMap final : public Map {
 public:
  explicit FlatMap(unsigned monsters)
      : side_(std::max(3U, static_cast<unsigned>(std::sqrt(monsters / monsters_per_block)) + 1)),
        published_(std::size_t{side_} * side_) {}

  [[nodiscard]] ShapeDef human() const override {
    return {.radius = 0.68F,
            .height = 1.835F,
            .step_up = 0.6F,
            .step_down = 1.5F,
            .spheres = {{{0, 0, 0.475F}, 0.48F}, {{0, 0, 1.35F}, 0.48F}}};
  }

  [[nodiscard]] Vec3 scatter(unsigned seed) const override {
    constexpr float margin = 64;
    const float width = static_cast<float>(side_) * block_metres - 2 * margin;
    const Vec3 unit = spread(seed);
    return {block_metres + margin + unit.x * width, block_metres + margin + unit.y * width, 0};
  }

  void start(World& world, unsigned players) override {
    players_ = players;
    stream(world);
  }

  /// Once a second, publishes what the players can see and withdraws the rest.
  void stream(World& world) override {
    if (world.tick() % tick_rate != 0) return;
    const std::vector<bool> wanted = in_view(world);
    for (unsigned i = 0; i < wanted.size(); ++i) {
      if (wanted[i] == published_[i]) continue;
      const LandblockId block = landblock(i / side_ + 1, i % side_ + 1);
      if (wanted[i]) {
        check(world.publish(*Landblock::build({.id = block, .terrain = TerrainDef{}})));
        ++publications;
      } else {
        check(world.withdraw_landblock(block));
        ++withdrawals;
      }
    }
    published_ = wanted;
  }

 private:
  [[nodiscard]] float height(const Position& /*at*/) const override { return 0; }

  /// By landblock, counted from 0x0101.
  [[nodiscard]] std::vector<bool> in_view(const World& world) const {
    const float view = Observe{}.range;
    std::vector<bool> wanted(published_.size());
    for (ObjectId id = 1; id <= players_; ++id) {
      const std::optional<ObjectState> player = world.object(id);
      if (!player) continue;
      const Vec3 at = offset_between({0x01010000}, player->pose.position());
      for (unsigned x = index(at.x - view); x <= index(at.x + view) && x < side_; ++x) {
        for (unsigned y = index(at.y - view); y <= index(at.y + view) && y < side_; ++y) {
          wanted[x * side_ + y] = true;
        }
      }
    }
    return wanted;
  }

  unsigned side_;
  unsigned players_ = 0;
  std::vector<bool> published_;
};

}  // namespace shard
