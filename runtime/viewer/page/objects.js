// Draws objects on the map, each as the shape that others collide with.
import {backdropColour, linkColours} from "./palette.js";
import {planOf} from "./plan.js";

/**
 * @typedef {import("./run.js").Point} Point
 * @typedef {import("./run.js").Thing} Thing
 * @typedef {import("./plan.js").Plan & {isMesh: boolean, reach: number}} Footprint
 */

const leastPixels = 2.5;  // the radius of an object that is too small to draw to scale
const trailFrames = 90;
const mostLabels = 100;

/** @param {number} degrees */
const radians = degrees => (degrees * Math.PI) / 180;

/**
 * Scenery blocks even with the flag.
 * @param {Thing} thing
 */
export const isEthereal = thing => thing.flags.includes("ethereal") && thing.kind !== "scenery";

export class ObjectPainter {
  /** @param {import("./map.js").MapView} map */
  constructor(map) {
    this.map = map;
    /** @type {Map<number, Footprint>} */
    this.footprints = new Map();
  }

  /**
   * In the object's own axes, at scale 1.
   * @param {Thing} thing
   */
  footprint({shape, radius, scale}) {
    const known = this.footprints.get(shape);
    if (known) return known;
    const model = this.map.run.data.shapes[shape];
    const isMesh = Boolean(model) && model.polygons.length > 0;
    const hasDiscs = model && model.discs && model.discs.length > 0;
    const discs = hasDiscs ? model.discs : [[0, 0, 0, radius / scale]];
    const plan = planOf(isMesh ? model : {vertices: [], polygons: [], discs});
    const reach = Math.max(...[plan.low, plan.high].flatMap(([x, y]) => [x, y].map(Math.abs)));
    const made = {...plan, isMesh, reach};
    this.footprints.set(shape, made);
    return made;
  }

  /**
   * In pixels.
   * @param {Thing} thing
   */
  sizeOf(thing) {
    return Math.max(leastPixels, this.footprint(thing).reach * thing.scale * this.map.zoom);
  }

  /**
   * From the object's own axes to the canvas.
   * @param {Thing} thing
   */
  transformOf(thing) {
    const pixels = thing.scale * this.map.zoom;
    return new DOMMatrix().translate(...this.map.toScreen(thing)).rotate(thing.heading)
      .scale(pixels, -pixels);
  }

  /**
   * A box about a mesh, or a circle about anything else.
   * @param {Thing} thing
   * @param {number} margin in pixels
   */
  boundsOf(thing, margin) {
    const {isMesh, low, high} = this.footprint(thing);
    const [path, size] = [new Path2D(), this.sizeOf(thing)];
    if (!isMesh || size === leastPixels) {
      path.arc(...this.map.toScreen(thing), size + margin, 0, 2 * Math.PI);
      return path;
    }
    const [box, pad] = [new Path2D(), margin / (thing.scale * this.map.zoom)];
    box.rect(low[0] - pad, low[1] - pad, high[0] - low[0] + 2 * pad, high[1] - low[1] + 2 * pad);
    path.addPath(box, this.transformOf(thing));
    return path;
  }

  /**
   * The id of the object at a pixel, or 0. One that is hit outright beats one that is only near.
   * @param {Thing[]} things
   * @param {number[]} pixel
   */
  pick(things, [x, y]) {
    const context = /** @type {CanvasRenderingContext2D} */ (
      document.createElement("canvas").getContext("2d"));
    /** @param {Thing} thing */
    const apart = thing => {
      const [thingX, thingY] = this.map.toScreen(thing);
      return Math.hypot(thingX - x, thingY - y);
    };
    const near = things.filter(thing => apart(thing) < 1.5 * this.sizeOf(thing) + 12)
      .sort((a, b) => apart(a) - apart(b));
    for (const margin of [0, 12]) {
      const hit = near.find(thing => context.isPointInPath(this.boundsOf(thing, margin), x, y));
      if (hit) return hit.id;
    }
    return 0;
  }

  /** @param {Path2D} path @param {string} colour @param {number} width @param {number[]} dashes */
  stroke(path, colour, width, dashes = []) {
    const {context} = this.map;
    context.setLineDash(dashes);
    Object.assign(context, {strokeStyle: colour, lineWidth: width}).stroke(path);
    context.setLineDash([]);
  }

