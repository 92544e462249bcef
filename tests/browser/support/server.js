// A real server, its Redis and its bots, in a folder of their own and on free ports.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { until } from "./until.js";

const bin =
  process.env.GLOAM_BIN_DIR ?? fileURLToPath(new URL("../../../build/bin", import.meta.url));
const plainEnvironment = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith("GLOAM_")),
);

/** Everything that a test starts, to be ended by `close`. */
export class Site {
  folder = mkdtempSync(join(tmpdir(), "gloam-browser-"));
  config = join(this.folder, "game");
  #children = [];

  constructor() {
    execFileSync(join(bin, "gloam"), ["init", this.config], { env: plainEnvironment });
    // Even a test that crashes leaves nothing running.
    process.on("exit", () => this.#children.forEach((child) => child.kill()));
  }

  run(program, args, env = {}) {
    const child = spawn(program, args, { env: { ...plainEnvironment, ...env } });
    child.log = "";
    for (const output of [child.stdout, child.stderr])
      output.on("data", (text) => (child.log += text));
    child.ended = once(child, "close");
    this.#children.push(child);
    return child;
  }

  /** A Redis that a test can stop, or share between servers. */
  async startRedis() {
    const socket = join(this.folder, "redis.sock");
    const child = this.run("redis-server", [
      "--port",
      "0",
      "--unixsocket",
      socket,
      "--dir",
      this.folder,
      "--appendonly",
      "yes",
    ]);
    await until("Redis listens", () => existsSync(socket));
    return { child, url: `unix://${socket}` };
  }

  /** Resolves once the log says `awaited`. */
  async startServer({
    config = "gloam.yaml",
    args = [],
    admin = "127.0.0.1:0",
    token = "",
    awaited = "ready: ",
  } = {}) {
    const child = this.run(
      join(bin, "gloam"),
      [
        ...["serve", "--config", join(this.config, config)],
        ...["--data-dir", join(this.folder, "data"), "--listen", "127.0.0.1:0", "--admin", admin],
        ...args,
      ],
      token ? { GLOAM_ADMIN_TOKEN: token } : {},
    );
    await until(`the server says "${awaited}"`, () => {
      assert.equal(child.exitCode, null, child.log);
      return child.log.includes(awaited);
    });
    return new Server(this, child, token);
  }

  async close() {
    for (const child of [...this.#children].reverse()) await stop(child);
    rmSync(this.folder, { recursive: true });
    for (const { log } of this.#children) assert.doesNotMatch(log, /Sanitizer|runtime error/);
  }
}

export async function stop(child, signal = "SIGTERM") {
  child.kill(signal);
  await child.ended;
}

class Server {
  constructor(site, child, token) {
    Object.assign(this, { site, child, token });
    this.admin = /admin port on http:\/\/(\S+)/.exec(child.log)[1];
    this.url = `http://${this.admin}/`;
  }

  /** A GET, or with a body a POST, which must succeed. */
  async api(route, body) {
    const response = await fetch(`${this.url}api/${route}`, {
      method: body ? "POST" : "GET",
      headers: this.token ? { Authorization: `Bearer ${this.token}` } : {},
      body: JSON.stringify(body),
    });
    const answer = await response.json();
    assert.ok(response.ok, `${route}: ${answer.error}`);
    return answer;
  }

  /** Resolves once they have all joined. Their names are PREFIX-1 and so on. */
  async startBots(world, prefix, clients, behaviour) {
    const { address } = await this.api("server");
    const options = { server: address, world, prefix, clients, behaviour, seconds: 600 };
    const args = Object.entries(options).flatMap(([name, value]) => [`--${name}`, `${value}`]);
    const child = this.site.run(join(bin, "gloam-sim"), args);
    await until("the bots have joined", async () => {
      assert.equal(child.exitCode, null, child.log);
      const players = await this.api(`worlds/${world}/players`);
      return (
        players.filter(({ name, online }) => online && name.startsWith(prefix)).length === clients
      );
    });
    return child;
  }
}
