// Draws what the map's designer placed: zones, spawners, routes and points.
import { spaced } from "../core/format.js";
import { COLOURS } from "../core/palette.js";
import { pointOf } from "./brush.js";

/** @import {Box, WorldMap} from "../core/shapes.js" */
/** @import {Brush} from "./brush.js" */

const NAMES_FROM_SCALE = 3;

/** @param {Box} box */
export const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** @param {Brush} brush @param {WorldMap} map @param {Set<string>} hidden */
export function drawMarkers(brush, map, hidden) {
  if (!hidden.has("zones")) {
    for (const zone of map.zones) drawArea(brush, zone, spaced(zone.name), "#8b93a8");
  }
  if (!hidden.has("spawners")) {
    for (const spawner of map.spawners)
      drawArea(brush, spawner, `${spawner.kind} spawner`, COLOURS.marker);
    for (const point of map.points.filter((place) => brush.sees(place, 8))) {
      brush
        .diamond(point, 4)
        .stroke(point.type === "player_spawn" ? COLOURS.player : COLOURS.marker);
      if (brush.scale >= 16) brush.label(spaced(point.type), point, 13, COLOURS.marker);
    }
  }
  if (!hidden.has("routes")) {
    for (const { points } of map.routes) drawRoute(brush, points.map(pointOf));
  }
}

/** @param {Brush} brush @param {{x: number, y: number}[]} points */
export function drawRoute(brush, points) {
  brush.line(points, true).stroke(`${COLOURS.marker}66`, 1, [2, 4]);
  for (const point of points) brush.circle(point, 2).fill(`${COLOURS.marker}aa`);
}

/** @param {Brush} brush @param {Box} area @param {string} name @param {string} colour */
function drawArea(brush, area, name, colour) {
  const [width, height] = [area.width * brush.scale, area.height * brush.scale];
  if (!brush.sees(middleOf(area), Math.max(width, height) / 2)) return;
  brush.box(middleOf(area), width, height).stroke(`${colour}55`, 1, [4, 4]);
  if (brush.scale >= NAMES_FROM_SCALE) brush.label(name, middleOf(area), 9 - height / 2, colour);
}
