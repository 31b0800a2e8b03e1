// Distances between bodies. Like algebra.inl, this serves both floats and registers of them.

/// What distances know of a body, scaled.
struct CylinderSize {
  FloatV radius = 0.0F;
  FloatV height = 0.0F;
};

CELLSTEP_INLINE IntV column_of(IntV cell) { return (cell >> 24) & 0xFF; }
CELLSTEP_INLINE IntV row_of(IntV cell) { return (cell >> 16) & 0xFF; }

/// Added to a point in the coordinates of the cell `to`, this gives those of `from`.
CELLSTEP_INLINE Vec3 shift_between(IntV from, IntV to) {
  return {to_float(column_of(to) - column_of(from)) * landblock_size,
          to_float(row_of(to) - row_of(from)) * landblock_size, 0.0F};
}

CELLSTEP_INLINE FloatV heightless_distance(const Vec3& offset, FloatV radius, FloatV other_radius) {
  return length(offset) - (radius + other_radius);
}

/// The distance between two bodies, the second at `offset` from the first.
CELLSTEP_INLINE FloatV cylinder_distance(const Vec3& offset, const CylinderSize& first, const CylinderSize& second) {
  const FloatV across = heightless_distance(offset, first.radius, second.radius);
  const FloatV above = select(offset.z >= 0.0F, offset.z - first.height, -offset.z - second.height);
  const Mask apart = across > 0.0F;
  const FloatV diagonal = sqrt(across * across + above * above);
  return select(above > 0.0F, select(apart, diagonal, above), select(apart, across, -diagonal));
}
