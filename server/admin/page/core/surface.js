// A canvas with one pixel for each of the screen's, drawn on in CSS pixels.

export class Surface {
  width = 0;
  height = 0;
  ratio = 1;

  /** @param {HTMLCanvasElement} canvas @param {() => void} onResize */
  constructor(canvas, onResize) {
    this.canvas = canvas;
    this.pen = penOf(canvas);
    this.font = getComputedStyle(document.documentElement).fontFamily;
    const measure = () => {
      this.width = canvas.clientWidth;
      this.height = canvas.clientHeight;
      this.ratio = devicePixelRatio;
      canvas.width = Math.round(this.width * this.ratio);
      canvas.height = Math.round(this.height * this.ratio);
      onResize();
    };
    // A window that moves to another screen changes its ratio but not its size.
    const watchRatio = () => {
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
        "change",
        () => {
          measure();
          watchRatio();
        },
        { once: true },
      );
    };
    new ResizeObserver(measure).observe(canvas);
    watchRatio();
  }

  /** Clears it, and returns the pen. */
  begin() {
    this.pen.reset();
    this.pen.scale(this.ratio, this.ratio);
    this.pen.font = `11px ${this.font}`;
    this.pen.lineJoin = "round";
    return this.pen;
  }
}

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw on a canvas");
  return pen;
}
