// Queries on random worlds, against brute force. Where rounding could tip an answer, a fatter and a
// thinner sphere bound it.
#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <thread>

#include "brute_force.hpp"

namespace cellstep::stage {
namespace {

constexpr float hair = 0.004F;  // m

struct Province {
  explicit Province(unsigned seed, unsigned threads = 1) : stage(threads), chance(seed) {
    build_province(stage, chance, 400);
    stage.step(10);
    for (const bool dungeon : {false, true}) surveys.emplace_back(stage, dungeon);
  }
  [[nodiscard]] const Survey& survey(const Position& from) const {
    return surveys[in_dungeon(from.cell) ? 1 : 0];
  }
  Position viewpoint() {
    Position point = somewhere(stage, chance);
    point.origin.z += chance.between(0.3F, 2);
    return point;
  }
  /// Often aimed at an object, as most random paths would miss them all.
  Vec3 path_from(const Position& from) {
    const std::vector<Nearby> near = *stage.world.objects_within(from, 18, {.through_walls = true});
    if (near.empty() || chance.below(2) == 0) return chance.in_box({-18, -18, -3}, {18, 18, 3});
    const ObjectState mark = *stage.world.object(near[chance.below(near.size())].object);
    return offset_between(from, mark.pose.position()) + chance.in_box({-1, -1, 0}, {1, 1, 2.5F});
  }

