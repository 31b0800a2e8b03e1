// The run that the page holds, as page.cpp wrote it. A frame lists only what changed.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{motion: string, speed: number}} Held
 * @typedef {{style: string, substate: string, clip: string, axes: Held[], actions: Held[]}} Playing
 * @typedef {{id: number, kind: string, shape: number, radius: number, scale: number, cell: string,
 *   state: string, flags: string[], blocker?: number, obstacle?: string, blocked_until?: number,
 *   batch?: number, target?: number, parent?: number, watched_by?: number, voyeurs?: number[],
 *   leash?: Point & {used: number, max: number}, animation?: Playing}} Status
 * @typedef {{vertices: number[][], polygons: number[][], discs?: number[][]}} Model
 * @typedef {Partial<Model> & {model?: number, portals?: number[][], origin?: number[],
 *   rotation?: number[], scale?: number, cell?: string}} Placed its own mesh, or a shared one
 * @typedef {{id: number, heights?: number[], wet?: string, rooms: Placed[], buildings: Placed[],
 *   statics: Placed[]}} Block
 * @typedef {{object: number, event: string}} Happening
 * @typedef {{tick: number, time: number, objects: number, phase_ms: number[], ground: Block[],
 *   models?: Model[], motions: number[][], statuses: Status[], events: Happening[],
 *   gone: number[]}} Frame
 * @typedef {{title: string, about: string, shapes: Record<number, Model & {name: string}>,
 *   remarks: string[], phases: string[], region?: Point & {radius: number},
 *   frames: Frame[]}} RunData
 * @typedef {Status & Point & {z: number, heading: number, speed: number, isOnMap: boolean,
 *   eye?: Point & {heading: number}}} Thing
 */

/** @param {Frame} frame */
export const tickMs = frame => frame.phase_ms.reduce((sum, ms) => sum + ms);

/**
 * What each of many ids was at any frame.
 * @template T
 */
class Changes {
  constructor() {
    /** @type {Map<number, {frames: number[], values: T[]}>} */
    this.byId = new Map();
  }

  /**
   * Frames must come in order.
   * @param {number} id
   * @param {number} frame
   * @param {T} value
   */
  add(id, frame, value) {
    const list = this.all(id);
    this.byId.set(id, list);
    list.frames.push(frame);
    list.values.push(value);
  }

  /**
   * The last `count` values up to a frame, oldest first.
   * @param {number} id
   * @param {number} frame
   * @param {number} count
   */
  recent(id, frame, count) {
    const {frames, values} = this.all(id);
    let [end, high] = [0, frames.length];
    while (end < high) {
      const middle = (end + high) >> 1;
      if (frames[middle] <= frame) end = middle + 1;
      else high = middle;
    }
    return values.slice(Math.max(0, end - count), end);
  }

  /** @param {number} id */
  all(id) {
    return this.byId.get(id) || {frames: [], values: []};
  }

  /** @param {number} id @param {number} frame @returns {T | undefined} */
  at(id, frame) {
    return this.recent(id, frame, 1)[0];
  }
}

export class Run {
  /** @param {RunData} data */
  constructor(data) {
    this.data = data;
    this.frames = data.frames;
    this.lastFrame = data.frames.length - 1;
    this.slowestFrame = data.frames.reduce((slowest, frame, index) =>
      (tickMs(frame) > tickMs(data.frames[slowest]) ? index : slowest), 0);
    /** @type {Changes<number[]>} */
    this.motions = new Changes();
    /** @type {Changes<Status | undefined>} */
    this.statuses = new Changes();
    /** @type {Changes<Block>} */
    this.ground = new Changes();
    /** @type {Changes<{frame: number, happening: Happening}>} */
    this.events = new Changes();
    data.frames.forEach(({motions, statuses, gone, ground, events}, frame) => {
      for (const motion of motions) this.motions.add(motion[0], frame, motion);
      for (const status of statuses) this.statuses.add(status.id, frame, status);
      for (const id of gone) this.statuses.add(id, frame, undefined);
      for (const block of ground) this.ground.add(block.id, frame, block);
      for (const happening of events) this.events.add(happening.object, frame, {frame, happening});
    });
    this.ids = [...this.statuses.byId.keys()].sort((a, b) => a - b);
  }

  /** @param {number | undefined} id @param {number} frame @returns {Thing | undefined} */
  thing(id = 0, frame) {
    const status = this.statuses.at(id, frame);
    if (!status) return undefined;
    const isOnMap = status.state !== "outside" && Number(status.cell) !== 0;
    const motion = (isOnMap && this.motions.at(id, frame)) || [id, 0, 0, 0, 0, 0];
    const [, x, y, z, heading, speed, east, north, gaze] = motion;
    const eye = gaze === undefined ? undefined : {x: x + east, y: y + north, heading: gaze};
    return {...status, x, y, z, heading, speed, eye, isOnMap};
  }

  /**
   * The objects that are on the map, by id.
   * @param {number} frame
   */
  things(frame) {
    return this.ids.flatMap(id => this.thing(id, frame) || []).filter(thing => thing.isOnMap);
  }

  /**
   * What an object's shape is called, or else its kind.
   * @param {Status} status
   */
  nameOf({shape, kind}) {
    return (this.data.shapes[shape] && this.data.shapes[shape].name) || kind;
  }

  /**
   * The frame of a tick, or -1.
   * @param {number} tick
   */
  frameOf(tick) {
    return this.frames.findIndex(frame => frame.tick === tick);
  }

  /** @param {number} frame */
  blocks(frame) {
    return [...this.ground.byId.keys()].flatMap(id => this.ground.at(id, frame) || []);
  }
}
