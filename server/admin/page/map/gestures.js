// Turns a mouse, a wheel or fingers on the map into pans, zooms and clicks.

/** @import {Point} from "../core/shapes.js" */

/**
 * @typedef {object} Listener
 * @property {(right: number, down: number) => void} drag
 * @property {(factor: number, pixel: Point) => void} zoom
 * @property {(pixel: Point) => void} click
 * @property {(pixel: Point | null) => void} hover
 */

const CLICK_SLACK = 4;
const PIXELS_A_LINE = 32;

/** @param {MouseEvent} event */
const pixelOf = (event) => ({ x: event.offsetX, y: event.offsetY });

/** @param {Point} a @param {Point} b */
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {HTMLElement} element @param {Listener} listener */
export function watchGestures(element, listener) {
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  let dragging = false;

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelOf(event));
    dragging = pressed.size > 1;
  });
  element.addEventListener("pointermove", (event) => {
    const [before, now] = [pressed.get(event.pointerId), pixelOf(event)];
    if (!before) return listener.hover(now);
    if (!dragging && apart(before, now) < CLICK_SLACK) return;
    dragging = true;
    listener.hover(null);
    const other = [...pressed.values()].find((pixel) => pixel !== before);
    if (other) listener.zoom(apart(now, other) / Math.max(apart(before, other), 1), other);
    else listener.drag(now.x - before.x, now.y - before.y);
    pressed.set(event.pointerId, now);
  });
  element.addEventListener("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && !dragging) listener.click(pixelOf(event));
  });
  element.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  element.addEventListener("pointerleave", () => listener.hover(null));
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels =
        event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_A_LINE);
      // A pinch on a touchpad comes as small turns of the wheel with Ctrl down.
      listener.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0022)), pixelOf(event));
    },
    { passive: false },
  );
}
