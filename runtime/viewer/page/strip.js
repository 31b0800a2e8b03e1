// Tick time by phase, over the whole run.
import {freshContext, phaseColours} from "./palette.js";

/** @param {import("./run.js").Frame} frame */
export const tickMs = frame => frame.phase_ms.reduce((sum, ms) => sum + ms);

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./run.js").Frame[]} frames
 * @param {number} current
 */
export function drawStrip(canvas, frames, current) {
  const context = freshContext(canvas);
  const {clientWidth, clientHeight} = canvas;
  // A few slow ticks should not flatten the rest.
  const sorted = frames.map(tickMs).sort((a, b) => a - b);
  const topMs = 2 * sorted[Math.floor(0.75 * sorted.length)] || 1;
  const step = clientWidth / Math.max(1, frames.length - 1);
  /** @param {number} index */
  const edge = index => Math.round((index - 0.5) * step);
  frames.forEach(({phase_ms: phases}, index) => {
    let y = clientHeight;
    phases.forEach((ms, phase) => {
      const height = (ms / topMs) * clientHeight;
      context.fillStyle = `${phaseColours[phase]}c0`;
      context.fillRect(edge(index), (y -= height), edge(index + 1) - edge(index), height);
    });
  });
  context.fillStyle = "#0d1117c0";
  context.fillRect(0, 0, 76, 18);
  context.fillStyle = "#fff";
  context.fillRect(Math.min(clientWidth - 2, current * step), 0, 2, clientHeight);
  context.fillText(`${topMs.toPrecision(2)} ms`, 8, 13);
}
