// What the colours mean, and the list of the objects in one state. Each has the same entries in
// every tick, so that nothing moves during play.
import {element, fill, link, make, show} from "./dom.js";
import {batchColour, groundColours, linkColours, phaseColours, stateColours} from "./palette.js";

/** @typedef {import("./view.js").View} View */

const mostSpells = 200;

/** @param {string} colour @param {string} tag */
function swatch(colour, tag = "i") {
  const made = make(tag);
  made.style.color = colour;
  return made;
}

/** @param {View} view */
export function showStates(view) {
  const {histories, frame, options, run} = view;
  const digits = String(run.ids.length).length;
  const states = Object.keys(stateColours).filter(state => histories.has(state) ||
    state === options.filter);
  element("legend").classList.toggle("by-batch", options.colours === "batch");
  fill(element("legend"), states.map(state => {
    const count = make("span.count", String(view.history(state).counts[frame] || 0));
    count.style.width = `${digits}ch`;
    const button = make("button", swatch(stateColours[state]), `${state} `, count);
    button.dataset.filter = state;
    button.setAttribute("aria-pressed", String(state === options.filter));
    return make("li", button);
  }));
}

/** @param {View} view @param {import("./run.js").Thing[]} things */
export function showKey(view, things) {
  const batches = new Set(things.flatMap(({batch}) => (batch === undefined ? [] : batch)));
  const byBatch = make("li", swatch(batchColour(0)),
    `a colour for each of ${batches.size} batches`);
  fill(element("key"), [
    ...Object.entries(groundColours).map(([name, colour]) =>
      make("li", swatch(colour, "i.area"), name)),
    make("li", make("i.dashed"), "ethereal, as an open door"),
    ...Object.entries(linkColours).map(([name, colour]) =>
      make("li", swatch(colour, "i.ring"), name === "chosen" ? name : `its ${name}`)),
    ...(view.options.colours === "batch" ? [byBatch] : []),
  ]);
}

/** @param {View} view @param {string} marked the state that the strip marks */
export function showStripKey({run, frame}, marked) {
  fill(element("phases"), [
    ...run.data.phases.map((name, phase) => make("li", swatch(phaseColours[phase], "i.area"),
      `${name} `, make("span.ms", run.frames[frame].phase_ms[phase].toFixed(2)))),
    make("li.marks", swatch(stateColours[marked], "i.area"), `marks: ${marked}`),
  ]);
}

/** @param {View} view */
export function showSpells(view) {
  const {run, frame, options: {filter}} = view;
  element("filtered").hidden = !filter;
  const {spells} = view.history(filter);
  const listed = spells.length > mostSpells ? `the longest ${mostSpells}` : "longest first";
  show("spells-title", `${filter}: ${spells.length} in all, ${listed}`);
  fill(element("spells"), spells.slice(0, mostSpells).map(({status, first, last}) => make(
    first <= frame && frame <= last ? "li.now" : "li",
    link({object: status.id, frame: first},
      make("span", `${view.idText(status.id)} ${run.nameOf(status)}`),
      make("span", `ticks ${run.frames[first].tick}–${run.frames[last].tick}`)))));
}
