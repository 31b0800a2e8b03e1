// Draws a landblock: shaded terrain with contours, water, buildings, rooms and statics.
import {groundColours} from "./palette.js";
import {addOutline, planOf} from "./plan.js";

/**
 * @typedef {import("./run.js").Block} Block
 * @typedef {import("./run.js").Model} Model
 * @typedef {import("./run.js").Placed} Placed
 * @typedef {import("./plan.js").Plan} Plan
 * @typedef {{shade?: HTMLCanvasElement, contours: Path2D, water: Path2D, cells: Path2D,
 *   buildings: Plan[], rooms: Plan[], statics: Plan[]}} Artwork
 */

export const blockMetres = 192;
const cellMetres = 24;

/**
 * The south-west corner.
 * @param {number} id
 */
export const blockCorner = id => ({x: (id >> 8) * blockMetres, y: (id & 255) * blockMetres});

/**
 * Rooms without a building are a dungeon, whose terrain is of no interest.
 * @param {Block} block
 */
export const isDungeon = block => block.rooms.length > 0 && block.buildings.length === 0;

/**
 * Marching squares: the part of each cell that is above a level, and where its sides cross it.
 * @param {number[]} values at the 9 by 9 vertices
 * @param {number} level
 */
function* partsAbove(values, level) {
  for (let cell = 0; cell < 64; ++cell) {
    const corners = [[0, 0], [1, 0], [1, 1], [0, 1]].map(([east, north]) => {
      const [i, j] = [(cell >> 3) + east, (cell & 7) + north];
      return [i * cellMetres, j * cellMetres, values[i * 9 + j] - level];
    });
    const [outline, crossings] = /** @type {number[][][]} */ ([[], []]);
    corners.forEach((from, index) => {
      const to = corners[(index + 1) % 4];
      if (from[2] > 0) outline.push(from);
      if (from[2] > 0 === to[2] > 0) return;
      const point = from.map((start, axis) => start + (to[axis] - start) / (1 - to[2] / from[2]));
      outline.push(point);
      crossings.push(point);
    });
    yield {outline, crossings};
  }
}

export class Ground {
  /**
   * @param {Block[]} blocks every version of every landblock
   * @param {Model[]} models
   */
  constructor(blocks, models) {
    this.models = models;
    /**
     * By vertex of the whole map, so that shading has no seams.
     * @type {Map<number, number>}
     */
    this.heights = new Map();
    [this.lowest, this.highest] = [Infinity, -Infinity];
    for (const {id, heights = []} of blocks) {
      heights.forEach((height, vertex) => {
        this.heights.set(Ground.mapVertex(id, vertex), height);
        this.lowest = Math.min(this.lowest, height);
        this.highest = Math.max(this.highest, height);
      });
    }
    /** @type {Map<Block, Artwork>} */
    this.artworks = new Map();
  }

  /**
   * East is 4096 further, and north 1.
   * @param {number} id
   * @param {number} vertex
   */
  static mapVertex(id, vertex) {
    return ((id >> 8) * 8 + Math.floor(vertex / 9)) * 4096 + (id & 255) * 8 + (vertex % 9);
  }

  /**
   * A pixel a vertex, lit from the north-west.
   * @param {number} id
   * @param {number[]} heights
   */
  shade(id, heights) {
    const canvas = Object.assign(document.createElement("canvas"), {width: 9, height: 9});
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    heights.forEach((height, vertex) => {
      const [west, east, south, north] = [-4096, 4096, -1, 1].map(step => {
        const found = this.heights.get(Ground.mapVertex(id, vertex) + step);
        return found === undefined ? height : found;
      });
      const light = Math.tanh((east - west + south - north) / cellMetres);
      const altitude = (height - this.lowest + 1) / (this.highest - this.lowest + 8);
      context.fillStyle = `hsl(${150 - 90 * altitude}, 22%, ${19 + 9 * altitude + 11 * light}%)`;
      context.fillRect(Math.floor(vertex / 9), vertex % 9, 1, 1);
    });
    return canvas;
  }

  /** @param {Block} block @returns {Artwork} */
  prepare({id, heights, wet = "", rooms, buildings, statics}) {
    /** @param {Placed[]} parts */
    const plansOf = parts => parts.map(({model = -1, ...part}) =>
      planOf({...this.models[model], ...part}));
    const art = {
      shade: heights && this.shade(id, heights),
      contours: new Path2D(), water: new Path2D(), cells: new Path2D(),
      buildings: plansOf(buildings),
      rooms: plansOf(rooms).sort((a, b) => a.low[2] - b.low[2]),
      statics: plansOf(statics),
    };
    if (!heights) return art;
    const interval = 2 * Math.ceil((this.highest - this.lowest + 1) / 40);
    for (let level = this.lowest + interval / 2; level < this.highest; level += interval) {
      for (const {crossings} of partsAbove(heights, level)) {
        while (crossings.length) addOutline(art.contours, crossings.splice(0, 2));
      }
    }
    for (const {outline} of partsAbove([...wet].map(Number), 0.5)) addOutline(art.water, outline);
    for (let at = 0; at <= blockMetres; at += cellMetres) {
      addOutline(art.cells, [[at, 0], [at, blockMetres]]);
      addOutline(art.cells, [[0, at], [blockMetres, at]]);
    }
    return art;
  }

  /** @param {Block} block */
  artwork(block) {
    const art = this.artworks.get(block) || this.prepare(block);
    this.artworks.set(block, art);
    return art;
  }

  /**
   * Corners that span a landblock, in its own metres.
   * @param {Block} block
   */
  extent(block) {
    const corners = this.artwork(block).rooms.flatMap(({low, high}) => [low, high]);
    return isDungeon(block) ? corners : [...corners, [0, 0], [blockMetres, blockMetres]];
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {string} colour
 * @param {number} width
 */
function strokeWith(context, path, colour, width) {
  Object.assign(context, {strokeStyle: colour, lineWidth: width, lineJoin: "round"}).stroke(path);
}

/**
 * The context is in the landblock's own metres, as it is for `drawRooms`.
 * @param {CanvasRenderingContext2D} context
 * @param {Artwork} art
 * @param {number} pixel in metres
 */
export function drawTerrain(context, art, pixel) {
  if (!art.shade) return;
  const side = blockMetres + pixel;  // an overlap hides the joints
  context.drawImage(art.shade, 0.5, 0.5, 8, 8, 0, 0, side, side);
  strokeWith(context, art.contours, "#ffffff16", pixel);
  context.fillStyle = groundColours.water;
  context.fill(art.water);
  if (pixel < 1) strokeWith(context, art.cells, "#00000030", pixel);
  Object.assign(context, {strokeStyle: "#00000060", lineWidth: pixel});
  context.strokeRect(0, 0, blockMetres, blockMetres);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Artwork} art
 * @param {number} pixel
 * @param {(plan: Plan) => boolean} isWanted
 */
export function drawRooms(context, art, pixel, isWanted) {
  const line = Math.min(2 * pixel, Math.max(0.3, pixel / 2));
  /** @type {[Plan[], string, string][]} */
  const layers = [[art.buildings, groundColours.building, groundColours.wall],
    [art.rooms, groundColours.room, groundColours.wall],
    [art.statics, groundColours.static, groundColours.static]];
  for (const [all, floor, wall] of layers) {
    const plans = all.filter(isWanted);
    context.fillStyle = floor;
    for (const plan of plans) context.fill(plan.floors);
    for (const plan of plans) strokeWith(context, plan.portals, groundColours.portal, line);
    for (const plan of plans) strokeWith(context, plan.walls, wall, line);
  }
}
