// Draws an outline round each pack, herd and squad.
import { COLOURS } from "../core/palette.js";

/** @import {Point} from "../core/shapes.js" */
/** @import {Thing} from "../core/things.js" */
/** @import {Brush} from "./brush.js" */

/** A group that is more scattered has an outline only while one of it is selected. */
const WIDEST_CELLS = 24;

/** The corners of the convex hull, in turn. @param {Point[]} points */
function hull(points) {
  /** @param {Point[]} sorted */
  const half = (sorted) => {
    /** @type {Point[]} */
    const kept = [];
    for (const c of sorted) {
      while (kept.length > 1) {
        const [a, b] = kept.slice(-2);
        if ((b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x)) break;
        kept.pop();
      }
      kept.push(c);
    }
    return kept.slice(0, -1);
  };
  points.sort((a, b) => a.x - b.x || a.y - b.y);
  return [...half(points), ...half(points.reverse())];
}

/** @param {Brush} brush @param {Point[]} corners @param {number} margin In pixels. */
function traceAround({ pen, camera }, corners, margin) {
  /** @param {number} i */
  const outward = (i) => {
    const [a, b] = [corners[i % corners.length], corners[(i + 1) % corners.length]];
    return Math.atan2(a.x - b.x, b.y - a.y);
  };
  pen.beginPath();
  for (let i = 1; i <= corners.length; i++) {
    pen.arc(...camera.screen(corners[i % corners.length]), margin, outward(i - 1), outward(i));
  }
  pen.closePath();
}

/** @param {Brush} brush @param {Thing[]} things @param {number | undefined} chosen A group. */
export function drawGroups(brush, things, chosen) {
  /** @type {Map<number, Point[]>} */
  const groups = new Map();
  for (const thing of things) {
    if (thing.role !== "creature" || !brush.sees(thing, WIDEST_CELLS * brush.scale)) continue;
    const members = groups.get(thing.line.group);
    if (members) members.push(thing);
    else groups.set(thing.line.group, [thing]);
  }
  for (const [group, members] of groups) {
    const [first] = members;
    const scattered = members.some(
      ({ x, y }) => Math.hypot(x - first.x, y - first.y) > WIDEST_CELLS,
    );
    if (members.length < 2 || (scattered && group !== chosen)) continue;
    traceAround(brush, hull(members), Math.max(8, brush.scale * 0.95));
    if (group === chosen) brush.fill(`${COLOURS.marker}14`).stroke(`${COLOURS.marker}88`);
    else brush.fill(`${COLOURS.group}0a`).stroke(`${COLOURS.group}2c`);
  }
}
