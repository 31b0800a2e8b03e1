#include "jobs/lanes.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <memory>
#include <stdexcept>
#include <thread>
#include <vector>

#include "allocation_watch.hpp"
#include "meeting.hpp"

namespace cellstep::jobs {
namespace {

using testing::ElementsAre;

std::vector<int> drained(Lanes<int>& lanes) {
  std::vector<int> items;
  lanes.drain([&](int item) { items.push_back(item); });
  return items;
}

TEST(Lanes, DrainByLaneAndThenBySequence) {
  Lanes<int> lanes(3, 4);
  for (const int item : {21, 1, 20, 0, 22}) ASSERT_TRUE(lanes.try_push(item / 10, item));
  EXPECT_THAT(drained(lanes), ElementsAre(1, 0, 21, 20, 22));
  EXPECT_THAT(drained(lanes), ElementsAre());
}

TEST(Lanes, HoldExactlyTheirCapacityOnEveryLap) {
  for (const int capacity : {1, 2, 3, 8}) {
    Lanes<int> lanes(2, capacity);
    for (int lap = 0; lap < 4; ++lap) {
      for (int i = 0; i < capacity; ++i) ASSERT_TRUE(lanes.try_push(0, i));
      EXPECT_FALSE(lanes.try_push(0, -1));
      EXPECT_TRUE(lanes.try_push(1, 0));
      EXPECT_THAT(drained(lanes), testing::SizeIs(capacity + 1));
    }
  }
}

TEST(Lanes, RefuseALaneThatDoesNotExist) { EXPECT_FALSE(Lanes<int>(2, 4).try_push(2, 0)); }

TEST(Lanes, AllocateOnTheFirstPushOnly) {
  Lanes<int> lanes(2, 100);
  const std::size_t unused = lanes.bytes();
  {
    const AllocationWatch failing(0);
    EXPECT_FALSE(lanes.try_push(0, 1));
  }
  EXPECT_EQ(lanes.bytes(), unused);
  const AllocationWatch watch;
  EXPECT_TRUE(lanes.try_push(0, 2));
  EXPECT_TRUE(lanes.try_push(0, 3));
  EXPECT_THAT(drained(lanes), ElementsAre(2, 3));
  EXPECT_EQ(watch.count(), 1U);
  EXPECT_GT(lanes.bytes(), unused);
}

TEST(Lanes, PushesDuringADrainWaitForTheNext) {
  Lanes<int> lanes(2, 4);
  ASSERT_TRUE(lanes.try_push(0, 1));
  lanes.drain([&](int item) {
    ASSERT_EQ(item, 1);
    EXPECT_TRUE(lanes.try_push(0, 2) && lanes.try_push(1, 3));
  });
  EXPECT_THAT(drained(lanes), ElementsAre(2, 3));
}

TEST(Lanes, AThrowingDrainLosesNothing) {
  Lanes<int> lanes(1, 4);
  for (const int item : {1, 2, 3}) ASSERT_TRUE(lanes.try_push(0, item));
  const auto dislike_two = [](int item) {
    if (item == 2) throw std::range_error("planted");
  };
  EXPECT_THROW(lanes.drain(dislike_two), std::range_error);
  EXPECT_THAT(drained(lanes), ElementsAre(2, 3));
}

TEST(Lanes, DestroyTheirItems) {
  const auto item = std::make_shared<int>();
  {
    Lanes<std::shared_ptr<int>> lanes(1, 4);
    ASSERT_TRUE(lanes.try_push(0, item));
    lanes.drain([](const auto& /*item*/) {});
    EXPECT_EQ(item.use_count(), 1);
    ASSERT_TRUE(lanes.try_push(0, item));
  }
  EXPECT_EQ(item.use_count(), 1);
}

/// Copying it stalls, like a producer that loses its core in the middle of a push.
struct Stalling {
  Stalling(int number, Meeting* begun, Meeting* resumed) : id(number), stops{begun, resumed} {}
  Stalling(const Stalling& other) noexcept : id(other.id) {
    for (Meeting* stop : other.stops) {
      if (stop != nullptr) stop->arrive();
    }
  }

  int id;
  std::array<Meeting*, 2> stops{};
};

TEST(Lanes, AStalledProducerHoldsUpNobody) {
  Lanes<Stalling> lanes(1, 4);
  Meeting begun(2);
  Meeting resumed(2);
  std::vector<int> ids;
  const auto note = [&](const Stalling& item) { ids.push_back(item.id); };
  std::thread slow([&] { EXPECT_TRUE(lanes.try_push(0, {1, &begun, &resumed})); });
  begun.arrive();
  EXPECT_TRUE(lanes.try_push(0, {2, nullptr, nullptr}));
  lanes.drain(note);
  resumed.arrive();
  slow.join();
  lanes.drain(note);
  EXPECT_THAT(ids, ElementsAre(2, 1));
}

TEST(Lanes, ConcurrentProducersLoseNothingAndKeepTheirOrder) {
  constexpr int producers = 4;
  constexpr int each = 20'000;
  Lanes<int> lanes(2, 500);
  Meeting start(producers + 1);
  std::vector<std::jthread> threads(producers);
  for (int producer = 0; producer < producers; ++producer) {
    threads[producer] = std::jthread([&, producer] {
      start.arrive();
      for (int i = 0; i < each; ++i) {
        while (!lanes.try_push(producer % 2, producer * each + i)) std::this_thread::yield();
      }
    });
  }
  start.arrive();
  std::vector<int> next(producers);
  int out_of_order = 0;
  for (int received = 0; received < producers * each; std::this_thread::yield()) {
    lanes.drain([&](int item) {
      if (item % each != next.at(item / each)++) ++out_of_order;
      ++received;
    });
  }
  threads.clear();
  EXPECT_EQ(start.threads(), producers + 1U);
  EXPECT_EQ(out_of_order, 0);
  EXPECT_THAT(next, testing::Each(each));
  EXPECT_THAT(drained(lanes), ElementsAre());
}

TEST(Lanes, EachThreadKeepsANumberOfItsOwn) {
  const unsigned mine = this_thread_lane();
  std::thread([&] { EXPECT_NE(this_thread_lane(), mine); }).join();
  EXPECT_EQ(this_thread_lane(), mine);
}

}  // namespace
}  // namespace cellstep::jobs
