// Doing: every act, the feed and the plots, on a server that asks for a token.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";

import { describeScene } from "./support/scene.js";
import { stop } from "./support/server.js";
import { until } from "./support/until.js";

const TOKEN = "a-token-for-the-browser-test";
/** It must pass unharmed through markup and through a URL. */
const PREFIX = "<img src=x>/?#%";

let inspector, page, server, site;

const wilds = (route, body) => server.api(`worlds/wilds${route}`, body);
const isOnline = async (name) => (await wilds(`/players/${encodeURIComponent(name)}`)).online;

async function submit(fields, verb) {
  for (const [label, value] of Object.entries(fields))
    await inspector.dialog.getByLabel(label).fill(value);
  await inspector.button(verb, inspector.dialog).click();
}

async function setUp(scene) {
  site = scene.site;
  server = await site.startServer({
    token: TOKEN,
    args: ["--set", "worlds.wilds.players_invulnerable=true", "--set", "worlds.wilds.seed=1"],
  });
  inspector = await scene.open(server.url);
  page = inspector.page;
}

describeScene("the acts", setUp, () => {
  it("asks for the token, refuses a wrong one, and keeps the right one for the tab", async () => {
    await inspector.sees("#health", "Token needed");
    await inspector.takeComplaint(/401/);
    await submit({ Token: "not-the-token" }, "Unlock");
    await inspector.sees("dialog .refusal", "That is not the token.");
    await inspector.takeComplaint(/401/);
    await submit({ Token: TOKEN }, "Unlock");
    await inspector.sees("#health", "Live");
    await page.reload();
    await inspector.sees("#events[data-empty^=Waiting], #events li");
    const kept = await page.evaluate(() => [
      sessionStorage.length,
      localStorage.length,
      document.cookie,
    ]);
    assert.deepEqual(kept, [1, 0, ""]);
    assert.ok(inspector.requests.every((url) => !url.includes(TOKEN)));
  });

  it("tells of joins, and shows names and messages only as text", async () => {
    await server.startBots("wilds", PREFIX, 3, "walk");
    await inspector.sees("#events li", `${PREFIX}-1 joined`);
    await inspector.button("Broadcast").click();
    await submit({ Message: "<script>alert(1)</script>" }, "Send");
    await inspector.sees("#toasts", "Sent to 3 players.");
    await inspector.sees("#events li", "<script>alert(1)</script>");
    await page.locator("#events button", { hasText: `${PREFIX}-1 joined` }).focus();
    await page.keyboard.press("Enter");
    await inspector.sees("#details h2", `${PREFIX}-1`);
    await inspector.sees("#details .items", "knife");
    assert.equal(await page.locator("body script, img:not(h1 img)").count(), 0);

    await page.getByLabel("Type of event").selectOption("Chat");
    await until("only chat is left", async () => (await page.locator("#events li").count()) === 1);
    await page.getByLabel("Type of event").selectOption("All");
  });

  it("plots tick time by phase, players and traffic", async () => {
    const { phases } = await server.api("history");
    await inspector.sees('[aria-label="Players"] figcaption b', /^3$/);
    await inspector.sees('[aria-label="Traffic"] figcaption b', /[1-9].* k?B\/s$/);
    const named = await page.locator('[aria-label="Tick time"] .key .clip').allTextContents();
    assert.deepEqual(named.sort(), phases.map((phase) => phase.replace("_", " ")).sort());
    await page.locator('[aria-label="Tick time"] canvas').hover();
    await inspector.sees('[aria-label="Tick time"] figcaption b', /s ago .* ms$/);
    const hasBlue = (canvas) => {
      const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      pen.drawImage(canvas, 0, 0);
      const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(data.buffer).includes(0xffffb86c);
    };
    await until("players are plotted", () =>
      page.locator('[aria-label="Players"] canvas').evaluate(hasBlue),
    );
  });

  it("pauses, steps and resumes", async () => {
    await inspector.button("Pause").click();
    await inspector.sees("#health", "Paused");
    const { tick, paused } = await wilds("");
    assert.ok(paused);
    await inspector.button("Step").click();
    await inspector.settled(tick + 1);
    await page.keyboard.press(".");
    await inspector.sees("#clock", `tick ${(tick + 2).toLocaleString("en")}`);
    await page.keyboard.press("p");
    await until("it runs", async () => (await wilds("")).tick > tick + 3);
  });

  it("freezes and thaws one creature, and all", async () => {
    const [bear] = (await wilds("/entities?kind=bear")).creatures;
    const frozen = async () =>
      (await wilds("/entities")).creatures.filter((one) => one.frozen).map(({ id }) => id);
    await inspector.find(`#${bear.id}`);
    await inspector.button("Freeze").click();
    await inspector.sees("#details .chips", "frozen");
    assert.deepEqual(await frozen(), [bear.id]);
    await inspector.button("Thaw").click();
    await inspector.button("Freeze").waitFor();
    assert.deepEqual(await frozen(), []);

    await inspector.button("Freeze all").click();
    await inspector.sees("#toasts", "Froze");
    assert.ok((await frozen()).length > 50);
    await inspector.button("Thaw all").click();
    await inspector.sees("#toasts", "Thawed");
    assert.deepEqual(await frozen(), []);
  });

  it("spawns where the map is clicked, and says why it cannot", async () => {
    const stalkers = async () => (await wilds("/entities?kind=stalker")).creatures;
    const before = await stalkers();
    const { x, y } = (await wilds("/map")).points.find(({ type }) => type === "player_spawn");
    await inspector.button("Whole map").click();
    await inspector.button("Spawn").click();
    await inspector.dialog.getByLabel("Kind").selectOption("stalker");
    await submit({ "How many": "2" }, "Choose a place");
    await inspector.clickAt({ x: -10, y: 100 });
    await inspector.sees("#toasts .bad", "That failed");
    await inspector.takeComplaint(/status of 4.*spawn$/);
    await wilds("/pause", {});
    await inspector.clickAt({ x, y });
    await inspector.sees("#toasts", "Spawned 2 × stalker.");
    const made = (await stalkers()).filter(({ id }) => before.every((old) => old.id !== id));
    assert.deepEqual(
      made.map((one) => Math.hypot(one.x - x, one.y - y) < 4),
      [true, true],
    );
    await wilds("/resume", {});
  });

  it("keeps the last thoughts of a creature that dies, and shows its corpse's items", async () => {
    const [bear] = (await wilds("/entities?kind=bear")).creatures;
    await wilds("/pause", {});
    const [id] = (await wilds("/spawn", { kind: "deer", x: bear.x, y: bear.y })).ids;
    const { tick } = await wilds(`/creatures/${id}/freeze`, {});
    await inspector.settled(tick);
    await inspector.find(`#${id}`);
    await inspector.sees(".history", "spawned");
    await wilds("/spawn", { kind: "wolf", x: bear.x, y: bear.y, count: 5 });
    await wilds(`/creatures/${bear.id}/freeze`, {});
    await wilds("/resume", {});
    await inspector.sees("#details .chips", "gone");
    await inspector.takeComplaint(new RegExp(`404.*creatures/${id}$`));
    await inspector.sees(".history", "spawned");
    await inspector.sees("#events li", "wolf killed deer");

    const now = await wilds("/pause", {});
    await inspector.settled(now.tick);
    const corpse = (await wilds("/entities")).corpses.find(({ kind }) => kind === "deer");
    const { items } = (await wilds("/corpses")).find((one) => one.id === corpse.record);
    const [name, count] = Object.entries(items)[0];
    await inspector.find(`deer corpse #${corpse.id}`);
    await inspector.sees("#details .items li", `${name.replace("_", " ")} ${count}`);
    await wilds("/resume", {});
  });

  it("kicks", async () => {
    await inspector.find(`${PREFIX}-2`);
    await inspector.button("Kick").click();
    await submit({ Reason: "be nice" }, "Kick");
    await inspector.sees("#events li", `${PREFIX}-2 left`);
    await inspector.sees("#details .chips", "offline");
    assert.deepEqual([await isOnline(`${PREFIX}-2`), await isOnline(`${PREFIX}-3`)], [false, true]);
  });

  it("bans a name and an address, and lifts both", async () => {
    await inspector.find(`${PREFIX}-3`);
    await inspector.sees("#details h2", `${PREFIX}-3`);
    await inspector.button("Ban").click();
    await submit({ Reason: "<b>cheats</b>" }, "Ban");
    await until("the ban has sent them away", async () => !(await isOnline(`${PREFIX}-3`)));

    await inspector.button("Bans").click();
    await inspector.sees("dialog tr:has(td)", "<b>cheats</b>");
    const ends = new Date(await inspector.dialog.locator("time").getAttribute("datetime"));
    assert.ok(Math.abs(ends - Date.now() - 3600_000) < 300_000, `${ends}`);
    await inspector.dialog.getByLabel("That is").selectOption("address");
    await submit({ Who: "nowhere" }, "Ban");
    await inspector.sees("dialog .refusal", /address/);
    await inspector.takeComplaint(/400.*bans$/);
    await submit({ Who: "192.0.2.0/24" }, "Ban");
    await inspector.sees("#toasts", "Banned 192.0.2.0/24.");
    assert.equal((await server.api("bans")).length, 2);

    await inspector.button("Bans").click();
    for (const who of [`${PREFIX}-3`, "192.0.2.0/24"])
      await inspector.button(`Lift ${who}`).click();
    await inspector.sees("dialog", "Nobody is banned.");
    assert.deepEqual(await server.api("bans"), []);
    await page.keyboard.press("Escape");
  });

  it("lists the errors of a reload, and takes up new content", async () => {
    const file = join(site.config, "kinds", "animals.yaml");
    const text = readFileSync(file, "utf8");
    writeFileSync(file, text.replace("health: 200", "health: plenty"));
    await inspector.button("Reload").click();
    await inspector.sees("dialog pre", /animals\.yaml:\d+: .*health/);
    await inspector.takeComplaint(/422.*reload$/);
    await page.keyboard.press("Escape");

    writeFileSync(file, text.replace("health: 200", "health: 321"));
    const camera = await inspector.camera();
    await inspector.inView(({ model }) =>
      model.addEventListener("change", () => {
        if (!model.world.players.length) console.error("the players went missing");
      }),
    );
    await inspector.button("Reload").click();
    await inspector.sees("#toasts", "Reloaded.");
    const { content } = await wilds("");
    await until("the page has it", () =>
      inspector.inView(({ model }, n) => model.world.content === n, content),
    );
    assert.deepEqual(await inspector.camera(), camera);
    await inspector.find("bear patrol");
    await inspector.sees('[data-key="Health"]', "/ 321");
    await page.reload();
    await inspector.sees("#health", "Live");
  });

  it("says that the server has gone, and carries on when it is back", async () => {
    inspector.excuse(/Failed to load resource/);
    await stop(server.child);
    await inspector.sees("#notices", "Server gone");
    assert.ok(await inspector.button("Pause").isDisabled());
    server = await site.startServer({ token: TOKEN, admin: server.admin });
    await inspector.sees("#health", "Live");
    await inspector.settled((await wilds("/pause", {})).tick);
    await until("the feed is back", async () => {
      await wilds("/broadcast", { text: "back again" });
      return page.locator("#events li", { hasText: "back again" }).count();
    });
  });
});
