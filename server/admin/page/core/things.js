// What stands in a world, gathered from answers that may each cover only a part of it.

/** @import * as Shape from "./shapes.js" */

/**
 * `x` and `y` are where it is drawn, on its way from `from` to the place in its `line`.
 * @template {string} R
 * @template L
 * @typedef {{role: R, line: L, x: number, y: number, from: Shape.Point, seen: number}} Of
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

export class Things {
  /** @type {Map<number, Thing>} */
  byId = new Map();
  /** @type {Thing[]} */
  all = [];
  #answers = 0;
  #takenAt = 0;
  #slideMs = 1;
  /** @type {Thing[]} */
  #sliding = [];

  /**
   * @param {Shape.Entities} answer
   * @param {(place: Shape.Point) => boolean} covers Whether the answer has the last word on a place.
   */
  take(answer, covers) {
    const seen = ++this.#answers;
    for (const role of ROLES) {
      for (const line of answer[`${role}s`]) this.#note(role, line, seen);
    }
    for (const [id, thing] of this.byId) {
      if (thing.seen !== seen && covers(thing.line)) this.byId.delete(id);
    }
    const things = [...this.byId.values()];
    this.all = ROLES.flatMap((role) => things.filter((thing) => thing.role === role));
    this.#sliding = things.filter(({ x, y, line }) => x !== line.x || y !== line.y);
    for (const thing of this.#sliding) thing.from = { x: thing.x, y: thing.y };
    const now = performance.now();
    this.#slideMs = Math.min(now - this.#takenAt + 1, LONGEST_SLIDE_MS);
    this.#takenAt = now;
  }

  /** @param {Thing["role"]} role @param {Thing["line"]} line @param {number} seen */
  #note(role, line, seen) {
    const { id, x, y } = line;
    const known = this.byId.get(id);
    if (known?.role === role && Math.abs(known.x - x) + Math.abs(known.y - y) < LONGEST_STRIDE) {
      known.line = line;
      known.seen = seen;
    } else {
      this.byId.set(id, /** @type {Thing} */ ({ role, line, x, y, from: line, seen }));
    }
  }

  /** Moves each thing on toward its place, and tells whether any moved. @param {number} now */
  slide(now) {
    if (!this.#sliding.length) return false;
    const left = Math.min(Math.max(1 - (now - this.#takenAt) / this.#slideMs, 0), 1);
    for (const thing of this.#sliding) {
      thing.x = thing.line.x + (thing.from.x - thing.line.x) * left;
      thing.y = thing.line.y + (thing.from.y - thing.line.y) * left;
    }
    if (!left) this.#sliding = [];
    return true;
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
