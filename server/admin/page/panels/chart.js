// One plot over time, whose key gives the latest values, or those under the pointer.
import { h, render } from "../core/dom.js";
import { duration } from "../core/format.js";
import { Surface } from "../core/surface.js";

/** @typedef {{name: string, colour: string, values: number[]}} Series */

const TOP = 14;
const BOTTOM = 14;
const SPANS = [60, 120, 300, 600, 900, 1800, 3600];

/** The least round number that is not below `value`. @param {number} value */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 3, 4, 6, 8].find((step) => step * power >= value) ?? 10);
}

/** By their sums, which change too slowly to make a key jump about. @param {Series[]} series */
function largestFirst(series) {
  const sums = new Map(series.map((one) => [one, one.values.reduce((a, b) => a + b, 0)]));
  return [...sums].sort(([, a], [, b]) => b - a).map(([one]) => one);
}

export class Chart {
  /** @type {Series[]} */
  #series = [];
  /** Of each sample, in seconds before the latest. @type {number[]} */
  #ages = [];
  /** @type {number | null} */
  #pointerX = null;
  #figure = h("b");
  #key = h("ul", { class: "key" });

  /**
   * @param {string} title
   * @param {{format: (value: number) => string, least: number, stacked?: boolean,
   *          formatPart?: (value: number) => string}} style `least` is the lowest top of the axis.
   */
  constructor(title, style) {
    this.style = style;
    const canvas = h("canvas", { role: "img", "aria-label": `${title} over time` });
    const caption = h("figcaption", { class: "heading" }, h("h2", {}, title), this.#figure);
    this.element = h(
      "figure",
      { "aria-label": title },
      caption,
      h("div", { class: "paper" }, canvas),
      this.#key,
    );
    this.surface = new Surface(canvas, () => this.#draw());
    canvas.addEventListener("pointermove", (event) => this.#point(event.offsetX));
    canvas.addEventListener("pointerleave", () => this.#point(null));
  }

  /** @param {number[]} ages @param {Series[]} series */
  show(ages, series) {
    this.#ages = ages;
    this.#series = series;
    this.#draw();
  }

  /** @param {number | null} x */
  #point(x) {
    this.#pointerX = x;
    this.#draw();
  }

  /** The height of each series' line, sample by sample. */
  #levels() {
    let below = this.#ages.map(() => 0);
    return this.#series.map(({ values }) => {
      if (!this.style.stacked) return values;
      below = below.map((base, i) => base + values[i]);
      return below;
    });
  }

  #draw() {
    const pen = this.surface.begin();
    const { width, height } = this.surface;
    const levels = this.#levels();
    const top = roundUp(Math.max(this.style.least, ...levels.map((level) => Math.max(...level))));
    const span = SPANS.find((seconds) => seconds >= this.#ages[0]) ?? this.#ages[0] ?? SPANS[0];
    const xs = this.#ages.map((age) => width * (1 - age / span));
    /** @param {number} value */
    const yOf = (value) => height - BOTTOM - (value / top) * (height - TOP - BOTTOM);

    this.#drawAxes(top, span);
    for (let i = levels.length - 1; i >= 0 && xs.length; i--) {
      this.#drawSeries(this.#series[i].colour, xs, levels[i].map(yOf));
    }
    const pointer = this.#pointerX;
    const index = pointer === null ? xs.length - 1 : xs.findIndex((x) => x >= pointer);
    if (index < 0) return;
    if (pointer !== null) {
      pen.fillStyle = "#e3e6ee";
      pen.fillRect(xs[index] - 0.5, TOP, 1, height - TOP - BOTTOM);
    }
    this.#describe(index);
  }

  /** @param {number} top @param {number} span */
  #drawAxes(top, span) {
    const { pen, width, height, font } = this.surface;
    pen.fillStyle = "#282d3b";
    for (const share of [0, 0.5, 1]) {
      pen.fillRect(0, Math.round(TOP + share * (height - TOP - BOTTOM)), width, 1);
    }
    pen.font = `10px ${font}`;
    pen.fillStyle = "#8b93a8";
    pen.fillText(this.style.format(top), 0, TOP - 4);
    pen.fillText(`${duration(span)} ago`, 0, height - 2);
    pen.textAlign = "right";
    pen.fillText("now", width, height - 2);
  }

  /** @param {string} colour @param {number[]} xs @param {number[]} ys */
  #drawSeries(colour, xs, ys) {
    const { pen, height } = this.surface;
    pen.beginPath();
    xs.forEach((x, i) => pen.lineTo(x, ys[i]));
    pen.strokeStyle = colour;
    pen.lineWidth = 1.5;
    if (!this.style.stacked) pen.stroke();
    pen.lineTo(xs[xs.length - 1], height - BOTTOM);
    pen.lineTo(xs[0], height - BOTTOM);
    pen.fillStyle = this.style.stacked ? colour : `${colour}22`;
    pen.fill();
  }

  /** @param {number} index */
  #describe(index) {
    const { format, formatPart = format } = this.style;
    const total = this.#series.reduce((sum, { values }) => sum + values[index], 0);
    const when = this.#pointerX !== null && `${duration(this.#ages[index])} ago `;
    render(this.#figure, h("span", { class: "dim" }, when), format(total));
    render(
      this.#key,
      largestFirst(this.#series).map(({ name, colour, values }) =>
        h(
          "li",
          {},
          h("i", { class: "dot", colour }),
          h("span", { class: "clip" }, name),
          h("b", {}, formatPart(values[index])),
        ),
      ),
    );
  }
}
