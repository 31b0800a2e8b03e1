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
HWY_INLINE std::uint64_t bits_of(Tag tag, Mask mask) {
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

MemberBits members_meeting(const Batch& batch, std::uint32_t size, const Rect& rect) {
  MemberBits bits{};
  for (std::size_t at = 0; at < size; at += hn::Lanes(integers)) {
    const auto apart =
        misses(rect, hn::Load(integers, &batch.x[at]), hn::Load(integers, &batch.y[at]),
               hn::Load(integers, &batch.radius[at]));
    bits[at / 64] |= bits_of(integers, hn::Not(apart)) << at % 64;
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
    strays[at / 64] |= bits_of(integers, misses(region, x, y, hn::Zero(integers))) << at % 64;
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

void find_overlaps(const DiscColumns& discs, std::size_t count,
                   std::span<const std::uint8_t> subjects, std::size_t words, std::uint64_t* rows) {
  const float* const xs = discs.x.data();
  const float* const ys = discs.y.data();
  const float* const radii = discs.radius.data();
  for (const std::size_t subject : subjects) {
    const auto x = hn::Set(floats, xs[subject]);
    const auto y = hn::Set(floats, ys[subject]);
    const auto radius = hn::Set(floats, radii[subject]);
    for (std::size_t first = 0; first < words * 64; first += 64) {
      std::uint64_t bits = 0;
      const std::size_t span = std::min<std::size_t>(count - first, 64);
      for (std::size_t lane = 0; lane < span; lane += hn::Lanes(floats)) {
        const auto dx = hn::Sub(hn::LoadU(floats, xs + first + lane), x);
        const auto dy = hn::Sub(hn::LoadU(floats, ys + first + lane), y);
        const auto touch = hn::Add(hn::LoadU(floats, radii + first + lane), radius);
        const auto squared = hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy));
        bits |= bits_of(floats, hn::Le(squared, hn::Mul(touch, touch))) << lane;
      }
      *rows++ = bits & first_bits(span);
    }
  }
}

}  // namespace cellstep::jobs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cellstep::jobs {

HWY_EXPORT(members_meeting);
HWY_EXPORT(measure);
HWY_EXPORT(find_overlaps);

MemberBits members_meeting(const Batch& batch, std::uint32_t size, const Rect& rect) {
  return HWY_DYNAMIC_DISPATCH(members_meeting)(batch, size, rect);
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

void find_overlaps(const DiscColumns& discs, std::size_t count,
                   std::span<const std::uint8_t> subjects, std::size_t words, std::uint64_t* rows) {
  HWY_DYNAMIC_DISPATCH(find_overlaps)(discs, count, subjects, words, rows);
}

}  // namespace cellstep::jobs
#endif
