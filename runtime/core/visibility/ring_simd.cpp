// `test_ring`, for each vector target that Highway has.
#include "core/visibility/ring.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/visibility/ring_simd.cpp"
#include <hwy/foreach_target.h>
// This must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cellstep::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

RingTest test_ring(const jobs::Batch& batch, std::uint32_t size, const jobs::Disc& ring) {
  constexpr hn::CappedTag<float, 16> floats;
  constexpr hn::CappedTag<std::int32_t, 16> integers;
  const auto less = [&](const std::int32_t* column, std::int32_t value) HWY_ATTR {
    return hn::ConvertTo(floats, hn::Sub(hn::Load(integers, column), hn::Set(integers, value)));
  };
  const auto bits_of = [&](auto mask) HWY_ATTR {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(floats, mask, bytes.data());
    return std::uint64_t{bytes[0]} | std::uint64_t{bytes[1]} << 8U;
  };
  RingTest test;
  for (std::size_t first = 0; first < size; first += 64) {
    const std::size_t count = std::min<std::size_t>(size - first, 64);
    std::uint64_t inside = 0;
    std::uint64_t touching = 0;
    std::uint64_t indoors = 0;
    for (std::size_t lane = 0; lane < count; lane += hn::Lanes(floats)) {
      const auto dx = less(&batch.x[first + lane], ring.x);
      const auto dy = less(&batch.y[first + lane], ring.y);
      const auto squared = hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy));
      const auto inner = hn::Min(less(&batch.radius[first + lane], ring.radius), hn::Zero(floats));
      const auto outer = less(&batch.radius[first + lane], -ring.radius);
      inside |= bits_of(hn::Lt(squared, hn::Mul(inner, inner))) << lane;
      touching |= bits_of(hn::Le(squared, hn::Mul(outer, outer))) << lane;
      const auto cells = hn::BitCast(
          integers, hn::Load(hn::RebindToUnsigned<decltype(integers)>(), &batch.tag[first + lane]));
      const auto is_room =
          hn::Gt(hn::And(cells, hn::Set(integers, 0xFFFF)), hn::Set(integers, 0xFF));
      indoors |= bits_of(hn::RebindMask(floats, is_room)) << lane;
    }
    const std::uint64_t used = ~std::uint64_t{0} >> (64 - count);
    test.inside[first / 64] = inside & used;
    test.touching[first / 64] = touching & used;
    test.indoors[first / 64] = indoors & used;
  }
  return test;
}

}  // namespace cellstep::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cellstep::detail {

HWY_EXPORT(test_ring);

RingTest test_ring(const jobs::Batch& batch, std::uint32_t size, const jobs::Disc& ring) {
  return HWY_DYNAMIC_DISPATCH(test_ring)(batch, size, ring);
}

}  // namespace cellstep::detail
#endif
