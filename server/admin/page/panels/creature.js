// The details of a creature.
import { h } from "../core/dom.js";
import { brief, duration, place, spaced } from "../core/format.js";
import { COLOURS } from "../core/palette.js";
import { describe, stateOf } from "../core/things.js";
import { pointOf } from "../map/brush.js";
import { brainSections } from "./brain.js";
import { facts, gauge, healthGauge, itemsSection, link, nothing, section } from "./parts.js";

/** @import {Child} from "../core/dom.js" */
/** @import {Model} from "../core/model.js" */
/** @import {Selection} from "../core/selection.js" */
/** @import {Brain, Contact, Creature, Slot} from "../core/shapes.js" */

/** Its dot has the colour that it has on the map. @param {string} colour @param {string} text */
const keyed = (colour, text) => [h("i", { class: "dot", colour }), ` ${text}`];

/** @param {Model} model @param {Contact[]} contacts */
function contactList(model, contacts) {
  if (!contacts.length) return nothing("nobody");
  return h(
    "ul",
    {},
    contacts.map((contact) => {
      const how = contact.seen
        ? "in sight"
        : `${contact.lost ? "lost, " : ""}${contact.seconds_ago < 0.5 ? "just now" : `${duration(contact.seconds_ago)} ago`}`;
      return h(
        "li",
        { key: contact.id ?? undefined },
        link(model, contact),
        h("span", { class: "dim" }, ` ${how}`),
      );
    }),
  );
}

/** @param {Model} model @param {Slot} slot @returns {Child} */
function slotValue(model, { type, value }) {
  if (value === null) return nothing(type === "stamp" ? "never" : "none");
  if (type === "contacts") return contactList(model, value);
  if (type === "stamp") return `${duration(value)} ago`;
  if (type === "marks") return `${value} marked`;
  return typeof value === "number" ? brief(value) : link(model, value);
}

/** @param {Model} model @param {Slot[]} slots */
const memory = (model, slots) =>
  facts(slots.map((slot) => [spaced(slot.name), slotValue(model, slot)]));

/** @param {Model} model @param {Creature} creature */
function vitals(model, { health, max_health: most, morale, target, path, disguise }) {
  const quarry = model.world?.things.byId.get(target ?? -1);
  const goal = path.goal && path.points.length > 0 && pointOf(path.goal);
  const low = morale !== null && morale.value < morale.low_under;
  return facts([
    ["Health", healthGauge(health, most)],
    [
      "Morale",
      morale &&
        gauge(
          morale.value,
          morale.start,
          low ? "bad" : "warn",
          `${brief(morale.value)}${low ? ", low" : ` / ${brief(morale.start)}`}`,
        ),
    ],
    ["Target", quarry ? link(model, quarry.line, describe(quarry)[0]) : nothing("none")],
    [
      "Path",
      goal ? [`${path.phase}, at a ${path.gait}, to `, link(model, goal, place(goal))] : path.phase,
    ],
    ["Disguised as", disguise],
  ]);
}

/** @param {Model} model @param {Creature} creature */
function sensesSection(model, { senses }) {
  const cone =
    senses.sight_degrees < 360 ? `in a cone of ${brief(senses.sight_degrees)}°` : "all round";
  return section(
    "Senses",
    senses.active ? "" : "off in this state",
    facts([
      [
        "Sight",
        senses.sight_cells
          ? keyed(COLOURS.sight, `${brief(senses.sight_cells)} cells, ${cone}`)
          : "blind",
      ],
      [
        "Hearing",
        senses.hearing_cells
          ? keyed(COLOURS.hearing, `${brief(senses.hearing_cells)} cells`)
          : "deaf",
      ],
      ["Contacts", contactList(model, senses.contacts)],
    ]),
  );
}

/** @param {Model} model @param {Creature} creature */
function groupSection(model, { id, squad }) {
  if (squad.start_size < 2 && !squad.memory.length) return null;
  const members = squad.members.map((member) => {
    const thing = model.world?.things.byId.get(member.id ?? -1);
    return h(
      "button",
      {
        key: member.id ?? undefined,
        "aria-current": member.id === id,
        colour: thing && model.world?.palette.thing(thing),
        onclick: () => model.show(member),
      },
      h("i", { class: "dot" }),
      thing?.role === "creature" ? stateOf(thing.line) : stateOf(member),
    );
  });
  return section(
    "Group",
    `${squad.alive} of ${squad.start_size} alive`,
    h("div", { class: "buttons members" }, members),
    memory(model, squad.memory),
  );
}

/** @param {Model} model @param {Selection} selection @param {Creature} creature @param {Brain} brain */
export function creatureDetails(model, selection, creature, brain) {
  const { first, state, last } = brainSections(model, selection, creature, brain);
  // A state that was asked for is shown right under the diagram.
  const pinned = selection.pinnedState !== null;
  return [
    vitals(model, creature),
    first[0],
    pinned && state,
    first[1],
    sensesSection(model, creature),
    groupSection(model, creature),
    creature.memory.length > 0 && section("Memory", "", memory(model, creature.memory)),
    creature.world_memory.length > 0 &&
      section("World memory", "", memory(model, creature.world_memory)),
    Object.keys(creature.items).length > 0 && itemsSection(creature.items),
    !pinned && state,
    last,
  ];
}
