// Draws a crowd too large for figures, straight into pixels: one call to the canvas for all of it.
import { COLOURS } from "../core/palette.js";
import { penOf } from "../core/surface.js";

/** @import {Brush} from "./brush.js" */
/** @import {Crowd} from "./figures.js" */

export class Specks {
  #sheet = penOf(document.createElement("canvas"));
  #image = new ImageData(1, 1);

  /** @param {Brush} brush @param {Crowd} crowd */
  draw({ pen, camera, scale }, crowd) {
    const { width, height } = camera;
    const pixels = this.#blank(width, height);
    for (const [colour, things] of crowd) {
      const side = Math.round(Math.max(colour === COLOURS.player ? 4 : 2, scale * 1.2));
      const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
      const [ink] = new Uint32Array(Uint8Array.of(...channels, 255).buffer);
      for (const thing of things) {
        const left = Math.round(camera.screenX(thing.x) - side / 2);
        const top = Math.round(camera.screenY(thing.y) - side / 2);
        if (left < 0 || top < 0 || left + side > width || top + side > height) continue;
        for (let y = top; y < top + side; y++) {
          for (let x = left; x < left + side; x++) pixels[y * width + x] = ink;
        }
      }
    }
    this.#sheet.putImageData(this.#image, 0, 0);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(this.#sheet.canvas, 0, 0);
  }

  /** @param {number} width @param {number} height */
  #blank(width, height) {
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.#sheet.canvas, { width, height });
    }
    return new Uint32Array(this.#image.data.buffer).fill(0);
  }
}
