// The map: what part of the world it shows, and the objects over the ground.
import {Ground, blockCorner, blockMetres, drawRooms, drawTerrain} from "./ground.js";
import {freshContext, linkColours} from "./palette.js";

/**
 * @typedef {import("./run.js").Point} Point
 * @typedef {import("./run.js").Thing} Thing
 */

const [leastZoom, mostZoom] = [0.01, 200];  // pixels a metre
const trailFrames = 90;

/**
 * A heading as an angle of the canvas.
 * @param {number} degrees
 */
const canvasAngle = degrees => ((degrees - 90) * Math.PI) / 180;

export class MapView {
  /** @param {HTMLCanvasElement} canvas @param {import("./run.js").Run} run */
  constructor(canvas, run) {
    this.canvas = canvas;
    this.run = run;
    this.ground = new Ground(run.frames.flatMap(frame => frame.ground),
      run.frames.flatMap(frame => frame.models || []));
    this.context = freshContext(canvas);
    this.middle = {x: 0, y: 0};
    this.zoom = 1;
  }

  /** @param {Point} point @returns {[number, number]} */
  toScreen({x, y}) {
    return [this.canvas.clientWidth / 2 + (x - this.middle.x) * this.zoom,
      this.canvas.clientHeight / 2 - (y - this.middle.y) * this.zoom];
  }

  /**
   * Moves the view by so many pixels.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.middle = {x: this.middle.x + right / this.zoom, y: this.middle.y - down / this.zoom};
  }

  /**
   * Keeps still the point that is so many pixels from the middle.
   * @param {number} factor
   */
  magnify(factor, right = 0, down = 0) {
    this.pan(right, down);
    this.zoom = Math.min(mostZoom, Math.max(leastZoom, this.zoom * factor));
    this.pan(-right, -down);
  }

  /** Shows everywhere that an object goes, or else the region, or else the geometry. */
  fit() {
    const {region} = this.run.data;
    let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
    /** @param {number} x @param {number} y */
    const include = (x, y, reach = 6) => {
      [west, east] = [Math.min(west, x - reach), Math.max(east, x + reach)];
      [south, north] = [Math.min(south, y - reach), Math.max(north, y + reach)];
    };
    for (const {motions} of this.run.frames) for (const [, x, y] of motions) include(x, y);
    for (const block of west > east && !region ? this.run.blocks(0) : []) {
      const corner = blockCorner(block.id);
      for (const [x, y] of this.ground.extent(block)) include(corner.x + x, corner.y + y);
    }
    if (west > east) include(region ? region.x : 0, region ? region.y : 0, blockMetres / 2);
    this.middle = {x: (west + east) / 2, y: (south + north) / 2};
    this.zoom = 1;
    const {clientWidth, clientHeight} = this.canvas;
    this.magnify(0.92 * Math.min(clientWidth / (east - west), clientHeight / (north - south)));
  }

  /**
   * In pixels.
   * @param {Thing} thing
   */
  sizeOf(thing) {
    return Math.max(2, thing.radius * this.zoom);
  }

  /**
   * The id of the object at a pixel, or 0.
   * @param {Thing[]} things
   * @param {number[]} pixel
   */
  pick(things, [x, y]) {
    let [best, least] = [0, Infinity];
    for (const thing of things) {
      const [thingX, thingY] = this.toScreen(thing);
      const apart = Math.hypot(thingX - x, thingY - y);
      if (apart < least && apart < this.sizeOf(thing) + 8) [best, least] = [thing.id, apart];
    }
    return best;
  }

  /**
   * @param {number} frame
   * @param {Thing[]} things
   * @param {(thing: Thing) => string} colourOf
   * @param {Thing | undefined} chosen
   */
  draw(frame, things, colourOf, chosen) {
    this.context = freshContext(this.canvas);
    this.drawGround(frame);
    this.drawRegion();
    for (const thing of things) this.drawThing(thing, colourOf(thing));
    if (chosen && chosen.state !== "outside") this.drawChosen(chosen, frame);
    this.drawScale();
  }

  /** @param {number} frame */
  drawGround(frame) {
    const {context, zoom, canvas} = this;
    const blocks = this.run.blocks(frame).filter(block => {
      const [left, bottom] = this.toScreen(blockCorner(block.id));
      const side = blockMetres * zoom;
      const inView = left < canvas.clientWidth && left + side > 0 &&
        bottom > 0 && bottom - side < canvas.clientHeight;
      const parts = block.rooms.length + block.buildings.length + block.statics.length;
      return inView || parts > 0;  // they may stick out
    });
    for (const drawLayer of [drawTerrain, drawRooms]) {
      for (const block of blocks) {
        context.save();
        context.transform(zoom, 0, 0, -zoom, ...this.toScreen(blockCorner(block.id)));
        drawLayer(context, this.ground.artwork(block), 1 / zoom);
        context.restore();
      }
    }
  }

