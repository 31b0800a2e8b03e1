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

/// One register's worth of every column.
struct Lanes {
  std::size_t at;

  [[nodiscard]] HWY_INLINE Real get(const WalkerColumns::Column& from) const {
    return hn::Load(Tag(), &from[at]);
  }
  template <std::size_t Count>
  [[nodiscard]] HWY_INLINE Vec3 vector(const WalkerColumns::Columns<Count>& from) const {
    return {get(from[0]), get(from[1]), get(from[2])};
  }
  [[nodiscard]] HWY_INLINE Quat quat(const WalkerColumns::Columns<4>& from) const {
    return {get(from[0]), get(from[1]), get(from[2]), get(from[3])};
  }
  [[nodiscard]] HWY_INLINE Plane plane(const WalkerColumns::Columns<4>& from) const {
    return {vector(from), get(from[3])};
  }
  HWY_INLINE void put(WalkerColumns::Column& to, const Real& value) const {
    hn::Store(value.lanes, Tag(), &to[at]);
  }
  HWY_INLINE void put(WalkerColumns::Columns<3>& to, const Vec3& v) const {
    put(to[0], v.x);
    put(to[1], v.y);
    put(to[2], v.z);
  }
  HWY_INLINE void put(WalkerColumns::Columns<4>& to, const Quat& q) const {
    put(to[0], q.w);
    put(to[1], q.x);
    put(to[2], q.y);
    put(to[3], q.z);
  }
  HWY_INLINE void keep_valid(WalkerColumns& columns, const Mask& mask) const {
    put(columns.valid, select(mask, get(columns.valid), 0.0F));
  }
};

HWY_FLATTEN void begin_strides(WalkerColumns& columns, std::size_t count) {
  for (Lanes lanes{0}; lanes.at < count; lanes.at += hn::Lanes(Tag())) {
    const Vec3 origin = lanes.vector(columns.origin);
    const Quat held = lanes.quat(columns.rotation);
    const Vec3 wanted = origin + rotate(held, lanes.vector(columns.translation));
    const Quat rotation = turned(held, lanes.quat(columns.turn));
    lanes.put(columns.translation, wanted);
    lanes.put(columns.rotation, rotation);

    const Vec3 path = wanted - origin;
    const Vec3 wall{lanes.get(columns.wall[0]), lanes.get(columns.wall[1]), 0.0F};
    const Stride stride = begin_stride(origin, path, rotate(rotation, lanes.vector(columns.foot)),
                                       lanes.get(columns.radius), lanes.plane(columns.plane), wall);
    lanes.put(columns.foot, stride.foot);
    lanes.put(columns.end, stride.end);
    lanes.put(columns.distance, length(path));
    lanes.keep_valid(columns, both(stride.valid, largest_component(path) > epsilon));
  }
}

HWY_FLATTEN void finish_strides(WalkerColumns& columns, std::size_t count) {
  for (Lanes lanes{0}; lanes.at < count; lanes.at += hn::Lanes(Tag())) {
    Stride stride{lanes.vector(columns.origin), lanes.vector(columns.foot),
                  lanes.get(columns.radius), lanes.vector(columns.end),
                  lanes.get(columns.valid) > 0.0F};
    finish_stride(stride, lanes.plane(columns.plane), lanes.get(columns.depth));
    lanes.put(columns.end[2], stride.end.z);
    lanes.keep_valid(columns, stride.valid);
  }
}

}  // namespace cellstep::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cellstep::physics {

HWY_EXPORT(begin_strides);
HWY_EXPORT(finish_strides);

void begin_strides(WalkerColumns& columns, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(begin_strides)(columns, count);
}

void finish_strides(WalkerColumns& columns, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(finish_strides)(columns, count);
}

}  // namespace cellstep::physics
#endif
