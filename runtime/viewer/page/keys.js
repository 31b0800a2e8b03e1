// The keyboard's shortcuts.

export const zoomStep = 1.5;

/** @typedef {import("./view.js").View} View */

/** @type {Record<string, (view: View, stride: number) => void>} */
const keyActions = {
  " ": view => view.togglePlay(),
  "arrowleft": (view, stride) => view.seek(view.frame - stride),
  "arrowright": (view, stride) => view.seek(view.frame + stride),
  "home": view => view.seek(0),
  "end": view => view.seek(view.run.lastFrame),
  "w": view => view.pan(0, -60),
  "a": view => view.pan(-60, 0),
  "s": view => view.pan(0, 60),
  "d": view => view.pan(60, 0),
  "+": view => view.map.magnify(zoomStep),
  "=": view => view.map.magnify(zoomStep),
  "-": view => view.map.magnify(1 / zoomStep),
  "0": view => view.fit(),
  "n": view => view.chooseAlong(1),
  "p": view => view.chooseAlong(-1),
  "escape": view => view.choose(0),
  "f": view => view.toggleFollow(),
  "c": ({options}) => (options.colours = options.colours === "batch" ? "state" : "batch"),
};

/**
 * Whether the focused control has its own use for a key.
 * @param {KeyboardEvent} event
 */
function belongsToControl({target, key}) {
  if (!(target instanceof Element)) return false;
  return target.matches("select, input[type=text]") || (key === " " && target.matches("button"));
}

/** @param {View} view @param {KeyboardEvent} event */
export function pressKey(view, event) {
  const action = keyActions[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event)) return;
  event.preventDefault();
  action(view, event.shiftKey ? 30 : 1);
}
