// Colours, and the canvas chores that the map and the strip share.

/**
 * By the names that tracks.cpp gives.
 * @type {Record<string, string>}
 */
export const stateColours = {
  travelling: "#ffd23f",
  stuck: "#ff6b5e",
  moving: "#5ee0ff",
  standing: "#e6edf3",
  stalled: "#ff9ff3",
  airborne: "#b8f36b",
  asleep: "#8b98c9",
  attached: "#c69cff",
  lost: "#ff9d3c",
  scenery: "#a3907c",
};

export const phaseColours = ["#c69cff", "#58a6ff", "#3fb950", "#e3b341", "#ff7b72", "#9aa5b1"];
export const linkColours = {target: "#ff6b5e", voyeurs: "#5ee0ff", leash: "#ff9ff3", eye: "#fff"};

/**
 * The golden angle keeps near numbers far apart.
 * @param {number | undefined} batch
 */
export function batchColour(batch) {
  return batch === undefined ? "#777" : `hsl(${(batch * 137.5) % 360}, 90%, 66%)`;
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
