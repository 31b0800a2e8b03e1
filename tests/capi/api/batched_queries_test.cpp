#include <array>

#include "c_scene.hpp"
#include "cellstep/limits.hpp"

namespace cellstep::test {
namespace {

constexpr cellstep_position first_eye{0xA9B40001, {10, 10, 1.5F}};
constexpr cellstep_position second_eye{0xA9B40001, {15, 10, 1.5F}};

TEST_F(CApi, AnswersABatchOfLines) {
  struct Grown {
    cellstep_sight_query query;
    std::uint32_t later = 0;
  };
  std::array<Grown, 2> lines{{{{first_eye, second_eye, 1, 2}}, {{first_eye, second_eye, 1, 0}}}};
  std::array<cellstep_bool, 2> clear{9, 9};
  const auto ask = [&](std::size_t count, std::size_t stride, cellstep_bool* answers) {
    return cellstep_world_line_of_sight_batch(world, &lines[0].query, count, stride, nullptr,
                                              answers);
  };
  EXPECT_OK(ask(2, sizeof(Grown), clear.data()));
  EXPECT_THAT(clear, testing::ElementsAre(1, 0));
  EXPECT_OK(ask(0, sizeof(Grown), nullptr));

  EXPECT_THAT(ask(2, sizeof(Grown), nullptr), FailsWith(CELLSTEP_INVALID_ARGUMENT, "clear"));
  EXPECT_THAT(ask(2, 8, clear.data()), FailsWith(CELLSTEP_INVALID_ARGUMENT, "stride"));
  EXPECT_EQ(ask(limits::max_batch_queries + 1, sizeof(Grown), clear.data()), CELLSTEP_OVER_LIMIT);
  lines[1].query.to.cell = 0;
  EXPECT_THAT(ask(2, sizeof(Grown), clear.data()),
              FailsWith(CELLSTEP_INVALID_ARGUMENT, "queries[1]: to"));
  lines[0].later = 1;
  EXPECT_THAT(ask(2, sizeof(Grown), clear.data()),
              FailsWith(CELLSTEP_INVALID_ARGUMENT, "queries[0]"));
  EXPECT_THAT(clear, testing::ElementsAre(1, 0));
}

TEST_F(CApi, AnswersABatchOfRadiusSearches) {
  const std::array<cellstep_radius_query, 2> searches{{{first_eye, 6, 0}, {second_eye, 6, 2}}};
  std::array<std::uint32_t, 3> starts{};
  std::array<cellstep_nearby, 3> found{};
  std::size_t count = 0;
  const auto ask = [&](std::uint32_t* list_starts, std::size_t capacity) {
    return cellstep_world_objects_within_batch(world, searches.data(), 2, sizeof searches[0],
                                               nullptr, list_starts, found.data(), capacity,
                                               sizeof found[0], &count);
  };
  EXPECT_OK(ask(starts.data(), 2));
  EXPECT_EQ(count, 3U);
  EXPECT_THAT(starts, testing::ElementsAre(0, 2, 3));
  EXPECT_EQ(found[2].object, 0U);

  EXPECT_OK(ask(starts.data(), 3));
  const std::vector<Nearby> first = *twin.objects_within({0xA9B40001, {10, 10, 1.5F}}, 6);
  EXPECT_EQ((Nearby{found[1].object, found[1].distance}), first.at(1));
  EXPECT_EQ(found[2].object, 1U);
  EXPECT_THAT(ask(nullptr, 3), FailsWith(CELLSTEP_INVALID_ARGUMENT, "starts"));
}

}  // namespace
}  // namespace cellstep::test
