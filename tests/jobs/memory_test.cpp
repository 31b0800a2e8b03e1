#include "jobs/memory.hpp"

#include <gtest/gtest.h>

#include <cstdint>

namespace cellstep::jobs {
namespace {

bool is_aligned(const void* block, std::size_t alignment) {
  return reinterpret_cast<std::uintptr_t>(block) % alignment == 0;
}

TEST(Memory, VectorHonoursItsElementsAlignment) {
  struct alignas(256) Wide {
    int value = 0;
  };
  for (std::size_t count = 1; count < 20; ++count) {
    EXPECT_TRUE(is_aligned(Vector<Wide>(count).data(), 256));
  }
}

}  // namespace
}  // namespace cellstep::jobs
