// Buttons and their icons.
import { h, svg } from "../core/dom.js";

/** @import {Attributes} from "../core/dom.js" */

/** Strokes on a square of 16. */
const ICONS = {
  pause: "M5 3v10M11 3v10",
  resume: "M4 2.5v11L13 8z",
  step: "M3 3v10l7-5zM13 3v10",
  freeze: "M8 1.5v13M2.4 4.75l11.2 6.5M2.4 11.25l11.2-6.5",
  thaw: "M8 2c2 2.5 4 5 4 8a4 4 0 0 1-8 0c0-3 2-5.5 4-8z",
  spawn: "M8 1.5a6.5 6.5 0 1 0 .01 0zM8 5v6M5 8h6",
  follow: "M8 4a4 4 0 1 0 .01 0zM8 1v3M8 12v3M1 8h3M12 8h3",
  broadcast: "M2 6v4h3l7 3.5v-11L5 6zM14.5 6.5v3",
  reload: "M13.5 8a5.5 5.5 0 1 1-1.8-4.1L13.5 5.5M13.5 2v3.5H10",
  ban: "M8 2a6 6 0 1 0 .01 0zM3.8 3.8l8.4 8.4",
  kick: "M6 2.5H2.5v11H6M6.5 8H14M11 5l3 3-3 3",
  keys: "M5.5 5.5A2.5 2.5 0 1 1 8 8v2M8 13v.1",
  more: "M8 3v10M3 8h10",
  less: "M3 8h10",
  fit: "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
  fleet: "M2 2.5h12v4H2zM2 9.5h12v4H2zM4.5 4.5v.1M4.5 11.5v.1",
  close: "M4 4l8 8M12 4l-8 8",
};

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes] The class `icon` leaves the label to a tip.
 */
export function button(name, label, onclick, attributes = {}) {
  const bare = `${attributes.class}`.includes("icon");
  return h(
    "button",
    { type: "button", "aria-label": label, title: label, onclick, ...attributes },
    svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d: ICONS[name] })),
    !bare && h("span", {}, label),
  );
}
