// The chosen object's facts. It has the same rows in every tick, so that nothing moves during play.
import {element, fill, link, make, show} from "./dom.js";
import {blockCorner} from "./ground.js";
import {isEthereal} from "./objects.js";

/**
 * @typedef {import("./dom.js").Content} Content
 * @typedef {import("./run.js").Thing} Thing
 * @typedef {import("./view.js").View} View
 */

const rows = ["kind", "state", "blocked by", "cell", "origin", "flags", "target", "voyeurs",
  "leash", "parent", "batch"];
const animationRows = ["style", "substate", "axes", "clip", "actions"];
const tallRows = ["blocked by", "flags", "voyeurs", "axes", "actions"];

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
export const motionName = id => motionNames.get(id) || id;

/** @param {View} view @param {number} id */
export const objectLink = (view, id) => link({object: id}, view.idText(id));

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

/**
 * Follows a queue to its head, which is the cause.
 * @param {View} view
 * @param {Thing} thing
 * @returns {Content[]}
 */
function blockers(view, thing) {
  /** @type {Content[]} */
  const words = [];
  const seen = new Set();
  /** @type {Thing | undefined} */
  let last = thing;
  while (last && (last.blocker || last.obstacle) && !seen.has(last.blocker)) {
    const {id, blocker, obstacle = "", blocked_until: until} = /** @type {Thing} */ (last);
    if (seen.size > 0) words.push(", behind ");
    seen.add(id);
    last = view.run.thing(blocker, view.frame);
    words.push(blocker ? objectLink(view, blocker) : obstacle);
    if (last) words.push(` ${view.run.nameOf(last)}`);
    if (until === undefined) continue;
    const tick = link({frame: view.run.frameOf(until)}, String(until));
    return [...words, " until tick ", tick, ", and has not moved since"];
  }
  return words.length > 0 ? words : ["nothing"];
}

/** @param {View} view @param {Thing} thing @returns {Record<string, Content[]>} */
function factsOf(view, thing) {
  const {target, parent, leash, voyeurs = [], watched_by: watchedBy = 0} = thing;
  const unlisted = watchedBy > voyeurs.length ? [`and ${watchedBy - voyeurs.length} more`] : [];
  const corner = blockCorner(Number(thing.cell) >>> 16);
  const origin = [thing.x - corner.x, thing.y - corner.y, thing.z];
  const {name = ""} = view.run.data.shapes[thing.shape] || {};
  const moving = thing.isOnMap ? `, ${thing.speed} m/s, heading ${thing.heading}°` : "";
  return {
    "kind": [`${thing.kind}, ${name || `shape ${thing.shape}`}, ` +
      (isEthereal(thing) ? "ethereal" : "solid")],
    "state": [thing.state + moving],
    "blocked by": blockers(view, thing),
    "cell": [thing.cell],
    "origin": [thing.isOnMap ? origin.map(n => n.toFixed(2)).join(", ") : "none"],
    "flags": [thing.flags.join(", ") || "none"],
    "target": [target ? objectLink(view, target) : "none"],
    "voyeurs": watchedBy ? [...voyeurs.flatMap(id => [objectLink(view, id), " "]), ...unlisted] :
      ["none"],
    "leash": [leash ? `${leash.used} of ${leash.max} m used` : "none"],
    "parent": [parent ? objectLink(view, parent) : "none"],
    "batch": [thing.batch === undefined ? "none" : String(thing.batch)],
    ...(thing.animation ? animationFacts(thing.animation) : {}),
  };
}

/**
 * Says that the chosen object is absent, and links to a tick that has it.
 * @param {View} view
 * @returns {Content[]}
 */
function absence({run, chosen, frame}) {
  const {frames, values} = run.statuses.all(chosen);
  if (frames.length === 0) return ["not in this page at any tick"];
  const next = frames.find((at, index) => at > frame && values[index]);
  const nearest = next === undefined ? frames[frames.length - 1] - 1 : next;
  return [next === undefined ? "not in this page after tick " : "not in this page until tick ",
    link({object: chosen, frame: nearest}, String(run.frames[nearest].tick))];
}

/** @param {View} view */
export function showFacts(view) {
  const {run, chosen} = view;
  show("complaint", view.complaint);
  element("help").hidden = Boolean(chosen);
  element("object").hidden = !chosen;
  const thing = run.thing(chosen, view.frame);
  const facts = thing ? factsOf(view, thing) : {state: absence(view)};
  const isAnimated = run.statuses.all(chosen).values.some(status => status && status.animation);
  const names = chosen ? [...rows, ...(isAnimated ? animationRows : [])] : [];
  fill(element("facts"), names.flatMap(name =>
    [make("dt", name), make(tallRows.includes(name) ? "dd.tall" : "dd", ...(facts[name] || []))]));
}
