// The loops over a batch's columns, for each vector target that Highway has.
#include <numeric>
#include <utility>

#include "jobs/batch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "batches_simd.cpp"
#include <hwy/foreach_target.h>
// This must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cellstep::jobs::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> floats;
constexpr hn::CappedTag<std::int32_t, 16> integers;

template <class Tag, class Mask>
HWY_INLINE std::uint64_t mask_bits(Tag tag, Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  std::uint64_t bits = 0;
  for (std::size_t byte = 0; byte < (hn::MaxLanes(tag) + 7) / 8; ++byte) {
    bits |= std::uint64_t{bytes[byte]} << 8 * byte;
  }
  return bits;
}

HWY_INLINE void keep_first(MemberBits& bits, std::size_t count) {
  for (std::size_t word = 0; word < bits.size(); ++word) {
    bits[word] &= first_bits(count - std::min(count, word * 64));
  }
}

/// Where a rectangle's edges leave a gap to those of the squares about some points.
template <class Vector>
HWY_INLINE auto misses(const Rect& rect, Vector x, Vector y, Vector radius) {
  const auto across =
      hn::Max(hn::Sub(hn::Set(integers, rect.west), x), hn::Sub(x, hn::Set(integers, rect.east)));
  const auto along =
      hn::Max(hn::Sub(hn::Set(integers, rect.south), y), hn::Sub(y, hn::Set(integers, rect.north)));
  return hn::Gt(hn::Max(across, along), radius);
}

MemberBits bits_of(const std::uint8_t* column, std::uint32_t size, std::uint8_t value) {
  constexpr hn::CappedTag<std::uint8_t, 32> bytes;
  MemberBits bits{};
  for (std::size_t at = 0; at < batch_capacity; at += hn::Lanes(bytes)) {
    bits[at / 64] |= mask_bits(bytes, hn::Eq(hn::LoadU(bytes, column + at), hn::Set(bytes, value)))
                     << at % 64;
  }
  keep_first(bits, size);
  return bits;
}

using Radii = Batch::Column<std::int32_t>;

HWY_INLINE MemberBits squares_overlapping(const Batch& batch, const Radii& radii,
                                          std::uint32_t size, const Rect& rect) {
  MemberBits bits{};
  for (std::size_t at = 0; at < size; at += hn::Lanes(integers)) {
    const auto apart = misses(rect, hn::Load(integers, &batch.x[at]),
                              hn::Load(integers, &batch.y[at]), hn::Load(integers, &radii[at]));
    bits[at / 64] |= mask_bits(integers, hn::Not(apart)) << at % 64;
  }
  keep_first(bits, size);
  return bits;
}

MemberBits members_overlapping(const Batch& batch, std::uint32_t size, const Rect& rect) {
  return squares_overlapping(batch, batch.radius, size, rect);
}

MemberBits members_tagged(const Batch& batch, std::uint32_t size,
                          std::span<const std::uint32_t> tags) {
  constexpr hn::CappedTag<std::uint32_t, 16> words;
  MemberBits bits{};
  for (std::size_t at = 0; at < size; at += hn::Lanes(words)) {
    const auto own = hn::Load(words, &batch.tag[at]);
    auto least = hn::Set(words, 1);
    for (const std::uint32_t tag : tags) least = hn::Min(least, hn::Xor(own, hn::Set(words, tag)));
    bits[at / 64] |= mask_bits(words, hn::Eq(least, hn::Zero(words))) << at % 64;
  }
  keep_first(bits, size);
  return bits;
}

