#include "jobs/memory.hpp"

#include <dlfcn.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <cstring>
#include <memory>

#include "allocation_watch.hpp"

namespace cellstep::jobs {
namespace {

bool is_aligned(const void* block, std::size_t alignment) {
  return reinterpret_cast<std::uintptr_t>(block) % alignment == 0;
}

TEST(Memory, EveryAlignmentIsHonouredAtEverySize) {
  for (std::size_t alignment = 1; alignment <= 8192; alignment *= 2) {
    for (std::size_t size = 0; size <= 20 * alignment; size += (alignment + 1) / 2) {
      const std::unique_ptr<void, Release> block(allocate(size, alignment));
      ASSERT_TRUE(is_aligned(block.get(), alignment)) << size << " bytes on " << alignment;
      std::memset(block.get(), 1, size);
    }
  }
}

TEST(Memory, VectorHonoursItsElementsAlignment) {
  struct alignas(256) Wide {
    int value = 0;
  };
  for (std::size_t count = 1; count < 20; ++count) {
    EXPECT_TRUE(is_aligned(Vector<Wide>(count).data(), 256));
  }
}

TEST(Memory, LargeBlocksStartOnAHugePage) {
  for (const std::size_t size : {huge_page, huge_page + 1, 3 * huge_page, 40 * huge_page}) {
    const std::unique_ptr<char, Release> block(static_cast<char*>(allocate(size)));
    EXPECT_TRUE(is_aligned(block.get(), huge_page)) << size;
    block.get()[size - 1] = 1;
  }
}

TEST(Memory, TheHookCountsAndFailsAllocations) {
  const AllocationWatch watch(1);
  Vector<int> numbers(4, 7);
  EXPECT_THROW(numbers.resize(100), std::bad_alloc);
  EXPECT_EQ(try_allocate(8, 8), nullptr);
  EXPECT_EQ(watch.count(), 3U);
  EXPECT_EQ(numbers.size(), 4U);
}

TEST(Memory, ASizeThatOverflowsIsRefused) {
  EXPECT_THROW((void)Allocator<double>().allocate(SIZE_MAX / 4), std::bad_alloc);
}

TEST(Memory, TheHostKeepsItsAllocator) {
  for (const char* symbol : {"malloc", "free", "_Znwm"}) {  // the last is operator new
    Dl_info owner{};
    ASSERT_NE(dladdr(dlsym(RTLD_DEFAULT, symbol), &owner), 0) << symbol;
    EXPECT_THAT(owner.dli_fname, testing::Not(testing::HasSubstr("libmimalloc"))) << symbol;
  }
}

}  // namespace
}  // namespace cellstep::jobs
