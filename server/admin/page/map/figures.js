// Draws creatures, players, corpses, doors and props.
import { COLOURS } from "../core/palette.js";
import { stateOf } from "../core/things.js";
import { radians, TURN } from "./brush.js";

/** @import {Thing, CreatureThing, PlayerThing, CorpseThing, DoorThing} from "../core/things.js" */
/** @import {World} from "../core/world.js" */
/** @import {Brush} from "./brush.js" */

/** With more in view, each is a speck. */
export const MOST_FIGURES = 800;
const LETTERS_FROM_RADIUS = 6.5;
const LABELS_FROM_SCALE = 15;

/** In pixels. From afar things are drawn larger than life.
 * @param {World} world @param {Thing} thing @param {number} scale */
export function radiusOf(world, { role, line }, scale) {
  const cells = role === "creature" ? (world.kinds.get(line.kind)?.radius ?? 0.4) : 0.4;
  const least = role === "creature" || role === "player" ? Math.min(2 + scale * 0.3, 7) : 1.5;
  return Math.max(cells * scale, least);
}

/** @typedef {Map<string, Thing[]>} Crowd Things by colour, with the living last. */

/** @param {World} world @param {Thing[]} things @param {boolean} byKind @returns {Crowd} */
export function sortByColour({ palette }, things, byKind) {
  /** @type {Crowd} */
  const crowd = new Map();
  for (const thing of things) {
    const colour =
      byKind && thing.role === "creature" ? palette.kind(thing.line.kind) : palette.thing(thing);
    if (!crowd.get(colour)?.push(thing)) crowd.set(colour, [thing]);
  }
  return crowd;
}

/** @param {Brush} brush @param {World} world @param {Crowd} crowd */
export function drawFigures(brush, world, crowd) {
  for (const [colour, things] of crowd)
    for (const thing of things) {
      if (!brush.sees(thing, brush.scale + 8)) continue;
      const radius = radiusOf(world, thing, brush.scale);
      if (thing.role === "creature") drawCreature(brush, world, thing, radius, colour);
      else if (thing.role === "player") drawPlayer(brush, thing, radius, colour);
      else if (thing.role === "corpse") drawCorpse(brush, thing, radius, colour);
      else if (thing.role === "door") drawDoor(brush, world, thing);
      else
        brush
          .box(thing, radius * 1.7)
          .fill(`${colour}38`)
          .stroke(`${colour}80`);
    }
}

/** A disc drawn out to a point in the way that it faces.
 * @param {Brush} brush @param {CreatureThing | PlayerThing} thing @param {number} radius */
function traceBody(brush, thing, radius) {
  const { pen, camera } = brush;
  brush.reserve(thing, radius);
  const [x, y] = camera.screen(thing);
  const facing = radians(thing.line.facing);
  pen.beginPath();
  pen.arc(x, y, radius, facing + TURN / 7.5, facing - TURN / 7.5);
  pen.lineTo(x + Math.cos(facing) * radius * 1.55, y + Math.sin(facing) * radius * 1.55);
  pen.closePath();
}

/** @param {Brush} brush @param {World} world @param {CreatureThing} thing @param {number} radius
 * @param {string} colour */
function drawCreature(brush, world, thing, radius, colour) {
  const { pen, camera } = brush;
  const { line } = thing;
  if (line.frozen)
    brush
      .box(thing, radius * 2 + 7)
      .fill(`${COLOURS.frozen}30`)
      .stroke(COLOURS.frozen);
  traceBody(brush, thing, radius);
  brush.stroke(COLOURS.ink, 2).fill(line.asleep ? `${colour}66` : colour);
  if (radius < LETTERS_FROM_RADIUS) return;
  const [x, y] = camera.screen(thing);
  Object.assign(pen, { fillStyle: COLOURS.ink, textAlign: "center", textBaseline: "middle" });
  pen.fillText(line.kind[0].toUpperCase(), x, y + 0.5);
  const share = line.health / (world.kinds.get(line.kind)?.health ?? line.health);
  if (share < 1) {
    pen.fillRect(x - 10, y - radius - 9, 20, 4);
    pen.fillStyle = COLOURS.target;
    pen.fillRect(x - 9, y - radius - 8, 18 * share, 2);
  }
  if (brush.scale >= LABELS_FROM_SCALE) brush.label(stateOf(line), thing, radius + 11, colour);
}

/** @param {Brush} brush @param {PlayerThing} thing @param {number} radius @param {string} colour */
function drawPlayer(brush, thing, radius, colour) {
  traceBody(brush, thing, radius);
  brush.stroke(COLOURS.ink, 4).fill(thing.line.state === "hidden" ? COLOURS.ink : colour);
  brush.stroke(thing.line.online ? "#eaf4ff" : colour, 1.25);
  if (brush.scale >= 4) brush.label(thing.line.name, thing, -radius - 10, "#b5daff");
}

/** @param {Brush} brush @param {CorpseThing} thing @param {number} radius @param {string} colour */
function drawCorpse(brush, thing, radius, colour) {
  if (thing.line.container) {
    brush
      .box(thing, radius * 2, radius * 1.5)
      .fill(colour)
      .stroke(COLOURS.ink);
    return;
  }
  const { pen, camera } = brush;
  const [x, y] = camera.screen(thing);
  const arm = Math.max(2.5, radius * 0.6);
  pen.beginPath();
  for (const lean of [arm, -arm]) {
    pen.moveTo(x - arm, y - lean);
    pen.lineTo(x + arm, y + lean);
  }
  brush.stroke(colour, Math.max(1.5, arm / 2.2));
}

/** It lies along its wall. @param {Brush} brush @param {World} world @param {DoorThing} thing */
function drawDoor(brush, world, thing) {
  const row = world.map.terrain[Math.floor(thing.y)];
  const across = row[Math.floor(thing.x) - 1] === "#" || row[Math.floor(thing.x) + 1] === "#";
  const [long, short] = [brush.scale, Math.max(2, brush.scale * 0.34)];
  brush.box(thing, across ? long : short, across ? short : long);
  if (thing.line.state === "closed") brush.fill(thing.line.locked ? COLOURS.target : COLOURS.door);
  else brush.stroke(`${COLOURS.door}99`, 1, [2, 2]);
}
