// Draws the view, and connects the controls to it.
import {Address} from "./address.js";
import {element, input, show} from "./dom.js";
import {EventList} from "./events.js";
import {showFacts} from "./facts.js";
import {wireGestures} from "./gestures.js";
import {pressKey, zoomStep} from "./keys.js";
import {showKey, showSpells, showStates, showStripKey} from "./legend.js";
import {MapView} from "./map.js";
import {batchColour, stateColours} from "./palette.js";
import {Run, tickMs} from "./run.js";
import {drawStrip} from "./strip.js";
import {View} from "./view.js";

/** @param {string} id */
const canvasNamed = id => /** @type {HTMLCanvasElement} */ (element(id));

const menus = /** @type {const} */ (["speed", "colours", "storey"]);

const run = new Run(JSON.parse(element("run").textContent || ""));
const map = new MapView(canvasNamed("map"), run);
const view = new View(run, map);
const address = new Address(view);
const eventList = new EventList(view);
/** The text box that holds something typed but not yet taken, which a render must not replace. */
let draft = "";

function showControls() {
  const texts = {
    find: view.chosen ? view.idText(view.chosen) : "",
    tick: String(run.frames[view.frame].tick),
  };
  for (const [id, text] of Object.entries(texts)) {
    const isInUse = id === draft || (view.playing && document.activeElement === input(id));
    if (!isInUse && input(id).value !== text) input(id).value = text;
  }
  for (const id of menus) {
    if (input(id).value !== view.options[id]) input(id).value = view.options[id];
  }
  input("scrub").value = String(view.frame);
  element("scrub").setAttribute("aria-valuetext", texts.tick);
  show("play", view.playing ? "Pause" : "Play");
  element("follow").setAttribute("aria-pressed", String(view.following));
  // Were it `disabled`, the Tab that takes a typed id would already have skipped it.
  element("follow").setAttribute("aria-disabled", String(!view.chosen));
}

/** The words come first, since they decide how much room the canvases have. */
function render() {
  const {options} = view;
  const frame = run.frames[view.frame];
  const things = run.things(view.frame);
  const marked = options.filter || "stalled";
  showControls();
  showStates(view);
  showKey(view, things);
  showStripKey(view, marked);
  showSpells(view);
  showFacts(view);
  eventList.show();
  // The tick that a run starts from has no time, even if a recording starts long after tick 0.
  const time = tickMs(frame) > 0 || view.frame > 0 ? `${tickMs(frame).toFixed(2)} ms` : "not timed";
  show("clock", `${things.length} of ${frame.objects} objects · ${time}`);

  const chosen = view.chosenOnMap();
  if (view.following && chosen) map.middle = chosen;
  map.draw({
    frame: view.frame, things, chosen, filter: options.filter,
    isShown: view.storeys.test(options.storey, chosen),
    colourOf: ({batch, state}) =>
      (options.colours === "batch" ? batchColour(batch) : stateColours[state]),
    labelOf: thing => view.idText(thing.id) +
      (chosen && thing.id === chosen.blocker ? ` ${run.nameOf(thing)}` : ""),
  });
  const {counts} = view.history(marked);
  drawStrip(canvasNamed("strip"), run, view.frame, {counts, colour: stateColours[marked]});
  address.writeSoon();
}

/** @param {number} before the time of the last animation frame */
function animate(before) {
  requestAnimationFrame(now => {
    animate(now);
    if (!view.playing) return;
    view.play(Math.min(0.25, (now - before) / 1000));
    render();
  });
}

/**
 * Handles an event, and then draws.
 * @template {keyof HTMLElementEventMap} Type
 * @param {HTMLElement} target
 * @param {Type} type
 * @param {(event: HTMLElementEventMap[Type]) => void} handle
 */
function on(target, type, handle) {
  target.addEventListener(type, event => {
    handle(event);
    render();
  });
}

/**
 * Enter or leaving the box takes its text. Bad text stays there to be corrected.
 * @param {string} id
 * @param {(text: string) => void} take sets `view.complaint` if the text is bad
 */
function wireTextBox(id, take) {
  const box = input(id);
  const commit = () => {
    address.jump(() => take(box.value.trim()));
    if (!view.complaint) draft = "";
  };
  box.addEventListener("input", () => (draft = id));
  box.addEventListener("focus", () => box.select());
  box.addEventListener("keydown", ({key}) => {
    if (key === "Enter") commit();
    else if (key === "Escape") draft = view.complaint = "";
    else return;
    if (!view.complaint) map.canvas.focus();  // where the shortcuts work
  });
  on(box, "blur", () => {
    if (draft !== id) return;
    commit();
    draft = "";
  });
}

/** @param {DOMStringMap} goal of a link */
function followLink({object, frame}) {
  if (frame) view.seek(Number(frame));
  if (object) view.choose(Number(object));
  if (object && frame) view.closeInOnChosen();
  else if (object) view.keepChosenInSight();
}

function wireControls() {
  on(element("play"), "click", () => view.togglePlay());
  on(element("follow"), "click", () => view.toggleFollow());
  on(element("zoom-in"), "click", () => map.magnify(zoomStep));
  on(element("zoom-out"), "click", () => map.magnify(1 / zoomStep));
  on(element("fit"), "click", () => view.fit());
  on(element("scrub"), "input", () => view.seek(Number(input("scrub").value)));
  for (const id of menus) on(element(id), "change", () => (view.options[id] = input(id).value));
  wireTextBox("tick", text => view.seekTyped(text));
  wireTextBox("find", text => {
    if (!text) view.choose(0);
    else if (view.chooseTyped(text)) view.closeInOnChosen();
  });
  on(document.body, "click", ({target}) => {
    const {dataset = {}} = /** @type {Element} */ (target).closest("button") || {};
    if (dataset.object || dataset.frame) address.jump(() => followLink(dataset));
    if (dataset.filter) {
      view.options.filter = dataset.filter === view.options.filter ? "" : dataset.filter;
    }
  });
  on(document.body, "keydown", event => pressKey(view, event));
  wireGestures(view, pixel => address.jump(() => view.choose(pickAt(pixel))), render);
}

/**
 * An object of the storey that is shown comes before any other.
 * @param {number[]} pixel
 */
function pickAt(pixel) {
  const things = run.things(view.frame);
  const isShown = view.storeys.test(view.options.storey, view.chosenOnMap());
  return map.painter.pick(things.filter(({cell}) => isShown(Number(cell))), pixel) ||
    map.painter.pick(things, pixel);
}

function showRun() {
  document.title = `${run.data.title} · cellstep`;
  show("title", run.data.title);
  show("about", run.data.about);
  show("remarks", run.data.remarks.join(" "));
  input("scrub").max = String(run.lastFrame);
  const slowest = run.frames[run.slowestFrame];
  show("slowest", `▼ Slowest: tick ${slowest.tick}, ${tickMs(slowest).toFixed(2)} ms`);
  element("slowest").dataset.frame = String(run.slowestFrame);
  element("slowest").hidden = tickMs(slowest) === 0;
  const {floors} = view.storeys;
  element("storey").append(...floors.map(floor => new Option(`Storey at ${floor} m`, `${floor}`)));
  element("storey").hidden = floors.length === 0;
}

function goToAddress() {
  draft = "";
  address.read();
  render();
}

showRun();
wireControls();
render();  // settles the layout, which the view's scale depends on
goToAddress();
addEventListener("popstate", goToAddress);
addEventListener("pageshow", render);  // after a browser has restored the controls in its own way
new ResizeObserver(render).observe(map.canvas);
animate(performance.now());
