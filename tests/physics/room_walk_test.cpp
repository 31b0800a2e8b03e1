// The indoor fast paths against the general sweep, in random rooms.
#include "fast_path/room_walk.hpp"

#include <bit>
#include <utility>

#include "fast_path/plot_walk.hpp"
#include "stage.hpp"
#include "step/step.hpp"
#include "support/chance.hpp"

namespace cellstep::physics {
namespace {

using scenes::first_room;
using scenes::Side;
using test::Chance;

constexpr float room_size = 5;

void add_solid(CellDef& room, const Vec3& low, const Vec3& high) {
  const MeshDef solid = scenes::solid_box(low, high);
  for (const Face& face : solid.polygons) {
    std::vector<Vec3> corners;
    for (const std::uint32_t vertex : face) corners.push_back(solid.vertices[vertex]);
    scenes::add_polygon(room, corners);
  }
}

/// Replaces the floor by triangles, by a pentagon and a gap, or by tiles enough for a hierarchy.
void cut_floor(CellDef& room, Chance& chance) {
  constexpr float side = room_size;
  room.polygons.erase(room.polygons.begin());
  if (chance.one_in(2)) {
    scenes::add_polygon(room, {{0, 0, 0}, {side, 0, 0}, {side, side, 0}});
    scenes::add_polygon(room, {{0, 0, 0}, {side, side, 0}, {0, side, 0}});
  } else if (chance.one_in(2)) {
    scenes::add_polygon(room, {{0, 0, 0}, {side, 0, 0}, {side, side, 0}, {2, side, 0}, {0, 3, 0}});
  } else {
    constexpr int tiles = 30;
    for (int tile = 0; tile < tiles; ++tile) {
      const float west = side * static_cast<float>(tile) / tiles;
      const float east = side * static_cast<float>(tile + 1) / tiles;
      scenes::add_polygon(room, {{west, 0, 0}, {east, 0, 0}, {east, side, 0}, {west, side, 0}});
    }
  }
}

/// A step, a pillar or a beam; or a second floor, which may be a ramp.
void furnish(CellDef& room, Chance& chance) {
  const Vec3 low{chance.between(0, 3), chance.between(0, 3),
                 chance.among({0.0F, 0.0F, 1.0F, 1.8F})};
  const Vec3 high = low + Vec3{chance.between(0.2F, 2), 2, chance.among({0.1F, 0.3F, 1.0F})};
  if (chance.one_in(2)) return add_solid(room, low, high);
  const float foot = chance.among({-0.1F, 0.0F, 0.0001F, 0.01F});
  const float top = chance.among({foot, 0.5F});
  scenes::add_polygon(
      room, {{low.x, 0, foot}, {room_size, 0, top}, {room_size, 4, top}, {low.x, 4, foot}});
  std::rotate(room.polygons.begin(), room.polygons.end() - chance.below(2), room.polygons.end());
}

/// Three rooms in a row, which leads outside. They are tilted and turned together.
class Maze : public Stage {
 public:
  explicit Maze(Chance& chance)
      : corner_(chance.vector(chance.among({0.0F, 100.0F, 15000.0F}))),
        turn_(normalized(Quat{1, chance.among({0.0F, 0.0F, 0.05F, 0.3F}), 0,
                              chance.among({0.0F, 1.0F, 0.37F})})),
        shares_shapes_(chance.one_in(2)) {
    publish({.id = scenes::home,
             .cells = {room(0, chance), room(1, chance), room(2, chance)},
             .statics = statics(chance)});
    if (chance.one_in(5)) publish({.id = scenes::home, .cells = {room(1, chance)}});
    if (chance.one_in(8)) geometry.withdraw_room(first_room + 2);
  }

  Object& drop(const ShapeDef& shape, const ObjectDef& def, Chance& chance) {
    const unsigned index = chance.below(2);
    cell = first_room + index;
    Object& object = make(shape, def);
    const float x = drops_by_portal
                        ? room_size + chance.between(0, 1.2F) * (index == 0 ? -1.0F : 1.0F)
                        : room_size * static_cast<float>(index) + chance.between(1, 4);
    place(object, point({x, chance.between(1, 4), 0.3F}));
    return object;
  }

  bool drops_by_portal = false;

 private:
  [[nodiscard]] Vec3 point(const Vec3& local) const { return corner_ + rotate(turn_, local); }