HWY_INLINE Rect bounds_of(const Batch& batch, const Radii& radii, std::uint32_t size) {
  const auto far = hn::Set(integers, Rect::far);
  auto west = far;
  auto south = far;
  auto east = hn::Neg(far);
  auto north = east;
  for (std::size_t at = 0; at < size; at += hn::Lanes(integers)) {
    const auto x = hn::Load(integers, &batch.x[at]);
    const auto y = hn::Load(integers, &batch.y[at]);
    // An unused lane gets a radius so negative that it widens nothing.
    const auto radius = hn::IfThenElse(hn::FirstN(integers, size - at),
                                       hn::Load(integers, &radii[at]), hn::Neg(far));
    west = hn::Min(west, hn::Sub(x, radius));
    south = hn::Min(south, hn::Sub(y, radius));
    east = hn::Max(east, hn::Add(x, radius));
    north = hn::Max(north, hn::Add(y, radius));
  }
  return {hn::GetLane(hn::MinOfLanes(integers, west)), hn::GetLane(hn::MinOfLanes(integers, south)),
          hn::GetLane(hn::MaxOfLanes(integers, east)),
          hn::GetLane(hn::MaxOfLanes(integers, north))};
}

Rect measure(const Batch& batch, std::uint32_t size, const Rect& region, MemberBits& migrants) {
  for (std::size_t at = 0; at < size; at += hn::Lanes(integers)) {
    const auto outside = misses(region, hn::Load(integers, &batch.x[at]),
                                hn::Load(integers, &batch.y[at]), hn::Zero(integers));
    migrants[at / 64] |= mask_bits(integers, outside) << at % 64;
  }
  keep_first(migrants, size);
  return bounds_of(batch, batch.radius, size);
}

MemberBits cores_near(const Batch& batch, std::uint32_t size, const Batch& other,
                      std::uint32_t other_size) {
  return squares_overlapping(batch, batch.core, size, bounds_of(other, other.core, other_size));
}

/// Where two discs overlap, given the offset between them and the sum of their radii.
template <class Vector>
HWY_INLINE auto overlap(Vector across, Vector along, Vector radii) {
  const auto dx = hn::ConvertTo(floats, across);
  const auto dy = hn::ConvertTo(floats, along);
  const auto touch = hn::ConvertTo(floats, radii);
  return hn::Le(hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy)), hn::Mul(touch, touch));
}

template <bool Discs, bool Cores>
HWY_INLINE Overlaps overlaps_in(const Batch& batch, std::uint32_t size, const Disc& disc,
                                std::int32_t core) {
  const auto x = hn::Set(integers, disc.x);
  const auto y = hn::Set(integers, disc.y);
  const auto bits_at = [&](std::size_t at, std::int32_t radius, const auto& radii) HWY_ATTR {
    return mask_bits(floats,
                     overlap(hn::Sub(x, hn::Load(integers, &batch.x[at])),
                             hn::Sub(y, hn::Load(integers, &batch.y[at])),
                             hn::Add(hn::Set(integers, radius), hn::Load(integers, &radii[at]))));
  };
  const auto word_from = [&](std::size_t first) HWY_ATTR {
    const std::size_t count = std::min<std::size_t>(size - first, 64);
    std::uint64_t discs = 0;
    std::uint64_t cores = 0;
    for (std::size_t lane = 0; lane < count; lane += hn::Lanes(integers)) {
      if constexpr (Discs) discs |= bits_at(first + lane, disc.radius, batch.radius) << lane;
      if constexpr (Cores) cores |= bits_at(first + lane, core, batch.core) << lane;
    }
    return std::pair(discs & first_bits(count), cores & first_bits(count));
  };
  const auto low = word_from(0);
  const auto high = size > 64 ? word_from(64) : decltype(low){};
  return {{{low.first, high.first}}, {{low.second, high.second}}};
}

Overlaps find_overlaps(const Batch& batch, std::uint32_t size, const Disc& disc,
                       std::int32_t core) {
  return overlaps_in<true, true>(batch, size, disc, core);
}

/// A batch's cores, sorted into strips across the longer side of its bounds.
struct Strips {
  static constexpr std::size_t count = 128;
  using Column = std::array<std::int32_t, batch_capacity + 16>;

  alignas(cache_line) Column along;
  alignas(cache_line) Column across;
  alignas(cache_line) Column cores;
  std::array<std::uint8_t, batch_capacity + 16> members;
  std::int32_t window;  ///< once a later core is this far along, so is all that could overlap
};

