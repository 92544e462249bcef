// The room. Started by run.js: server.js PORT M SYNC
import { Room, Server } from "@colyseus/core";
import { Encoder, StateView } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Entity, UNIT, World } from "./state.js";

const [port, npcs] = process.argv.slice(2, 4).map(Number);
const legs = process.argv[4] === "legs";
const TICK_MS = 50,
  SIZE = 512 * UNIT,
  RADIUS = 24 * UNIT,
  STEP = (2 * UNIT * TICK_MS) / 1000;
const BUCKET = 16 * UNIT,
  SIDE = SIZE / BUCKET;
const VIEW_EVERY = 5; // each view is refreshed every 5th tick, staggered
const DIRS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];
Encoder.BUFFER_SIZE = 1 << 20;

let seed = 1;
const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
const clamp = (v, max) => Math.max(0, Math.min(max, v));
let room;

class WorldRoom extends Room {
  state = new World();
  buckets = Array.from({ length: SIDE * SIDE }, () => new Set());
  npcs = [];
  players = new Map();
  nextId = 0;
  stamp = 0;
  totals = { ticks: 0, inputs: 0, inView: 0, views: 0, moving: 0, gameMs: 0, patchMs: 0 };

  onCreate() {
    room = this;
    for (let i = 0; i < npcs; i++) this.npcs.push(this.spawn(0));
    this.onMessage("i", (client, [, dir]) => {
      this.players.get(client).input = dir & 3;
      this.totals.inputs++;
    });
  }

  // Not before all have joined: a busy room takes minutes to let them in.
  start() {
    this.patchRate = TICK_MS;
    this.setTimestep(() => this.step(), TICK_MS);
  }

  onJoin(client) {
    client.view = new StateView();
    this.players.set(client, { body: this.spawn(1), input: 0, seen: new Set() });
  }

  onLeave(client) {
    const { body } = this.players.get(client);
    this.players.delete(client);
    body.bucket.delete(body);
    for (const p of this.players.values()) p.seen.delete(body);
    this.state.entities.delete(body.key);
  }

  // The simulation lives in plain objects; only what clients need goes through the schema.
  spawn(kind) {
    const x = random(512) * UNIT,
      y = random(512) * UNIT,
      key = (this.nextId++).toString(36);
    const net = new Entity().assign({ x, y, kind, hp: 100 });
    const body = { key, net, x, y, dir: -1, walk: 0, pause: random(60), bucket: null, stamp: 0 };
    this.state.entities.set(key, net);
    this.rehash(body);
    return body;
  }

  rehash(b) {
    const bucket = this.buckets[((b.y / BUCKET) | 0) * SIDE + ((b.x / BUCKET) | 0)];
    if (bucket === b.bucket) return;
    b.bucket?.delete(b);
    b.bucket = bucket.add(b);
  }

  startLeg(b, dir, cells) {
    b.dir = dir;
    if (!legs) return;
    b.net.x = b.x;
    b.net.y = b.y;
    b.net.toX = clamp(b.x + DIRS[dir][0] * cells * UNIT, SIZE - 1);
    b.net.toY = clamp(b.y + DIRS[dir][1] * cells * UNIT, SIZE - 1);
  }

  move(b) {
    b.x = clamp(b.x + DIRS[b.dir][0] * STEP, SIZE - 1);
    b.y = clamp(b.y + DIRS[b.dir][1] * STEP, SIZE - 1);
    if (!legs) {
      b.net.x = b.x;
      b.net.y = b.y;
    }
    this.rehash(b);
  }

  refreshView(view, { body, seen }) {
    const stamp = ++this.stamp,
      cell = (v) => clamp(Math.floor(v / BUCKET), SIDE - 1);
    for (let y = cell(body.y - RADIUS), y1 = cell(body.y + RADIUS); y <= y1; y++)
      for (let x = cell(body.x - RADIUS), x1 = cell(body.x + RADIUS); x <= x1; x++)
        for (const b of this.buckets[y * SIDE + x]) {
          const dx = b.x - body.x,
            dy = b.y - body.y;
          if (dx * dx + dy * dy > RADIUS * RADIUS) continue;
          b.stamp = stamp;
          if (!seen.has(b)) {
            seen.add(b);
            view.add(b.net);
          }
        }
    for (const b of seen)
      if (b.stamp !== stamp) {
        seen.delete(b);
        view.remove(b.net);
      }
    this.totals.inView += seen.size;
    this.totals.views++;
  }

  step() {
    const start = performance.now();
    for (const b of this.npcs) {
      if (b.walk > 0) {
        b.walk--;
        this.move(b);
        this.totals.moving++;
      } else if (--b.pause <= 0) {
        const cells = 3 + random(6);
        b.walk = (cells * UNIT) / STEP;
        b.pause = 20 + random(41); // 1 to 3 s
        this.startLeg(b, random(4), cells);
      }
    }
    let turn = this.totals.ticks++;
    for (const [client, p] of this.players) {
      if (p.input !== p.body.dir) this.startLeg(p.body, p.input, 8);
      this.move(p.body);
      if (turn++ % VIEW_EVERY === 0) this.refreshView(client.view, p);
    }
    this.totals.gameMs += performance.now() - start;
  }

  broadcastPatch() {
    const start = performance.now(),
      changed = super.broadcastPatch();
    this.totals.patchMs += performance.now() - start;
    return changed;
  }
}

const server = new Server({
  transport: new WebSocketTransport(),
  greet: false,
  gracefullyShutdown: false,
});
server.define("world", WorldRoom);
await server.listen(port, "127.0.0.1");

process.on("message", (message) => {
  if (message === "start") return room.start();
  const { user, system } = process.cpuUsage();
  process.send({
    ...room.totals,
    cpuMs: (user + system) / 1000,
    wallMs: performance.now(),
    rss: process.memoryUsage.rss(),
    clients: room.clients.length,
    firstView: room.players.values().next().value.seen.size,
  });
});
process.on("disconnect", () => process.exit());
process.send("ready");
