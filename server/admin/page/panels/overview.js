// What the panel of details shows while nothing is selected: the world and its players.
import { h } from "../core/dom.js";
import { brief, duration, whole } from "../core/format.js";
import { COLOURS } from "../core/palette.js";
import { chip, facts, flagsSection, nothing, section } from "./parts.js";

/** @import {Model} from "../core/model.js" */
/** @import {Character} from "../core/shapes.js" */

const MOST_PLAYERS = 100;
const byName = new Intl.Collator("en", { numeric: true });

/** @param {Model} model @param {Character[]} players */
function playersSection(model, players) {
  const rows = [...players]
    .sort((a, b) => byName.compare(a.name, b.name))
    .slice(0, MOST_PLAYERS)
    .map(({ name, online, dead, health }) =>
      h(
        "button",
        { key: name, class: "row", "aria-label": name, onclick: () => model.show(name) },
        h("i", { class: "dot", colour: online ? COLOURS.player : COLOURS.offline }),
        h("span", { class: "clip" }, name),
        h("small", {}, dead ? "dead" : online ? `${Math.ceil(health)} health` : "offline"),
      ),
    );
  return section(
    "Players",
    whole(players.length),
    rows.length ? h("div", {}, rows) : nothing("Nobody is here."),
    players.length > MOST_PLAYERS &&
      nothing(`Search for the other ${whole(players.length - MOST_PLAYERS)}.`),
  );
}

/** @param {Model} model */
export function overview(model) {
  const { info, world, host: server } = model;
  if (!info?.tick_ms || !server) return [];
  const tiles = Object.entries({
    players: info.players,
    creatures: info.creatures,
    corpses: info.corpses,
  });
  return [
    h(
      "div",
      { key: "world", class: "title" },
      h("div", { class: "heading" }, h("h2", { class: "clip" }, info.name), chip(info.state)),
      nothing("Click a creature to see what it senses and thinks."),
    ),
    h(
      "ul",
      { class: "tiles" },
      tiles.map(([name, count]) => h("li", {}, h("b", {}, whole(count ?? 0)), name)),
    ),
    facts([
      ["Size", world && `${whole(world.map.width)} × ${whole(world.map.height)} cells`],
      ["Pace", `${brief(info.ticks_per_second ?? 0)} of ${server.tick_rate} ticks a second`],
      ["A tick", `${brief(info.tick_ms.mean)} ms, at most ${brief(info.tick_ms.max)}`],
      ["Rules", world?.flags?.rules_state ?? null],
      ["Objective", world?.flags?.objective || null],
    ]),
    world?.flags && flagsSection(world.flags.flags),
    section(
      "Server",
      `version ${server.version}`,
      facts([
        ["Process", model.inFleet && `${server.name} (${server.id})`],
        ["Game port", server.address],
        ["Entry", server.entry],
        ["Up for", duration(server.uptime_seconds)],
      ]),
    ),
    world && playersSection(model, world.players),
  ];
}
