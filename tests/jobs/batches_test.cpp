// Batches and their scheduler, against plain loops over a list of discs.
#include "jobs/batches.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "jobs/executor.hpp"
#include "jobs/scheduler.hpp"

namespace cellstep::jobs {
namespace {

/// Discs that crowd where blocks meet. Some share one spot, and some are huge or off the map.
class Discs : public testing::TestWithParam<std::uint32_t> {
 protected:
  static constexpr std::int32_t block_size = 1000;

  static std::uint32_t key_of(std::uint32_t item) { return item * 2654435761U; }
  std::int32_t below(std::int32_t end) { return static_cast<std::int32_t>(random_() % end); }

  Disc draw() {
    if (below(10) == 0) return {block_size, block_size, 1};
    if (below(50) == 0) return {below(600'000) - 300'000, below(9000) - 3000, below(3000)};
    return {block_size - 400 + below(800), block_size - 400 + below(800), below(30)};
  }

  /// A third of the items are spread over a few storeys, and the rest share level 0.
  static Levels levels_of(std::uint32_t item) {
    const auto storey = static_cast<std::int32_t>(item / 3 % 6);
    return item % 3 == 0 ? Levels{100 + 6 * storey, 107 + 6 * storey} : Levels{};
  }
  static bool is_permeable(std::uint32_t item) { return item % 7 < 2; }

  Batches::Entry new_entry(std::uint32_t item) {
    return {discs[item] = draw(), key_of(item), item, levels_of(item), 0, is_permeable(item)};
  }
  void insert(std::uint32_t item) { batches.insert(new_entry(item)); }

  static bool can_meet(std::uint32_t one, std::uint32_t other) {
    return levels_of(one).overlaps(levels_of(other)) && !(is_permeable(one) && is_permeable(other));
  }

  /// Whether two items' discs overlap, with their radii divided.
  [[nodiscard]] bool overlap(std::uint32_t one, std::uint32_t other, std::int32_t divisor) const {
    const Disc& a = discs.at(one);
    const Disc& b = discs.at(other);
    const std::int32_t touch = a.radius / divisor + b.radius / divisor;
    return std::hypot(a.x - b.x, a.y - b.y) <= touch;
  }

  template <class Visit>
  void for_each_member(std::uint32_t batch, Visit visit) {
    for (std::uint32_t place = 0; place < batches.summary(batch).size; ++place)
      visit(place, batches[batch].item[place]);
  }

  void expect_each_item_once_and_in_order() {
    std::multiset<std::uint32_t> items;
    for (const std::uint32_t batch : batches.in_order()) {
      const std::uint32_t size = batches.summary(batch).size;
      EXPECT_LE(size, GetParam());
      EXPECT_TRUE(std::is_sorted(batches[batch].key.begin(), batches[batch].key.begin() + size));
      for_each_member(batch, [&](std::uint32_t, std::uint32_t item) { items.insert(item); });
    }
    EXPECT_EQ(items.size(), discs.size());
    for (const auto& [item, disc] : discs) EXPECT_EQ(items.count(item), 1U);
  }

  void expect_a_search_to_miss_nothing() {
    const Rect rect = Rect::around(draw());
    const Levels levels = below(2) == 0 ? Levels::all() : levels_of(below(18));
    std::multiset<std::uint32_t> found;
    batches.search_batches(rect, levels, [&](std::uint32_t batch) {
      for_each_bit(members_overlapping(batches[batch], batches.summary(batch).size, rect),
                   [&](std::uint32_t place) { found.insert(batches[batch].item[place]); });
    });
    for (const auto& [item, disc] : discs) {
      if (!Rect::around(disc).overlaps(rect) || !levels_of(item).overlaps(levels)) continue;
      ASSERT_EQ(found.count(item), 1U) << item;
    }
  }

  std::map<std::uint32_t, Disc> discs;
  Batches batches{block_size, GetParam()};

 private:
  std::mt19937 random_{GetParam()};
};

TEST_P(Discs, AreFoundAsTheyComeAndGo) {
  for (int step = 0; step < 1500; ++step) {
    const auto item = static_cast<std::uint32_t>(below(500));
    if (discs.erase(item) != 0) batches.erase(item, key_of(item));
    if (step < 700 || below(8) == 0) insert(item);
    ASSERT_EQ(batches.holds(item), discs.contains(item));
    ASSERT_NO_FATAL_FAILURE(expect_a_search_to_miss_nothing());
  }
  expect_each_item_once_and_in_order();
  for (const auto& [item, disc] : discs) batches.erase(item, key_of(item));
  EXPECT_TRUE(batches.in_order().empty());
}

TEST_P(Discs, AreFoundWhereTheyWereLastFiled) {
  for (int step = 0; step < 1000; ++step) {
    const auto item = static_cast<std::uint32_t>(below(200));
    batches.file(new_entry(item));
    ASSERT_NO_FATAL_FAILURE(expect_a_search_to_miss_nothing());
  }
  expect_each_item_once_and_in_order();
}

TEST_P(Discs, AreFoundAfterTheyMoveBeforeAndAfterTheyAreRefiled) {
  for (std::uint32_t item = 0; item < 400; ++item) insert(item);
  std::vector<std::uint32_t> migrants;
  for (const std::uint32_t batch : batches.in_order()) {
    for_each_member(batch, [&](std::uint32_t place, std::uint32_t item) {
      if (below(3) == 0) batches[batch].set_disc(place, discs[item] = draw(), 0);
    });
    MemberBits left{};
    batches.widen_search(batches.refresh(batch, left));
    for_each_bit(left,
                 [&](std::uint32_t place) { migrants.push_back(batches[batch].item[place]); });
  }
  EXPECT_FALSE(migrants.empty());
  for (const std::uint32_t item : migrants) {
    ASSERT_NO_FATAL_FAILURE(expect_a_search_to_miss_nothing());
    batches.refile(item, key_of(item));
  }
  expect_each_item_once_and_in_order();
}

TEST_P(Discs, CrowdingIsEveryPairOfOverlappingCores) {
  for (std::uint32_t item = 0; item < 500; ++item) insert(item);
  CoreOverlaps crowding;
  std::size_t pairs = 0;
  for (const std::uint32_t batch : batches.in_order()) {
    // Few movers take one method, and many another.
    const std::int32_t one_in = below(2) == 0 ? 1 : 10;
    MemberBits movers{};
    for_each_member(batch, [&](std::uint32_t place, std::uint32_t /*item*/) {
      if (below(one_in) == 0) movers.set(place);
    });
    find_core_overlaps(batches[batch], batches.summary(batch), movers, crowding);
    for_each_member(batch, [&](std::uint32_t place, std::uint32_t item) {
      if (!has_bit(movers, place)) return;
      MemberBits partners{};
      for_each_member(batch, [&](std::uint32_t other_place, std::uint32_t other) {
        if (other != item && overlap(item, other, 1)) partners.set(other_place);
      });
      pairs += partners != MemberBits{} ? 1 : 0;
      EXPECT_EQ(crowding.partners[place], partners);
      EXPECT_EQ(has_bit(crowding.crowded, place), partners != MemberBits{});
    });
  }
  EXPECT_GT(pairs, 10U);
}

// A turn mixes into its own value those of the members that matter to it, so any turn out of order
// shows. Those are the ones in its core and, if either of the two strays, in its disc.
TEST_P(Discs, TakeTurnsInRoundsAsIfOneByOne) {
  constexpr std::uint32_t count = 500;
  constexpr unsigned job_count = 4;
  constexpr std::int32_t core_divisor = 3;
  const auto moves = [](std::uint32_t item) { return item % 5 != 0; };
  const auto leaves_core = [](std::uint32_t item) { return item % 8 == 0; };
  std::map<std::uint32_t, std::uint32_t> by_key;
  for (std::uint32_t item = 0; item < count; ++item) {
    insert(item);
    batches.mark_busy(item);
    if (moves(item)) by_key[key_of(item)] = item;
  }
  const auto take_turn = [&](std::vector<std::uint64_t>& values, std::uint32_t item,
                             std::span<const std::uint32_t> others) {
    std::uint64_t sum = values[item] + item;
    for (const std::uint32_t other : others) {
      if (other == item || !overlap(item, other, 1) || !can_meet(item, other)) continue;
      const bool has_strayed = leaves_core(other) && values[other] != 1;
      if (leaves_core(item) || has_strayed || overlap(item, other, core_divisor))
        sum += values[other] * (other + 1);
    }
    values[item] = sum * 0x9E3779B97F4A7C15;
  };
  std::vector<std::uint32_t> everyone(count);
  std::iota(everyone.begin(), everyone.end(), 0);
  std::vector<std::uint64_t> expected(count, 1);
  for (const auto& [key, item] : by_key) take_turn(expected, item, everyone);

  const std::span<const std::uint32_t> order = batches.in_order();
  for (const std::uint32_t batch : order) {
    batches.list_busy(batch);
    MemberBits movers{};
    MemberBits isolated{};
    for_each_member(batch, [&](std::uint32_t place, std::uint32_t item) {
      batches[batch].set_disc(place, discs[item], discs[item].radius / core_divisor);
      batches[batch].rank[place] = static_cast<std::uint8_t>(place);
      if (moves(item)) movers.set(place);
      if (moves(item) && item % 4 != 0) isolated.set(place);
    });
    batches[batch].set_movers(movers, isolated);
  }
  std::vector<std::uint64_t> values(count, 1);
  using Others = std::span<const std::uint32_t>;
  struct Turns {
    std::function<void(std::span<const Mover> movers)> sweep_isolated;
    std::function<bool(const Mover&, Others)> sweep_in_core;
    std::function<bool(const Mover&, Others)> sweep_full;
    static void prefetch(const Mover& /*mover*/) {}
    static void prefetch_obstacle(std::uint32_t /*item*/, bool /*is_likely_met*/) {}
  } turns{[&](std::span<const Mover> movers) {
            for (const Mover& mover : movers) take_turn(values, mover.item(), {});
          },
          [&](const Mover& mover, Others others) {
            if (!leaves_core(mover.item())) take_turn(values, mover.item(), others);
            return !leaves_core(mover.item());
          },
          [&](const Mover& mover, Others others) {
            take_turn(values, mover.item(), others);
            return !leaves_core(mover.item());
          }};
  std::array<PriorityScheduler, job_count> rounds;
  const std::shared_ptr<Executor> executor = make_thread_executor(job_count);
  executor->run(job_count, [&](std::size_t job, unsigned /*worker*/) {
    for (std::size_t at = job; at < order.size(); at += job_count)
      rounds[job].start(batches, order[at], order[at] * batch_capacity, turns);
  });
  for (std::uint32_t round = 0; std::ranges::any_of(rounds, &PriorityScheduler::waiting); ++round) {
    ASSERT_LT(round, count);
    if (round < 2) rounds[round].adopt(rounds[round + 2]);
    executor->run(job_count,
                  [&](std::size_t job, unsigned /*worker*/) { rounds[job].resume(turns); });
  }
  EXPECT_TRUE(values == expected);
}

TEST(Batches, StoreysOverEachOtherAreSearchedApart) {
  Batches batches(1000, batch_capacity);
  for (std::int32_t item = 0; item < 4000; ++item) {
    const auto id = static_cast<std::uint32_t>(item);
    const std::int32_t storey = 10 + item / 40 * 6;
    batches.insert({{item % 7 * 100, item % 40 / 7 * 100, 30}, id, id, {storey, storey + 5}});
  }
  std::uint32_t searched = 0;
  batches.search_batches({0, 0, 999, 999}, {310, 315},
                         [&](std::uint32_t batch) { searched += batches.summary(batch).size; });
  EXPECT_GE(searched, 40U);
  EXPECT_LE(searched, 2 * batch_capacity);
}

TEST(Batches, AVastDiscWidensNoSearchOnceItHasGone) {
  Batches batches(1000, batch_capacity);
  batches.insert({{500, 500, 10}, 1, 1});
  batches.insert({{600, 500, 50'000}, 2, 2});
  const auto found_far_away = [&] {
    int found = 0;
    batches.search_batches(Rect::around({40'000, 500, 10}), {}, [&](std::uint32_t) { ++found; });
    return found;
  };
  EXPECT_EQ(found_far_away(), 1);
  batches.erase(2, 2);
  batches.narrow_search();
  EXPECT_EQ(found_far_away(), 0);
}

INSTANTIATE_TEST_SUITE_P(LargestBatch, Discs, testing::Values(2U, 7U, 65U, batch_capacity));

}  // namespace
}  // namespace cellstep::jobs
