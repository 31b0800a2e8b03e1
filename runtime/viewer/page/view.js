// What the user has asked to see. The map, the controls and the address all follow from it.
import {formatId, parseId} from "./ids.js";
import {stateHistories} from "./spells.js";
import {Storeys} from "./storeys.js";

/** The settings that are one of a list of words, with their defaults. */
export const defaultOptions = {filter: "", storey: "auto", colours: "state", speed: "1"};

export class View {
  /** @param {import("./run.js").Run} run @param {import("./map.js").MapView} map */
  constructor(run, map) {
    this.run = run;
    this.map = map;
    this.histories = stateHistories(run);
    this.storeys = new Storeys(run, map.ground);
    this.frame = 0;
    this.time = run.frames[0].time;
    this.playing = false;
    this.chosen = 0;
    this.following = false;
    this.inHex = false;
    this.options = {...defaultOptions};
    /** What was wrong with the last thing that was typed. */
    this.complaint = "";
  }

  /** @param {number} id */
  idText(id) {
    return formatId(id, this.inHex);
  }

  /** @param {string} state @returns {import("./spells.js").StateHistory} */
  history(state) {
    return this.histories.get(state) || {spells: [], counts: []};
  }

  /** The chosen object, if it is on the map. */
  chosenOnMap() {
    const thing = this.run.thing(this.chosen, this.frame);
    return thing && thing.isOnMap ? thing : undefined;
  }

  /** @param {number} frame */
  seek(frame) {
    this.frame = Math.min(this.run.lastFrame, Math.max(0, frame));
    this.time = this.run.frames[this.frame].time;
    this.playing = false;
    this.complaint = "";
  }

  /** @param {string} text @returns {boolean} whether it is a tick of the page */
  seekTyped(text) {
    const {frames, lastFrame} = this.run;
    const frame = /^\d+$/.test(text) ? this.run.frameOf(Number(text)) : -1;
    if (frame >= 0) {
      this.seek(frame);
    } else {
      this.complaint = `There is no tick “${text}”. This page has ticks ${frames[0].tick} to ` +
        `${frames[lastFrame].tick}.`;
    }
    return frame >= 0;
  }

  /** @param {number} id 0 for none */
  choose(id) {
    this.chosen = id;
    this.following = this.following && id !== 0;
    this.complaint = "";
  }

  /**
   * Ids are then shown in the base that this one is in.
   * @param {string} text
   * @returns {boolean} whether it is an object of the page
   */
  chooseTyped(text) {
    const parsed = parseId(text);
    if (!parsed) {
      this.complaint = `“${text}” is not an id. Type one such as 43 or 0x7A9B4000.`;
    } else if (!this.run.ids.includes(parsed.id)) {
      this.complaint = `There is no object ${text} in this page.`;
    } else {
      this.inHex = parsed.inHex;
      this.choose(parsed.id);
      return true;
    }
    return false;
  }

  /** @param {number} step 1 for the next by id among those that pass the filter, or -1 */
  chooseAlong(step) {
    const {filter} = this.options;
    const ids = this.run.things(this.frame).filter(({state}) => !filter || state === filter)
      .map(thing => thing.id);
    if (step < 0) ids.reverse();
    this.choose(ids.find(id => (id - this.chosen) * step > 0) || ids[0] || 0);
    this.keepChosenInSight();
  }

  closeInOnChosen() {
    const thing = this.chosenOnMap();
    if (thing) this.map.closeIn(thing);
  }

  keepChosenInSight() {
    const thing = this.chosenOnMap();
    if (thing && !this.map.isInSight(thing, -20)) this.map.middle = thing;
  }

  togglePlay() {
    if (this.frame === this.run.lastFrame) this.seek(0);
    this.playing = !this.playing;
    this.complaint = "";
  }

  toggleFollow() {
    this.following = !this.following && this.chosen !== 0;
    if (this.following) this.closeInOnChosen();
  }

  /** @param {number} seconds of the user's time */
  play(seconds) {
    const {frames, lastFrame} = this.run;
    this.time += seconds * Number(this.options.speed);
    while (this.frame < lastFrame && frames[this.frame + 1].time <= this.time) ++this.frame;
    this.playing = this.frame < lastFrame;
  }

  /** @param {number} right @param {number} down */
  pan(right, down) {
    this.following = false;
    this.map.pan(right, down);
  }

  fit() {
    this.following = false;
    this.map.fit();
  }
}
