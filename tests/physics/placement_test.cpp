// The numbers in the names are those of the worked examples of docs/rules/placement.md.
#include <bit>

#include "collision/commit.hpp"
#include "collision/ground.hpp"
#include "placement/blocked_area.hpp"
#include "placement/search.hpp"
#include "stage.hpp"
#include "support/chance.hpp"

namespace cellstep::physics {
namespace {

using scenes::first_cell;
using scenes::first_room;
using scenes::standing;

constexpr Vec3 usual_spot{10, 10, standing};
constexpr PlacementFlags no_sliding{PlacementFlag::placement};

Placement place_human(Stage&& stage, const Vec3& origin, PlacementFlags flags = entering_world) {
  return stage.place(stage.make(), origin, flags);
}

TEST(Placement, Example1Heights) {
  for (const float z : {5.0F, 21.4F, 21.6F}) {
    const Placement result = place_human(Field(), {10, 10, z});
    EXPECT_TRUE(near(result.pose.origin, {10, 10, z < 21.5F ? standing : z}));
    EXPECT_EQ(result.contact, z < 21.5F);
  }
  Field field;
  EXPECT_EQ(field.stand({10, 10, 20.5F}, scenes::human(), {.kind = Kind::missile}).pose.origin.z,
            20.5F);
}

TEST(Placement, Example2NoSpheres) {
  for (const float z : {20.04F, 20.06F}) {
    Field field;
    const Object& object = field.stand({10, 10, z}, {.step_down = 1.5F / -7}, {.scale = -7});
    EXPECT_TRUE(near(object.pose.origin, {10, 10, z < 20.05F ? 20 : z}));
    EXPECT_EQ(object.is(State::contact), z < 20.05F);
  }
}

TEST(Placement, Example3NextLandblock) {
  for (const bool resident : {true, false}) {
    Field field;
    if (resident) field.publish(scenes::flat_ground(0xAAB4));
    const Placement result = field.place(field.make(), {193, 12, standing});
    EXPECT_EQ(result.residence, resident ? Residence::committed : Residence::deferred);
    EXPECT_EQ(result.pose.cell, 0xAAB40001);
    EXPECT_TRUE(near(result.pose.origin, {1, 12, standing}));
  }
}

TEST(Placement, Example4ClaimsThatDefer) {
  for (const CellId claim : {0xA9B40107U, 0xA9B4FFFFU, 0xA9B40050U, 0x00000001U}) {
    Field field;
    const Placement result = field.ask(field.make(), {{claim, {-1, 12, 7}}, entering_world});
    EXPECT_EQ(result.error, PlacementError::ok);
    EXPECT_EQ(result.residence, Residence::deferred);
    EXPECT_EQ(result.pose, (Pose{claim == 1 ? 0 : claim, {-1, 12, 7}}));
  }
}

TEST(Placement, Example5Compass) {
  Field field;
  EXPECT_TRUE(near(field.stand(usual_spot).pose.origin, usual_spot));
  EXPECT_TRUE(near(field.stand(usual_spot).pose.origin, {10, 11.3333F, standing}));
  EXPECT_TRUE(near(field.stand(usual_spot).pose.origin, {11.1547F, 10.6667F, standing}));
}

TEST(Placement, Example6Occupied) {
  Field field;
  field.stand(usual_spot);
  const Placement refused = field.place(field.make(), usual_spot, no_sliding);
  EXPECT_EQ(refused.error, PlacementError::collided);
  EXPECT_EQ(refused.residence, Residence::unchanged);
  EXPECT_EQ(refused.collisions.hits, std::vector<ObjectId>{1});
  const Placement forced =
      field.place(field.make(scenes::human(), {.kind = Kind::corpse}), usual_spot, no_sliding);
  EXPECT_EQ(forced.residence, Residence::committed);
  EXPECT_EQ(forced.pose.origin, usual_spot);
  EXPECT_EQ(forced.shadow_action, ShadowAction::recalculate);
}

TEST(Placement, Example7NoRoom) {
  Field field;
  field.stand({10, 10, 20}, scenes::post(6, 3), {.kind = Kind::scenery});
  EXPECT_EQ(field.place(field.make(), usual_spot).error, PlacementError::no_valid_position);
  std::vector<int> rings;
  Vec3 last;
  RingSearch(0.48F).walk(
      [&](const Vec3& sample) {
        if (length(sample) > length(last) + 0.1F) rings.push_back(0);
        ++rings.back();
        last = sample;
        return false;
      },
      [](const Vec3&, float) { return true; });
  EXPECT_EQ(rings, (std::vector{6, 12, 18, 24, 30, 36, 42, 48, 54}));
  EXPECT_EQ(std::bit_cast<std::uint32_t>(last.x), 0xBEEDC24F);
  EXPECT_EQ(std::bit_cast<std::uint32_t>(last.y), 0x407E44DEU);
}

TEST(Placement, Example8PushOut) {
  EXPECT_TRUE(
      near(place_human(Indoors(), {9.8F, 5, 0.005F}, no_sliding).pose.origin, {9.52F, 5, 0.005F}));
  EXPECT_EQ(place_human(Indoors(), {0.2F, 5, 0.005F}, no_sliding).error, PlacementError::collided);
  EXPECT_TRUE(near(place_human(Indoors(), {5, 5, 0}, no_sliding).pose.origin, {5, 5, 0.005F}));
}

TEST(Placement, Example9OnACellBoundary) {
  EXPECT_EQ(place_human(Field(), {24, 10, standing}).pose.cell, first_cell);
  EXPECT_EQ(place_human(Field(), {24, 10, standing}, no_sliding).error, PlacementError::collided);
}

TEST(Placement, Example10NoSlideCheck) {
  const auto passes = [](const Vec3& moved) {
    return passes_no_slide_check({first_cell, {}}, {first_cell, moved});
  };
  EXPECT_TRUE(passes({-100, 0, 7}));
  EXPECT_TRUE(passes({0.05F, 0.05F, 500}));
  EXPECT_FALSE(passes({0.0501F, 0, 0}));
  EXPECT_FALSE(passes({0, 0.0501F, 0}));
}

TEST(Placement, Example11Schedules) {
  const auto is = [](const ProbeSchedule& schedule, int count, float depth) {
    return schedule.count == count && schedule.depth == depth;
  };
  EXPECT_TRUE(is(probe_schedule(1, 0.5F, 1), 1, 0.25F));
  EXPECT_TRUE(is(probe_schedule(2, 0.5F, 1), 2, 0.5F));
  EXPECT_TRUE(is(probe_schedule(1, 0.5F, 0.4F), 1, 0.4F));
}

/// The next pose of a scatter, by two draws.
Vec3 scattered(const Vec3& origin, float x_radius, float y_radius, SplitMix64& random) {
  return origin + Vec3{(2 * random.draw() - 1) * x_radius, (2 * random.draw() - 1) * y_radius, 0};
}

TEST(Placement, Example12RandomScatter) {
  Stage stage;
  SplitMix64 twin = stage.random;
  PlacementRequest request{{first_cell, {10, 10, 3}}, {PlacementFlag::random_scatter}, {4, 2, 0}};
  EXPECT_EQ(stage.ask(stage.make(), request).error, PlacementError::general_failure);
  EXPECT_EQ(stage.random.state, twin.state);
  request.scatter.count = 2;
  const Placement result = stage.ask(stage.make(), request);
  EXPECT_EQ(result.residence, Residence::deferred);
  EXPECT_EQ(result.pose.origin, scattered({10, 10, 3}, 4, 2, twin));
  EXPECT_EQ(stage.random.state, twin.state);
}

TEST(Placement, Example13ScatterThatFails) {
  Stage stage;
  LandblockDef sea = scenes::flat_ground();
  sea.terrain->wet.set();
  stage.publish(sea);
  SplitMix64 twin = stage.random;
  const Vec3 asked{10, 10, 10};
  std::vector<Vec3> tried;
  stage.on_gather = [&](const Position& at) { tried.push_back(at.origin); };
  const Placement result =
      stage.ask(stage.make(), {{first_cell, {10, 10, 10}}, {PlacementFlag::scatter}, {1, 1, 2}});
  EXPECT_TRUE(tried == (std::vector<Vec3>{asked, scattered(asked, 1, 1, twin),
                                          scattered(asked, 1, 1, twin)}));
  EXPECT_EQ(result.error, PlacementError::no_valid_position);
  EXPECT_EQ(result.pose.origin, tried.back());
}

TEST(Placement, ErrorsAndFlagsHaveRetailsValues) {
  using enum PlacementError;
  std::vector<int> values;
  for (const auto error :
       {ok, general_failure, no_valid_position, no_cell, collided, invalid_args}) {
    values.push_back(static_cast<int>(error));
  }
  EXPECT_EQ(values, (std::vector{0, 1, 2, 3, 4, 0x100}));
  using enum PlacementFlag;
  values.clear();
  for (const auto flag : {placement, teleport, restore, PlacementFlag::slide, do_not_create_cells,
                          scatter, random_scatter, line, send_position_event}) {
    values.push_back(static_cast<int>(PlacementFlags{flag}.bits()));
  }
  EXPECT_EQ(values, (std::vector{1, 2, 4, 0x10, 0x20, 0x100, 0x200, 0x400, 0x1000}));
}

TEST(Placement, TheMoverKeepsTwoSpheresAtItsExactScale) {
  Stage stage;
  const Mover mover =
      Mover::to_place(stage.make({.spheres = {{{1, 2, 3}, 4}, {{}, 5}, {{}, 6}}}, {.scale = -2}));
  EXPECT_EQ(mover.sphere_count, 2U);
  EXPECT_EQ(mover.spheres[0].center, (Vec3{-2, -4, -6}));
  EXPECT_EQ(mover.spheres[0].radius, -8);
  EXPECT_EQ(mover.spheres[1].radius, -10);
}

TEST(Placement, TheMoverIsEtherealOrAMissileButNotClippedOrEdgeSliding) {
  Field field;
  Object& missile =
      field.make(scenes::human(), {.kind = Kind::missile, .with = {Flag::edge_slide}});
  EXPECT_TRUE(Mover::to_place(missile).is(Flag::missile));
  EXPECT_FALSE(Mover::to_place(missile).path_clipped);
  EXPECT_FALSE(Mover::to_place(missile).is(Flag::edge_slide));
  EXPECT_TRUE(Mover::to_sweep(missile, nullptr).path_clipped);
  field.stand(usual_spot);
  EXPECT_TRUE(near(field.stand(usual_spot, scenes::human(), {.with = {Flag::ethereal}}).pose.origin,
                   usual_spot));
}

TEST(Placement, EachCellOfTheValidatorTable) {
  using enum Verdict;
  Field field;
  const Mover mover = Mover::to_place(field.make());
  for (const Verdict given : {ok, collided, adjusted, slid}) {
    for (int variant = 0; variant < 8; ++variant) {
      SCOPED_TRACE(static_cast<int>(given) * 10 + variant);
      const bool inner = (variant & 1) != 0;
      const bool option = (variant & 2) != 0;  // sliding, or retry
      const bool has_cell = (variant & 4) != 0;
      Transition t(field.geometry, mover, {first_cell, {10, 10, 25}});
      t.trial.origin.x = 11;
      t.trial.has_cell = has_cell;
      t.info.fall_counter = 2;
      const Verdict answer =
          inner ? validate_inner(t, given, option) : validate_outer(t, given, option);
      const bool retries = !inner && option && has_cell && (given == adjusted || given == slid);
      EXPECT_EQ(answer, retries ? ok : (has_cell ? given : collided));
      EXPECT_EQ(t.passes, retries ? 1U : 0U);
      EXPECT_EQ(t.accepted.origin.x, answer == ok ? 11 : 10);
      EXPECT_EQ(t.info.fall_counter, inner && option && answer != ok ? 0 : 2);
    }
  }
}

TEST(Placement, TheErrorIsCollidedOnlyIfAReportWasDelivered) {
  Field field;
  const ObjectDef silent{.without = {Flag::report_collisions}};
  field.stand(usual_spot, scenes::human(), silent);
  const Placement loud = field.place(field.make(), usual_spot, no_sliding);
  EXPECT_TRUE(loud.reported && loud.error == PlacementError::collided);
  const Placement quiet = field.place(field.make(scenes::human(), silent), usual_spot, no_sliding);
  EXPECT_TRUE(!quiet.reported && quiet.error == PlacementError::no_valid_position);
}

TEST(Placement, KindsForceAndNoFlagDoes) {
  Field field;
  field.stand({10, 10, 20}, scenes::post(6, 3), {.kind = Kind::scenery});
  for (unsigned bit = 0; bit < 32; ++bit) {
    EXPECT_EQ(field.place(field.make(), usual_spot, PlacementFlags::from_bits(1U << bit)).residence,
              Residence::unchanged);
  }
  for (const Kind kind : {Kind::hook, Kind::storage, Kind::corpse}) {
    EXPECT_EQ(field.stand({10, 10, 5}, scenes::human(), {.kind = kind}).pose.origin.z, 5);
  }
}

TEST(Placement, ShadowActions) {
  Field field;
  const Placement walker = field.place(field.make(), {23.8F, 10, standing});
  EXPECT_EQ(walker.shadow_action, ShadowAction::replace);
  EXPECT_EQ(walker.shadows, (std::vector<CellId>{first_cell, 0xA9B40009}));
  EXPECT_EQ(walker.cells_consulted, walker.shadows);
  Object& door = field.make({.mesh = scenes::solid_box({-3, 0, 0}, {3, 1, 2})});
  EXPECT_EQ(field.place(door, {22, 20, 20}).shadow_action, ShadowAction::recalculate);
  EXPECT_EQ(door.shadows.size(), 2U);
  Object& corpse = field.stand(usual_spot, scenes::human(), {.kind = Kind::corpse});
  EXPECT_EQ(field.place(corpse, {23.8F, 5, standing}).shadow_action, ShadowAction::none);
  EXPECT_EQ(corpse.shadows.size(), 1U);
  EXPECT_EQ(field.place(corpse, {200, 5, standing}).shadow_action, ShadowAction::none);
  EXPECT_TRUE(corpse.shadows.empty());
  EXPECT_EQ(shadow_action_of(*corpse.shape, {}), ShadowAction::preserve);
}

TEST(Placement, ForcingALostObjectIntoTheIdItRemembersRecalculates) {
  Stage stage;
  Object& corpse = stage.make(scenes::human(), {.kind = Kind::corpse});
  EXPECT_EQ(stage.place(corpse, usual_spot).residence, Residence::deferred);
  stage.publish(scenes::flat_ground());
  const Placement result = stage.place(corpse, usual_spot);
  EXPECT_TRUE(result.cell_changed && result.shadow_action == ShadowAction::recalculate);
  EXPECT_TRUE(corpse.shadows == Shadows{first_cell});
}

TEST(Placement, AFailedSampleLeavesNothingInTheRecord) {
  Field field;
  field.stand({10, 10, 30});
  const Placement result = field.place(field.make(), {10, 10, 30});
  const CollisionRecord& record = result.collisions;
  EXPECT_GT(result.pose.origin.y, 10.9F);
  EXPECT_TRUE(record.hits.empty() && record.last_blocker == 0 && !record.environment);
  EXPECT_FALSE(record.collision_normal || record.contact || result.reported);
}

TEST(Placement, AWrongIndoorClaimTriesTheVisibleListAndThenTheOutdoors) {
  CellDef claimed =
      scenes::box_room(first_room, {}, {10, 10, 8}, {{scenes::Side::east, 0xA9B40101}});
  const auto resolved = [&](const Vec3& origin) {
    Indoors stage(claimed);
    stage.publish(scenes::flat_ground());
    stage.publish({.id = scenes::home, .cells = {scenes::box_room(0xA9B40101, {10}, {20, 10, 8})}});
    const Placement result = stage.place(stage.make(), origin);
    return result.residence == Residence::committed ? result.pose.cell : 0;
  };
  EXPECT_EQ(resolved({15, 5, 0.005F}), 0xA9B40101);
  EXPECT_EQ(resolved({15, 5, standing}), 0U);
  claimed.visible.emplace();
  EXPECT_EQ(resolved({15, 5, 0.005F}), 0U);
  claimed.seen_outside = true;
  EXPECT_EQ(resolved({15, 5, standing}), first_cell);
}

TEST(BlockedSearches, LeaveOutOnlySamplesInBlockedSquares) {
  const auto in_zone = [](const Vec3& point, float margin) {
    return std::max(abs(point.x - 0.4F), abs(point.y)) + margin < 1.1F;
  };
  const auto offered = [&](bool skips) {
    std::vector<Vec3> samples;
    RingSearch(0.01F).walk(
        [&](const Vec3& sample) {
          samples.push_back(sample);
          return false;
        },
        [&](const Vec3& center, float half_side) { return skips && in_zone(center, half_side); });
    return samples;
  };
  std::vector<Vec3> all = offered(false);
  std::vector<Vec3> some = offered(true);
  EXPECT_LT(some.size(), all.size() * 9 / 10);
  for (std::vector<Vec3>* samples : {&all, &some}) {
    std::erase_if(*samples, [&](const Vec3& sample) { return in_zone(sample, 0); });
  }
  EXPECT_TRUE(some == all);
}

TEST(BlockedSearches, NoOriginInABlockedSquareHasRoom) {
  int blocked = 0;
  for (std::uint64_t seed = 1; seed <= 300; ++seed) {
    test::Chance chance(seed);
    LandblockDef hills = scenes::flat_ground();
    for (float& height : hills.terrain->heights) height += chance.within(seed % 2 == 0 ? 8 : 0);
    Stage stage;
    stage.publish(hills);
    const Object& rock =
        stage.hang({12, 12, chance.between(18, 21)},
                   chance.among({scenes::ball(3), scenes::post(2, 2)}), {.kind = Kind::scenery});
    const Object& grain = stage.make(scenes::ball(0.01F));
    for (int trial = 0; trial < 50; ++trial) {
      const Pose center{first_cell, rock.pose.origin + chance.vector(2)};
      const float half_side = chance.between(0, 1);
      Transition t(stage.geometry, Mover::to_place(grain), center);
      choose_obstacles(t, std::array<const Body*, 1>{&rock}, 4, grain.extent(), stage.scratch);
      if (!is_all_blocked(t, center, half_side)) continue;
      ++blocked;
      for (int sample = 0; sample < 20; ++sample) {
        t.trial.origin = center.origin + horizontal(chance.vector(half_side));
        ASSERT_NE(insert_in(Mode::fit, t, 3), Verdict::ok) << "seed " << seed;
      }
    }
  }
  EXPECT_GT(blocked, 1000);
}

}  // namespace
}  // namespace cellstep::physics
