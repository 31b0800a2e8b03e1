// Colours, and the canvas chores that the map and the strip share. Each colour has one meaning, and
// a test keeps them all apart.

/**
 * By the names that tracks.cpp gives.
 * @type {Record<string, string>}
 */
export const stateColours = {
  stalled: "#ff3df0",
  travelling: "#ffd23f",
  stuck: "#ff8a1f",
  moving: "#5ee0ff",
  standing: "#c9d1d9",
  airborne: "#b8f36b",
  asleep: "#8b98d9",
  attached: "#c69cff",
  lost: "#ffb3a7",
  outside: "#8a8a4a",
  scenery: "#b8997c",
};

/** Of what the map draws about the chosen object. */
export const linkColours = {
  chosen: "#ffffff",
  blocker: "#ff2b2b",
  target: "#2f81ff",
  voyeurs: "#19e6a0",
  leash: "#ff7aa8",
  camera: "#fff3b8",
};

/** Terrain is shaded by height and slope, about its colour here. */
export const groundColours = {
  terrain: "#2c452c",
  water: "#1f568e",
  building: "#5f4630",
  room: "#2f2f4d",
  wall: "#7a8794",
  portal: "#66508c",
  static: "#6fae5a",
};

export const phaseColours = ["#8250df", "#1fa3b8", "#2ea043", "#b8860b", "#c2503a", "#a8327d"];
export const backdropColour = "#0d1117";

/**
 * The golden angle keeps near numbers far apart.
 * @param {number | undefined} batch
 */
export function batchColour(batch) {
  return batch === undefined ? "#777" : `hsl(${(batch * 137.5) % 360}, 60%, 70%)`;
}

/**
 * A cleared context whose unit is the CSS pixel.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = "12px system-ui, sans-serif";
  return context;
}
