// The mouse and fingers on the map: a drag pans, a pinch or the wheel zooms, and a tap picks.

const tapPixels = 5;

/**
 * @param {import("./view.js").View} view
 * @param {(pixel: number[]) => void} onTap
 * @param {() => void} onChange
 */
export function wireGestures(view, onTap, onChange) {
  const {map} = view;
  const {canvas} = map;
  /**
   * Where each pointer that is down last was.
   * @type {Map<number, number[]>}
   */
  const pointers = new Map();
  let isTap = false;

  /** The middle of the first two pointers, and how far apart they are. */
  const grip = () => {
    const [a, b = a] = pointers.values();
    return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2, Math.hypot(a[0] - b[0], a[1] - b[1])];
  };
  /** @param {number} factor @param {number} x @param {number} y */
  const zoomAt = (factor, x, y) =>
    map.magnify(factor, x - canvas.clientWidth / 2, y - canvas.clientHeight / 2);

  canvas.addEventListener("pointerdown", ({offsetX, offsetY, pointerId, button}) => {
    if (button !== 0) return;
    pointers.set(pointerId, [offsetX, offsetY]);
    isTap = pointers.size === 1;
    canvas.setPointerCapture(pointerId);
  });
  canvas.addEventListener("pointermove", ({offsetX, offsetY, pointerId}) => {
    const last = pointers.get(pointerId);
    if (!last || (isTap && Math.hypot(offsetX - last[0], offsetY - last[1]) < tapPixels)) return;
    isTap = false;
    const [oldX, oldY, oldSpread] = grip();
    pointers.set(pointerId, [offsetX, offsetY]);
    const [x, y, spread] = grip();
    if (pointers.size === 1 || !view.following) view.pan(oldX - x, oldY - y);
    if (oldSpread > 0 && spread > 0) zoomAt(spread / oldSpread, x, y);
    onChange();
  });
  canvas.addEventListener("pointerup", ({offsetX, offsetY, pointerId}) => {
    if (pointers.delete(pointerId) && isTap) onTap([offsetX, offsetY]);
    onChange();
  });
  canvas.addEventListener("pointercancel", ({pointerId}) => pointers.delete(pointerId));
  canvas.addEventListener("wheel", event => {
    event.preventDefault();
    zoomAt(Math.exp(-event.deltaY / 400), event.offsetX, event.offsetY);
    onChange();
  });
}
