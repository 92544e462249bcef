// The one thing that is being looked at, and what the server has told of it.
import { ApiError, path } from "./api.js";

/** @import * as Shape from "./shapes.js" */
/** @import {Thing} from "./things.js" */
/** @import {World} from "./world.js" */

/** A corpse's items come with those of every other, so they are asked for seldom. */
const CORPSES_EVERY_MS = 2000;

export class Selection {
  /** What was last heard stays on show after the thing has gone. */
  gone = false;
  following = false;
  /** @type {Shape.Creature | null} */
  creature = null;
  /** @type {Shape.Brain | null} */
  brain = null;
  /** The state whose rules are shown, in place of the active one. @type {string | null} */
  pinnedState = null;
  /** @type {Shape.Player | null} */
  player = null;
  /** @type {Shape.Corpse | null} */
  corpse = null;
  #corpsesAt = -Infinity;

  /** A player is known by name, and so outlasts a body.
   * @param {World} world @param {Thing | string} what */
  constructor(world, what) {
    this.world = world;
    this.picked = typeof what === "string" ? null : what;
    this.name = typeof what === "string" ? what : what.role === "player" ? what.line.name : null;
  }

  /** As it is on the map now, if it is there. */
  get thing() {
    const { things } = this.world;
    if (this.name !== null) return things.player(this.name);
    const thing = this.picked ? things.byId.get(this.picked.line.id) : undefined;
    return thing?.role === this.picked?.role ? thing : undefined;
  }

  /** @returns {Shape.Point | null} */
  get place() {
    const { x = null, y = null } = this.thing ?? this.creature ?? this.player ?? {};
    return x === null || y === null ? null : { x, y };
  }

  async fetch() {
    if (this.gone && this.name === null) return;
    try {
      await this.#fetch();
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
      this.gone = true;
    }
  }

  async #fetch() {
    const { world, picked } = this;
    if (this.name !== null) {
      // A guest who has left is forgotten, and there is no use in asking until they are back.
      if (this.gone && !this.thing) return;
      this.player = await world.api.ask(world.route + path`/players/${this.name}`);
      this.name = this.player?.name ?? this.name;
      this.gone = false;
    } else if (picked?.role === "creature") {
      const [creature, brain] = await Promise.all([
        world.api.ask(`${world.route}/creatures/${picked.line.id}`),
        world.brain(picked.line.kind),
      ]);
      if (creature.content === world.content) [this.creature, this.brain] = [creature, brain];
    } else if (
      picked?.role === "corpse" &&
      performance.now() - this.#corpsesAt > CORPSES_EVERY_MS
    ) {
      /** @type {Shape.Corpse[]} */
      const corpses = await world.api.ask(`${world.route}/corpses`);
      const corpse = corpses.find(({ id }) => id === picked.line.record);
      this.#corpsesAt = performance.now();
      this.corpse = corpse ?? this.corpse;
      this.gone = !corpse;
    }
  }
}
