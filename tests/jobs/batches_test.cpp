// Batches and rounds, against plain loops over a list of discs.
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

  void insert(std::uint32_t item) {
    discs[item] = draw();
    batches.insert({discs[item], key_of(item), item});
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
    std::multiset<std::uint32_t> found;
    batches.search(rect, [&](std::uint32_t batch, std::uint32_t place) {
      found.insert(batches[batch].item[place]);
    });
    for (const auto& [item, disc] : discs) {
      if (!Rect::around(disc).overlaps(rect)) continue;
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
    batches.file({discs[item] = draw(), key_of(item), item});
    ASSERT_NO_FATAL_FAILURE(expect_a_search_to_miss_nothing());
  }
  expect_each_item_once_and_in_order();
}

TEST_P(Discs, AreFoundAfterTheyMoveBeforeAndAfterTheyAreRefiled) {
  for (std::uint32_t item = 0; item < 400; ++item) insert(item);
  std::vector<std::uint32_t> leaves_core;
  for (const std::uint32_t batch : batches.in_order()) {
    for_each_member(batch, [&](std::uint32_t place, std::uint32_t item) {
      if (below(3) == 0) batches[batch].set_disc(place, discs[item] = draw(), 0);
    });
    MemberBits left{};
    batches.widen_search(batches.refresh(batch, left));
    for_each_bit(left,
                 [&](std::uint32_t place) { leaves_core.push_back(batches[batch].item[place]); });
  }
  EXPECT_FALSE(leaves_core.empty());
  for (const std::uint32_t item : leaves_core) {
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
    find_core_overlaps(batches[batch], batches.summary(batch), crowding);
    for_each_member(batch, [&](std::uint32_t place, std::uint32_t item) {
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
  const auto turn_of = [](std::uint32_t item) {
    return item % 5 == 0 ? Turn::none : (item % 4 == 0 ? Turn::general : Turn::isolated);
  };
  const auto leaves_core = [](std::uint32_t item) { return item % 8 == 0; };
  std::map<std::uint32_t, std::uint32_t> by_key;
  for (std::uint32_t item = 0; item < count; ++item) {
    insert(item);
    batches.mark_busy(item);
    if (turn_of(item) != Turn::none) by_key[key_of(item)] = item;
  }
  const auto take_turn = [&](std::vector<std::uint64_t>& values, std::uint32_t item,
                             std::span<const std::uint32_t> others) {
    std::uint64_t sum = values[item] + item;
    for (const std::uint32_t other : others) {
      if (other == item || !overlap(item, other, 1)) continue;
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
    for_each_member(batch, [&](std::uint32_t place, std::uint32_t item) {
      batches[batch].set_disc(place, discs[item], discs[item].radius / core_divisor);
      batches[batch].set_turn(place, place, turn_of(item));
    });
  }
  std::vector<std::uint64_t> values(count, 1);
  using Others = std::span<const std::uint32_t>;
  struct Turns {
    std::function<void(std::span<const std::uint32_t> intent_indexes)> sweep_isolated;
    std::function<bool(std::uint32_t intent_index, std::uint32_t item, Others)> sweep_in_core;
    std::function<bool(std::uint32_t intent_index, std::uint32_t item, Others)> sweep_full;
    static void prefetch(std::uint32_t /*intent_index*/) {}
  } turns{[&](std::span<const std::uint32_t> intent_indexes) {
            for (const std::uint32_t intent_index : intent_indexes)
              take_turn(values,
                        batches[intent_index / batch_capacity].item[intent_index % batch_capacity],
                        {});
          },
          [&](std::uint32_t /*intent_index*/, std::uint32_t item, Others others) {
            if (!leaves_core(item)) take_turn(values, item, others);
            return !leaves_core(item);
          },
          [&](std::uint32_t /*intent_index*/, std::uint32_t item, Others others) {
            take_turn(values, item, others);
            return false;
          }};
  std::array<PriorityScheduler, job_count> rounds;
  const std::shared_ptr<Executor> executor = make_thread_executor(job_count);
  executor->run(job_count, [&](std::size_t job, unsigned /*worker*/) {
    for (std::size_t at = job; at < order.size(); at += job_count)
      rounds[job].start(batches, order[at], order[at] * batch_capacity, turns);
  });
  for (std::uint32_t round = 0; std::ranges::any_of(rounds, &PriorityScheduler::has_waiting);
       ++round) {
    ASSERT_LT(round, count);
    executor->run(job_count,
                  [&](std::size_t job, unsigned /*worker*/) { rounds[job].resume(turns); });
  }
  EXPECT_TRUE(values == expected);
}

INSTANTIATE_TEST_SUITE_P(LargestBatch, Discs, testing::Values(2U, 7U, 65U, batch_capacity));

}  // namespace
}  // namespace cellstep::jobs
