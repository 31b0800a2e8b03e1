// `members_in_capsule`, for each vector target that Highway has.
#include "core/state/capsule.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/state/capsule_simd.cpp"
#include <hwy/foreach_target.h>
// This must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cellstep::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

jobs::MemberBits members_in_capsule(const jobs::Batch& batch, std::uint32_t size,
                                    const GridCapsule& capsule,
                                    const std::array<std::uint32_t, 2>& skipped_keys) {
  constexpr hn::CappedTag<float, 16> floats;
  constexpr hn::CappedTag<std::int32_t, 16> integers;
  constexpr hn::CappedTag<std::uint32_t, 16> keys;
  const auto less = [&](const std::int32_t* column, std::int32_t value) HWY_ATTR {
    return hn::ConvertTo(floats, hn::Sub(hn::Load(integers, column), hn::Set(integers, value)));
  };
  const jobs::Disc start = capsule.start;
  const auto dx = hn::Set(floats, capsule.dx);
  const auto dy = hn::Set(floats, capsule.dy);
  const auto inverse =
      hn::Set(floats, 1 / std::max(capsule.dx * capsule.dx + capsule.dy * capsule.dy, 1.0F));
  const auto marks_from = [&](std::size_t first) HWY_ATTR {
    const std::size_t count = std::min<std::size_t>(size - first, 64);
    std::uint64_t marks = 0;
    for (std::size_t lane = 0; lane < count; lane += hn::Lanes(floats)) {
      const auto x = less(&batch.x[first + lane], start.x);
      const auto y = less(&batch.y[first + lane], start.y);
      const auto reach = less(&batch.radius[first + lane], -start.radius);
      const auto along = hn::Mul(hn::Add(hn::Mul(x, dx), hn::Mul(y, dy)), inverse);
      const auto nearest = hn::Min(hn::Max(along, hn::Zero(floats)), hn::Set(floats, 1));
      const auto miss_x = hn::Sub(x, hn::Mul(dx, nearest));
      const auto miss_y = hn::Sub(y, hn::Mul(dy, nearest));
      const auto meets =
          hn::Le(hn::Add(hn::Mul(miss_x, miss_x), hn::Mul(miss_y, miss_y)), hn::Mul(reach, reach));
      const auto key = hn::Load(keys, &batch.key[first + lane]);
      const auto skipped = hn::Or(hn::Eq(key, hn::Set(keys, skipped_keys[0])),
                                  hn::Eq(key, hn::Set(keys, skipped_keys[1])));
      std::array<std::uint8_t, 8> bytes{};
      hn::StoreMaskBits(floats, hn::AndNot(hn::RebindMask(floats, skipped), meets), bytes.data());
      marks |= (std::uint64_t{bytes[0]} | std::uint64_t{bytes[1]} << 8U) << lane;
    }
    return marks & jobs::first_bits(count);
  };
  return {{marks_from(0), size > 64 ? marks_from(64) : 0}};
}

}  // namespace cellstep::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cellstep::detail {

HWY_EXPORT(members_in_capsule);

jobs::MemberBits members_in_capsule(const jobs::Batch& batch, std::uint32_t size,
                                    const GridCapsule& capsule,
                                    const std::array<std::uint32_t, 2>& skipped_keys) {
  return HWY_DYNAMIC_DISPATCH(members_in_capsule)(batch, size, capsule, skipped_keys);
}

}  // namespace cellstep::detail
#endif
