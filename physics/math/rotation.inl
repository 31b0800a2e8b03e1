// The arithmetic of headings. Like algebra.inl, this serves both floats and registers of them.

CELLSTEP_INLINE Vec3 forward_of(const Quat& q) {
  return {2.0F * (q.x * q.y - q.w * q.z), 1.0F - 2.0F * (q.x * q.x + q.z * q.z),
          2.0F * (q.y * q.z + q.w * q.x)};
}

CELLSTEP_INLINE Mask is_upright(const Quat& q) { return is_zero(Vec3{q.x, q.y, 0.0F}); }

/// The horizontal part of a direction, or north if that is tiny.
CELLSTEP_INLINE Vec3 course_of(const Vec3& direction) {
  const Vec3 level = horizontal(direction);
  return select(is_tiny(level), Vec3{0.0F, 1.0F, 0.0F}, level);
}

/// The heading of a direction to within `rough_bearing_error` degrees, from 0 to 360, for a
/// fraction of the work of `bearing_of`.
inline constexpr float rough_bearing_error = 1;
CELLSTEP_INLINE FloatV rough_bearing_of(const Vec3& direction) {
  const Vec3 course = course_of(direction);
  const FloatV east = abs(course.x);
  const FloatV north = abs(course.y);
  const FloatV tangent = (east - north) / (east + north);  // of the angle from north-east
  const FloatV quadrant = 45.0F + tangent * (56.25F - 11.25F * tangent * tangent);
  const FloatV half = 90.0F - copysign(90.0F - quadrant, course.y);
  return 180.0F - copysign(180.0F - half, course.x);
}

/// A clockwise turn of at most `largest_small_turn`, not normalized. Under epsilon it is no turn.
inline constexpr float largest_small_turn = 0.5F;  // rad
CELLSTEP_INLINE Quat small_turn(FloatV radians) {
  const FloatV half = radians * select(abs(radians) >= epsilon, FloatV(0.5F), FloatV(0.0F));
  const FloatV x = half * half;
  const FloatV series = (1.0F / 3 + x * (2.0F / 15)) + x * x * (17.0F / 315 + x * (62.0F / 2835));
  return {1.0F, 0.0F, 0.0F, -(half + half * x * series)};  // the tangent of half the angle
}

/// The turn about +Z that takes one horizontal direction to another; not normalized.
CELLSTEP_INLINE Quat turn_between(const Vec3& from, const Vec3& to) {
  constexpr auto smallest_turn = static_cast<float>(epsilon * radians_per_degree);
  const FloatV cosine = from.x * to.x + from.y * to.y;
  const FloatV sine = from.x * to.y - from.y * to.x;
  const FloatV scale = sqrt(cosine * cosine + sine * sine);
  // The half-angle formulas, in whichever form does not cancel.
  const Mask obtuse = cosine < 0.0F;
  const FloatV noticed = select(abs(sine) < smallest_turn * scale, FloatV(0.0F), sine);
  return {select(obtuse, sine, scale + cosine), 0.0F, 0.0F, select(obtuse, scale - cosine, noticed)};
}