HWY_INLINE void sort_into_strips(const Batch& batch, const BatchSummary& summary, Strips& strips) {
  const Rect& bounds = summary.bounds;
  const std::uint32_t size = summary.size;
  const bool wide = bounds.east - bounds.west >= bounds.north - bounds.south;
  const Batch::Column<std::int32_t>& along = wide ? batch.x : batch.y;
  const Batch::Column<std::int32_t>& across = wide ? batch.y : batch.x;
  const std::int32_t least = wide ? bounds.west : bounds.south;
  const std::int32_t length = (wide ? bounds.east : bounds.north) - least;
  const auto shift =
      static_cast<int>(std::bit_width(static_cast<std::size_t>(length) / Strips::count));

  alignas(cache_line) Batch::Column<std::int32_t> strip_of;
  auto largest = hn::Zero(integers);
  for (std::size_t at = 0; at < size; at += hn::Lanes(integers)) {
    const auto offset = hn::Sub(hn::Load(integers, &along[at]), hn::Set(integers, least));
    hn::Store(hn::ShiftRightSame(offset, shift), integers, &strip_of[at]);
    largest = hn::Max(largest, hn::IfThenElseZero(hn::FirstN(integers, size - at),
                                                  hn::Load(integers, &batch.core[at])));
  }
  strips.window = 2 * hn::GetLane(hn::MaxOfLanes(integers, largest)) + (1 << shift);

  std::array<std::uint8_t, Strips::count> ends{};
  for (std::uint32_t member = 0; member < size; ++member) ++ends[strip_of[member]];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  for (std::uint32_t member = 0; member < size; ++member) {
    const std::size_t place = --ends[strip_of[member]];
    strips.along[place] = along[member];
    strips.across[place] = across[member];
    strips.cores[place] = batch.core[member];
    strips.members[place] = static_cast<std::uint8_t>(member);
  }
  // The padding is out of every window, and its cores are apart from each other too.
  for (std::size_t at = 0; at < 16; at += hn::Lanes(integers)) {
    const std::int32_t beyond = least + length + strips.window + 1 + static_cast<std::int32_t>(at);
    hn::StoreU(hn::Iota(integers, beyond), integers, &strips.along[size + at]);
    hn::StoreU(hn::Zero(integers), integers, &strips.across[size + at]);
    hn::StoreU(hn::Zero(integers), integers, &strips.cores[size + at]);
  }
}

// Sort and sweep: each register of cores is tested against the cores one, two and more places later
// in the sorted order, until all of those are too far away.
HWY_NOINLINE void sort_and_sweep(const Batch& batch, const BatchSummary& summary,
                                 CoreOverlaps& overlaps) {
  struct OverlapMask {
    std::uint8_t at;
    std::uint8_t later;
    std::uint16_t lanes;
  };
  Strips strips;
  sort_into_strips(batch, summary, strips);
  const std::size_t size = summary.size;
  const auto window = hn::Set(integers, strips.window);
  // A scalable vector may have as few as 128 bits, whatever `MaxLanes` says.
  constexpr std::size_t min_lanes = std::min<std::size_t>(hn::MaxLanes(integers), 4);
  std::array<OverlapMask, batch_capacity*(batch_capacity / min_lanes + 1) / 2> meetings;
  std::size_t count = 0;
  for (std::size_t at = 0; at < size; at += hn::Lanes(integers)) {
    const auto along = hn::Load(integers, &strips.along[at]);
    const auto across = hn::Load(integers, &strips.across[at]);
    const auto cores = hn::Load(integers, &strips.cores[at]);
    for (std::size_t later = at + 1; later < size; ++later) {
      const auto gap = hn::Sub(hn::LoadU(integers, &strips.along[later]), along);
      if (hn::AllTrue(integers, hn::Gt(gap, window))) break;
      const std::uint64_t lanes = mask_bits(
          floats, overlap(gap, hn::Sub(hn::LoadU(integers, &strips.across[later]), across),
                          hn::Add(hn::LoadU(integers, &strips.cores[later]), cores)));
      meetings[count] = {static_cast<std::uint8_t>(at), static_cast<std::uint8_t>(later),
                         static_cast<std::uint16_t>(lanes)};
      count += lanes != 0 ? 1 : 0;
    }
  }

  for (const OverlapMask& meeting : std::span(meetings).first(count)) {
    for (unsigned lanes = meeting.lanes; lanes != 0; lanes &= lanes - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
      const std::uint32_t one = strips.members[meeting.at + lane];
      const std::uint32_t other = strips.members[meeting.later + lane];
      overlaps.crowded.set(one);
      overlaps.crowded.set(other);
      overlaps.partners[one].set(other);
      overlaps.partners[other].set(one);
    }
  }
}

