// The panel that tells of the selected thing.
import { find, h, render } from "../core/dom.js";
import { place } from "../core/format.js";
import { COLOURS } from "../core/palette.js";
import { describe, stateOf } from "../core/things.js";
import { button } from "./buttons.js";
import { creatureDetails } from "./creature.js";
import { overview } from "./overview.js";
import { chip, facts, flagsSection, gauge, healthGauge, itemsSection } from "./parts.js";

/** @import {Child} from "../core/dom.js" */
/** @import {Model} from "../core/model.js" */
/** @import {Selection} from "../core/selection.js" */
/** @import {Player} from "../core/shapes.js" */
/** @import {Acts} from "./acts.js" */

/** @param {Model} model @param {Selection} selection @param {string} name @param {Child[]} chips
 * @param {Child[]} buttons */
function title(model, selection, name, chips, buttons) {
  const at = selection.place ?? selection.picked;
  const id = selection.name === null && selection.picked ? `#${selection.picked.line.id} ` : "";
  return h(
    "div",
    { key: `title ${id}${name}`, class: "title" },
    h(
      "div",
      { class: "heading" },
      h("h2", { class: "clip" }, name),
      h("small", { class: "clip" }, id, at && `at ${place(at)}`),
      button("close", "Deselect", () => model.select(null), { class: "quiet icon" }),
    ),
    h(
      "div",
      { class: "heading" },
      h(
        "div",
        { class: "buttons chips" },
        selection.gone &&
          chip((selection.picked ?? selection.player) ? "gone" : "not known here", COLOURS.target),
        ...chips,
      ),
      h("div", { class: "buttons" }, ...buttons),
    ),
  );
}

/** @param {Model} model @param {Selection} selection */
function followButton(model, { following, gone }) {
  return button("follow", "Follow", () => model.toggleFollowing(), {
    "aria-pressed": following,
    disabled: gone,
    title: "Follow (F)",
  });
}

/** @param {Player} player */
function playerDetails({ health, max_health: most, stamina, hunger, items, lent, flags }) {
  /** @param {number} share */
  const percent = (share) => `${Math.round(share * 100)}%`;
  return [
    facts([
      ["Health", healthGauge(health, most)],
      ["Stamina", gauge(stamina, 1, "", percent(stamina))],
      ["Hunger", hunger !== null && gauge(hunger, 1, "warn", percent(hunger))],
    ]),
    itemsSection(items, lent),
    flagsSection(flags),
  ];
}

/** @param {Model} model @param {Acts} acts @param {Selection} selection @param {string} name */
function playerPanel(model, acts, selection, name) {
  const { player } = selection;
  const chips = player && [
    player.online ? chip("online", COLOURS.player) : chip("offline"),
    player.guest && chip("guest"),
    player.dead && chip("dead", COLOURS.target),
  ];
  return [
    title(
      model,
      selection,
      name,
      [chips],
      [
        followButton(model, selection),
        button("kick", "Kick", () => acts.kick(name), { disabled: !model.live || !player?.online }),
        button("ban", "Ban", () => acts.ban(name), {
          class: "danger",
          disabled: model.link !== "up",
        }),
      ],
    ),
    ...(player ? playerDetails(player) : []),
  ];
}

/** @param {Model} model @param {Acts} acts @param {Selection} selection */
function thingPanel(model, acts, selection) {
  const { creature, brain, corpse, world } = selection;
  const thing = selection.thing ?? selection.picked;
  if (!thing) return [];
  if (thing.role !== "creature") {
    const [name, remark] = describe(thing);
    return [
      title(model, selection, name, [chip(remark)], []),
      corpse && itemsSection(corpse.items),
    ];
  }
  const line = creature ?? thing.line;
  const chips = [
    chip(stateOf(line), world.palette.creature(line)),
    line.frozen ? chip("frozen", COLOURS.frozen) : chip(line.asleep ? "asleep" : line.mood),
  ];
  const freeze = button(
    line.frozen ? "thaw" : "freeze",
    line.frozen ? "Thaw" : "Freeze",
    () => acts.toggleFrozen(),
    { disabled: !model.live || selection.gone },
  );
  return [
    title(model, selection, line.kind, chips, [followButton(model, selection), freeze]),
    ...(creature && brain ? creatureDetails(model, selection, creature, brain) : []),
  ];
}

/** @param {Model} model @param {Acts} acts */
export function renderDetails(model, acts) {
  const { selection } = model;
  const panel = find("details", HTMLElement);
  if (!selection) render(panel, overview(model));
  else if (selection.name !== null)
    render(panel, playerPanel(model, acts, selection, selection.name));
  else render(panel, thingPanel(model, acts, selection));
}
