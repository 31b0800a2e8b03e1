// Keeps the view in the address, after the `#`, so that it survives a reload and can be sent.
import {element} from "./dom.js";
import {stateColours} from "./palette.js";
import {defaultOptions} from "./view.js";

/** Browsers refuse a page that changes its address much more often. */
const leastMsBetweenWrites = 400;

const optionNames = /** @type {(keyof defaultOptions)[]} */ (Object.keys(defaultOptions));

/** @param {keyof defaultOptions} name */
function allowedValues(name) {
  if (name === "filter") return Object.keys(stateColours);
  return [.../** @type {HTMLSelectElement} */ (element(name)).options].map(({value}) => value);
}

export class Address {
  /** @param {import("./view.js").View} view */
  constructor(view) {
    this.view = view;
    this.timer = 0;
  }

  fragment() {
    const {view} = this;
    const {middle, span} = view.map;
    const fields = new URLSearchParams({tick: String(view.run.frames[view.frame].tick)});
    if (view.chosen) fields.set("object", view.idText(view.chosen));
    if (view.following) fields.set("follow", "1");
    for (const name of optionNames) {
      if (view.options[name] !== defaultOptions[name]) fields.set(name, view.options[name]);
    }
    for (const [name, metres] of Object.entries({x: middle.x, y: middle.y, span})) {
      fields.set(name, String(Math.round(metres * 1000) / 1000));
    }
    return `#${fields}`;
  }

  /** @param {"replaceState" | "pushState"} how */
  write(how) {
    const fragment = this.fragment();
    try {
      if (fragment !== location.hash) history[how](null, "", fragment);
    } catch (error) {
      // The page still works where it has no address of its own, as in an attachment's preview.
      if (!(error instanceof DOMException)) throw error;
    }
  }

  writeSoon() {
    if (this.timer) return;
    this.timer = setTimeout(() => {
      this.timer = 0;
      this.write("replaceState");
    }, leastMsBetweenWrites);
  }

  /**
   * Makes a change that Back undoes.
   * @param {() => void} change
   */
  jump(change) {
    this.write("replaceState");
    change();
    this.write("pushState");
  }

  /** Sets the whole view. What the address leaves out, or has wrong, takes its default. */
  read() {
    const {view} = this;
    const fields = new URLSearchParams(location.hash.slice(1));
    /** @type {string[]} */
    const complaints = [];
    view.seek(0);
    view.choose(0);
    view.inHex = false;
    const [tick, object] = [fields.get("tick"), fields.get("object")];
    if (tick !== null && !view.seekTyped(tick)) complaints.push(view.complaint);
    if (object !== null && !view.chooseTyped(object)) complaints.push(view.complaint);
    for (const name of optionNames) {
      const value = fields.get(name);
      const isAllowed = value !== null && allowedValues(name).includes(value);
      if (value && !isAllowed) complaints.push(`The address has an unknown ${name}, “${value}”.`);
      view.options[name] = isAllowed ? value : defaultOptions[name];
    }

    view.fit();
    const [x, y, span] = ["x", "y", "span"].map(name => Number(fields.get(name) || NaN));
    if (Math.abs(x) + Math.abs(y) < 1e9 && span > 0) {
      view.map.span = span;
      view.map.middle = {x, y};
    } else {
      if (fields.has("x") || fields.has("y") || fields.has("span")) {
        complaints.push("The address needs numbers for all of x, y and span.");
      }
      view.closeInOnChosen();
    }
    view.following = view.chosen !== 0 && fields.get("follow") === "1";
    view.complaint = complaints.join(" ");
  }
}
