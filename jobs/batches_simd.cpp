// The loops over a batch's columns, for each vector target that Highway has.
#include "jobs/batches.hpp"
#include "jobs/rounds.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "batches_simd.cpp"
#include <hwy/foreach_target.h>
// This must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cellstep::jobs::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 8> floats;
constexpr hn::CappedTag<std::int32_t, 8> integers;

template <class Tag, class Mask>
HWY_INLINE std::uint64_t mask_bits(Tag tag, Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return bytes[0];
}

HWY_INLINE std::uint64_t first_bits(std::size_t count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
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

template <class Lane, class Test>
HWY_INLINE MemberBits bits_where(const Lane* values, std::uint32_t size, Test test) {
  constexpr hn::CappedTag<Lane, 8> tag;
  MemberBits bits{};
  for (std::size_t at = 0; at < size; at += hn::Lanes(tag)) {
    bits[at / 64] |= mask_bits(tag, test(tag, hn::Load(tag, values + at))) << at % 64;
  }
  keep_first(bits, size);
  return bits;
}

MemberBits bits_of(const Batch::Column<bool>& flags, std::uint32_t size) {
  return bits_where(reinterpret_cast<const std::uint8_t*>(flags.data()), size,
                    [](auto tag, auto bytes) HWY_ATTR { return hn::Ne(bytes, hn::Zero(tag)); });
}

MemberBits members_meeting(const Batch& batch, std::uint32_t size, const Rect& rect) {
  MemberBits bits{};
  for (std::size_t at = 0; at < size; at += hn::Lanes(integers)) {
    const auto apart =
        misses(rect, hn::Load(integers, &batch.x[at]), hn::Load(integers, &batch.y[at]),
               hn::Load(integers, &batch.radius[at]));
    bits[at / 64] |= mask_bits(integers, hn::Not(apart)) << at % 64;
  }
  keep_first(bits, size);
  return bits;
}

Rect measure(const Batch& batch, std::uint32_t size, const Rect& region, MemberBits& strays) {
  const auto far = hn::Set(integers, Rect::far);
  auto west = far;
  auto south = far;
  auto east = hn::Neg(far);
  auto north = east;
  for (std::size_t at = 0; at < size; at += hn::Lanes(integers)) {
    const auto x = hn::Load(integers, &batch.x[at]);
    const auto y = hn::Load(integers, &batch.y[at]);
    strays[at / 64] |= mask_bits(integers, misses(region, x, y, hn::Zero(integers))) << at % 64;
    // An unused lane gets a radius so negative that it widens nothing.
    const auto radius = hn::IfThenElse(hn::FirstN(integers, size - at),
                                       hn::Load(integers, &batch.radius[at]), hn::Neg(far));
    west = hn::Min(west, hn::Sub(x, radius));
    south = hn::Min(south, hn::Sub(y, radius));
    east = hn::Max(east, hn::Add(x, radius));
    north = hn::Max(north, hn::Add(y, radius));
  }
  keep_first(strays, size);
  return {hn::GetLane(hn::MinOfLanes(integers, west)), hn::GetLane(hn::MinOfLanes(integers, south)),
          hn::GetLane(hn::MaxOfLanes(integers, east)),
          hn::GetLane(hn::MaxOfLanes(integers, north))};
}

void find_overlaps(const Disc& disc, const DiscColumns& others, std::uint64_t* words) {
  const auto x = hn::Set(integers, disc.x);
  const auto y = hn::Set(integers, disc.y);
  const auto radius = hn::Set(integers, disc.radius);
  const auto [xs, ys, radii, count] = others;
  for (std::size_t first = 0; first < count; first += 64) {
    std::uint64_t bits = 0;
    const std::size_t span = std::min<std::size_t>(count - first, 64);
    for (std::size_t lane = 0; lane < span; lane += hn::Lanes(floats)) {
      const std::size_t at = first + lane;
      const auto dx = hn::ConvertTo(floats, hn::Sub(x, hn::LoadU(integers, xs + at)));
      const auto dy = hn::ConvertTo(floats, hn::Sub(y, hn::LoadU(integers, ys + at)));
      const auto touch = hn::ConvertTo(floats, hn::Add(radius, hn::LoadU(integers, radii + at)));
      const auto squared = hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy));
      bits |= mask_bits(floats, hn::Le(squared, hn::Mul(touch, touch))) << lane;
    }
    *words++ = bits & first_bits(span);
  }
}