  CellDef room(unsigned index, Chance& chance) const {
    const CellId id = first_room + index;
    CellDef def =
        scenes::box_room(id, {}, {room_size, room_size, chance.among({1.9F, 2.2F, 4.0F})},
                         {{Side::west, index == 0 ? id | 0xFFFFU : id - 1}, {Side::east, id + 1}});
    if (chance.one_in(3)) cut_floor(def, chance);
    if (chance.one_in(3)) furnish(def, chance);
    // The volume reaches into the room to the west.
    if (chance.one_in(4)) def.vertices.push_back({-chance.between(0, 2), 2, 1});
    def.origin = point({room_size * static_cast<float>(index), 0, 0});
    def.rotation = turn_;
    if (!shares_shapes_) return def;
    RoomShapeDef shape{{std::exchange(def.vertices, {}), std::exchange(def.polygons, {})}};
    if (chance.one_in(2)) shape.volume = scenes::box_planes({}, {room_size, room_size, 4});
    // The tree knows of a solid that no polygon shows.
    if (chance.one_in(3))
      shape.walls.bsp = scenes::solid_box_bsp({3, 3, chance.between(0, 2)}, {4, 5, 4});
    def.shape = SharedAccess::handle(**build_room_shape(shape));
    return def;
  }

  std::vector<StaticDef> statics(Chance& chance) const {
    std::vector<StaticDef> defs;
    while (chance.one_in(2)) {
      const ShapeDef shape = chance.among<ShapeDef>(
          {scenes::post(0.3F, 1),
           scenes::ball(0.4F),
           {.mesh = scenes::solid_box({-0.5F, -0.3F, 0}, {0.5F, 0.3F, chance.between(0.01F, 1)})}});
      const Vec3 at{chance.between(0, 2 * room_size), chance.between(0, room_size),
                    chance.among({0.0F, 1.7F})};
      defs.push_back(
          {SharedAccess::handle(**build_shared_shape(shape)),
           {first_room + chance.below(2), point(at), turn_ * upright(chance.between(0, 360))},
           chance.between(0.5F, 1.5F)});
    }
    return defs;
  }

  Vec3 corner_;
  Quat turn_;
  bool shares_shapes_;
};

ShapeDef random_walker(Chance& chance) {
  ShapeDef shape = scenes::human();
  if (chance.one_in(2)) return shape;
  shape.step_down = chance.among({0.0F, 0.1F, 0.9F, 1.5F, 3.0F});
  shape.spheres[0] = {{chance.within(0.3F), 0, 0.4F}, chance.between(0.05F, 0.6F)};
  shape.spheres[1] = {{0, chance.within(0.8F), chance.between(0, 1.6F)},
                      chance.between(0.05F, 0.6F)};
  if (chance.one_in(3)) shape.spheres.pop_back();
  return shape;
}

/// All that a commit writes, as bits.
std::vector<std::uint32_t> bits_of(const Body& body, float covered) {
  std::vector<std::uint32_t> bits{body.pose.cell, body.contact_cell, body.fall_counter,
                                  static_cast<std::uint32_t>(body.states.bits())};
  const auto add = [&](const Vec3& v, float w) {
    for (const float value : {v.x, v.y, v.z, w})
      bits.push_back(std::bit_cast<std::uint32_t>(value));
  };
  const Quat& turn = body.pose.rotation;
  add(body.pose.origin, covered);
  add({turn.x, turn.y, turn.z}, turn.w);
  add(body.contact_plane.normal, body.contact_plane.d);
  add(body.velocity, body.sliding_x);
  add(body.reported_velocity, body.sliding_y);
  bits.insert(bits.end(), body.shadows.begin(), body.shadows.end());
  return bits;
}

struct Tally {
  int walks = 0;
  int refusals = 0;
  int on_slopes = 0;
  int in_portals = 0;
  int in_free_prisms = 0;
  int in_shared_prisms = 0;
  int among_statics = 0;

