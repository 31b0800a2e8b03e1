// Batched queries against the single calls, which take none of their early outs.
#include <gmock/gmock.h>

#include <cmath>
#include <thread>

#include "cellstep/limits.hpp"
#include "rough_country.hpp"

namespace cellstep::stage {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// The filter of the single call that a query stands for. `ids` holds its list.
Filter also_ignoring(Filter filter, std::vector<ObjectId>& ids) {
  ids.insert(ids.end(), filter.ignore.begin(), filter.ignore.end());
  filter.ignore = ids;
  return filter;
}

/// Gives the number of clear lines.
std::size_t compare_lines(const World& world, std::span<const SightQuery> queries,
                          const Filter& filter) {
  std::vector<std::uint8_t> clear(3, 7);
  EXPECT_TRUE(world.line_of_sight_batch(queries, clear, filter));
  EXPECT_EQ(clear.size(), queries.size());
  for (std::size_t index = 0; index < clear.size(); ++index) {
    const SightQuery& query = queries[index];
    std::vector ids{query.from_object, query.to_object};
    EXPECT_EQ(clear[index], *world.line_of_sight(query.from, query.to, also_ignoring(filter, ids)))
        << "query " << index;
  }
  return static_cast<std::size_t>(std::count(clear.begin(), clear.end(), 1));
}

/// Gives the number of objects found.
std::size_t compare_searches(const World& world, std::span<const RadiusQuery> queries,
                             const Filter& filter) {
  NearbyLists lists{{{9, 9}}, {0, 1}};
  EXPECT_TRUE(world.objects_within_batch(queries, lists, filter));
  EXPECT_EQ(lists.starts.size(), queries.size() + 1);
  for (std::size_t index = 0; index + 1 < lists.starts.size(); ++index) {
    const RadiusQuery& query = queries[index];
    std::vector ids{query.center_object};
    EXPECT_EQ(std::vector(lists[index].begin(), lists[index].end()),
              *world.objects_within(query.center, query.radius, also_ignoring(filter, ids)))
        << "query " << index;
  }
  return lists.found.size();
}

class RandomBatches : public testing::TestWithParam<unsigned> {
 protected:
  RandomBatches() {
    for (ObjectId id = 1; id <= RoughCountry::objects; id += 20) some_.push_back(id);
  }

