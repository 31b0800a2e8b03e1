// The whole run: tick time by phase, under a lane that marks when objects are in one state.
import {backdropColour, freshContext, phaseColours} from "./palette.js";
import {tickMs} from "./run.js";

const laneHeight = 16;
const markerHeight = 8;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./run.js").Run} run
 * @param {number} current
 * @param {{counts: number[], colour: string}} marks how many objects are in the state, by frame
 */
export function drawStrip(canvas, run, current, marks) {
  const context = freshContext(canvas);
  const {clientWidth, clientHeight} = canvas;
  const step = clientWidth / Math.max(1, run.lastFrame);
  /**
   * At least a pixel wide, so that a lone tick shows in a long run.
   * @param {number} frame @param {number} top @param {number} height @param {string} colour
   */
  const bar = (frame, top, height, colour) => {
    const left = Math.min(clientWidth - 1, Math.round((frame - 0.5) * step));
    context.fillStyle = colour;
    context.fillRect(left, top, Math.max(1, Math.round((frame + 0.5) * step) - left), height);
  };

  // A square root fits the slowest tick without flattening the rest.
  const topMs = tickMs(run.frames[run.slowestFrame]);
  const room = clientHeight - laneHeight - markerHeight;
  run.frames.forEach((frame, index) => {
    if (tickMs(frame) === 0) return;
    const pixelsPerMs = (room * Math.sqrt(tickMs(frame) / topMs)) / tickMs(frame);
    let y = clientHeight;
    frame.phase_ms.forEach((ms, phase) =>
      bar(index, (y -= ms * pixelsPerMs), ms * pixelsPerMs, phaseColours[phase]));
  });

  const most = marks.counts.reduce((a, b) => Math.max(a, b), 0);
  marks.counts.forEach((count, frame) => {
    if (count > 0) bar(frame, 0, Math.round(3 + ((laneHeight - 4) * count) / most), marks.colour);
  });

  if (topMs > 0) {
    const x = run.slowestFrame * step;
    context.beginPath();
    context.moveTo(x - 6, laneHeight);
    context.lineTo(x + 6, laneHeight);
    context.lineTo(x, laneHeight + markerHeight);
    Object.assign(context, {fillStyle: "#e6edf3"}).fill();
  }
  const cursor = Math.min(clientWidth - 2, Math.round(current * step));
  context.fillStyle = backdropColour;
  context.fillRect(cursor - 1, 0, 4, clientHeight);
  context.fillStyle = "#fff";
  context.fillRect(cursor, 0, 2, clientHeight);
}