  Stage stage;
  Chance chance;
  std::vector<Survey> surveys;
};

class RandomQueries : public testing::TestWithParam<unsigned> {
 protected:
  Province province_{GetParam(), GetParam()};
  const World& world_ = province_.stage.world;
};

bool any_object(const ObjectState& /*state*/, const Solid& /*body*/) { return true; }

TEST_P(RandomQueries, CastsStopAtTheFirstSurface) {
  int objects_hit = 0;
  int walls_hit = 0;
  for (int trial = 0; trial < 400; ++trial) {
    SCOPED_TRACE(trial);
    const Position from = province_.viewpoint();
    const Vec3 path = province_.path_from(from);
    const float radius = trial % 2 == 0 ? 0 : province_.chance.between(0.05F, 0.8F);
    const Kinds kinds = trial % 5 == 0 ? Kinds::all() - creature_kinds : Kinds::all();
    const Survey& survey = province_.survey(from);
    const Vec3 start = own_contact_cell(from);
    const Solid solid = survey.along(
        start, path, [&](const ObjectState& state, const Solid&) { return kinds.has(state.kind); });
    if (solid.clearance(start) < radius + 2 * hair) continue;

    const Cast cast = *world_.cast_sphere(from, path, radius, {.kinds = kinds});
    EXPECT_GE(cast.distance, solid.travel(start, path, radius + hair) - hair);
    EXPECT_LE(cast.distance, solid.travel(start, path, radius - hair) + hair);
    const Vec3 end = own_contact_cell(cast.position);
    EXPECT_TRUE(near(end, start + path * (cast.distance / physics::length(path)), hair));
    if (!cast.hit) continue;
    ++(cast.object != 0 ? objects_hit : walls_hit);
    const Solid struck =
        cast.object != 0 ? survey.body_of(cast.object)
                         : survey.along(end, {}, [](const auto&, const auto&) { return false; });
    EXPECT_NEAR(struck.clearance(end), radius, hair);
    EXPECT_GT(struck.clearance(end + cast.normal * 0.01F), radius + 0.003F);
  }
  EXPECT_GT(objects_hit, 30);
  EXPECT_GT(walls_hit, 30);
}

TEST_P(RandomQueries, LinesOfSightAreClearOfEverySurface) {
  std::array<int, 2> answers{};
  for (int trial = 0; trial < 300; ++trial) {
    SCOPED_TRACE(trial);
    const Position from = province_.viewpoint();
    const Position to = province_.viewpoint();
    const Vec3 path = offset_between(from, to);
    const Solid solid = province_.survey(from).along(own_contact_cell(from), path, any_object);
    if (physics::length(path) > 200 || solid.clearance(own_contact_cell(from)) < hair) continue;
    const bool clear = in_dungeon(from.cell) == in_dungeon(to.cell) &&
                       solid.travel(own_contact_cell(from), path, 0) == physics::length(path);
    EXPECT_EQ(*world_.line_of_sight(from, to), clear);
    ++answers[clear ? 1 : 0];
  }
  EXPECT_THAT(answers, testing::Each(testing::Gt(10)));
}

/// Whether any of 720 rays across a level wedge meets a circle.
bool wedge_meets(const Vec3& center, float radius, float heading, float angle) {
  for (int ray = 0; ray <= 720; ++ray) {
    const float degrees = heading + angle * (static_cast<float>(ray) / 720 - 0.5F);
    const Vec3 along{std::sin(degrees / 57.29578F), std::cos(degrees / 57.29578F), 0};
    const Vec3 miss = center - along * std::max(physics::dot(center, along), 0.0F);
    if (physics::horizontal_squared(miss) <= radius * radius) return true;
  }
  return false;
}

TEST_P(RandomQueries, RadiiAndConesFindWhatIsInSight) {
  std::size_t total = 0;
  std::size_t out_of_sight = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const Position from = province_.viewpoint();
    const Vec3 center = own_contact_cell(from);
    const float range = province_.chance.between(2, 18);
    const float heading = province_.chance.between(0, 360);
    const bool cone = trial % 2 == 0;
    const float angle = cone ? province_.chance.between(10, 300) : 360;
    const std::vector<Nearby> found =
        cone ? *world_.objects_in_cone({from.cell, from.origin, upright(heading)}, range, angle)
             : *world_.objects_within(from, range);
    std::map<ObjectId, float> unexplained;
    for (const Nearby& one : found) unexplained[one.object] = one.distance;
    EXPECT_TRUE(std::is_sorted(found.begin(), found.end(), [](const Nearby& a, const Nearby& b) {
      return std::pair(a.distance, a.object) < std::pair(b.distance, b.object);
    }));
    total += found.size();

    const Survey& survey = province_.survey(from);
    for (const auto& object : survey.objects) {
      const ObjectState& state = object.first;
      const Vec3 toward = offset_between(from, state.pose.position());
      if (physics::length(toward) > range + 4) continue;
      SCOPED_TRACE(testing::Message() << "trial " << trial << ", object " << state.id);
      const Vec3 path = object.second.nearest_to(center) - center;
      const float gap = physics::length(path);
      const Solid walls =
          survey.along(center, path, [&](const ObjectState& other, const Solid& body) {
            return other.id != state.id && !body.triangles.empty();
          });
      const auto qualifies = [&](float margin) {
        return gap + margin <= range && wedge_meets(toward, state.radius - margin, heading, angle);
      };
      if (const auto listed = unexplained.extract(state.id)) {
        EXPECT_NEAR(listed.mapped(), gap, hair);
        EXPECT_TRUE(qualifies(-hair));
        // A body may dip into the ground, where its nearest point counts as on the surface.
        const bool dips =
            world_.ground_under({from.cell, from.origin + path}) &&
            world_.ground_under({from.cell, from.origin + path})->height > center.z + path.z;
        EXPECT_TRUE(gap < hair || dips || walls.travel(center, path, 0) > gap - 2 * hair);
      } else if (qualifies(hair)) {
        EXPECT_LT(walls.travel(center, path, hair), gap);
        ++out_of_sight;
      }
    }
    EXPECT_THAT(unexplained, testing::IsEmpty()) << "trial " << trial;
  }
  EXPECT_GT(total, 100U);
  EXPECT_GT(out_of_sight, 10U);
}

TEST_P(RandomQueries, TheGroundIsTheFirstSurfaceBelow) {
  for (int trial = 0; trial < 200; ++trial) {
    const Position point = province_.viewpoint();
    const Vec3 start = own_contact_cell(point);
    const Vec3 down{0, 0, -30};
    const Solid solid = province_.survey(point).along(
        start, down,
        [](const ObjectState& state, const Solid&) { return state.kind == Kind::scenery; });
    if (solid.clearance(start) < hair) continue;
    const Ground ground = *world_.ground_under(point);
    EXPECT_TRUE(ground.found);
    EXPECT_NEAR(ground.height, start.z - solid.travel(start, down, 0), hair) << "trial " << trial;
  }
}

TEST_P(RandomQueries, TryingAMoveForetellsItAndChangesNothing) {
  std::array<int, 2> arrivals{};
  for (const auto& [state, body] : province_.surveys[GetParam() % 2].objects) {
    if (state.kind != Kind::creature) continue;
    const ClientMove move{
        {state.pose.cell, state.pose.origin + province_.chance.in_box({-2, -2, 0}, {2, 2, 0})},
        static_cast<ClientVerdict>(state.id % 3),
        0.5F};
    const std::uint64_t hash = world_.hash();
    const ClientMoved tried = *world_.try_move(state.id, move);
    EXPECT_EQ(world_.hash(), hash);
    const ClientMoved made = province_.stage.apply(state.id, move).client_move.value();
    const auto parts = [](const ClientMoved& m) {
      return std::tuple(m.reached, m.arrived, m.verdict, m.hit_environment, m.hit);
    };
    EXPECT_EQ(parts(tried), parts(made)) << "object " << state.id;
    ++arrivals[tried.arrived ? 1 : 0];
  }
  EXPECT_THAT(arrivals, testing::Each(testing::Gt(0)));
}

INSTANTIATE_TEST_SUITE_P(Threads, RandomQueries, testing::ValuesIn(thread_counts),
                         testing::PrintToStringParamName());

/// The numbers in the answers to some of every query.
std::vector<float> ask_everything(const Stage& stage) {
  const World& world = stage.world;
  Chance chance(5);
  Camera camera = *Camera::create({});
  std::vector<float> answers;
  for (ObjectId id = 1; id <= 60; ++id) {
    const Position from = somewhere(stage, chance);
    const Vec3 path = chance.in_box({-18, -18, 0}, {18, 18, 2});
    answers.push_back(*world.line_of_sight(from, {from.cell, from.origin + path}) ? 1 : 0);
    answers.push_back(world.cast_sphere(from, path, 0.3F)->distance);
    answers.push_back(world.ground_under(from)->height);
    answers.push_back(camera.update(world, {.player = id}, 1)->eye.origin.x);
    if (const auto moved = world.try_move(id, {{from.cell, from.origin}})) {
      answers.push_back(moved->reached.origin.x);
    }
    for (const Nearby& one : *world.objects_within(from, 15)) answers.push_back(one.distance);
    for (const Nearby& one : *world.objects_in_cone({from.cell, from.origin}, 15, 90)) {
      answers.push_back(static_cast<float>(one.object));
    }
  }
  return answers;
}

TEST(ThreadedQueries, EveryAskerAndEveryWorldGivesTheSameBits) {
  const std::vector<float> expected = ask_everything(Province(9).stage);
  for (const unsigned threads : thread_counts) {
    const Province province(9, threads);
    std::vector<std::vector<float>> answers(threads);
    std::vector<std::thread> askers;
    askers.reserve(threads);
    for (auto& answer : answers)
      askers.emplace_back([&] { answer = ask_everything(province.stage); });
    for (std::thread& asker : askers) asker.join();
    EXPECT_THAT(answers, testing::Each(expected)) << threads << " threads";
  }
}

}  // namespace
}  // namespace cellstep::stage
