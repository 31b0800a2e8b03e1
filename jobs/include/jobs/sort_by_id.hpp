#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "jobs/memory.hpp"

namespace cellstep::jobs {

/// Sorts items by their 32-bit `id`, and those that share one by `before`. A radix sort that skips
/// the bits in which no ids differ. It moves them between `items` and `spare`, which is as long,
/// and answers the one in which they end.
template <class Item, class Before>
[[nodiscard]] std::span<Item> sorted_by_id(std::span<Item> items, std::span<Item> spare,
                                           Before before) {
  constexpr std::size_t min_for_radix = 48;
  constexpr std::uint32_t digit_mask = 0x1FF;
  if (items.size() < min_for_radix) {
    std::sort(items.begin(), items.end(), [&](const Item& a, const Item& b) {
      return a.id != b.id ? a.id < b.id : before(a, b);
    });
    return items;
  }

  std::uint32_t differing = 0;
  bool ascending = true;
  for (std::size_t index = 1; index < items.size(); ++index) {
    differing |= items[index].id ^ items[0].id;
    ascending &= items[index - 1].id <= items[index].id;
  }
  while (!ascending && differing != 0) {
    const int shift = std::countr_zero(differing);
    differing &= ~(digit_mask << shift);
    std::array<std::uint32_t, digit_mask + 1> starts{};
    for (const Item& item : items) ++starts[item.id >> shift & digit_mask];
    std::uint32_t total = 0;
    for (std::uint32_t& start : starts) {
      const std::uint32_t count = std::exchange(start, total);
      total += count;
    }
    for (const Item& item : items) spare[starts[item.id >> shift & digit_mask]++] = item;
    std::swap(items, spare);
  }
  for (auto first = items.begin(); first != items.end();) {
    auto last = first + 1;
    while (last != items.end() && last->id == first->id) ++last;
    if (!std::is_sorted(first, last, before)) std::sort(first, last, before);
    first = last;
  }
  return items;
}

/// The same for a whole vector. `spare` is working memory.
template <class Item, class Before>
void sort_by_id(Vector<Item>& items, Vector<Item>& spare, Before before) {
  spare.reserve(items.capacity());
  spare.resize(items.size());
  if (sorted_by_id<Item>(items, spare, before).data() != items.data()) items.swap(spare);
}

}  // namespace cellstep::jobs
