// The page's words. They go in as text nodes only, so nothing from a file can become markup.
import {blockCorner} from "./ground.js";
import {linkColours} from "./palette.js";

/** @typedef {Node | string} Content */

const mostEvents = 40;

/** The motions that cellstep/animation.hpp names. */
const motionNames = new Map(Object.entries({
  "0x8000003C": "HandCombat", "0x8000003D": "NonCombat", "0x8000003E": "SwordCombat",
  "0x80000049": "Magic", "0x41000003": "Ready", "0x45000005": "Walk", "0x45000006": "Back",
  "0x44000007": "Run", "0x40000008": "Fallen", "0x4000000B": "On", "0x4000000C": "Off",
  "0x40000011": "Dead", "0x41000012": "Crouch", "0x41000013": "Sit", "0x41000014": "Sleep",
  "0x40000015": "Falling", "0x6500000D": "TurnRight", "0x6500000E": "TurnLeft",
  "0x6500000F": "SidestepRight", "0x65000010": "SidestepLeft", "0x10000058": "ThrustMed",
  "0x1000005B": "SlashHigh", "0x1000006E": "SpinAttack", "0x10000121": "DoubleSlashHigh",
  "0x13000087": "Wave",
}));

/** @param {string} id */
const motionName = id => motionNames.get(id) || id;

/** @param {string} id */
export const element = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} tag @param {Content[]} contents */
function make(tag, ...contents) {
  const made = document.createElement(tag);
  made.append(...contents);
  return made;
}

/**
 * A button for main.js to act on.
 * @param {"object" | "frame"} kind
 * @param {number} value
 */
function link(kind, value, label = String(value)) {
  const button = Object.assign(make("button", label), {className: "link"});
  button.dataset[kind] = String(value);
  return button;
}

/**
 * Leaves alone what has not changed, so that it can be clicked during play.
 * @param {string} id
 * @param {HTMLElement[]} children
 */
function fill(id, children) {
  const parent = element(id);
  children.forEach((child, index) => {
    const old = parent.children[index];
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  });
  for (const spare of [...parent.children].slice(children.length)) spare.remove();
}

/** @param {string} id @param {string[][]} entries each a label and a colour */
export function showLegend(id, entries) {
  fill(id, entries.map(([label, colour]) => {
    const swatch = make("i");
    swatch.style.background = colour;
    return make("li", swatch, label);
  }));
}

/**
 * The legend of what the map draws about a chosen object.
 * @param {import("./run.js").Thing} thing
 */
export function linkLegend(thing) {
  return Object.entries(linkColours).filter(([key]) => Reflect.get(thing, key))
    .map(([key, colour]) => [key === "eye" ? "camera's eye" : `its ${key}`, colour]);
}

/** @param {import("./run.js").Playing} playing */
function animationFacts({style, substate, axes, clip, actions}) {
  /** @param {import("./run.js").Held[]} held */
  const list = held => held.map(one => `${motionName(one.motion)} × ${one.speed}`).join(", ");
  return {
    style: [motionName(style)],
    substate: [motionName(substate)],
    axes: [list(axes) || "none"],
    clip: [clip],
    actions: [list(actions) || "none"],
  };
}

/** @param {import("./run.js").Thing} thing @param {string[]} shapes */
function factsOf(thing, shapes) {
  const {target, parent, leash, voyeurs = [], watched_by: watchedBy = 0} = thing;
  const unlisted = watchedBy > voyeurs.length ? [`and ${watchedBy - voyeurs.length} more`] : [];
  const landblock = parseInt(thing.cell, 16) >>> 16;
  const corner = blockCorner(landblock);
  /** @type {Record<string, Content[]>} */
  const facts = {
    kind: [`${thing.kind}, ${shapes[thing.shape] || `shape ${thing.shape}`}`],
    state: [`${thing.state}, ${thing.speed} m/s, heading ${thing.heading}°`],
    cell: [thing.cell],
    origin: [[thing.x - corner.x, thing.y - corner.y, thing.z].map(n => n.toFixed(2)).join(", ")],
    batch: [thing.batch === undefined ? "none" : String(thing.batch)],
    target: [target ? link("object", target) : "none"],
    voyeurs: watchedBy ? [...voyeurs.map(id => link("object", id)), ...unlisted] : ["none"],
    leash: [leash ? `${leash.used} of ${leash.max} m used` : "none"],
    ...(parent ? {parent: [link("object", parent)]} : {}),
    ...(thing.animation ? animationFacts(thing.animation) : {}),
  };
  return Object.entries(facts).flatMap(([name, value]) => [make("dt", name), make("dd", ...value)]);
}

/** @param {unknown} value @returns {string} */
function plain(value) {
  if (typeof value === "number") return String(Math.round(value * 100) / 100);
  if (Array.isArray(value)) return `(${value.map(plain).join(", ")})`;
  if (typeof value !== "object" || !value) return String(value);
  return Object.entries(value).filter(([key]) => key !== "object" && key !== "event")
    .map(([key, part]) => `${key} ${key === "motion" ? motionName(part) : plain(part)}`).join(", ");
}

/** @param {import("./run.js").Run} run @param {number} id 0 for none @param {number} frame */
export function showObject(run, id, frame) {
  const thing = run.thing(id, frame);
  const absence = `Object ${id} is not in this page at this tick.`;
  element("hint").textContent = id ? absence : "Click an object, or type its id.";
  element("hint").hidden = Boolean(thing);
  element("keys").hidden = Boolean(id);
  element("events").hidden = element("events-title").hidden = !id;
  fill("facts", thing ? factsOf(thing, run.data.shapes) : []);
  fill("events", run.events.recent(id, frame, mostEvents).reverse().map(entry => make(
    "li", link("frame", entry.frame, String(run.frames[entry.frame].tick)),
    entry.happening.event, make("small", plain(entry.happening)))));
}