  RoughCountry country_{GetParam(), GetParam()};
  const World& world_ = country_.stage.world;
  std::vector<ObjectId> some_;
};

TEST_P(RandomBatches, LinesOfSightAreThoseOfSingleCalls) {
  const std::vector<SightQuery> queries = country_.lines(6000);
  const std::size_t past_all = compare_lines(world_, queries, {});
  const std::size_t past_scenery =
      compare_lines(world_, queries, {.kinds = Kinds::all() - creature_kinds, .ignore = some_});
  const std::size_t past_ground = compare_lines(world_, queries, {.kinds = {}});
  EXPECT_GT(past_all, 1000U);
  EXPECT_GT(past_scenery, past_all + 100);
  EXPECT_GT(past_ground, past_scenery + 100);
  EXPECT_LT(past_ground, 5000U);
}

TEST_P(RandomBatches, RadiusSearchesAreThoseOfSingleCalls) {
  const std::vector<RadiusQuery> queries = country_.searches(1500);
  const std::size_t in_sight = compare_searches(world_, queries, {});
  EXPECT_GT(compare_searches(world_, queries, {.through_walls = true}), in_sight + 1000);
  EXPECT_GT(compare_searches(world_, queries, {.kinds = creature_kinds, .ignore = some_}), 1000U);
}

TEST_P(RandomBatches, TheErrorIsOfTheFirstBadQuery) {
  std::vector<SightQuery> lines = country_.lines(500);
  std::vector<RadiusQuery> searches = country_.searches(500);
  // From the back, so that each fault is in front of those before it.
  std::size_t index = lines.size();
  const auto place = [&] { return "queries[" + std::to_string(index) + "]: "; };
  const auto expect_line_refused = [&](const SightQuery& bad) {
    lines[index -= 37] = bad;
    std::vector<std::uint8_t> clear;
    const Error error = world_.line_of_sight_batch(lines, clear).error();
    EXPECT_EQ(error.code, ErrorCode::invalid_argument);
    EXPECT_EQ(error.message, place() + world_.line_of_sight(bad.from, bad.to).error().message);
    EXPECT_THAT(clear, IsEmpty());
  };
  const auto expect_search_refused = [&](const RadiusQuery& bad) {
    searches[index -= 37] = bad;
    NearbyLists lists{{{9, 9}}, {0, 1}};
    EXPECT_EQ(world_.objects_within_batch(searches, lists).error().message,
              place() + world_.objects_within(bad.center, bad.radius).error().message);
    EXPECT_THAT(lists.found, IsEmpty());
    EXPECT_THAT(lists.starts, IsEmpty());
  };
  const Position good{first_cell, {10, 10, 30}};
  for (const Position& bad : {Position{}, {0xA9B40050, {}}, {first_cell, {1, NAN, 1}}}) {
    expect_line_refused({bad, good});
    expect_line_refused({good, bad});
    expect_search_refused({bad, 5});
  }
  const Position unpublished{first_cell, {-10, 10, 30}};
  expect_line_refused({unpublished, good});
  expect_search_refused({unpublished, 5});
  expect_line_refused({good, {first_cell, {10, 400, 30}}});
  expect_search_refused({good, 385});
}

INSTANTIATE_TEST_SUITE_P(Threads, RandomBatches, testing::ValuesIn(thread_counts));

TEST(Batches, RunAtOnceWhileAnotherWorldStepsOnTheirPool) {
  RoughCountry country(4, 1);
  const std::vector<SightQuery> lines = country.lines(600);
  const std::vector<RadiusQuery> searches = country.searches(400);
  const WorldDef def{.pool = *ThreadPool::create(3)};
  const World asked = *World::restore(*country.stage.world.save(), def);
  World stepped = *World::restore(*country.stage.world.save(), def);
  const auto ask = [&](std::size_t skipped) {
    for (int round = 0; round < 3; ++round) {
      compare_lines(asked, std::span(lines).subspan(skipped), {});
      compare_searches(asked, std::span(searches).subspan(skipped), {});
    }
  };
  std::vector<std::thread> threads;
  for (const std::size_t skipped : {0, 50, 100}) threads.emplace_back(ask, skipped);
  for (int tick = 0; tick < 10; ++tick) EXPECT_TRUE(stepped.step());
  for (std::thread& thread : threads) thread.join();
  country.stage.step(10);
  EXPECT_EQ(stepped.hash(), country.stage.world.hash());
}

TEST(Batches, AnswerTheManualsExample) {
  Stage stage;
  stage.publish(scenes::flat_ground());
  for (const ObjectId id : {1, 2, 3}) {
    stage.spawn(id, scenes::human(), {first_cell, {5 * static_cast<float>(id), 10, 20}});
  }
  const World& world = stage.world;
  const auto eye = [&](ObjectId id) {
    return Position{first_cell, world.object(id)->pose.origin + Vec3{0, 0, 1.5F}};
  };

  std::vector<std::uint8_t> clear;  // keep these two from tick to tick
  NearbyLists lists;

  const std::vector<SightQuery> lines{{eye(1), eye(2), 1, 2}, {eye(1), eye(3), 1, 3}};
  const Result<> looked = world.line_of_sight_batch(lines, clear);

  const std::vector<RadiusQuery> searches{{eye(1), 18, 1}, {eye(3), 6, 3}};
  const Result<> searched = world.objects_within_batch(searches, lists, {.kinds = creature_kinds});

  ASSERT_TRUE(looked && searched);
  EXPECT_THAT(clear, ElementsAre(1, 0));
  const auto is = [](ObjectId id) { return testing::Field(&Nearby::object, id); };
  EXPECT_THAT(lists.found, ElementsAre(is(2), is(3), is(2)));
  EXPECT_THAT(lists.starts, ElementsAre(0, 2, 3));
}

/// A tall room with balls and poles at all heights. Only a sealed one is indexed by height.
void build_shaft(Stage& stage, bool is_sealed) {
  CellDef shaft = scenes::box_room(scenes::first_room, {0, 0, -30}, {10, 10, 30});
  shaft.seen_outside = !is_sealed;
  stage.publish({.id = scenes::home, .cells = {shaft}});
  const std::array shapes{stage.define(scenes::ball(0.6F)), stage.define(scenes::post(0.3F, 9))};
  Chance chance(1);
  for (ObjectId id = 1; id <= 300; ++id) {
    const Pose pose{shaft.id, chance.in_box({1, 1, -29}, {9, 9, 20})};
    stage.apply(id, Spawn{{.shape = shapes[id % 5 / 4], .pose = pose, .kind = Kind::scenery}});
  }
}

TEST(Batches, FindTheSameAtAnyHeightOfASealedDungeon) {
  Stage sealed(2);
  Stage open(2);
  build_shaft(sealed, true);
  build_shaft(open, false);
  Chance chance(2);
  std::vector<SightQuery> lines;
  std::vector<RadiusQuery> searches;
  for (int trial = 0; trial < 500; ++trial) {
    const Position from{scenes::first_room, chance.in_box({1, 1, -20}, {9, 9, 20})};
    const Position to{from.cell,
                      chance.in_box({1, 1, from.origin.z - 9}, {9, 9, from.origin.z + 9})};
    const float radius = chance.between(0, 9);
    lines.push_back({from, to});
    searches.push_back({from, radius});
    ASSERT_EQ(*sealed.world.line_of_sight(from, to), *open.world.line_of_sight(from, to));
    ASSERT_EQ(*sealed.world.objects_within(from, radius), *open.world.objects_within(from, radius));
  }
  EXPECT_THAT(compare_lines(sealed.world, lines, {}),
              testing::AllOf(testing::Gt(50U), testing::Lt(450U)));
  EXPECT_GT(compare_searches(sealed.world, searches, {}), 5000U);
}

TEST(Batches, MayBeEmpty) {
  const Stage stage;
  EXPECT_EQ(compare_lines(stage.world, {}, {}), 0U);
  EXPECT_EQ(compare_searches(stage.world, {}, {}), 0U);
}

TEST(Batches, KeepToTheirLimits) {
  constexpr ObjectId objects = 1024;
  Stage stage(2);
  stage.publish(scenes::flat_ground());
  const ShapeId point = stage.define({});
  for (ObjectId id = 1; id <= objects; ++id) {
    const Pose pose{first_cell, {10 + static_cast<float>(id) / 8, 10, 21}};
    stage.apply(id, Spawn{{.shape = point, .pose = pose, .kind = Kind::scenery}});
  }
  NearbyLists lists;
  std::vector<RadiusQuery> searches(limits::max_batch_results / objects + 8,
                                    {{first_cell, {5, 10, 21}}, 200});
  const Error error =
      stage.world.objects_within_batch(searches, lists, {.through_walls = true}).error();
  EXPECT_EQ(error.code, ErrorCode::over_limit);
  EXPECT_EQ(error.message, "the queries find more than 16777216 objects in all");
  EXPECT_LT(stage.world.bytes(), 40'000'000U) << "the lists took over 130 MB";

  searches.resize(limits::max_batch_queries + 1);
  EXPECT_EQ(stage.world.objects_within_batch(searches, lists).error().message,
            "4194305 queries are over the limit of 4194304");
}

}  // namespace
}  // namespace cellstep::stage
