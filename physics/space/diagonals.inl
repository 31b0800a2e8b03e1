// Whether a point, measured from its cell's corner, is over the first of the cell's two triangles.
// Like algebra.inl, this serves both floats and registers of them.

CELLSTEP_INLINE Mask is_first_if_rising(const Vec3& inside) { return inside.x >= inside.y; }
CELLSTEP_INLINE Mask is_first_if_falling(const Vec3& inside) {
  return inside.x + inside.y <= cell_size;
}
