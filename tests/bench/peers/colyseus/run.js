// The Colyseus baseline. It starts server.js on --core, runs the clients in this process over
// 127.0.0.1, warms up, measures and prints one JSON line. Clients speak the wire protocol over
// plain WebSockets; only the first decodes, as a check on the server's view.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { Decoder } from "@colyseus/schema";
import WebSocket from "ws";
import { World } from "./state.js";

const names = ["clients", "npcs", "warm-up", "seconds", "port", "core"];
const { values } = parseArgs({
  options: Object.fromEntries([...names, "sync"].map((name) => [name, { type: "string" }])),
});
const numbers = names.map((name) => Number(values[name]));
const [n, m, warmUp, seconds, port, core] = numbers;
const { sync } = values;
if (!(
  numbers.every((number) => number >= 0) &&
  n >= 1 &&
  seconds > 0 &&
  ["pos", "legs"].includes(sync)
)) {
  console.error(
    `usage: node run.js --sync pos|legs ${names.map((name) => `--${name} N`).join(" ")}`,
  );
  process.exit(2);
}
const ADDRESS = `127.0.0.1:${port}`,
  SLICES = 10;
const JOIN_ROOM = 10,
  ROOM_DATA = 13,
  ROOM_STATE = 14,
  ROOM_STATE_PATCH = 15;
const fail = (why) => {
  console.error(why);
  process.exit(1);
}; // the server follows
setTimeout(fail, (180 + warmUp + seconds) * 1000, "timed out");

const script = fileURLToPath(new URL("server.js", import.meta.url));
const server = spawn("taskset", ["-c", core, process.execPath, script, port, m, sync], {
  stdio: ["ignore", 2, 2, "ipc"],
});
server.on("exit", () => fail("server exited"));
await once(server, "message");

const clients = [],
  decoder = new Decoder(new World());
let patches = 0;

async function join(first) {
  const reply = await fetch(`http://${ADDRESS}/matchmake/${first ? "create" : "join"}/world`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: "{}",
  });
  const seat = await reply.json();
  if (!reply.ok) fail(seat);
  const ws = new WebSocket(
    `ws://${ADDRESS}/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}`,
  );
  const client = { ws, seq: 0, dir: 0, left: 0 };
  ws.on("upgrade", (response) => {
    client.socket = response.socket;
  });
  await new Promise((joined) =>
    ws.on("message", (data) => {
      if (data[0] === JOIN_ROOM) ws.send(Buffer.of(JOIN_ROOM));
      if (data[0] === ROOM_STATE) joined();
      if (data[0] === ROOM_STATE_PATCH) patches++;
      if (first && (data[0] === ROOM_STATE || data[0] === ROOM_STATE_PATCH))
        decoder.decode(data, { offset: 1 });
    }),
  );
  clients.push(client);
}

await join(true);
while (clients.length < n)
  await Promise.all(Array.from({ length: Math.min(50, n - clients.length) }, () => join(false)));
server.send("start");

// Inputs at 20 Hz, spread over the tick. Players never stop and turn every 3 to 8 cells.
const epoch = performance.now();
let slice = 0;
setInterval(() => {
  for (; slice < ((performance.now() - epoch) * SLICES) / 50; slice++)
    for (let i = slice % SLICES; i < n; i += SLICES) {
      const c = clients[i];
      if (--c.left <= 0) {
        c.dir = Math.floor(Math.random() * 4);
        c.left = 10 * (3 + Math.floor(Math.random() * 6));
      }
      c.ws.send(Buffer.of(ROOM_DATA, 0xa1, 0x69, 0x92, c.seq++ & 127, c.dir)); // "i", [seq, dir]
    }
}, 50 / SLICES);

async function sample() {
  server.send("sample");
  const [s] = await once(server, "message");
  return { ...s, patches, bytes: clients.reduce((sum, c) => sum + c.socket.bytesRead, 0) };
}

await sleep(warmUp * 1000);
const a = await sample();
await sleep(seconds * 1000);
const b = await sample();
const d = (key) => b[key] - a[key],
  round = (v) => Number(v.toFixed(2)),
  wall = d("wallMs") / 1000;
console.log(
  JSON.stringify({
    n,
    m,
    sync,
    connected: b.clients,
    cpu_ms_per_tick: round(d("cpuMs") / d("ticks")),
    tick_hz: round(d("ticks") / wall),
    patch_hz: round(d("patches") / n / wall),
    input_hz: round(d("inputs") / n / wall),
    game_wall_ms_per_tick: round(d("gameMs") / d("ticks")),
    patch_wall_ms_per_tick: round(d("patchMs") / d("ticks")),
    rss_mb: round(b.rss / 2 ** 20),
    down_bytes_per_client_s: Math.round(d("bytes") / n / wall), // with WebSocket framing, without TCP/IP
    mean_in_view: round(d("inView") / d("views")),
    npcs_moving: round(d("moving") / d("ticks") / m),
    first_view_server: b.firstView,
    first_view_decoded: decoder.state.entities.size,
  }),
);
process.exit();
