#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "jobs/memory.hpp"

namespace cellstep::jobs {

/// Sorts items by their 32-bit `id`, and those that share one by `before`. A radix sort that skips
/// the bytes in which no ids differ. `spare` is working memory.
template <class Item, class Before>
void sort_by_id(Vector<Item>& items, Vector<Item>& spare, Before before) {
  constexpr std::size_t fewest_for_radix = 48;
  const auto fully_before = [&](const Item& a, const Item& b) {
    return a.id != b.id ? a.id < b.id : before(a, b);
  };
  if (items.size() < fewest_for_radix) return std::sort(items.begin(), items.end(), fully_before);

  std::uint32_t differing = 0;
  bool ascending = true;
  for (std::size_t index = 1; index < items.size(); ++index) {
    differing |= items[index].id ^ items[0].id;
    ascending &= items[index - 1].id <= items[index].id;
  }
  spare.reserve(items.capacity());
  spare.resize(items.size());
  for (unsigned shift = 0; shift < 32 && !ascending; shift += 8) {
    if ((differing >> shift & 0xFFU) == 0) continue;
    std::array<std::uint32_t, 256> starts{};
    for (const Item& item : items) ++starts[item.id >> shift & 0xFFU];
    std::uint32_t total = 0;
    for (std::uint32_t& start : starts) {
      const std::uint32_t count = std::exchange(start, total);
      total += count;
    }
    for (const Item& item : items) spare[starts[item.id >> shift & 0xFFU]++] = item;
    items.swap(spare);
  }
  for (auto first = items.begin(); first != items.end();) {
    auto last = first + 1;
    while (last != items.end() && last->id == first->id) ++last;
    if (last - first > 1) std::sort(first, last, before);
    first = last;
  }
}

}  // namespace cellstep::jobs
