#include "jobs/sort_by_id.hpp"

#include <gtest/gtest.h>

#include <random>

namespace cellstep::jobs {
namespace {

struct Ranked {
  std::uint32_t id;
  std::uint32_t rank;
  // NOLINTNEXTLINE(modernize-use-nullptr): takes the 0 of a defaulted comparison for a pointer
  friend auto operator<=>(const Ranked&, const Ranked&) = default;
};

TEST(SortById, EqualsAPlainSortWhicheverBytesDiffer) {
  std::mt19937 random(1);
  const auto draw = [&] { return static_cast<std::uint32_t>(random()); };
  const auto by_rank = [](const Ranked& a, const Ranked& b) { return a.rank < b.rank; };
  Vector<Ranked> spare;
  for (const std::uint32_t mask : {0U, 0x7U, 0xFF00U, 0x80000001U, 0xFFFFFFU, ~0U}) {
    for (const std::size_t size : {0, 1, 47, 48, 49, 1000}) {
      Vector<Ranked> items(size);
      for (Ranked& item : items) item = {draw() & mask, draw()};
      Vector<Ranked> expected = items;
      std::sort(expected.begin(), expected.end());
      sort_by_id(items, spare, by_rank);
      EXPECT_TRUE(items == expected) << size << " items, mask " << mask;

      for (Ranked& item : items) item.rank = ~item.rank;  // only the ids are now in order
      sort_by_id(items, spare, by_rank);
      EXPECT_TRUE(std::is_sorted(items.begin(), items.end())) << size << " items, mask " << mask;
    }
  }
}

}  // namespace
}  // namespace cellstep::jobs
