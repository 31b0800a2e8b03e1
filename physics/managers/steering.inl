// What the managers work out for nearly every creature in every step. Like algebra.inl, this serves
// both floats and registers of them.

/// A stuck object's translation, in its own axes.
CELLSTEP_INLINE Vec3 sticky_pull(const Quat& rotation, const Vec3& towards, FloatV radius,
                                 FloatV target_radius, FloatV max_speed, FloatV quantum) {
  constexpr float clearance = 0.3F;  // m
  constexpr float speed_factor = 5;
  constexpr float fallback_speed = 15;  // m/s
  const FloatV gap = heightless_distance(towards, radius, target_radius) - clearance;
  const FloatV speed = speed_factor * max_speed;
  const FloatV reach = select(speed < epsilon, FloatV(fallback_speed), speed) * quantum;
  const Vec3 direction = unit_or_zero(horizontal(rotate(inverse(rotation), towards)));
  // An overlap deeper than the reach moves inwards, as in retail.
  return direction * select(abs(gap) <= reach, gap, reach);
}

CELLSTEP_INLINE Quat sticky_turn(const Quat& rotation, const Vec3& towards) {
  return turn_between(course_of(forward_of(rotation)), course_of(towards));
}

/// The `Motion` that a traveller turns by: none within 20 degrees of its aim, and left from 179.99
/// degrees clockwise. Comparing sines and cosines spares two arctangents.
CELLSTEP_INLINE IntV steering_for(const Quat& rotation, const Vec3& towards, Mask flees) {
  constexpr float tangent_of_20_degrees = 0.36397023F;
  constexpr float tangent_of_179_99_degrees = -0.000174533F;
  const Vec3 facing = course_of(forward_of(rotation));
  const Vec3 course = course_of(towards);
  const Vec3 aim = select(flees, -course, course);
  const FloatV cosine = facing.x * aim.x + facing.y * aim.y;
  const FloatV sine = facing.y * aim.x - facing.x * aim.y;
  const IntV turn = select(sine > tangent_of_179_99_degrees * cosine, IntV(Motion::turn_right),
                            IntV(Motion::turn_left));
  return select(abs(sine) <= tangent_of_20_degrees * cosine, IntV(Motion::none), turn);
}

/// Most steps of a turn are nowhere near its end, and a rough heading shows that.
CELLSTEP_INLINE Mask is_far_from_turned(const Quat& rotation, FloatV wanted, Mask rightwards) {
  const FloatV way = select(rightwards, FloatV(1.0F), FloatV(-1.0F));
  const FloatV ahead = (wanted - rough_bearing_of(forward_of(rotation))) * way;
  const FloatV wrapped = select(ahead < -90.0F, ahead + 360.0F, ahead);
  return abs(wrapped - 90.0F) < 90 - rough_bearing_error;
}

CELLSTEP_INLINE Mask has_arrived(Mask retreating, FloatV distance, FloatV limit) {
  return either(both(retreating, distance >= limit), both(negated(retreating), distance <= limit));
}

/// Whether a chaser's time to its goal has drifted from the look-ahead that it subscribed with.
CELLSTEP_INLINE Mask outdates_look_ahead(FloatV distance, FloatV speed, FloatV look_ahead) {
  constexpr float min_speed = 0.1F;     // m/s
  constexpr float min_change = 1.001F;  // s; retail's 1 is a tie on every straight course
  return both(speed > min_speed, abs(distance / speed - look_ahead) > min_change);
}

inline constexpr float min_progress = 0.25F;  // m/s
inline constexpr double progress_interval = 1;  // s

CELLSTEP_INLINE Mask is_still(FloatV speed) { return speed < min_progress; }
