// Vector and quaternion arithmetic, written once for one object and for a register of them.
// The including namespace supplies Real, Mask, Vec3, Quat, Plane and their primitives, as
// vector.hpp does.

CELLSTEP_INLINE Vec3 operator+(const Vec3& a, const Vec3& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
CELLSTEP_INLINE Vec3 operator-(const Vec3& a, const Vec3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
CELLSTEP_INLINE Vec3 operator-(const Vec3& a) { return {-a.x, -a.y, -a.z}; }
CELLSTEP_INLINE Vec3 operator*(const Vec3& a, FloatV s) { return {a.x * s, a.y * s, a.z * s}; }

CELLSTEP_INLINE FloatV dot(const Vec3& a, const Vec3& b) {
  return (a.x * b.x + a.y * b.y) + a.z * b.z;
}
CELLSTEP_INLINE Vec3 cross(const Vec3& a, const Vec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
CELLSTEP_INLINE FloatV length(const Vec3& a) { return sqrt(dot(a, a)); }
CELLSTEP_INLINE Vec3 horizontal(const Vec3& a) { return {a.x, a.y, 0.0F}; }
CELLSTEP_INLINE FloatV horizontal_squared(const Vec3& a) { return a.x * a.x + a.y * a.y; }
CELLSTEP_INLINE Mask is_tiny(const Vec3& a) { return dot(a, a) < epsilon * epsilon; }
CELLSTEP_INLINE FloatV largest_component(const Vec3& a) {
  return max(max(abs(a.x), abs(a.y)), abs(a.z));
}

CELLSTEP_INLINE Vec3 select(Mask mask, const Vec3& a, const Vec3& b) {
  return {select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z)};
}

CELLSTEP_INLINE Vec3 unit_or_zero(const Vec3& a) {
  return select(is_tiny(a), Vec3{0.0F, 0.0F, 0.0F}, a * (1.0F / length(a)));
}

/// Signed: positive in front.
CELLSTEP_INLINE FloatV distance_to(const Plane& plane, const Vec3& point) {
  return dot(plane.normal, point) + plane.d;
}

CELLSTEP_INLINE Vec3 rotate(const Quat& q, const Vec3& v) {
  const Vec3 axis{q.x, q.y, q.z};
  const Vec3 twice = cross(axis, v) * 2.0F;
  return (v + twice * q.w) + cross(axis, twice);
}

CELLSTEP_INLINE Quat inverse(const Quat& q) { return {q.w, -q.x, -q.y, -q.z}; }

CELLSTEP_INLINE Quat operator*(const Quat& a, const Quat& b) {
  return {(a.w * b.w - a.z * b.z) - (a.x * b.x + a.y * b.y),
          (a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
          (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
          (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x)};
}

CELLSTEP_INLINE FloatV dot(const Quat& a, const Quat& b) {
  return (a.w * b.w + a.z * b.z) + (a.x * b.x + a.y * b.y);
}

CELLSTEP_INLINE Quat normalized(const Quat& q) {
  const FloatV scale = 1.0F / sqrt(dot(q, q));
  return {q.w * scale, q.x * scale, q.y * scale, q.z * scale};
}

/// `q` followed by `turn` in its own axes. No turn keeps the bits, so standing still changes
/// nothing.
CELLSTEP_INLINE Quat turned(const Quat& q, const Quat& turn) {
  const Mask turns = largest_component({turn.x, turn.y, turn.z}) > 0.0F;
  const Quat both = normalized(q * turn);
  return {select(turns, both.w, q.w), select(turns, both.x, q.x), select(turns, both.y, q.y),
          select(turns, both.z, q.z)};
}
