// The arithmetic of walking on a plane: docs/rules/collision.md, sections 2 and 4. The general
// sweep, the open-ground path of docs/fast-paths.md and its vector form all use these, and so round
// alike.

/// An offset turned to run along a contact plane.
inline Vec3 along_plane(const Vec3& offset, const Vec3& n) {
  const FloatV into = dot(offset, n);
  const FloatV downhill = -(offset.x * n.x + offset.y * n.y) / n.z;
  return select(into > 0.0F,
                Vec3{offset.x, offset.y, select(abs(n.z) > epsilon, downhill, offset.z)},
                offset - n * into);
}

/// An offset turned to run along the crease between a contact plane and a wall.
inline Vec3 along_crease(const Vec3& offset, const Vec3& n, const Vec3& wall) {
  const Vec3 crease = cross(n, wall);
  const Vec3 along = crease * (1.0F / length(crease));
  return select(is_tiny(crease), Vec3{0.0F, 0.0F, 0.0F}, along * dot(along, offset));
}

/// The height of an origin once the foot, centred at `center`, is lifted clear of a plane.
inline FloatV lifted(FloatV z, const Vec3& center, FloatV radius, const Plane& plane) {
  const FloatV gap = distance_to(plane, center);
  const FloatV rise = (radius - gap) / plane.normal.z;
  return select(both(gap < radius - epsilon, abs(rise) < radius), z + rise, z);
}

inline FloatV low_point_gap(const Plane& plane, const Vec3& center, FloatV radius) {
  return distance_to(plane, {center.x, center.y, center.z - radius});
}

/// How far a trial rises to close a negative gap.
inline FloatV rise_to_close(FloatV gap, const Plane& plane) { return -(gap / plane.normal.z); }

inline FloatV budget_after(FloatV budget, FloatV fraction) { return budget * (1.0F - fraction); }

inline Mask may_spend(FloatV budget, FloatV fraction, float least = -0.1F) {
  const FloatV rest = budget_after(budget, fraction);
  return both(rest < budget, rest >= least);
}

/// How much of its path a sphere goes back to rest on a polygon's plane, from `gap` in front of it.
/// `closing` is the path's part along the normal.
inline FloatV fraction_to_rest(FloatV gap, FloatV radius, FloatV closing) {
  return select(closing < 0.0F, gap - radius, -radius - gap) / closing;
}
inline Mask may_settle(FloatV budget, FloatV fraction, FloatV closing) {
  return both(abs(closing) > epsilon, may_spend(budget, fraction, -0.5F));
}

/// How far down a mover looks for ground, given its shape's limit, and in how many probes.
inline FloatV probed_height(Mask has_head, FloatV radius, FloatV height) {
  return select(both(negated(has_head), 2.0F * radius <= height), radius * 0.5F, height);
}
inline Mask is_one_probe(FloatV radius, FloatV probed) { return 2.0F * radius > probed; }
inline FloatV probe_depth(FloatV radius, FloatV probed) {
  return select(is_one_probe(radius, probed), probed, probed * 0.5F);
}

/// How far from its start a sweep of this length may test a trial, seen from above.
inline FloatV sweep_reach(FloatV length, FloatV radius) { return length + 4.0F * radius; }

/// One sub-step of a walker on open ground.
struct Stride {
  Vec3 start;
  Vec3 foot;  ///< from the origin to the foot's centre
  FloatV radius;
  Vec3 end;
  Mask valid;  ///< false if only the general sweep can tell what happens
};

/// Steers and lifts. `wall` is the sliding normal, or zero.
inline Stride begin_stride(const Vec3& start, const Vec3& offset, const Vec3& foot, FloatV radius,
                           const Plane& contact, const Vec3& wall) {
  const Mask slides = dot(offset, wall) < 0.0F;
  Vec3 steered = along_plane(offset, contact.normal);
  if (any(slides)) steered = select(slides, along_crease(offset, contact.normal, wall), steered);
  const Vec3 raised{start.x, start.y, lifted(start.z, start + foot, radius, contact)};
  return {start, foot, radius, raised + steered,
          both(length(offset) / radius <= 1.0F, negated(is_tiny(steered)))};
}

/// Brings the foot to the triangle under it, by the terrain's push or by one probe of `depth`.
inline void finish_stride(Stride& stride, const Plane& ground, FloatV depth) {
  Vec3& end = stride.end;
  const auto gap_now = [&] { return low_point_gap(ground, end + stride.foot, stride.radius); };
  const Mask probes = gap_now() > epsilon;
  end.z = select(probes, end.z - depth, end.z);
  const FloatV gap = gap_now();
  const Mask sunk = gap < -epsilon;
  const FloatV rise = rise_to_close(gap, ground);
  end.z = select(sunk, end.z + rise, end.z);
  const Mask affordable = either(negated(both(probes, sunk)), may_spend(1.0F, rise / depth));
  const Mask rests = both(abs(gap_now()) <= epsilon, ground.normal.z >= walk_limit);
  const Mask progresses = largest_component(end - stride.start) >= epsilon;
  stride.valid = both(both(stride.valid, affordable), both(rests, progresses));
}

/// How far over its floor a foot may be, in metres, and still have the headroom of its plot.
inline constexpr float plot_clearance = 0.05F;

/// Whether a foot is just over a room's floor, without touching it.
inline Mask hovers(const Vec3& center, FloatV radius, const Plane& floor) {
  const FloatV gap = distance_to(floor, center);
  return both(gap > radius - epsilon, gap <= radius + plot_clearance);
}

/// Brings the foot to a room's floor, by one probe of `depth`.
inline void settle_stride(Stride& stride, const Plane& floor, FloatV depth) {
  const Vec3 path{0.0F, 0.0F, -depth};
  const Vec3 lowered{stride.end.x, stride.end.y, stride.end.z - depth};
  const FloatV gap = distance_to(floor, lowered + stride.foot);
  const FloatV closing = dot(path, floor.normal);
  const FloatV fraction = fraction_to_rest(gap, stride.radius, closing);
  const Mask settles = both(both(hovers(stride.end + stride.foot, stride.radius, floor),
                                 abs(gap) <= stride.radius - epsilon),
                            may_settle(1.0F, fraction, closing));
  stride.end = lowered - path * fraction;
  const Mask progresses = largest_component(stride.end - stride.start) >= epsilon;
  stride.valid = both(both(stride.valid, settles),
                      both(hovers(stride.end + stride.foot, stride.radius, floor), progresses));
}
