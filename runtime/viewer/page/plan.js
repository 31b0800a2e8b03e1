// A mesh, or a set of discs, as it is seen from above.

/**
 * @typedef {import("./run.js").Model} Model
 * @typedef {import("./run.js").Placed} Placed
 * @typedef {{floors: Path2D, walls: Path2D, portals: Path2D, low: number[], high: number[],
 *   cell: number}} Plan `low` and `high` are the corners of its box
 */

/** @param {Path2D} path @param {number[][]} points */
export function addOutline(path, points) {
  points.forEach(([x, y], index) => (index ? path.lineTo(x, y) : path.moveTo(x, y)));
  path.closePath();
}

/**
 * Vertices in the landblock's axes.
 * @param {number[][]} vertices
 * @param {Placed} placed
 */
function placedVertices(vertices, {origin = [0, 0, 0], rotation = [1, 0, 0, 0], scale = 1}) {
  const [w, ...axis] = rotation.map(part => part / Math.hypot(...rotation));
  /** @param {number[]} v */
  const cross = v => v.map((_, n) =>
    axis[(n + 1) % 3] * v[(n + 2) % 3] - axis[(n + 2) % 3] * v[(n + 1) % 3]);
  return vertices.map(vertex => {
    const [once, twice] = [cross(vertex), cross(cross(vertex))];
    return vertex.map((part, n) => origin[n] + scale * (part + 2 * (w * once[n] + twice[n])));
  });
}

/**
 * From above, a wall is a face with next to no area.
 * @param {Model & Placed} mesh
 * @returns {Plan}
 */
export function planOf(mesh) {
  const vertices = placedVertices(mesh.vertices, mesh);
  /** @param {(a: number, b: number) => number} pick @param {number} start */
  const corner = (pick, start) =>
    [0, 1, 2].map(axis => vertices.reduce((best, vertex) => pick(best, vertex[axis]), start));
  const plan = {floors: new Path2D(), walls: new Path2D(), portals: new Path2D(),
    low: corner(Math.min, Infinity), high: corner(Math.max, -Infinity), cell: Number(mesh.cell)};
  for (const face of mesh.polygons) {
    const points = face.map(index => vertices[index]);
    const area = points.reduce((sum, [x, y], n) => {
      const [nextX, nextY] = points[(n + 1) % points.length];
      return sum + (x * nextY - nextX * y) / 2;
    }, 0);
    if (Math.abs(area) < 0.01) addOutline(plan.walls, points);
    else addOutline(plan.floors, area > 0 ? points : points.reverse());
  }
  for (const face of mesh.portals || []) addOutline(plan.portals, face.map(n => vertices[n]));
  for (const disc of mesh.discs || []) {
    const [middle] = placedVertices([disc.slice(0, 3)], mesh);
    const radius = disc[3] * (mesh.scale || 1);
    plan.low = plan.low.map((least, axis) => Math.min(least, middle[axis] - radius));
    plan.high = plan.high.map((most, axis) => Math.max(most, middle[axis] + radius));
    const circle = new Path2D();
    circle.arc(middle[0], middle[1], radius, 0, 2 * Math.PI);
    plan.floors.addPath(circle);
    plan.walls.addPath(circle);
  }
  return plan;
}
