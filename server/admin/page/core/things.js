// What stands in a world, gathered from answers that may each cover only a part of it.

/** @import * as Shape from "./shapes.js" */

/**
 * `x` and `y` are where it is drawn: it set out `from` a place `at` a time, and takes `ms` to reach
 * the place in its `line`, which is of that `tick`.
 * @template {string} R
 * @template L
 * @typedef {{role: R, line: L, x: number, y: number, from: Shape.Point, at: number, ms: number,
 *   tick: number}} Of
 */
/**
 * @typedef {Of<"creature", Shape.CreatureLine>} CreatureThing
 * @typedef {Of<"player", Shape.PlayerLine>} PlayerThing
 * @typedef {Of<"corpse", Shape.CorpseLine>} CorpseThing
 * @typedef {Of<"door", Shape.DoorLine>} DoorThing
 * @typedef {Of<"prop", Shape.PropLine>} PropThing
 * @typedef {CreatureThing | PlayerThing | CorpseThing | DoorThing | PropThing} Thing
 */

/** In the order in which they are drawn. */
const ROLES = /** @type {const} */ (["prop", "door", "corpse", "creature", "player"]);
/** Farther than this between two answers is a jump, not a walk. */
const LONGEST_STRIDE = 8;
const LONGEST_SLIDE_MS = 600;

/** @param {Shape.Box} box @param {Shape.Point} point */
export function holds(box, { x, y }) {
  return x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
}

/** @param {Thing} thing */
const isUnderWay = ({ x, y, line }) => x !== line.x || y !== line.y;

export class Things {
  /** @type {Map<number, Thing>} */
  byId = new Map();
  /** @type {Thing[]} */
  all = [];

  /** @type {Thing[]} */
  #sliding = [];

  /**
   * @param {Shape.Entities} answer
   * @param {(place: Shape.Point) => boolean} covers Whether the answer has the last word on a place.
   */
  take(answer, covers) {
    const now = performance.now();
    for (const role of ROLES) {
      for (const line of answer[`${role}s`]) this.#note(role, line, answer.tick, now);
    }
    for (const [id, thing] of this.byId) {
      if (thing.tick < answer.tick && covers(thing.line)) this.byId.delete(id);
    }
    const things = [...this.byId.values()];
    this.all = ROLES.flatMap((role) => things.filter((thing) => thing.role === role));
    this.#sliding = things.filter(isUnderWay);
  }

  /** Answers may come out of order.
   * @param {Thing["role"]} role @param {Thing["line"]} line @param {number} tick
   * @param {number} now */
  #note(role, line, tick, now) {
    const { id, x, y } = line;
    const known = this.byId.get(id);
    if (known && known.tick > tick) return;
    if (known?.role !== role) {
      this.byId.set(
        id,
        /** @type {Thing} */ ({ role, line, x, y, from: line, at: now, ms: 1, tick }),
      );
      return;
    }
    const jumped = Math.abs(known.x - x) + Math.abs(known.y - y) > LONGEST_STRIDE;
    known.from = jumped ? line : { x: known.x, y: known.y };
    known.ms = Math.min(now - known.at + 1, LONGEST_SLIDE_MS);
    known.at = now;
    known.line = line;
    known.tick = tick;
  }

  /** Moves each thing on toward its place, and tells whether any moved. @param {number} now */
  slide(now) {
    const sliding = this.#sliding;
    for (const thing of sliding) {
      const left = Math.max(1 - (now - thing.at) / thing.ms, 0);
      thing.x = thing.line.x + (thing.from.x - thing.line.x) * left;
      thing.y = thing.line.y + (thing.from.y - thing.line.y) * left;
    }
    this.#sliding = sliding.filter(isUnderWay);
    return sliding.length > 0;
  }

  /** @param {string} name */
  player(name) {
    return this.all.findLast((thing) => thing.role === "player" && thing.line.name === name);
  }
}

/** @param {{state: string | null}} creature A bare tree need not show a state. */
export const stateOf = (creature) => creature.state || "no state";

/** A name and a remark. @param {Thing} thing @returns {[string, string]} */
export function describe({ role, line }) {
  switch (role) {
    case "creature":
      return [
        line.kind,
        stateOf(line) + (line.frozen ? ", frozen" : line.asleep ? ", asleep" : ""),
      ];
    case "player":
      return [line.name, line.online ? line.state : "offline"];
    case "corpse":
      return [line.kind, line.container ? "container" : "corpse"];
    case "door":
      return ["door", line.locked ? "locked" : line.state];
    case "prop":
      return [line.kind, "prop"];
  }
}
