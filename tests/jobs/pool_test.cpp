#include "jobs/pool.hpp"

#include <gtest/gtest.h>

#include <memory>
#include <vector>

#include "allocation_watch.hpp"

namespace cellstep::jobs {
namespace {

TEST(Pool, SlotsNeverMoveAsItGrowsPastAHugePage) {
  Pool<std::uint64_t> pool;
  std::vector<const std::uint64_t*> addresses;
  for (std::uint32_t slot = 0; slot < 2 * huge_page / sizeof(std::uint64_t); ++slot) {
    ASSERT_EQ(pool.take(), slot);
    pool[slot] = slot;
    addresses.push_back(&pool[slot]);
  }
  for (std::uint32_t slot = 0; slot < pool.size(); ++slot)
    ASSERT_TRUE(&pool[slot] == addresses[slot] && pool[slot] == slot) << slot;
  EXPECT_GE(pool.bytes(), 2 * huge_page);
}

TEST(Pool, ASlotThatIsGivenBackIsResetAndUsedAgain) {
  const auto shared = std::make_shared<int>();
  {
    Pool<std::shared_ptr<int>> pool;
    for (int count = 0; count < 3; ++count) pool[pool.take()] = shared;
    pool.give_back(1);
    EXPECT_EQ(shared.use_count(), 3);
    EXPECT_EQ(pool.take(), 1U);
    EXPECT_EQ(pool[1], nullptr);
    EXPECT_EQ(pool.size(), 3U);
  }
  EXPECT_EQ(shared.use_count(), 1);
}

TEST(Pool, IsAsItWasWhenItCannotGrow) {
  Pool<int, 2> pool;
  pool[pool.take()] = 5;
  pool[pool.take()] = 6;
  {
    const AllocationWatch none_allowed(0);
    EXPECT_THROW((void)pool.take(), std::bad_alloc);
  }
  EXPECT_EQ(pool.take(), 2U);
  EXPECT_EQ(pool[1], 6);
}

}  // namespace
}  // namespace cellstep::jobs