// Every pair is tested, on squares and in 16 bits. Clamping only ever brings two members closer.
MemberBits find_crowded(const Batch& batch, std::uint32_t size) {
  constexpr hn::CappedTag<std::int16_t, 16> shorts;
  constexpr hn::Rebind<std::int16_t, std::remove_const_t<decltype(integers)>> narrowed;
  constexpr std::int32_t farthest = 16383;  // so that differences fit
  using Column = std::array<std::int16_t, batch_capacity>;
  alignas(cache_line) Column xs;
  alignas(cache_line) Column ys;
  alignas(cache_line) Column cores;
  alignas(cache_line) Column meetings;
  const std::size_t padded = (size + 31) / 32 * 32;
  for (std::size_t at = 0; at < padded; at += hn::Lanes(integers)) {
    const auto shorten = [&](const Batch::Column<std::int32_t>& from) HWY_ATTR {
      const auto offset = hn::Sub(hn::Load(integers, &from[at]), hn::Set(integers, from[0]));
      return hn::DemoteTo(narrowed, hn::Max(hn::Min(offset, hn::Set(integers, farthest)),
                                            hn::Set(integers, -farthest)));
    };
    hn::Store(shorten(batch.x), narrowed, &xs[at]);
    hn::Store(shorten(batch.y), narrowed, &ys[at]);
    hn::Store(hn::DemoteTo(narrowed, hn::Load(integers, &batch.core[at])), narrowed, &cores[at]);
  }
  // Two registers of members at a time share the cost of broadcasting the other party.
  const std::size_t lanes = hn::Lanes(shorts);
  for (std::size_t at = 0; at < size; at += 2 * lanes) {
    auto first = hn::Set(shorts, static_cast<std::int16_t>(size));
    auto second = first;
    for (std::size_t other = 0; other < size; ++other) {
      const auto misses_other = [&](std::size_t from) HWY_ATTR {
        const auto dx = hn::Abs(hn::Sub(hn::Load(shorts, &xs[from]), hn::Set(shorts, xs[other])));
        const auto dy = hn::Abs(hn::Sub(hn::Load(shorts, &ys[from]), hn::Set(shorts, ys[other])));
        const auto touch =
            hn::SaturatedAdd(hn::Load(shorts, &cores[from]), hn::Set(shorts, cores[other]));
        return hn::VecFromMask(shorts, hn::Gt(hn::Max(dx, dy), touch));
      };
      first = hn::Add(first, misses_other(at));  // a true lane is -1
      second = hn::Add(second, misses_other(at + lanes));
    }
    hn::Store(first, shorts, &meetings[at]);
    hn::Store(second, shorts, &meetings[at + lanes]);
  }
  return bits_where(meetings.data(), size,  // each member meets itself
                    [](auto tag, auto count) HWY_ATTR { return hn::Gt(count, hn::Set(tag, 1)); });
}

}  // namespace cellstep::jobs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cellstep::jobs {

HWY_EXPORT(members_meeting);
HWY_EXPORT(bits_of);
HWY_EXPORT(measure);
HWY_EXPORT(find_overlaps);
HWY_EXPORT(find_crowded);

MemberBits members_meeting(const Batch& batch, std::uint32_t size, const Rect& rect) {
  return HWY_DYNAMIC_DISPATCH(members_meeting)(batch, size, rect);
}

MemberBits bits_of(const Batch::Column<bool>& flags, std::uint32_t size) {
  return HWY_DYNAMIC_DISPATCH(bits_of)(flags, size);
}

std::int32_t Batches::refresh(std::uint32_t batch, MemberBits& strays) {
  BatchSummary& summary = summaries_[batch];
  const Rect& region = summary.region;
  const Rect bounds = HWY_DYNAMIC_DISPATCH(measure)(batches_[batch], summary.size, region, strays);
  summary.bounds = bounds;
  if (summary.size == 0) return 0;
  return std::max(region.distance_to(bounds.west, bounds.south),
                  region.distance_to(bounds.east, bounds.north));
}

void find_overlaps(const Disc& disc, const DiscColumns& others, std::uint64_t* words) {
  HWY_DYNAMIC_DISPATCH(find_overlaps)(disc, others, words);
}

MemberBits find_crowded(const Batch& batch, std::uint32_t size) {
  return HWY_DYNAMIC_DISPATCH(find_crowded)(batch, size);
}

}  // namespace cellstep::jobs
#endif