void find_core_overlaps(const Batch& batch, const BatchSummary& summary, const MemberBits& movers,
                        CoreOverlaps& overlaps) {
  for_each_bit(std::exchange(overlaps.crowded, {}),
               [&](std::uint32_t member) { overlaps.partners[member] = {}; });
  // Testing every pair is quicker than sorting, while there are few.
  constexpr std::size_t max_tests = 256;
  if (std::size_t{movers.count()} * summary.size > max_tests * hn::Lanes(integers)) {
    return sort_and_sweep(batch, summary, overlaps);
  }
  for (std::uint32_t word = 0; word < movers.size(); ++word) {
    std::uint64_t crowded = 0;
    for (std::uint64_t bits = movers[word]; bits != 0; bits &= bits - 1) {
      const std::uint32_t member = word * 64 + static_cast<std::uint32_t>(std::countr_zero(bits));
      MemberBits& partners = overlaps.partners[member];
      const MemberBits found =
          overlaps_in<false, true>(batch, summary.size, batch.disc(member), batch.core[member])
              .cores;
      const std::uint64_t own = bits & ~(bits - 1);
      partners = {{found[0] & ~(word == 0 ? own : 0), found[1] & ~(word == 1 ? own : 0)}};
      crowded |= partners.any() ? own : 0;
    }
    overlaps.crowded[word] = crowded;
  }
}

}  // namespace cellstep::jobs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cellstep::jobs {

HWY_EXPORT(members_overlapping);
HWY_EXPORT(members_tagged);
HWY_EXPORT(bits_of);
HWY_EXPORT(measure);
HWY_EXPORT(cores_near);
HWY_EXPORT(find_overlaps);
HWY_EXPORT(find_core_overlaps);

MemberBits members_overlapping(const Batch& batch, std::uint32_t size, const Rect& rect) {
  return HWY_DYNAMIC_DISPATCH(members_overlapping)(batch, size, rect);
}

MemberBits members_tagged(const Batch& batch, std::uint32_t size,
                          std::span<const std::uint32_t> tags) {
  return HWY_DYNAMIC_DISPATCH(members_tagged)(batch, size, tags);
}

MemberBits bits_of(const std::uint8_t* column, std::uint32_t size, std::uint8_t value) {
  return HWY_DYNAMIC_DISPATCH(bits_of)(column, size, value);
}

Rect measure(const Batch& batch, std::uint32_t size, const Rect& region, MemberBits& migrants) {
  return HWY_DYNAMIC_DISPATCH(measure)(batch, size, region, migrants);
}

MemberBits cores_near(const Batch& batch, std::uint32_t size, const Batch& other,
                      std::uint32_t other_size) {
  return HWY_DYNAMIC_DISPATCH(cores_near)(batch, size, other, other_size);
}

Overlaps find_overlaps(const Batch& batch, std::uint32_t size, const Disc& disc,
                       std::int32_t core) {
  return HWY_DYNAMIC_DISPATCH(find_overlaps)(batch, size, disc, core);
}

void find_core_overlaps(const Batch& batch, const BatchSummary& summary, const MemberBits& movers,
                        CoreOverlaps& overlaps) {
  HWY_DYNAMIC_DISPATCH(find_core_overlaps)(batch, summary, movers, overlaps);
}

}  // namespace cellstep::jobs
#endif