  /** Dims what was cut. */
  drawRegion() {
    const {region} = this.run.data;
    if (!region) return;
    const [x, y] = this.toScreen(region);
    const reach = region.radius * this.zoom;
    const outside = new Path2D();
    outside.rect(0, 0, this.canvas.clientWidth, this.canvas.clientHeight);
    outside.rect(x - reach, y - reach, 2 * reach, 2 * reach);
    this.context.fillStyle = "#0d1117a0";
    this.context.fill(outside, "evenodd");
  }

  /** @param {Thing} thing @param {string} colour */
  drawThing(thing, colour) {
    const {context} = this;
    const [x, y] = this.toScreen(thing);
    const size = this.sizeOf(thing);
    if (x < -size || y < -size || x - size > context.canvas.width) return;
    const isHollow = thing.state === "lost" || thing.state === "scenery";
    context.beginPath();
    context.arc(x, y, size, 0, 2 * Math.PI);
    if (!isHollow) Object.assign(context, {fillStyle: colour}).fill();
    if (size < 4 && !isHollow) return;
    const angle = canvasAngle(thing.heading);
    context.moveTo(x, y);
    context.lineTo(x + size * Math.cos(angle), y + size * Math.sin(angle));
    Object.assign(context, {strokeStyle: isHollow ? colour : "#0d1117", lineWidth: 1.3}).stroke();
  }

  /** @param {Point[]} points @param {string} colour @param {number[]} dashes */
  drawLine(points, colour, dashes = []) {
    const {context} = this;
    context.beginPath();
    for (const point of points) context.lineTo(...this.toScreen(point));
    context.setLineDash(dashes);
    Object.assign(context, {strokeStyle: colour, lineWidth: 1.5}).stroke();
    context.setLineDash([]);
  }

  /** @param {Point} middle @param {number} size in pixels @param {string} colour */
  drawRing(middle, size, colour) {
    this.context.beginPath();
    this.context.arc(...this.toScreen(middle), size, 0, 2 * Math.PI);
    Object.assign(this.context, {strokeStyle: colour, lineWidth: 2}).stroke();
  }

  /** @param {Thing} chosen @param {number} frame */
  drawChosen(chosen, frame) {
    const trail = this.run.motions.recent(chosen.id, frame, trailFrames);
    this.drawLine(trail.map(([, x, y]) => ({x, y})), "#ffffff70", [2, 4]);
    /** @param {number | undefined} id @param {string} colour */
    const link = (id, colour) => {
      const other = this.run.thing(id, frame);
      if (!other) return;
      this.drawLine([chosen, other], colour);
      this.drawRing(other, this.sizeOf(other) + 2.5, colour);
    };
    for (const id of chosen.voyeurs || []) link(id, linkColours.voyeurs);
    link(chosen.target, linkColours.target);
    if (chosen.leash) {
      this.drawLine([chosen, chosen.leash], linkColours.leash, [6, 4]);
      this.drawRing(chosen.leash, 3, linkColours.leash);
    }
    if (chosen.eye) this.drawEye(chosen.eye);
    this.drawRing(chosen, this.sizeOf(chosen) + 4, "#fff");
  }

  /** @param {Point & {heading: number}} eye */
  drawEye(eye) {
    const {context} = this;
    const [x, y] = this.toScreen(eye);
    const [angle, reach] = [canvasAngle(eye.heading), Math.max(40, 9 * this.zoom)];
    const glow = context.createRadialGradient(x, y, 0, x, y, reach);
    glow.addColorStop(0, "#ffffff80");
    glow.addColorStop(1, "#ffffff00");
    context.beginPath();
    context.moveTo(x, y);
    context.arc(x, y, reach, angle - Math.PI / 6, angle + Math.PI / 6);
    Object.assign(context, {fillStyle: glow}).fill();
    this.drawRing(eye, 2.5, linkColours.eye);
  }

  drawScale() {
    const {context} = this;
    const decade = 10 ** Math.floor(Math.log10(140 / this.zoom));
    const metres = decade * ([5, 2].find(step => step * decade * this.zoom <= 140) || 1);
    const y = this.canvas.clientHeight - 14;
    context.fillStyle = "#e6edf3";
    context.fillRect(14, y, metres * this.zoom, 2);
    context.fillText(`${metres} m`, 14, y - 6);
  }
}
