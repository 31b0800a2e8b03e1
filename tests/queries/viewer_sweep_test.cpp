#include <gtest/gtest.h>

#include "brute_force.hpp"
#include "camera/boom.hpp"
#include "core/tick/access.hpp"

namespace cellstep::stage {
namespace {

// A sweep samples its path, so it may slip past an edge or stop a little short of one. It must keep
// to its line, never end in anything, never cross a surface, and stop within a sub-step of one.
TEST(RandomViewerSweeps, StayClearAndStopOnlyAtSomething) {
  constexpr float radius = 0.3F;
  Stage stage;
  Chance chance(4);
  build_province(stage, chance, 900);
  const std::array surveys{Survey(stage, false), Survey(stage, true)};
  const detail::Scene& scene = detail::Access::engine(stage.world).scene;
  physics::Scratch scratch;
  int stopped = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    SCOPED_TRACE(trial);
    Position from = somewhere(stage, chance);
    from.origin.z += 1;
    const Vec3 start = own_contact_cell(from);
    const Vec3 path = chance.in_box({-7, -7, -2}, {7, 7, 3});
    const Solid solid = surveys[in_dungeon(from.cell) ? 1 : 0].along(
        start, path,
        [](const ObjectState& state, const Solid&) { return state.kind == Kind::scenery; });
    if (solid.clearance(start) < radius + 0.01F) continue;
    const std::optional<Position> eye = physics::sweep_camera(
        from, {from.cell, from.origin + path}, radius, scene.geometry, scene, scratch);
    ASSERT_TRUE(eye);
    const Vec3 end = own_contact_cell(*eye);
    const float gone = physics::length(end - start);
    EXPECT_TRUE(near(end, start + path * (gone / physics::length(path)), 0.002F));
    EXPECT_LE(gone, solid.travel(start, path, 0) + 0.002F);
    // Only the triangle under the centre counts, so a sphere cuts a little into a valley's far
    // side.
    EXPECT_GT(solid.clearance(end), radius - (physics::is_outdoor(eye->cell) ? 0.1F : 0.002F));
    if (gone > physics::length(path) - 0.002F) continue;
    ++stopped;
    EXPECT_LT(solid.travel(start, path, radius + 0.05F), gone + radius);
  }
  EXPECT_GT(stopped, 500);
}

}  // namespace
}  // namespace cellstep::stage
