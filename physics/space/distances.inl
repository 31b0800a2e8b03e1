// Distances between bodies. Like algebra.inl, this serves both floats and registers of them.

/// What distances know of a body, scaled.
struct Bulk {
  Real radius = 0.0F;
  Real height = 0.0F;
};

CELLSTEP_INLINE Whole column_of(Whole cell) { return (cell >> 24) & 0xFF; }
CELLSTEP_INLINE Whole row_of(Whole cell) { return (cell >> 16) & 0xFF; }

/// Added to a point in the coordinates of the cell `to`, this gives those of `from`.
CELLSTEP_INLINE Vec3 shift_between(Whole from, Whole to) {
  return {as_real(column_of(to) - column_of(from)) * landblock_size,
          as_real(row_of(to) - row_of(from)) * landblock_size, 0.0F};
}

CELLSTEP_INLINE Real heightless_distance(const Vec3& offset, Real radius, Real other_radius) {
  return length(offset) - (radius + other_radius);
}

/// The distance between two bodies, the second at `offset` from the first.
CELLSTEP_INLINE Real cylinder_distance(const Vec3& offset, const Bulk& first, const Bulk& second) {
  const Real across = heightless_distance(offset, first.radius, second.radius);
  const Real above = select(offset.z >= 0.0F, offset.z - first.height, -offset.z - second.height);
  const Mask apart = across > 0.0F;
  const Real diagonal = root(across * across + above * above);
  return select(above > 0.0F, select(apart, diagonal, above), select(apart, across, -diagonal));
}
