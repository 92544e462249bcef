// Draws what the selected creature senses, remembers and means to do.
import { duration, spaced } from "../core/format.js";
import { COLOURS } from "../core/palette.js";
import { pointOf, radians } from "./brush.js";
import { drawRoute } from "./markers.js";

/** @import {Contact, Creature, Point, Reference} from "../core/shapes.js" */
/** @import {World} from "../core/world.js" */
/** @import {Brush} from "./brush.js" */

const RAYS_A_DEGREE = 2;

/**
 * How far a ray gets, cell by cell, before one stops it.
 * @param {Point} from @param {number} angle @param {number} range
 * @param {(x: number, y: number) => boolean} stops
 */
function reach(from, angle, range, stops) {
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  let [x, y] = [Math.floor(from.x), Math.floor(from.y)];
  for (;;) {
    const toColumn = dx ? (x + Number(dx > 0) - from.x) / dx : Infinity;
    const toRow = dy ? (y + Number(dy > 0) - from.y) / dy : Infinity;
    if (toColumn < toRow) x += Math.sign(dx);
    else y += Math.sign(dy);
    const distance = Math.min(toColumn, toRow, range);
    if (distance === range || stops(x, y)) return distance;
  }
}

/** The cone, lit as far as walls and shut doors allow.
 * @param {Brush} brush @param {World} world @param {Creature} creature @param {Point} at */
function drawSight(brush, { map, things }, { senses, facing }, at) {
  const shut = new Set(
    things.all
      .filter((thing) => thing.role === "door" && thing.line.state === "closed")
      .map(({ x, y }) => Math.floor(y) * map.width + Math.floor(x)),
  );
  /** @param {number} x @param {number} y */
  const stops = (x, y) => (map.terrain[y]?.[x] ?? "#") === "#" || shut.has(y * map.width + x);
  const { sight_cells: range, sight_degrees: degrees } = senses;
  const angles = Array.from({ length: Math.ceil(degrees * RAYS_A_DEGREE) + 1 }, (_, i) =>
    radians(facing - degrees / 2 + i / RAYS_A_DEGREE),
  );
  /** @param {(angle: number) => number} length */
  const fan = (length) =>
    brush.line(
      [
        ...(degrees < 360 ? [at] : []),
        ...angles.map((angle) => {
          const cells = length(angle);
          return { x: at.x + Math.cos(angle) * cells, y: at.y + Math.sin(angle) * cells };
        }),
      ],
      true,
    );

  fan(() => range).stroke(`${COLOURS.sight}55`);
  const [x, y] = brush.camera.screen(at);
  const light = brush.pen.createRadialGradient(x, y, 0, x, y, range * brush.scale);
  light.addColorStop(0, `${COLOURS.sight}48`);
  light.addColorStop(1, `${COLOURS.sight}16`);
  fan((angle) => reach(at, angle, range, stops));
  brush.pen.fillStyle = light;
  brush.pen.fill();
}

/** What lies under the figures.
 * @param {Brush} brush @param {World} world @param {Creature} creature @param {Point} at */
export function drawSenses(brush, world, creature, at) {
  const { senses, path, route } = creature;
  if (senses.active && senses.sight_cells > 0) drawSight(brush, world, creature, at);
  if (senses.active && senses.hearing_cells > 0) {
    brush.circle(at, senses.hearing_cells * brush.scale).stroke(`${COLOURS.hearing}99`, 1, [3, 5]);
  }
  drawRoute(brush, route.map(pointOf));
  if (!path.points.length) return;
  brush.line([at, ...path.points.map(pointOf)]).stroke(`${COLOURS.path}cc`, 1.5);
  for (const point of path.points) brush.circle(pointOf(point), 2).fill(COLOURS.path);
  if (path.goal) brush.circle(pointOf(path.goal), 5).stroke(COLOURS.path, 1.5);
}

/** What lies over them.
 * @param {Brush} brush @param {World} world @param {Creature} creature @param {Point} at */
export function drawKnowledge(brush, { things }, creature, at) {
  const ring = Math.max(9, brush.scale * 0.7);
  for (const slot of [...creature.squad.memory, ...creature.memory]) {
    if (slot.type === "contacts")
      slot.value.forEach((contact) => drawLastKnown(brush, contact, ring));
    else if (slot.type === "place" || slot.type === "claim")
      drawPlace(brush, slot.name, slot.value, ring);
  }
  for (const contact of creature.senses.contacts) {
    const place = (contact.seen && things.byId.get(contact.id ?? -1)) || contact;
    const colour = contact.seen ? COLOURS.sight : COLOURS.hearing;
    brush.line([at, place]).stroke(`${colour}66`, 1, contact.seen ? undefined : [3, 4]);
    brush.circle(place, ring).stroke(colour, 1.25, contact.seen ? undefined : [3, 3]);
  }
  const target = things.byId.get(creature.target ?? -1);
  if (!target) return;
  brush.line([at, target]).stroke(COLOURS.target, 1.5, [6, 4]);
  brush.circle(target, ring + 3).stroke(COLOURS.target, 2);
}

/** @param {Brush} brush @param {string} name @param {Reference | null} place
 * @param {number} ring */
function drawPlace(brush, name, place, ring) {
  if (!place) return;
  brush.diamond(place, ring * 0.8).stroke(COLOURS.memory, 1.25);
  brush.label(spaced(name), place, ring + 8, COLOURS.memory);
}

/** @param {Brush} brush @param {Contact} contact @param {number} ring */
function drawLastKnown(brush, contact, ring) {
  if (contact.seconds_ago < 1) return;
  brush.diamond(contact, ring + 2).stroke(COLOURS.memory, 1.25, contact.lost ? [2, 3] : undefined);
  const who = contact.name ?? contact.kind ?? "someone";
  brush.label(`${who}, ${duration(contact.seconds_ago)} ago`, contact, -ring - 10, COLOURS.memory);
}
