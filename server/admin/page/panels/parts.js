// The pieces that the panel of details is made of.
import { h } from "../core/dom.js";
import { brief, place, spaced, whole } from "../core/format.js";

/** @import {Child} from "../core/dom.js" */
/** @import {Model} from "../core/model.js" */
/** @import {Counts, Reference} from "../core/shapes.js" */

/** One that the reader can fold. @param {string} title @param {string} remark
 * @param {Child[]} children */
export function section(title, remark, ...children) {
  return h(
    "details",
    { key: title, open: true, "aria-label": title },
    h("summary", {}, h("h3", {}, title), h("span", { class: "dim clip" }, remark)),
    ...children,
  );
}

/** A row whose value is false or null is left out. @param {[string, Child][]} rows */
export function facts(rows) {
  return h(
    "dl",
    {},
    rows
      .filter(([, value]) => value !== false && value !== null)
      .map(([name, value]) => h("div", { key: name }, h("dt", {}, name), h("dd", {}, value))),
  );
}

/** @param {number} value @param {number} most @param {string} tone */
export function gauge(value, most, tone, text = `${brief(value)} / ${brief(most)}`) {
  const share = most > 0 ? Math.min(Math.max(value / most, 0), 1) : 0;
  return h("span", { class: `gauge ${tone}` }, h("i", { share }), text);
}

/** @param {number} value @param {number} most */
export const healthGauge = (value, most) =>
  gauge(Math.ceil(value), most, value < most * 0.35 ? "bad" : "good");

/** @param {string} text @param {string} [colour] */
export const chip = (text, colour) => h("span", { class: "chip", colour }, text);

/** @param {string} text */
export const nothing = (text) => h("p", { class: "dim" }, text);

/** A link that goes there on the map. @param {Model} model @param {Reference} reference */
export function link(
  model,
  reference,
  text = reference.name ?? reference.kind ?? place(reference),
) {
  return h("button", { class: "link", onclick: () => model.show(reference) }, text);
}

/** @param {Counts} items @param {Counts} [lent] */
export function itemsSection(items, lent = {}) {
  const tiles = Object.entries(items).map(([name, count]) =>
    h(
      "li",
      {},
      `${spaced(name)} `,
      h("b", {}, whole(count)),
      lent[name] > 0 &&
        h("span", { class: "dim" }, lent[name] < count ? ` ${lent[name]} lent` : " lent"),
    ),
  );
  return section("Items", "", tiles.length ? h("ul", { class: "items" }, tiles) : nothing("None."));
}

/** @param {Counts} flags */
export function flagsSection(flags) {
  const rows = Object.entries(flags);
  return (
    rows.length > 0 && section("Flags", "", facts(rows.map(([name, value]) => [name, `${value}`])))
  );
}
