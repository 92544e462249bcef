// One world, for as long as its content lasts: a reload makes a new one of these.
import { path } from "./api.js";
import { Palette } from "./palette.js";
import { holds, stateOf, Things } from "./things.js";

/** @import {Api} from "./api.js" */
/** @import * as Shape from "./shapes.js" */

const MOST_THINGS = 20000;
/** A world with more is fetched whole only now and then, and otherwise as far as it is in view. */
const FEW_THINGS = 1000;
const WHOLE_EVERY_MS = 4000;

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
  #wholeAt = -Infinity;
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
  async fetchThings(view) {
    const all = view.width >= this.map.width && view.height >= this.map.height;
    const due = performance.now() - this.#wholeAt > WHOLE_EVERY_MS;
    const box = all || due || this.things.all.length < FEW_THINGS ? null : view;
    const where = box ? `&x=${box.x}&y=${box.y}&width=${box.width}&height=${box.height}` : "";
    /** @type {Shape.Entities} */
    const answer = await this.api.ask(`${this.route}/entities?limit=${MOST_THINGS}${where}`);
    if (answer.content !== this.content) return;
    // A sample of the whole must not thin out a part that has been fetched in full.
    const spared = answer.truncated && !all;
    this.things.take(answer, (place) =>
      box ? holds(box, place) : !(spared && holds(view, place)),
    );
    this.#count(answer);
    this.tick = answer.tick;
    this.hour = answer.hour;
    if (box || all) this.truncated = answer.truncated;
    if (!box) this.#wholeAt = performance.now();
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
