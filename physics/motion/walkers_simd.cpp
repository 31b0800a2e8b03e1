// The arithmetic of algebra.inl and ground.inl on a register of objects at a time. Only add,
// subtract, multiply, divide and square root are used, which round alike on every target.
#include "motion/walkers.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/walkers_simd.cpp"
// Scalable vectors cannot be members of a struct.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#include <hwy/foreach_target.h>
// This must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cellstep::physics::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, 16>;

struct Mask {
  hn::Mask<Tag> lanes;
};

struct Real {
  hn::Vec<Tag> lanes;
  HWY_INLINE Real(hn::Vec<Tag> each) : lanes(each) {}
  HWY_INLINE Real(float all) : lanes(hn::Set(Tag(), all)) {}
};

HWY_INLINE Real operator+(const Real& a, const Real& b) { return hn::Add(a.lanes, b.lanes); }
HWY_INLINE Real operator-(const Real& a, const Real& b) { return hn::Sub(a.lanes, b.lanes); }
HWY_INLINE Real operator*(const Real& a, const Real& b) { return hn::Mul(a.lanes, b.lanes); }
HWY_INLINE Real operator/(const Real& a, const Real& b) { return hn::Div(a.lanes, b.lanes); }
HWY_INLINE Real operator-(const Real& a) { return hn::Neg(a.lanes); }
HWY_INLINE Mask operator<(const Real& a, const Real& b) { return {hn::Lt(a.lanes, b.lanes)}; }
HWY_INLINE Mask operator<=(const Real& a, const Real& b) { return {hn::Le(a.lanes, b.lanes)}; }
HWY_INLINE Mask operator>(const Real& a, const Real& b) { return b < a; }
HWY_INLINE Mask operator>=(const Real& a, const Real& b) { return b <= a; }
HWY_INLINE Mask both(const Mask& a, const Mask& b) { return {hn::And(a.lanes, b.lanes)}; }
HWY_INLINE Mask either(const Mask& a, const Mask& b) { return {hn::Or(a.lanes, b.lanes)}; }
HWY_INLINE Mask negated(const Mask& a) { return {hn::Not(a.lanes)}; }
HWY_INLINE bool any(const Mask& a) { return !hn::AllFalse(Tag(), a.lanes); }
HWY_INLINE Real root(const Real& a) { return hn::Sqrt(a.lanes); }
HWY_INLINE Real magnitude(const Real& a) { return hn::Abs(a.lanes); }
HWY_INLINE Real select(const Mask& mask, const Real& a, const Real& b) {
  return hn::IfThenElse(mask.lanes, a.lanes, b.lanes);
}
HWY_INLINE Real larger(const Real& a, const Real& b) { return select(a > b, a, b); }

struct Vec3 {
  Real x, y, z;
};
struct Quat {
  Real w, x, y, z;
};
struct Plane {
  Vec3 normal;
  Real d;
};

#include "math/algebra.inl"
// This builds on algebra.inl.
#include "collision/ground.inl"
#include "space/diagonals.inl"

struct Four {
  Real a, b, c, d;

  [[nodiscard]] HWY_INLINE Vec3 vector() const { return {a, b, c}; }
  [[nodiscard]] HWY_INLINE Quat quat() const { return {a, b, c, d}; }
  [[nodiscard]] HWY_INLINE Plane plane() const { return {vector(), d}; }
};

/// One register's worth of the table.
struct Lanes {
  using Column = WalkerTable::Column;
  WalkerTable& table;
  std::size_t at = 0;

  [[nodiscard]] HWY_INLINE Real get(const Column& from) const { return hn::Load(Tag(), &from[at]); }
  [[nodiscard]] HWY_INLINE Vec3 get(const std::array<Column, 3>& from) const {
    return {get(from[0]), get(from[1]), get(from[2])};
  }
  [[nodiscard]] HWY_INLINE Four get(const WalkerTable::Rows& from) const {
    Four four{0.0F, 0.0F, 0.0F, 0.0F};
    hn::LoadInterleaved4(Tag(), from[at].data(), four.a.lanes, four.b.lanes, four.c.lanes,
                         four.d.lanes);
    return four;
  }
  HWY_INLINE void put(Column& to, const Real& value) const {
    hn::Store(value.lanes, Tag(), &to[at]);
  }
  HWY_INLINE void put(std::array<Column, 3>& to, const Vec3& v) const {
    put(to[0], v.x);
    put(to[1], v.y);
    put(to[2], v.z);
  }
  HWY_INLINE void put(WalkerTable::Rows& to, const Four& four) const {
    hn::StoreInterleaved4(four.a.lanes, four.b.lanes, four.c.lanes, four.d.lanes, Tag(),
                          to[at].data());
  }
  /// Where `holds` is false, a route can be no better than `otherwise`.
  HWY_INLINE void require(const Mask& holds, Route otherwise) const {
    const Real route = get(table.route);
    const Real limit = static_cast<float>(otherwise);
    put(table.route, select(either(holds, route < limit), route, limit));
  }
};