  void count_walk(const Body& body, const WorldGeometry& geometry) {
    ++walks;
    on_slopes += body.contact_plane.normal.z < 0.999F ? 1 : 0;
    in_portals += body.shadows.size() > 1 ? 1 : 0;
    const Room& room = *geometry.room(body.pose.cell);
    const Vec3 local = room.frame().point_in(body.pose.origin, room.id);
    const int in_free_prism = room.free_prism_around(local, body.extent()) != nullptr ? 1 : 0;
    in_free_prisms += in_free_prism;
    in_shared_prisms += room.shape != nullptr ? in_free_prism : 0;
    among_statics += geometry.statics_in(room.id).empty() ? 0 : 1;
  }
};

/// Where a walker wants to go. It keeps one `offset` for 20 steps, and falls if it is in the air.
Pose random_step(const Body& body, int step, Vec3& offset, Chance& chance) {
  if (step % 20 == 0) offset = {chance.within(0.2F), chance.within(0.2F), 0};
  const float fall = body.is(State::contact) ? 0 : 0.1F;
  return {body.pose.cell, body.pose.origin + offset - up * fall, upright(chance.between(0, 360))};
}

void compare_walks(Chance& chance, Tally& tally) {
  Maze maze(chance);
  const ShapeDef door{.mesh = scenes::solid_box({-0.1F, -1, -0.3F}, {0.1F, 1, 2})};
  const Object& other = maze.drop(chance.one_in(2) ? door : scenes::human(), {}, chance);
  std::vector<const Body*> nearby;
  if (other.is_resident()) nearby.push_back(&other);
  const ShapeDef shape = random_walker(chance);
  Object& walker = maze.drop(shape, {.scale = chance.among({1.0F, 1.0F, 0.6F})}, chance);
  Body& body = walker;

  Vec3 offset;
  for (int step = 0; step < 120 && body.is_resident(); ++step) {
    const Pose wanted = random_step(body, step, offset, chance);
    const Body before = body;
    const float walked = walk_in_room(walker, wanted, nearby, maze.context());
    const std::vector<std::uint32_t> fast = bits_of(body, walked);
    body = before;
    const float moved = move(walker, wanted, nearby, maze.context());
    if (walked < 0) {
      ++tally.refusals;
      ASSERT_EQ(fast, bits_of(before, walked)) << "step " << step;
    } else {
      ASSERT_EQ(fast, bits_of(body, moved)) << "step " << step;
      tally.count_walk(body, maze.geometry);
    }
  }
}

TEST(RoomWalk, GivesTheBitsOfTheGeneralSweepOrChangesNothing) {
  Tally tally;
  for (std::uint64_t seed = 1; seed <= 1500 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Chance chance(seed);
    compare_walks(chance, tally);
  }
  EXPECT_GT(tally.refusals, 10'000);
  EXPECT_GT(tally.on_slopes, 10'000);
  EXPECT_GT(tally.in_portals, 1000);
  EXPECT_GT(tally.in_free_prisms, 10'000);
  EXPECT_GT(tally.in_shared_prisms, 2000);
  EXPECT_GT(tally.among_statics, 10'000);
  EXPECT_GT(tally.walks - tally.in_free_prisms, 10'000);
}

struct PlotTally {
  int walks = 0;
  int slides = 0;
  int refusals = 0;
  int in_portals = 0;
  int slides_in_portals = 0;
  int crossings = 0;
  int long_walks = 0;

  void count_walk(const Body& body, CellId from, const Plot& plot) {
    ++walks;
    slides += body.is(State::sliding) ? 1 : 0;
    in_portals += plot.beyond != 0 ? 1 : 0;
    slides_in_portals += plot.beyond != 0 && body.is(State::sliding) ? 1 : 0;
    crossings += body.pose.cell != from ? 1 : 0;
  }
};

/// Walks in the plot if it can, and else into a new one.
float walk_by_plots(Object& walker, std::optional<Plot>& plot, const Pose& wanted, Bodies nearby,
                    const RuleContext& context) {
  if (is_outdoor(walker.pose.cell) || !walks_plainly(walker)) return -1;
  const float walked = plot ? walk_in_plot(walker, *plot, wanted, nearby, context) : -1;
  if (walked >= 0) return walked;
  return walk_into_plot(walker, plot.emplace(), wanted, nearby, context).value_or(-1);
}

/// A plot is kept from step to step, as the tick keeps it, for as long as the walks succeed.
void compare_walks_in_plots(Chance& chance, PlotTally& tally) {
  Maze maze(chance);
  maze.drops_by_portal = chance.one_in(3);
  std::vector<const Body*> nearby;
  for (unsigned count = chance.below(8); count > 0; --count) {
    const Object& other = maze.drop(random_walker(chance), {}, chance);
    if (other.is_resident()) nearby.push_back(&other);
  }
  Object& walker = maze.drop(random_walker(chance), {.scale = chance.among({1.0F, 0.6F})}, chance);
  Body& body = walker;

  Vec3 offset;
  std::optional<Plot> plot;
  for (int step = 0; step < 120 && body.is_resident(); ++step) {
    const bool is_long = chance.one_in(8);  // enough for several sub-steps
    Pose wanted = random_step(body, step, offset, chance);
    if (is_long) wanted.origin += offset * 4;
    const Body before = body;
    const float walked = walk_by_plots(walker, plot, wanted, nearby, maze.context());
    const std::vector<std::uint32_t> fast = bits_of(body, walked);
    body = before;
    const float moved = move(walker, wanted, nearby, maze.context());
    ASSERT_EQ(fast, walked < 0 ? bits_of(before, walked) : bits_of(body, moved)) << "step " << step;
    if (walked >= 0) tally.count_walk(body, before.pose.cell, *plot);
    tally.long_walks += walked > body.shape->foot.radius * body.scale ? 1 : 0;
    tally.refusals += walked < 0 && plot ? 1 : 0;
    if (walked < 0) plot.reset();
    ASSERT_TRUE(!plot || plot_holds(walker, *plot, maze.geometry)) << "step " << step;
    ASSERT_FALSE(plot_holds(walker, {900, 900, 901, 901}, maze.geometry));
  }
}

TEST(PlotWalk, GivesTheBitsOfTheGeneralSweepOrChangesNothing) {
  PlotTally tally;
  for (std::uint64_t seed = 1; seed <= 3500 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Chance chance(seed);
    compare_walks_in_plots(chance, tally);
  }
  EXPECT_GT(tally.walks, 5000);
  EXPECT_GT(tally.slides, 1000);
  EXPECT_GT(tally.refusals, 1000);
  EXPECT_GT(tally.in_portals, 1000);
  EXPECT_GT(tally.slides_in_portals, 50);
  EXPECT_GT(tally.crossings, 100);
  EXPECT_GT(tally.long_walks, 300);
}

std::vector<float> headrooms_of(const CellDef& def) {
  const Indoors indoors(def);
  std::vector<float> headrooms;
  for (const FreePrism& free_prism : indoors.geometry.room(def.id)->free_prisms) {
    headrooms.push_back(std::round(10 * free_prism.headroom) / 10);
  }
  return headrooms;
}

TEST(FreePrisms, EndAtTheVolumeOrUnderABeam) {
  CellDef room = scenes::box_room();
  room.polygons.erase(room.polygons.begin() + static_cast<int>(Side::ceiling));
  EXPECT_EQ(headrooms_of(room), std::vector{8.0F});
  scenes::add_polygon(room, {{5, 0, 3}, {5, 10, 3}, {5, 10, 8}});
  EXPECT_EQ(headrooms_of(room), std::vector{3.0F});
}

TEST(FreePrisms, KeepAwayFromPortals) {
  EXPECT_EQ(
      headrooms_of(scenes::box_room(first_room, {}, {9, 9, 4}, {{Side::east, first_room + 1}})),
      std::vector{4.0F});
  // A foot on the ledge reaches the plane of the shaft beside it.
  CellDef shaft = scenes::box_room(first_room, {}, {9, 9, 4}, {{Side::floor, first_room + 1}});
  scenes::add_polygon(shaft, {{0, 0, 0}, {4, 0, 0}, {4, 9, 0}, {0, 9, 0}});
  EXPECT_EQ(headrooms_of(shaft), std::vector<float>{});
}

TEST(CullPlanes, LeaveTheCellListAsItIsWithoutThem) {
  int longer_lists = 0;
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    Chance chance(seed);
    const Maze maze(chance);
    Stage piecemeal;
    for (const Room* room : maze.geometry.block(scenes::home)->rooms) {
      piecemeal.publish({.id = scenes::home, .cells = {room->definition()}});
    }
    const Room& middle = *maze.geometry.room(first_room + 1);
    for (int trial = 0; trial < 200; ++trial) {
      const std::array<Sphere, 2> spheres{{{middle.bounds.center() + chance.vector(3), 0.48F},
                                           {middle.bounds.center() + chance.vector(3), 0.1F}}};
      CellList culls;
      CellList plain;
      list_cells(maze.geometry, middle.id, spheres, culls);
      list_cells(piecemeal.geometry, middle.id, spheres, plain);
      ASSERT_EQ(culls, plain) << "seed " << seed;
      longer_lists += plain.size() > 1 ? 1 : 0;
    }
  }
  EXPECT_GT(longer_lists, 2000);
}

}  // namespace
}  // namespace cellstep::physics
