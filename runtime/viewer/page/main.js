// What the user has asked to see, and the controls that change it.
import {MapView} from "./map.js";
import {batchColour, phaseColours, stateColours} from "./palette.js";
import {element, linkLegend, showLegend, showObject} from "./panel.js";
import {Run} from "./run.js";
import {drawStrip, tickMs} from "./strip.js";

/** @typedef {import("./run.js").Thing} Thing */

/** @param {string} id */
const input = id => /** @type {HTMLInputElement} */ (element(id));
/** @param {string} id */
const canvasNamed = id => /** @type {HTMLCanvasElement} */ (element(id));

const run = new Run(JSON.parse(element("run").textContent || ""));
const map = new MapView(canvasNamed("map"), run);
const lastFrame = run.frames.length - 1;
const view = {frame: 0, time: run.frames[0].time, playing: false, chosen: 0, following: false};

/** @param {Thing[]} things */
function colourLegend(things) {
  if (input("colours").value === "batch") {
    const batches = new Set(things.flatMap(({batch}) => (batch === undefined ? [] : batch)));
    return [[`a colour for each of ${batches.size} batches`, batchColour(0)]];
  }
  return Object.entries(stateColours).flatMap(([state, colour]) => {
    const count = things.filter(thing => thing.state === state).length;
    return count ? [[`${state} ${count}`, colour]] : [];
  });
}

function render() {
  const frame = run.frames[view.frame];
  const things = run.things(view.frame);
  const chosen = run.thing(view.chosen, view.frame);
  if (view.following && chosen) map.middle = chosen;
  const byBatch = input("colours").value === "batch";
  map.draw(view.frame, things,
    thing => (byBatch ? batchColour(thing.batch) : stateColours[thing.state]), chosen);
  drawStrip(canvasNamed("strip"), run.frames, view.frame);

  showLegend("legend", [...colourLegend(things), ...(chosen ? linkLegend(chosen) : [])]);
  showLegend("phases", run.data.phases.map((name, phase) =>
    [`${name} ${frame.phase_ms[phase].toFixed(2)}`, phaseColours[phase]]));
  showObject(run, view.chosen, view.frame);
  element("clock").textContent = `Tick ${frame.tick} · ${things.length} of ${frame.objects} ` +
    `objects · ${tickMs(frame).toFixed(2)} ms`;
  element("play").textContent = view.playing ? "Pause" : "Play";
  element("follow").setAttribute("aria-pressed", String(view.following));
  input("follow").disabled = !view.chosen;
  input("scrub").value = String(view.frame);
}

/** @param {number} frame */
function seek(frame) {
  view.frame = Math.min(lastFrame, Math.max(0, frame));
  view.time = run.frames[view.frame].time;
  view.playing = false;
}

/** @param {number} id 0 for none */
function choose(id) {
  view.chosen = id;
  view.following = view.following && id !== 0;
  input("find").value = id ? String(id) : "";
}

/** @param {number} step 1 for the next by id, or -1 */
function chooseAlong(step) {
  const ids = run.things(view.frame).map(thing => thing.id);
  if (step < 0) ids.reverse();
  choose(ids.find(id => (id - view.chosen) * step > 0) || ids[0] || 0);
}

function togglePlay() {
  if (view.frame === lastFrame) seek(0);
  view.playing = !view.playing;
}

function toggleFollow() {
  const closeZoom = 16;  // pixels a metre
  view.following = !view.following && view.chosen !== 0;
  if (view.following) map.magnify(Math.max(1, closeZoom / map.zoom));
}

/** @param {number} right @param {number} down */
function panBy(right, down) {
  view.following = false;
  map.pan(right, down);
}

/** @param {number} before the time of the last animation frame */
function animate(before) {
  requestAnimationFrame(now => {
    animate(now);
    if (!view.playing) return;
    view.time += Math.min(0.25, (now - before) / 1000) * Number(input("speed").value);
    while (view.frame < lastFrame && run.frames[view.frame + 1].time <= view.time) ++view.frame;
    view.playing = view.frame < lastFrame;
    render();
  });
}

/** @type {Record<string, (stride: number) => void>} */
const keyActions = {
  " ": togglePlay,
  "arrowleft": stride => seek(view.frame - stride),
  "arrowright": stride => seek(view.frame + stride),
  "home": () => seek(0),
  "end": () => seek(lastFrame),
  "w": () => panBy(0, -60),
  "a": () => panBy(-60, 0),
  "s": () => panBy(0, 60),
  "d": () => panBy(60, 0),
  "+": () => map.magnify(1.5),
  "=": () => map.magnify(1.5),
  "-": () => map.magnify(1 / 1.5),
  "0": () => {
    view.following = false;
    map.fit();
  },
  "n": () => chooseAlong(1),
  "p": () => chooseAlong(-1),
  "escape": () => choose(0),
  "f": toggleFollow,
  "c": () => (input("colours").value = input("colours").value === "batch" ? "state" : "batch"),
};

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

function wireControls() {
  on(element("play"), "click", togglePlay);
  on(element("follow"), "click", toggleFollow);
  on(element("scrub"), "input", () => seek(Number(input("scrub").value)));
  element("colours").addEventListener("change", render);
  on(element("find"), "change", () => {
    choose(Number(input("find").value) || 0);
    element("find").blur();
  });
  on(document.body, "click", ({target}) => {
    const {object, frame} = /** @type {HTMLElement} */ (target).dataset;
    if (object) choose(Number(object));
    if (frame) seek(Number(frame));
  });
  on(document.body, "keydown", event => {
    const action = keyActions[event.key.toLowerCase()];
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (!action || isShortcut || event.target === element("find")) return;
    event.preventDefault();
    action(event.shiftKey ? 30 : 1);
  });
  addEventListener("resize", render);
}

function wireMap() {
  const {canvas} = map;
  /** @type {{x: number, y: number, isDrag: boolean} | undefined} */
  let press;
  canvas.addEventListener("pointerdown", ({clientX: x, clientY: y, pointerId}) => {
    press = {x, y, isDrag: false};
    canvas.setPointerCapture(pointerId);
  });
  canvas.addEventListener("pointermove", ({clientX: x, clientY: y}) => {
    if (!press || (!press.isDrag && Math.hypot(x - press.x, y - press.y) < 4)) return;
    panBy(press.x - x, press.y - y);
    press = {x, y, isDrag: true};
    render();
  });
  on(canvas, "pointerup", ({offsetX, offsetY}) => {
    if (press && !press.isDrag) choose(map.pick(run.things(view.frame), [offsetX, offsetY]));
    press = undefined;
  });
  on(canvas, "wheel", event => {
    event.preventDefault();
    map.magnify(Math.exp(-event.deltaY / 400),
      event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2);
  });
}

document.title = `${run.data.title} · cellstep`;
element("title").textContent = run.data.title;
element("about").textContent = run.data.about;
element("remarks").textContent = run.data.remarks.join(" ");
input("scrub").max = String(lastFrame);
wireControls();
wireMap();
render();  // settles the layout, which the fit depends on
map.fit();
render();
animate(performance.now());
