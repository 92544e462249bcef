import { schema, t } from "@colyseus/schema";

export const UNIT = 80; // position units per cell: 512 cells fit a uint16

// "pos" sync changes x and y every tick and never sets toX and toY. "legs" sync sets
// all four when a leg starts and leaves the client to interpolate.
export const Entity = schema(
  {
    x: t.uint16(),
    y: t.uint16(),
    toX: t.uint16(),
    toY: t.uint16(),
    kind: t.uint8(),
    hp: t.uint8(),
  },
  "Entity",
);

export const World = schema({ entities: t.map(Entity).view() }, "World");
