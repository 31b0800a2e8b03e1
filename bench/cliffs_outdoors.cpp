// The cliffs of crowds, observers, detectors and placement.
#include "cliff_world.hpp"
#include "common/failure.hpp"
#include "formats/workloads/hills.hpp"

namespace cellstep::bench {
namespace {

constexpr ObjectId first_item = 1'000'000;

/// Strews small objects over the middle landblock, up to `margin` from its edges.
void strew(CliffWorld& scene, std::uint32_t count, Kind kind, float margin) {
  const ShapeId ball = scene.define_ball(0.2F);
  for (std::uint32_t n = 0; n < count; ++n) {
    const float x = scene.between(margin, 192 - margin);
    const float y = scene.between(margin, 192 - margin);
    scene.spawn(first_item + n, CliffWorld::at(x, y), kind, ball);
  }
}

/// 200 observers see so many items, which all expire in one tick.
void despawn_seen(CliffWorld& scene, std::uint32_t items) {
  strew(scene, items, Kind::item, 31);
  scene.spawn_players(200, 1.5F, 96, 96);
  scene.apply_to_first(200, Observe{});
  scene.warm_up(6);
  scene.measure("the items expire", 1, [&](std::uint32_t) {
    for (std::uint32_t n = 0; n < items; ++n) scene.apply(first_item + n, Despawn{});
  });
  scene.measure("afterwards", 5);
}

/// So many players see each other in a town. A few log out one by one, and then half at once.
void town(CliffWorld& scene, std::uint32_t players) {
  scene.spawn_players(players, 1.5F, 96, 96);
  scene.apply_to_first(players, Observe{});
  scene.warm_up(11);
  scene.walk_in_circles(players);
  scene.measure("walking", 30);
  scene.measure("one logs out", 10,
                [&](std::uint32_t tick) { scene.apply(players - tick, Despawn{}); });
  scene.measure("half log out", 1,
                [&](std::uint32_t) { scene.apply_to_first(players / 2, Despawn{}); });
  scene.measure("afterwards", 5);
}

/// So many players take one portal in one tick, and then walk off through each other.
void portal(CliffWorld& scene, std::uint32_t players) {
  scene.spawn_players(players, 3, -400, -400);
  scene.warm_up(1);
  scene.measure("they arrive", 1, [&](std::uint32_t) {
    scene.apply_to_first(players, SetPosition{CliffWorld::at(96, 96)});
  });
  scene.measure("standing", 10);
  scene.measure("client moves at 5 Hz", 30, [&](std::uint32_t tick) {
    for (ObjectId id = 1 + tick % 6; id <= players; id += 6) {
      Pose pose = scene.world.object(id).value().pose;
      pose.origin.x += scene.between(-0.5F, 0.5F);
      pose.origin.y += scene.between(-0.5F, 0.5F);
      scene.apply(id, ClientMove{pose});
    }
  });
  scene.walk_in_circles(players);
  scene.measure("walking", 20);
}

/// So many monsters stand, 100 a landblock. All were given a detector in the same tick.
void detect_field(CliffWorld& scene, std::uint32_t monsters) {
  const std::uint32_t side = formats::side_of_square(monsters / 100.0);
  for (std::uint32_t n = 0; n < monsters; ++n) {
    const LandblockId id = formats::Hills::landblock(n / 100 / side, n / 100 % side);
    if (n % 100 == 0) must(scene.world.publish(CliffWorld::flat_landblock(id)));
    const Pose pose{CellId{id} << 16U, {scene.between(1, 191), scene.between(1, 191), 0}};
    scene.spawn(n + 1, pose, Kind::creature, scene.human);
    scene.apply(n + 1, AddDetector{.radius = 20});
  }
  scene.warm_up(1);
  scene.measure("standing", 95);
}

/// A ball with a radius of so many millimetres is placed inside a boulder. A smaller ball searches
/// for room in more steps.
void tiny_blocked(CliffWorld& scene, std::uint32_t millimetres) {
  scene.spawn(1, CliffWorld::at(96, 96, -4), Kind::scenery, scene.define_ball(4));
  const ShapeId tiny = scene.define_ball(static_cast<float>(millimetres) / 1000);
  scene.spawn(2, CliffWorld::at(10, 10, 0.5F), Kind::item, tiny);
  const Pose inside = CliffWorld::at(96, 96, 0.5F);
  scene.measure("a spawn", 1, [&](std::uint32_t) {
    scene.apply(3, Spawn{{.shape = tiny, .pose = inside, .kind = Kind::missile}});
  });
  scene.measure("a scatter of 20 tries", 1, [&](std::uint32_t) {
    scene.apply(2, SetPosition{inside, {PlacementFlag::slide, PlacementFlag::scatter}, {1, 1, 20}});
  });
}

/// So many players each visit a busy town for one tick, and go home. The figure to watch is
/// `world_mb`: nobody should keep the memory that it took to see the town.
void tour(CliffWorld& scene, std::uint32_t players) {
  strew(scene, 5000, Kind::hook, 41);
  const auto home = [](ObjectId id) {
    const std::uint32_t row = id / 50;
    return CliffWorld::at(static_cast<float>(id % 50 * 20) - 700,
                          static_cast<float>(row * 5) - 700);
  };
  const auto look = [&](ObjectId id, float range) {
    scene.apply(id, Observe{.range = range, .forget_after = 0});
  };
  for (ObjectId id = 1; id <= players; ++id) {
    scene.spawn(id, home(id), Kind::player, scene.human);
    look(id, 5);
  }
  scene.warm_up(1);
  scene.measure("a visit", players + 1, [&](std::uint32_t tick) {
    if (tick > 0) {
      scene.apply(tick, SetPosition{home(tick)});
      look(tick, 5);
    }
    if (tick < players) {
      scene.apply(tick + 1, SetPosition{CliffWorld::at(96, 96)});
      look(tick + 1, 112);
    }
  });
  scene.measure("afterwards", 1);
}

[[maybe_unused]] const bool outdoor_cliffs_registered = [] {
  register_cliff("despawn_seen", despawn_seen, {2'500, 10'000});
  register_cliff("town", town, {500, 2'000});
  register_cliff("portal", portal, {250, 1'000});
  register_cliff("detect_field", detect_field, {25'000, 100'000});
  register_cliff("tiny_blocked", tiny_blocked, {20, 5});
  register_cliff("tour", tour, {250, 1'000});
  return true;
}();

}  // namespace
}  // namespace cellstep::bench
