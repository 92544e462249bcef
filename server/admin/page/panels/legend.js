// The key to the map. Each line of it turns what it names on and off.
import { find, h, render } from "../core/dom.js";
import { spaced, whole } from "../core/format.js";
import { COLOURS } from "../core/palette.js";

/** @import {Child} from "../core/dom.js" */
/** @import {Model} from "../core/model.js" */
/** @import {World} from "../core/world.js" */

const LAYERS = {
  players: COLOURS.player,
  corpses: COLOURS.corpse,
  doors: COLOURS.door,
  props: COLOURS.prop,
  groups: COLOURS.group,
  zones: COLOURS.prop,
  spawners: COLOURS.marker,
  routes: COLOURS.marker,
};

/** @param {Model} model @param {string} key @param {string} label @param {string} look
 * @param {Child[]} children */
function toggle(model, key, label, look, ...children) {
  return h(
    "button",
    {
      key,
      class: `row ${look}`,
      "aria-label": label,
      "aria-pressed": !model.hidden.has(key),
      onclick: () => model.toggle(key),
    },
    ...children,
  );
}

/** @param {Model} model @param {World} world @param {string} kind */
function kindRows(model, world, kind) {
  const order = world.kinds.get(kind)?.states ?? [];
  const states = [...(world.census.get(kind) ?? [])].sort(
    ([a], [b]) => order.indexOf(a) - order.indexOf(b),
  );
  const byKind = model.colourBy === "kind";
  const folded = byKind || model.hidden.has(`kind:${kind}`);
  return [
    toggle(
      model,
      `kind:${kind}`,
      kind,
      "kind",
      byKind && h("i", { class: "dot", colour: world.palette.kind(kind) }),
      h("span", { class: "clip" }, spaced(kind)),
      h("small", {}, whole(states.reduce((sum, [, { count }]) => sum + count, 0))),
    ),
    ...(folded ? [] : states).map(([state, { count, colour }]) =>
      toggle(
        model,
        `state:${kind}:${state}`,
        `${kind} ${state}`,
        count ? "" : "none",
        h("i", { class: "dot", colour }),
        h("span", { class: "clip" }, state),
        h("small", {}, whole(count)),
      ),
    ),
  ];
}

/** @param {Model} model */
export function renderLegend(model) {
  const { world } = model;
  const colourings = ["state", "kind"].map((name) =>
    h(
      "button",
      {
        class: "quiet",
        "aria-label": `Colour by ${name}`,
        "aria-pressed": model.colourBy === name,
        onclick: () => {
          model.colourBy = name;
          model.changed();
        },
      },
      name,
    ),
  );
  render(
    find("legend", HTMLElement),
    world && [
      h(
        "section",
        { class: "layers" },
        h("h2", {}, "Layers"),
        Object.entries(LAYERS).map(([name, colour]) =>
          toggle(model, name, name, "", h("i", { class: `dot ${name}`, colour }), name),
        ),
      ),
      h(
        "section",
        {},
        h(
          "div",
          { class: "heading" },
          h("h2", {}, "Creatures"),
          h("div", { class: "buttons" }, colourings),
        ),
        [...world.kinds.keys()]
          .filter((kind) => world.census.has(kind))
          .map((kind) => kindRows(model, world, kind)),
      ),
    ],
  );
}
