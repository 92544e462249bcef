// The strokes that everything on the map is made of, given in cells.
import { COLOURS } from "../core/palette.js";

/** @import {Pair, Point} from "../core/shapes.js" */
/** @import {Surface} from "../core/surface.js" */
/** @import {Camera} from "./camera.js" */

export const TURN = 2 * Math.PI;
const MOST_LABELS = 200;

/** @param {number} degrees */
export const radians = (degrees) => (degrees * TURN) / 360;

/** @param {Pair} pair */
export const pointOf = ([x, y]) => ({ x, y });

/** One frame's worth. */
export class Brush {
  /** @type {{text: string, x: number, y: number, colour: string}[]} */
  #labels = [];
  /** What no label may cover: middles, and half of each width and height.
   * @type {{x: number, y: number, across: number, down: number}[]} */
  #taken = [];

  /** @param {Surface} surface @param {Camera} camera */
  constructor(surface, camera) {
    this.pen = surface.begin();
    this.camera = camera;
    this.scale = camera.scale;
  }

  /** @param {Point} place @param {number} margin In pixels. */
  sees(place, margin) {
    const { camera } = this;
    return (
      Math.abs(place.x - camera.x) * camera.scale < camera.width / 2 + margin &&
      Math.abs(place.y - camera.y) * camera.scale < camera.height / 2 + margin
    );
  }

  /** @param {Point} centre @param {number} pixels */
  circle(centre, pixels) {
    this.pen.beginPath();
    this.pen.arc(...this.camera.screen(centre), pixels, 0, TURN);
    return this;
  }

  /** @param {Point[]} points */
  line(points, closed = false) {
    this.pen.beginPath();
    for (const point of points) this.pen.lineTo(...this.camera.screen(point));
    if (closed) this.pen.closePath();
    return this;
  }

  /** @param {Point} centre @param {number} pixels */
  diamond(centre, pixels) {
    const reach = pixels / this.scale;
    const corners = [
      [0, -1],
      [1, 0],
      [0, 1],
      [-1, 0],
    ];
    return this.line(
      corners.map(([x, y]) => ({ x: centre.x + x * reach, y: centre.y + y * reach })),
      true,
    );
  }

  /** @param {Point} centre @param {number} width @param {number} height Both in pixels. */
  box(centre, width, height = width) {
    const [x, y] = this.camera.screen(centre);
    this.pen.beginPath();
    this.pen.roundRect(
      x - width / 2,
      y - height / 2,
      width,
      height,
      Math.min(width / 5, height / 5, 4),
    );
    return this;
  }

  /** @param {string} colour */
  fill(colour) {
    this.pen.fillStyle = colour;
    this.pen.fill();
    return this;
  }

  /** @param {string} colour @param {number[]} [dashes] */
  stroke(colour, width = 1, dashes) {
    const { pen } = this;
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    if (dashes) pen.setLineDash(dashes);
    pen.stroke();
    if (dashes) pen.setLineDash([]);
    return this;
  }

  /** Kept for `finish`. @param {string} text @param {Point} place @param {number} below Pixels.
   * @param {string} colour */
  label(text, place, below, colour) {
    const [x, y] = this.camera.screen(place);
    if (this.sees(place, 0)) this.#labels.push({ text, x, y: y + below, colour });
  }

  /** Keeps labels off a figure. @param {Point} place @param {number} radius In pixels. */
  reserve(place, radius) {
    const [x, y] = this.camera.screen(place);
    this.#taken.push({ x, y, across: radius, down: radius });
  }

  /** Writes the labels for which there is room, the latest first. */
  finish() {
    const { pen } = this;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.lineWidth = 3;
    pen.strokeStyle = `${COLOURS.ink}cc`;
    for (const { text, x, y, colour } of this.#labels.slice(-MOST_LABELS).reverse()) {
      const [across, down] = [pen.measureText(text).width / 2 + 1, 5.5];
      const crowded = this.#taken.some(
        (other) =>
          Math.abs(other.y - y) < other.down + down &&
          Math.abs(other.x - x) < other.across + across,
      );
      if (crowded) continue;
      this.#taken.push({ x, y, across, down });
      pen.fillStyle = colour;
      pen.strokeText(text, x, y);
      pen.fillText(text, x, y);
    }
  }
}