  /** @param {Thing} thing @param {string} colour */
  drawThing(thing, colour) {
    const {context} = this.map;
    const [{isMesh, floors, walls}, size] = [this.footprint(thing), this.sizeOf(thing)];
    if (isEthereal(thing)) return this.stroke(this.boundsOf(thing, 1), colour, 1, [2, 4]);
    context.fillStyle = colour;
    if (size === leastPixels) return context.fill(this.boundsOf(thing, 0));
    const [inside, edges] = [new Path2D(), new Path2D()];
    inside.addPath(floors, this.transformOf(thing));
    edges.addPath(walls, this.transformOf(thing));
    if (isMesh) {
      context.fill(inside);
      return this.stroke(edges, colour, 2);  // a thin door must not vanish
    }
    this.stroke(edges, backdropColour, 2);
    context.fill(inside);
    if (size < 4) return;
    const [x, y] = this.map.toScreen(thing);
    const nose = new Path2D();
    nose.moveTo(x, y);
    nose.lineTo(x + size * Math.sin(radians(thing.heading)),
      y - size * Math.cos(radians(thing.heading)));
    this.stroke(nose, backdropColour, 1.3);
  }

  /** @param {Thing} thing @param {string} colour @param {number} margin */
  drawRing(thing, colour, margin) {
    this.stroke(this.boundsOf(thing, margin), colour, 2);
  }

  /** @param {Point[]} points @param {string} colour @param {number[]} dashes */
  drawLine(points, colour, dashes = []) {
    const path = new Path2D();
    for (const point of points) path.lineTo(...this.map.toScreen(point));
    this.stroke(path, colour, 1.5, dashes);
  }

  /** @param {Point} point @param {string} colour */
  drawSpot(point, colour) {
    const path = new Path2D();
    path.arc(...this.map.toScreen(point), 3, 0, 2 * Math.PI);
    this.stroke(path, colour, 2);
  }

  /** @param {Point & {heading: number}} eye */
  drawEye(eye) {
    const {context, zoom} = this.map;
    const [x, y] = this.map.toScreen(eye);
    const [angle, reach] = [radians(eye.heading - 90), Math.max(40, 9 * zoom)];
    const glow = context.createRadialGradient(x, y, 0, x, y, reach);
    glow.addColorStop(0, `${linkColours.camera}50`);
    glow.addColorStop(1, `${linkColours.camera}00`);
    context.beginPath();
    context.moveTo(x, y);
    context.arc(x, y, reach, angle - Math.PI / 6, angle + Math.PI / 6);
    Object.assign(context, {fillStyle: glow}).fill();
    this.drawSpot(eye, linkColours.camera);
  }

  /**
   * The objects on the map that the chosen one is linked to, each with its colour.
   * @param {Thing} chosen
   * @param {number} frame
   */
  linksOf({voyeurs = [], target, blocker}, frame) {
    const links = [...voyeurs.map(id => ({id, colour: linkColours.voyeurs})),
      {id: target, colour: linkColours.target}, {id: blocker, colour: linkColours.blocker}];
    return links.flatMap(({id, colour}) => {
      const other = this.map.run.thing(id, frame);
      return other && other.isOnMap ? [{other, colour}] : [];
    });
  }

  /**
   * What goes under the objects, so that it hides none.
   * @param {Thing} chosen
   * @param {number} frame
   */
  drawLinks(chosen, frame) {
    if (chosen.eye) this.drawEye(chosen.eye);
    const trail = this.map.run.motions.recent(chosen.id, frame, trailFrames);
    this.drawLine(trail.map(([, x, y]) => ({x, y})), `${linkColours.chosen}90`, [2, 4]);
    for (const {other, colour} of this.linksOf(chosen, frame)) {
      this.drawLine([chosen, other], colour);
    }
    if (!chosen.leash) return;
    this.drawLine([chosen, chosen.leash], linkColours.leash, [6, 4]);
    this.drawSpot(chosen.leash, linkColours.leash);
  }

  /**
   * Earlier objects come first. A label that would cover another goes below its object, and is
   * left out if it would there too.
   * @param {Thing[]} things
   * @param {(thing: Thing) => string} labelOf
   */
  drawLabels(things, labelOf) {
    const {context} = this.map;
    /** @type {{x: number, y: number, width: number}[]} */
    const placed = [];
    for (const thing of things.slice(0, mostLabels)) {
      const text = labelOf(thing);
      const width = context.measureText(text).width + 6;
      const [x, middle] = this.map.toScreen(thing);
      const gap = this.sizeOf(thing) + 15;
      const y = [middle - gap, middle + gap].find(at => !placed.some(other =>
        Math.abs(other.x - x) < (other.width + width) / 2 && Math.abs(other.y - at) < 16));
      if (y === undefined) continue;
      placed.push({x, y, width});
      context.fillStyle = `${backdropColour}c0`;
      context.fillRect(x - width / 2, y - 8, width, 16);
      context.fillStyle = "#e6edf3";
      context.fillText(text, x - width / 2 + 3, y + 4);
    }
  }
}