/// Whether a point is in a square whose south-west corner is the origin, and `margin` clear of its
/// edges.
HWY_INLINE Mask is_inside(const Vec3& point, float size, const Real& margin) {
  return both(both(point.x > margin, point.y > margin), larger(point.x, point.y) < size - margin);
}

HWY_INLINE Mask same_bits(const Real& a, const Real& b) {
  const hn::RebindToSigned<Tag> bits;
  return {hn::RebindMask(Tag(), hn::Eq(hn::BitCast(bits, a.lanes), hn::BitCast(bits, b.lanes)))};
}

/// Numbers the triangle under the foot, for either diagonal, since those are not known here.
HWY_INLINE void locate_foot(const Lanes& lanes, const Stride& stride, const Real& extent) {
  const Vec3 center = stride.end + stride.foot;
  const Real column = hn::Floor((center.x / cell_size).lanes);
  const Real row = hn::Floor((center.y / cell_size).lanes);
  const Vec3 corner{column * cell_size, row * cell_size, 0.0F};
  const Vec3 inside = center - corner;
  const Real first = (column * static_cast<float>(cells_per_side) + row) * 2.0F;
  lanes.put(lanes.table.triangle[0], select(is_first_if_falling(inside), first, first + 1.0F));
  lanes.put(lanes.table.triangle[1], select(is_first_if_rising(inside), first, first + 1.0F));
  // In the next landblock's coordinates, a point that is barely inside rounds onto the edge.
  lanes.require(
      both(is_inside(center, landblock_size, 0.0F), is_inside(inside, cell_size, epsilon)),
      Route::unknown);
  lanes.require(is_inside(stride.end - corner, cell_size, extent + extent_slack),
                Route::open_ground);
}

HWY_INLINE Mask is_upright(const Quat& q) { return larger(magnitude(q.x), magnitude(q.y)) <= 0.0F; }

HWY_FLATTEN void begin_strides(WalkerTable& table, std::size_t count) {
  for (Lanes lanes{table}; lanes.at < count; lanes.at += hn::Lanes(Tag())) {
    const Four position = lanes.get(table.origin);
    const Vec3 origin{position.b, position.c, position.d};
    const Quat held = lanes.get(table.rotation).quat();
    const Vec3 wanted = origin + rotate(held, lanes.get(table.translation).vector());
    const Quat rotation = turned(held, lanes.get(table.turn).quat());
    const Vec3 path = wanted - origin;
    lanes.put(table.translation, {wanted.x, wanted.y, wanted.z, length(path)});
    lanes.put(table.rotation, {rotation.w, rotation.x, rotation.y, rotation.z});
    lanes.require(
        both(both(is_upright(held), is_upright(rotation)), largest_component(path) > epsilon),
        Route::unknown);

    const Four foot = lanes.get(table.foot);
    const Four sizes = lanes.get(table.sizes);
    const Stride stride = begin_stride(origin, path, rotate(rotation, foot.vector()), foot.d,
                                       lanes.get(table.contact).plane(), {sizes.c, sizes.d, 0.0F});
    lanes.put(table.start, origin);
    lanes.put(table.turned_foot, stride.foot);
    lanes.put(table.end, stride.end);
    lanes.put(table.radius, stride.radius);
    lanes.put(table.depth, sizes.a);
    lanes.require(stride.valid, Route::unknown);
    locate_foot(lanes, stride, sizes.b);
  }
}

HWY_FLATTEN void finish_strides(WalkerTable& table, std::size_t count) {
  for (Lanes lanes{table}; lanes.at < count; lanes.at += hn::Lanes(Tag())) {
    Stride stride{lanes.get(table.start), lanes.get(table.turned_foot), lanes.get(table.radius),
                  lanes.get(table.end), lanes.get(table.route) > 0.0F};
    const Four ground = lanes.get(table.ground);
    finish_stride(stride, ground.plane(), lanes.get(table.depth));
    lanes.put(table.end[2], stride.end.z);
    lanes.require(stride.valid, Route::unknown);
    const Four contact = lanes.get(table.contact);
    lanes.require(both(both(same_bits(ground.a, contact.a), same_bits(ground.b, contact.b)),
                       both(same_bits(ground.c, contact.c), same_bits(ground.d, contact.d))),
                  Route::open_ground);
  }
}

}  // namespace cellstep::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cellstep::physics {

HWY_EXPORT(begin_strides);
HWY_EXPORT(finish_strides);

void begin_strides(WalkerTable& table, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(begin_strides)(table, count);
}

void finish_strides(WalkerTable& table, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(finish_strides)(table, count);
}

}  // namespace cellstep::physics
#endif
