// Like algebra.inl, this serves both floats and registers of them. Lengths must be under 50 km.

CELLSTEP_INLINE IntV grid_x(IntV cell, FloatV x) {
  return column_of(cell) * grid_landblock + truncated(x * grid_steps);
}
CELLSTEP_INLINE IntV grid_y(IntV cell, FloatV y) {
  return row_of(cell) * grid_landblock + truncated(y * grid_steps);
}

/// A radius on the grid that holds the given one, about a centre that was rounded to the grid.
CELLSTEP_INLINE IntV grid_radius(FloatV radius) {
  constexpr std::int32_t slack = 4;  // covers the truncations, and `extent_slack`
  return truncated(radius * grid_steps) + slack;
}
