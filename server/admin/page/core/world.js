// One world, for as long as its content lasts: a reload makes a new one of these.
import { path } from "./api.js";
import { Palette } from "./palette.js";
import { holds, stateOf, Things } from "./things.js";

/** @import {Api} from "./api.js" */
/** @import * as Shape from "./shapes.js" */

const MOST_THINGS = 20000;
/** A world with more is fetched whole only now and then, and otherwise as far as it is in view. */
const FEW_THINGS = 1000;

export class World {
  things = new Things();
  /** By kind, then by state. @type {Map<string, Map<string, {count: number, colour: string}>>} */
  census = new Map();
  tick = 0;
  /** @type {number | null} */
  hour = null;
  truncated = false;
  /** @type {Shape.Character[]} */
  players = [];
  /** @type {Shape.Flags | null} */
  flags = null;

  /** @type {Map<string, Shape.Brain>} */
  #brains = new Map();

  /** @param {Api} api @param {string} name */
  static async load(api, name) {
    const route = path`worlds/${name}`;
    const [map, catalogue] = await Promise.all([
      api.ask(`${route}/map`),
      api.ask(`${route}/catalogue`),
    ]);
    return map.content === catalogue.content ? new World(api, name, map, catalogue) : null;
  }

  /**
   * @param {Api} api
   * @param {string} name
   * @param {Shape.WorldMap} map
   * @param {Shape.Catalogue} catalogue
   */
  constructor(api, name, map, catalogue) {
    this.api = api;
    this.name = name;
    this.route = path`worlds/${name}`;
    this.map = map;
    this.content = map.content;
    this.kinds = new Map(catalogue.kinds.map((kind) => [kind.name, kind]));
    this.palette = new Palette(catalogue.kinds);
  }

  /** @param {Shape.Box} view */
  #isLargerThan(view) {
    const all = view.width >= this.map.width && view.height >= this.map.height;
    return !all && this.things.all.length >= FEW_THINGS;
  }

  /** @param {Shape.Box} view */
  async fetchInView(view) {
    const part = this.#isLargerThan(view);
    const { x, y, width, height } = view;
    const answer = await this.#fetch(part ? `&x=${x}&y=${y}&width=${width}&height=${height}` : "");
    if (!answer) return;
    this.things.take(answer, (place) => !part || holds(view, place));
    this.tick = answer.tick;
    this.hour = answer.hour;
    this.truncated = answer.truncated;
    this.#count(answer);
  }

  /** For search, and so that a pan does not bare an empty map. @param {Shape.Box} view */
  async fetchOutOfView(view) {
    const answer = this.#isLargerThan(view) && (await this.#fetch(""));
    if (!answer) return;
    this.things.take(answer, (place) => !holds(view, place));
    this.#count(answer);
  }

  /** @param {string} where */
  async #fetch(where) {
    /** @type {Shape.Entities} */
    const answer = await this.api.ask(`${this.route}/entities?limit=${MOST_THINGS}${where}`);
    return answer.content === this.content ? answer : null;
  }

  /** A state that has been seen keeps its line, so that the legend does not jump about.
   * @param {Shape.Entities} answer */
  #count({ creatures, census }) {
    for (const creature of creatures) {
      const states = this.census.get(creature.kind) ?? new Map();
      if (states.has(stateOf(creature))) continue;
      states.set(stateOf(creature), { count: 0, colour: this.palette.creature(creature) });
      this.census.set(creature.kind, states);
    }
    for (const states of this.census.values()) states.forEach((entry) => (entry.count = 0));
    for (const line of census) {
      const entry = this.census.get(line.kind)?.get(stateOf(line));
      if (entry) entry.count = line.count;
    }
  }

  async fetchPlayersAndFlags() {
    [this.players, this.flags] = await Promise.all([
      this.api.ask(`${this.route}/players`),
      this.api.ask(`${this.route}/flags`),
    ]);
  }

  /** @param {string} kind @returns {Promise<Shape.Brain>} */
  async brain(kind) {
    const brain =
      this.#brains.get(kind) ?? (await this.api.ask(this.route + path`/brains/${kind}`));
    this.#brains.set(kind, brain);
    return brain;
  }
}
