// The map: what part of the world it shows, and the objects over the ground.
import {Ground, blockCorner, blockMetres, drawRooms, drawTerrain} from "./ground.js";
import {ObjectPainter} from "./objects.js";
import {freshContext, linkColours, stateColours} from "./palette.js";

/**
 * @typedef {import("./run.js").Point} Point
 * @typedef {import("./run.js").Thing} Thing
 * @typedef {{frame: number, things: Thing[], chosen?: Thing, filter: string,
 *   isShown: import("./storeys.js").CellTest, colourOf: (thing: Thing) => string,
 *   labelOf: (thing: Thing) => string}} Picture
 */

const [leastZoom, mostZoom] = [0.01, 200];  // pixels a metre
const closeZoom = 24;
const faint = 0.18;  // the opacity of other storeys, and of what a filter leaves out
const fewObjects = 40;  // with no more in sight, each has a label

export class MapView {
  /** @param {HTMLCanvasElement} canvas @param {import("./run.js").Run} run */
  constructor(canvas, run) {
    this.canvas = canvas;
    this.run = run;
    this.ground = new Ground(run.frames.flatMap(frame => frame.ground),
      run.frames.flatMap(frame => frame.models || []));
    this.painter = new ObjectPainter(this);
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

  /** Metres across the shorter side, which gives the same view in a window of another size. */
  get span() {
    return Math.min(this.canvas.clientWidth, this.canvas.clientHeight) / this.zoom;
  }

  set span(metres) {
    this.magnify(this.span / metres);
  }

  /** Shows everywhere that an object goes in a cell, or else the region, or else the geometry. */
  fit() {
    const {region} = this.run.data;
    let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
    /** @param {number} x @param {number} y */
    const include = (x, y, reach = 6) => {
      [west, east] = [Math.min(west, x - reach), Math.max(east, x + reach)];
      [south, north] = [Math.min(south, y - reach), Math.max(north, y + reach)];
    };
    this.run.frames.forEach(({motions}, frame) => {
      for (const [id, x, y] of motions) {
        const status = this.run.statuses.at(id, frame);
        if (status && status.state !== "lost") include(x, y);  // a lost one may be anywhere
      }
    });
    for (const block of west > east && !region ? this.run.blocks(0) : []) {
      const corner = blockCorner(block.id);
      for (const [x, y] of this.ground.extent(block)) include(corner.x + x, corner.y + y);
    }
    for (const {x, y} of west > east && !region ? this.run.things(0) : []) include(x, y);
    if (west > east) include(region ? region.x : 0, region ? region.y : 0, blockMetres / 2);
    this.middle = {x: (west + east) / 2, y: (south + north) / 2};
    this.zoom = 1;
    const {clientWidth, clientHeight} = this.canvas;
    this.magnify(0.92 * Math.min(clientWidth / (east - west), clientHeight / (north - south)));
  }

  /** @param {Point} point @param {number} margin in pixels, beyond the edges */
  isInSight(point, margin) {
    const [x, y] = this.toScreen(point);
    const {clientWidth, clientHeight} = this.canvas;
    return x > -margin && y > -margin && x < clientWidth + margin && y < clientHeight + margin;
  }

  /**
   * Centres on a point, from near enough to tell objects apart.
   * @param {Point} point
   */
  closeIn({x, y}) {
    this.middle = {x, y};
    this.zoom = Math.max(this.zoom, closeZoom);
  }

  /** @param {Picture} picture */
  draw(picture) {
    const {frame, things, chosen, isShown} = picture;
    const context = (this.context = freshContext(this.canvas));
    const {painter} = this;
    this.drawGround(frame, isShown);
    this.drawRegion();
    const links = chosen ? painter.linksOf(chosen, frame) : [];
    if (chosen) painter.drawLinks(chosen, frame);

    const named = [...(chosen ? [chosen] : []), ...links.map(({other}) => other).reverse()];
    const namedIds = new Set(named.map(thing => thing.id));
    const inSight = things.filter(thing => this.isInSight(thing, 1.5 * painter.sizeOf(thing)))
      .sort((a, b) => painter.sizeOf(b) - painter.sizeOf(a));  // so that the large hide nothing
    const matches = inSight.filter(({state}) => state === picture.filter);
    /** @param {Thing} thing */
    const isClear = thing => namedIds.has(thing.id) ||
      (picture.filter ? thing.state === picture.filter : isShown(Number(thing.cell)));
    const clear = inSight.filter(isClear);
    context.globalAlpha = 2 * faint;
    for (const thing of inSight) {
      if (!isClear(thing)) painter.drawThing(thing, picture.colourOf(thing));
    }
    context.globalAlpha = 1;
    for (const thing of clear) painter.drawThing(thing, picture.colourOf(thing));

    for (const thing of matches) painter.drawRing(thing, stateColours[thing.state], 4);
    for (const {other, colour} of links) painter.drawRing(other, colour, 4);
    if (chosen) painter.drawRing(chosen, linkColours.chosen, 4);
    const others = clear.length <= fewObjects ? clear : matches;
    painter.drawLabels([...named, ...others.filter(({id}) => !namedIds.has(id))], picture.labelOf);
    this.drawScale();
  }

  /** @param {number} frame @param {import("./storeys.js").CellTest} isShown */
  drawGround(frame, isShown) {
    const {context, zoom, canvas} = this;
    const blocks = this.run.blocks(frame).filter(block => {
      const [left, bottom] = this.toScreen(blockCorner(block.id));
      const side = blockMetres * zoom;
      const inView = left < canvas.clientWidth && left + side > 0 &&
        bottom > 0 && bottom - side < canvas.clientHeight;
      const parts = block.rooms.length + block.buildings.length + block.statics.length;
      return inView || parts > 0;  // they may stick out
    });
    /** @param {number} opacity @param {(art: import("./ground.js").Artwork) => void} drawBlock */
    const drawLayer = (opacity, drawBlock) => {
      for (const block of blocks) {
        context.save();
        context.globalAlpha = opacity;
        context.transform(zoom, 0, 0, -zoom, ...this.toScreen(blockCorner(block.id)));
        drawBlock(this.ground.artwork(block));
        context.restore();
      }
    };
    drawLayer(1, art => drawTerrain(context, art, 1 / zoom));
    drawLayer(faint, art => drawRooms(context, art, 1 / zoom, ({cell}) => !isShown(cell)));
    drawLayer(1, art => drawRooms(context, art, 1 / zoom, ({cell}) => isShown(cell)));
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
