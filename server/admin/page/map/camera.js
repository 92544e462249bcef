// What part of the world is in view. Places are in cells, and the screen is in CSS pixels.

/** @import {Point} from "../core/shapes.js" */

const LARGEST_SCALE = 96;
const FIT_MARGIN = 12;
/** The buttons along the top of the map. */
const BAR = 44;
const GLIDE_MS = 70;

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Camera {
  /** The place at the middle of the screen, and the pixels to a cell. */
  x = 0;
  y = 0;
  scale = 8;
  width = 1;
  height = 1;
  world = { width: 1, height: 1 };
  /** Where it is gliding to. */
  goal = { x: 0, y: 0, scale: 8 };
  /** Whether the reader has asked for less motion. */
  still = matchMedia("(prefers-reduced-motion: reduce)");

  /** @param {number} x */
  screenX(x) {
    return (x - this.x) * this.scale + this.width / 2;
  }

  /** @param {number} y */
  screenY(y) {
    return (y - this.y) * this.scale + this.height / 2;
  }

  /** @param {Point} place @returns {[number, number]} */
  screen(place) {
    return [this.screenX(place.x), this.screenY(place.y)];
  }

  /** @param {Point} pixel */
  placeAt(pixel) {
    return {
      x: this.x + (pixel.x - this.width / 2) / this.scale,
      y: this.y + (pixel.y - this.height / 2) / this.scale,
    };
  }

  /** The whole cells in view, and `margin` more on each side, within the world. */
  bounds(margin = 0) {
    const low = this.placeAt({ x: 0, y: 0 });
    const high = this.placeAt({ x: this.width, y: this.height });
    return {
      left: clamp(Math.floor(low.x - margin), 0, this.world.width - 1),
      top: clamp(Math.floor(low.y - margin), 0, this.world.height - 1),
      right: clamp(Math.ceil(high.x + margin), 1, this.world.width),
      bottom: clamp(Math.ceil(high.y + margin), 1, this.world.height),
    };
  }

  #fittingScale() {
    const across = Math.max(this.width - 2 * FIT_MARGIN, 1) / this.world.width;
    return Math.min(across, Math.max(this.height - BAR - 2 * FIT_MARGIN, 1) / this.world.height);
  }

  /** @param {number} scale */
  #allowed(scale) {
    return clamp(scale, this.#fittingScale() / 2, LARGEST_SCALE);
  }

  /** @param {Point} place */
  glideTo(place, scale = this.goal.scale) {
    this.goal = {
      x: clamp(place.x, 0, this.world.width),
      y: clamp(place.y, 0, this.world.height),
      scale: this.#allowed(scale),
    };
  }

  arrive() {
    Object.assign(this, this.goal);
  }

  fit() {
    const scale = this.#fittingScale();
    this.glideTo({ x: this.world.width / 2, y: (this.world.height - BAR / scale) / 2 }, scale);
  }

  /** Moves the view by so many pixels. @param {number} right @param {number} down */
  pan(right, down) {
    const { x, y, scale } = this.goal;
    this.glideTo({ x: x + right / scale, y: y + down / scale });
  }

  /** Keeps the place under `pixel` where it is. @param {number} factor */
  zoom(factor, pixel = { x: this.width / 2, y: this.height / 2 }) {
    const { x, y, scale } = this.goal;
    const next = this.#allowed(scale * factor);
    const shift = 1 / scale - 1 / next;
    this.glideTo(
      { x: x + (pixel.x - this.width / 2) * shift, y: y + (pixel.y - this.height / 2) * shift },
      next,
    );
  }

  /** Glides on, and tells whether it moved. @param {number} elapsedMs */
  advance(elapsedMs) {
    const { x, y, scale } = this.goal;
    if (x === this.x && y === this.y && scale === this.scale) return false;
    const pixelsLeft = Math.hypot(x - this.x, y - this.y) * scale;
    if (this.still.matches || (pixelsLeft < 0.3 && Math.abs(scale / this.scale - 1) < 0.002)) {
      this.arrive();
      return true;
    }
    const share = 1 - Math.exp(-elapsedMs / GLIDE_MS);
    this.x += (x - this.x) * share;
    this.y += (y - this.y) * share;
    // Easing the cells to a pixel, and not the reverse, holds the point of a zoom still.
    this.scale = 1 / (1 / this.scale + (1 / scale - 1 / this.scale) * share);
    return true;
  }
}
