// The keyboard's shortcuts, and the list of them.
import { find, h } from "../core/dom.js";
import { openDialog } from "./dialog.js";

/** @import {Model} from "../core/model.js" */
/** @import {MapView} from "../map/view.js" */
/** @import {Acts} from "./acts.js" */

/** @typedef {{about: string, keys: Record<string, () => unknown>}} Shortcut */

const PAN_PIXELS = 80;
/** @type {Record<string, string>} */
const CAPS = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  N: "Shift N",
};

/** @param {Model} model @param {MapView} view @param {Acts} acts @returns {Shortcut[]} */
function shortcutsOf(model, view, acts) {
  /** @param {number} step */
  const turnWorld = (step) => {
    const at = model.worlds.findIndex(({ name }) => name === model.chosen);
    model.choose(model.worlds.at((at + step) % model.worlds.length)?.name ?? model.chosen);
  };
  return [
    {
      about: "Pan",
      keys: {
        ArrowLeft: () => view.pan(-PAN_PIXELS, 0),
        ArrowRight: () => view.pan(PAN_PIXELS, 0),
        ArrowUp: () => view.pan(0, -PAN_PIXELS),
        ArrowDown: () => view.pan(0, PAN_PIXELS),
      },
    },
    {
      about: "Zoom in, zoom out",
      keys: { "+": () => view.zoom(1.4), "-": () => view.zoom(1 / 1.4) },
    },
    { about: "The whole map", keys: { 0: () => view.fit() } },
    {
      about: "The previous or next world",
      keys: { "[": () => turnWorld(-1), "]": () => turnWorld(1) },
    },
    { about: "The fleet, where there is one", keys: { g: () => model.toggleFleet() } },
    { about: "Search", keys: { "/": () => find("search", HTMLInputElement).focus() } },
    {
      about: "Select the next or previous thing",
      keys: { n: () => view.cycle(1), N: () => view.cycle(-1) },
    },
    { about: "Follow it", keys: { f: () => model.toggleFollowing() } },
    { about: "Freeze or thaw it", keys: { z: () => acts.toggleFrozen() } },
    {
      about: "Deselect, or stop spawning",
      keys: { Escape: () => (model.spawning ? acts.stopSpawning() : model.select(null)) },
    },
    { about: "Pause or resume the world", keys: { p: () => acts.togglePaused() } },
    {
      about: "Step a tick, or a second",
      keys: { ".": () => acts.step(1), ">": () => acts.step(model.server?.tick_rate ?? 1) },
    },
  ];
}

/** Whether the key is meant for what has the focus. @param {KeyboardEvent} event */
function isTaken({ target, key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return true;
  const owners = key.startsWith("Arrow") ? "input, select, aside, footer" : "input, select";
  return target instanceof Element && target.closest(owners) !== null;
}

/** Returns what shows the list. @param {Model} model @param {MapView} view @param {Acts} acts */
export function watchKeys(model, view, acts) {
  const shortcuts = shortcutsOf(model, view, acts);
  const showKeys = () =>
    void openDialog({
      title: "Keys",
      body: [
        h(
          "table",
          {},
          shortcuts.map(({ about, keys }) =>
            h(
              "tr",
              {},
              h("td", {}, about),
              h(
                "td",
                {},
                Object.keys(keys).map((key) => [h("kbd", {}, CAPS[key] ?? key.toUpperCase()), " "]),
              ),
            ),
          ),
        ),
      ],
    });
  const actions = new Map(shortcuts.flatMap(({ keys }) => Object.entries(keys)));
  actions.set("=", () => view.zoom(1.4)).set("?", showKeys);
  // No key may act on a world that is out of sight.
  const inFleetView = new Map([
    ["g", () => model.toggleFleet()],
    ["Escape", () => model.toggleFleet()],
    ["/", () => find("fleet-filter", HTMLInputElement).focus()],
    ["?", showKeys],
  ]);
  addEventListener("keydown", (event) => {
    const placing = event.key === "Enter" && model.spawning && event.target === view.over.canvas;
    const action = placing
      ? () => acts.spawnAt(view.camera.goal)
      : (model.fleetShown ? inFleetView : actions).get(event.key);
    if (!action || isTaken(event)) return;
    event.preventDefault();
    action();
  });
  return showKeys;
}
