// Finds players, creatures, corpses, zones and places by what is typed.
import { find, h, render } from "../core/dom.js";
import { place, spaced } from "../core/format.js";
import { COLOURS } from "../core/palette.js";
import { describe } from "../core/things.js";
import { middleOf } from "../map/markers.js";

/** @import {Model} from "../core/model.js" */
/** @import {Point} from "../core/shapes.js" */
/** @import {Thing} from "../core/things.js" */
/** @import {World} from "../core/world.js" */

/** @typedef {{name: string, remark: string, colour: string, what: Thing | Point | string}} Find */

const MOST_FINDS = 12;

/** @param {string} text */
const plain = (text) => text.toLowerCase().replace(/[_.#]/g, " ");

/** @param {World} world @returns {Generator<Find>} */
function* candidates({ players, map, things, palette }) {
  for (const { name, online } of players) {
    yield { name, remark: "player", colour: online ? COLOURS.player : COLOURS.offline, what: name };
  }
  for (const zone of map.zones) {
    yield { name: spaced(zone.name), remark: "zone", colour: COLOURS.prop, what: middleOf(zone) };
  }
  for (const thing of things.all.filter(({ role }) => role !== "player").reverse()) {
    const [name, remark] = describe(thing);
    yield {
      name,
      remark: `${remark} #${thing.line.id}`,
      colour: palette.thing(thing),
      what: thing,
    };
  }
}

/** @param {World} world @param {string} text @returns {Find[]} */
function search(world, text) {
  const numbers = /^(\d+(?:\.\d+)?)[ ,]+(\d+(?:\.\d+)?)$/.exec(text);
  if (numbers) {
    const what = { x: Number(numbers[1]), y: Number(numbers[2]) };
    return [{ name: place(what), remark: "place", colour: COLOURS.marker, what }];
  }
  const words = plain(text).trim().split(/\s+/);
  const finds = [];
  for (const candidate of candidates(world)) {
    const said = plain(` ${candidate.name} ${candidate.remark}`);
    // Any part of a player's name will do, but only the start of another word.
    const start = typeof candidate.what === "string" ? "" : " ";
    if (words.every((word) => said.includes(start + word)) && finds.push(candidate) === MOST_FINDS)
      break;
  }
  if (finds.some(({ name }) => name.toLowerCase() === text.toLowerCase())) return finds;
  return [
    ...finds,
    { name: text, remark: "look up an offline player", colour: COLOURS.offline, what: text },
  ];
}

/** @param {Model} model */
export function watchSearch(model) {
  const input = find("search", HTMLInputElement);
  const list = find("found", HTMLElement);
  /** @type {Find[]} */
  let finds = [];
  let at = 0;

  /** @param {Find} found */
  const take = ({ what }) => {
    input.value = "";
    find("map", HTMLElement).focus();
    model.show(what);
  };
  /** @param {Find[]} next */
  const offer = (next, index = 0) => {
    [finds, at] = [next, index];
    list.hidden = !finds.length;
    input.setAttribute("aria-expanded", `${finds.length > 0}`);
    input.setAttribute("aria-activedescendant", finds.length ? `found-${at}` : "");
    render(
      list,
      finds.map((found, i) =>
        h(
          "li",
          {
            id: `found-${i}`,
            role: "option",
            "aria-selected": i === at,
            onclick: () => take(found),
          },
          h("i", { class: "dot", colour: found.colour }),
          h("span", { class: "clip" }, found.name),
          h("span", { class: "dim" }, found.remark),
        ),
      ),
    );
  };
  const update = () =>
    offer(model.world && input.value.trim() ? search(model.world, input.value.trim()) : []);

  input.addEventListener("input", update);
  input.addEventListener("focus", update);
  input.addEventListener("blur", () => offer([]));
  // The focus stays in the box, or the list would close before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: finds.length - 1 }[event.key];
    if (event.key === "Escape") find("map", HTMLElement).focus();
    else if (event.key === "Enter" && finds.length) take(finds[at]);
    else if (step !== undefined && finds.length) offer(finds, (at + step) % finds.length);
    else return;
    event.preventDefault();
  });
}
