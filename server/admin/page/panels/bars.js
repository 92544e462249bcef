// The buttons along the top of the page and over the map.
import { find, h, render } from "../core/dom.js";
import { timeOfDay, whole } from "../core/format.js";
import { MOST_TABS } from "../core/model.js";
import { showBans } from "./bans.js";
import { button } from "./buttons.js";
import { reload } from "./reload.js";

/** @import {Model} from "../core/model.js" */
/** @import {MapView} from "../map/view.js" */
/** @import {Acts} from "./acts.js" */

/** @param {MapView} view */
export function renderZoom(view) {
  render(
    find("zoom", HTMLElement),
    button("more", "Zoom in", () => view.zoom(1.6), { class: "quiet icon" }),
    button("less", "Zoom out", () => view.zoom(1 / 1.6), { class: "quiet icon" }),
    button("fit", "Whole map", () => view.fit(), { class: "quiet icon" }),
  );
}

/** @param {Model} model @param {Acts} acts @param {() => void} showKeys */
export function renderHeader(model, acts, showKeys) {
  const { worlds, chosen, fleetShown } = model;
  const fleetSwitch = find("fleet-switch", HTMLElement);
  fleetSwitch.hidden = !model.hasFleetView;
  const unserved = worlds.filter(({ holder }) => !holder).length;
  render(
    fleetSwitch,
    button("fleet", "Fleet", () => model.toggleFleet(), {
      class: "quiet",
      "aria-pressed": fleetShown,
      title: "Every process and world (G)",
    }),
    unserved > 0 && h("span", { class: "chip bad" }, `${whole(unserved)} not served`),
  );
  const tabs = worlds.length > MOST_TABS ? worlds.filter(({ name }) => name === chosen) : worlds;
  render(
    find("worlds", HTMLElement),
    tabs.map(({ name, state, saving, paused, players }) =>
      h(
        "button",
        {
          key: name,
          class: "quiet",
          "aria-label": name,
          "aria-current": name === chosen && !fleetShown,
          onclick: () => model.choose(name),
        },
        (state !== "serving" || !saving || paused) &&
          h("i", { class: `dot ${state === "serving" && !saving ? "bad" : "warn"}` }),
        name,
        players > 0 && h("small", { class: "dim", title: "players" }, whole(players)),
      ),
    ),
  );
  const look = { class: "quiet", disabled: model.link !== "up" };
  render(
    find("server-acts", HTMLElement),
    button("broadcast", "Broadcast", () => acts.broadcast(), look),
    button("ban", "Bans", () => showBans(model.api), look),
    button("reload", "Reload", () => reload(model), { ...look, title: "Reload the content" }),
    button("keys", "Keys", showKeys, { class: "quiet icon" }),
  );
}

/** @param {Model} model @param {Acts} acts */
export function renderWorldBar(model, acts) {
  const { world, live } = model;
  const paused = Boolean(model.info?.paused);
  const look = { class: "quiet", disabled: !live };
  render(
    find("world-acts", HTMLElement),
    button(paused ? "resume" : "pause", paused ? "Resume" : "Pause", () => acts.togglePaused(), {
      ...look,
      "aria-pressed": paused,
      title: "Pause or resume (P)",
    }),
    button("step", "Step", () => acts.step(1), {
      ...look,
      disabled: !live || !paused,
      title: "One tick (.)",
    }),
    button("spawn", "Spawn", () => acts.chooseSpawn(), look),
    button("freeze", "Freeze all", () => acts.freezeAll(), look),
    button("thaw", "Thaw all", () => acts.thawAll(), look),
  );
  render(
    find("clock", HTMLElement),
    world && [
      world.hour !== null && h("b", { title: "Time of day" }, timeOfDay(world.hour)),
      h("span", { class: "dim" }, `tick ${whole(world.tick)}`),
    ],
  );
}
