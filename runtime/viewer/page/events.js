// The chosen object's events, oldest first. Later ones are listed too, but dimmed, so that play
// adds nothing to the list and moves nothing in it.
import {element, fill, link, make} from "./dom.js";
import {motionName, objectLink} from "./facts.js";

/** @typedef {import("./dom.js").Content} Content */

const mostEvents = 200;
const idKeys = ["target", "other", "parent", "hit"];

/** @param {import("./view.js").View} view @param {unknown} value @returns {Content[]} */
function described(view, value) {
  if (typeof value === "number") return [String(Math.round(value * 100) / 100)];
  if (Array.isArray(value)) return [`(${value.flatMap(part => described(view, part)).join(", ")})`];
  if (typeof value !== "object" || !value) return [String(value)];
  const parts = Object.entries(value).filter(([key]) => key !== "object" && key !== "event");
  return parts.flatMap(([key, part], index) => {
    const label = `${index ? ", " : ""}${key} `;
    if (idKeys.includes(key) && part) return [label, objectLink(view, part)];
    return [label, ...(key === "motion" ? [motionName(part)] : described(view, part))];
  });
}

export class EventList {
  /** @param {import("./view.js").View} view */
  constructor(view) {
    this.view = view;
    this.list = element("events");
    /** What the list was last built for. */
    this.subject = "";
    /** What it was last scrolled for. */
    this.moment = "";
    /** Where among the object's events it starts. */
    this.start = 0;
  }

  show() {
    const {view, list} = this;
    const {frames, values} = view.run.events.all(view.chosen);
    const past = frames.filter(frame => frame <= view.frame).length;
    const object = view.idText(view.chosen);
    const isNew = !this.subject.startsWith(`${object} `);
    const isBeyond = past <= this.start || past > this.start + mostEvents;
    if (isNew || (isBeyond && !view.playing)) {
      this.start = Math.max(0, Math.min(past - mostEvents / 2, frames.length - mostEvents));
    }
    const subject = `${object} ${this.start}`;
    if (subject !== this.subject) this.build(values);
    this.subject = subject;
    [...list.children].forEach((row, index) => {
      row.classList.toggle("later", this.start + index >= past);
    });

    const moment = `${object} ${view.frame} ${list.clientHeight}`;
    if (isNew || (moment !== this.moment && !view.playing)) this.scrollTo(past - this.start - 1);
    this.moment = moment;
  }

  /** @param {{frame: number, happening: import("./run.js").Happening}[]} all */
  build(all) {
    const {view, start} = this;
    const listed = all.slice(start, start + mostEvents);
    element("events-title").textContent = listed.length === all.length ? `Events: ${all.length}` :
      `Events: ${start + 1} to ${start + listed.length} of ${all.length}`;
    fill(this.list, listed.map(({frame, happening}) => make(
      "li", link({frame}, String(view.run.frames[frame].tick)), ` ${happening.event}`,
      make("small", ...described(view, happening)))));
  }

  /**
   * Unlike `scrollIntoView`, this never scrolls the page about the list.
   * @param {number} index
   */
  scrollTo(index) {
    const {list} = this;
    const row = list.children[Math.max(0, index)];
    if (!(row instanceof HTMLElement)) return;
    const least = row.offsetTop + row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(row.offsetTop, Math.max(least, list.scrollTop));
  }
}
