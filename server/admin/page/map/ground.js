// Draws the terrain: from afar as pictures of a pixel a cell, and from near as rounded shapes.
import { penOf } from "../core/surface.js";

/** @import {WorldMap} from "../core/shapes.js" */
/** @import {Surface} from "../core/surface.js" */
/** @import {Camera} from "./camera.js" */

export const TERRAIN = {
  ".": { name: "floor", colour: "#171d24" },
  "~": { name: "water", colour: "#16344d" },
  "=": { name: "low cover", colour: "#33402f" },
  "#": { name: "wall", colour: "#3c4558" },
};

const TILE = 256;
const MOST_TILES = 400;
const SHAPES_FROM_SCALE = 4;
const GRID_FROM_SCALE = 14;

export class Ground {
  /** @type {Map<string, HTMLCanvasElement>} */
  #tiles = new Map();

  /** @param {WorldMap} map */
  constructor(map) {
    this.map = map;
  }

  /** @param {Surface} surface @param {Camera} camera */
  draw(surface, camera) {
    const pen = surface.begin();
    // Edges fall on the screen's own pixels, so that neighbours meet without a seam.
    pen.resetTransform();
    /** @type {Snap} */
    const snap = {
      x: (x) => Math.round(camera.screenX(x) * surface.ratio),
      y: (y) => Math.round(camera.screenY(y) * surface.ratio),
      cell: camera.scale * surface.ratio,
    };
    pen.beginPath();
    pen.rect(
      snap.x(0),
      snap.y(0),
      snap.x(this.map.width) - snap.x(0),
      snap.y(this.map.height) - snap.y(0),
    );
    pen.fillStyle = TERRAIN["."].colour;
    pen.fill();
    pen.clip();
    if (camera.scale < SHAPES_FROM_SCALE) return this.#drawTiles(pen, camera, snap);
    if (camera.scale >= GRID_FROM_SCALE) drawGrid(pen, camera, snap);
    for (const symbol of /** @type {const} */ (["~", "=", "#"])) {
      pen.beginPath();
      this.#trace(pen, camera, snap, symbol);
      pen.fillStyle = TERRAIN[symbol].colour;
      pen.fill();
    }
  }

  /**
   * Each run of a row is one box, rounded at the corners that stick out.
   * @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Snap} snap
   * @param {string} symbol
   */
  #trace(pen, camera, snap, symbol) {
    const { left, top, right, bottom } = camera.bounds(1);
    const rows = this.map.terrain;
    const radius = snap.cell * (symbol === "~" ? 0.5 : 0.28);
    /** @param {number} x @param {number} y */
    const corner = (x, y) => (!rows[y] || rows[y][x] === symbol ? 0 : radius);
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        if (rows[y][x] !== symbol) continue;
        const first = x;
        while (x + 1 < right && rows[y][x + 1] === symbol) x++;
        pen.roundRect(
          snap.x(first),
          snap.y(y),
          snap.x(x + 1) - snap.x(first),
          snap.y(y + 1) - snap.y(y),
          [corner(first, y - 1), corner(x, y - 1), corner(x, y + 1), corner(first, y + 1)],
        );
      }
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Snap} snap */
  #drawTiles(pen, camera, snap) {
    const stride = 2 ** Math.max(0, Math.ceil(-Math.log2(camera.scale)));
    const side = TILE * stride;
    const { left, top, right, bottom } = camera.bounds();
    pen.imageSmoothingEnabled = snap.cell * stride < 2;
    for (let y = top - (top % side); y < bottom; y += side) {
      for (let x = left - (left % side); x < right; x += side) {
        pen.drawImage(
          this.#tile(x, y, stride),
          snap.x(x),
          snap.y(y),
          snap.x(x + side) - snap.x(x),
          snap.y(y + side) - snap.y(y),
        );
      }
    }
  }

  /** Every `stride`th cell from this corner on. @param {number} left @param {number} top
   * @param {number} stride */
  #tile(left, top, stride) {
    const key = `${left} ${top} ${stride}`;
    const known = this.#tiles.get(key);
    if (known) return known;
    const image = new ImageData(TILE, TILE);
    const pixels = new DataView(image.data.buffer);
    const colours = new Uint32Array(128);
    for (const [symbol, { colour }] of Object.entries(TERRAIN)) {
      colours[symbol.charCodeAt(0)] = parseInt(`${colour.slice(1)}ff`, 16);
    }
    for (let y = 0; y < TILE; y++) {
      const row = this.map.terrain[top + y * stride] ?? "";
      for (let x = 0; x < TILE && left + x * stride < row.length; x++) {
        pixels.setUint32((y * TILE + x) * 4, colours[row.charCodeAt(left + x * stride)]);
      }
    }
    const tile = Object.assign(document.createElement("canvas"), { width: TILE, height: TILE });
    penOf(tile).putImageData(image, 0, 0);
    if (this.#tiles.size >= MOST_TILES) this.#tiles.clear();
    this.#tiles.set(key, tile);
    return tile;
  }
}

/** From cells to the screen's own pixels.
 * @typedef {{x: (x: number) => number, y: (y: number) => number, cell: number}} Snap */

/** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Snap} snap */
function drawGrid(pen, camera, snap) {
  const { left, top, right, bottom } = camera.bounds();
  pen.fillStyle = "#1d242d";
  for (let x = left; x < right; x++) pen.fillRect(snap.x(x), 0, 1, pen.canvas.height);
  for (let y = top; y < bottom; y++) pen.fillRect(0, snap.y(y), pen.canvas.width, 1);
}
