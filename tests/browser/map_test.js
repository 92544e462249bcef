// Looking: the map, the legend, search, and what a creature is thinking. The worlds are paused, so
// that the page can be held against the API.
import assert from "node:assert/strict";
import { it } from "node:test";

import { describeScene } from "./support/scene.js";
import { until } from "./support/until.js";

const near = (a, b, slack) => assert.ok(Math.abs(a - b) <= slack, `${a} is not near ${b}`);
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

let inspector, page, server, wilds;

async function pause(world) {
  await server.api(`worlds/${world}/pause`, {});
  return server.api(`worlds/${world}/entities`);
}

/** A creature with nothing else near. */
function loner() {
  const others = [...wilds.creatures, ...wilds.players, ...wilds.corpses];
  return wilds.creatures.find((one) =>
    others.every((other) => other === one || apart(one, other) > 4),
  );
}

/** Puts a bot before a soldier until its squad fights, and stops there. */
async function provokeSoldier() {
  const route = "worlds/outpost";
  await server.startBots("outpost", "raider", 1, "walk");
  await pause("outpost");
  return until("a soldier fights", async () => {
    const { creatures } = await server.api(`${route}/entities?kind=soldier`);
    const fighter = creatures.find(({ state, target }) => state.startsWith("combat.") && target);
    if (fighter) return server.api(`${route}/creatures/${fighter.id}`);
    await server.api(`${route}/players/raider-1/teleport`, {
      x: creatures[1].x,
      y: creatures[1].y,
    });
    await server.api(`${route}/step`, { ticks: 4 });
  });
}

async function setUp(scene) {
  server = await scene.site.startServer({
    args: ["--set", "worlds.wilds.seed=1", "--set", "worlds.outpost.seed=1"],
  });
  await server.startBots("wilds", "bot", 3, "walk");
  wilds = await pause("wilds");
  inspector = await scene.open(server.url, { deviceScaleFactor: 2 });
  page = inspector.page;
  await inspector.settled(wilds.tick);
}

describeScene("the map", setUp, () => {
  it("is served under a policy that refuses markup and inline code", async () => {
    assert.match(inspector.response.headers()["content-security-policy"], /^default-src 'self';/);
    const refused = await page.evaluate(() => {
      try {
        document.createElement("p").innerHTML = "<b>";
      } catch (error) {
        return error.name;
      }
    });
    assert.equal(refused, "TypeError");
    await inspector.takeComplaint(/TrustedHTML/);
    assert.equal((await fetch(`${server.url}page/nothing.js`)).status, 404);
  });

  it("has a pixel for each of the screen's, and fits a laptop", async () => {
    const sizes = await page.evaluate(() => {
      const [map, root] = [document.getElementById("map"), document.documentElement];
      return [map.width / map.clientWidth, root.scrollWidth, root.scrollHeight];
    });
    assert.deepEqual(sizes, [2, 1366, 768]);
  });

  it("draws the terrain from afar and from near", async () => {
    const { terrain } = await server.api("worlds/wilds/map");
    const y = terrain.findIndex((row) => row.includes("~".repeat(20)));
    const lake = { x: terrain[y].indexOf("~".repeat(20)) + 10.5, y: y + 0.5 };
    assert.equal(await inspector.colourAt("ground", lake), "#16344dff");
    assert.equal(await inspector.colourAt("ground", { x: 0.5, y: 0.5 }), "#3c4558ff");
    await inspector.find(`${lake.x}, ${lake.y}`);
    assert.deepEqual(await inspector.camera(), { ...lake, scale: 18 });
    assert.equal(await inspector.colourAt("ground", lake), "#16344dff");
    await inspector.sees("#pointer", "water");
  });

  it("pans and zooms by mouse, wheel and keys", async () => {
    await inspector.find("100, 100");
    const [x, y] = await inspector.pixelOf({ x: 100, y: 100 });
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 90, y - 36);
    await page.mouse.up();
    assert.deepEqual(await inspector.camera(), { x: 95, y: 102, scale: 18 });

    await page.mouse.wheel(0, -300);
    await until("it zooms in", async () => (await inspector.camera()).scale > 20);
    near((await inspector.pixelOf({ x: 100, y: 100 }))[0], x + 90, 1.5);

    const before = await inspector.camera();
    for (const key of ["ArrowRight", "ArrowUp", "-"]) await page.keyboard.press(key);
    const after = await inspector.camera();
    assert.ok(after.x > before.x && after.y < before.y && after.scale < before.scale);
    await page.keyboard.press("0");
    const bounds = await inspector.inView(({ camera }) => camera.bounds());
    assert.deepEqual(bounds, { left: 0, top: 0, right: 224, bottom: 224 });
  });

  it("counts creatures by state, in the legend's colours, and filters by them", async () => {
    for (const { kind, state, count } of wilds.census) {
      assert.equal(
        await inspector.button(`${kind} ${state}`).locator("small").textContent(),
        `${count}`,
      );
    }
    const creature = loner();
    await inspector.find(`${creature.x}, ${creature.y}`);
    for (let i = 0; i < 3; i++) await page.keyboard.press("+");
    const flank = { x: creature.x + 0.22, y: creature.y };
    const row = inspector.button(`${creature.kind} ${creature.state}`);
    const colour = await row
      .locator(".dot")
      .evaluate((dot) => dot.style.getPropertyValue("--colour"));
    assert.equal(await inspector.colourAt("map", flank), `${colour}ff`);
    await inspector.button("Colour by kind").click();
    assert.notEqual(await inspector.colourAt("map", flank), `${colour}ff`);
    await inspector.button("Colour by state").click();
    for (const filter of [row, inspector.button(creature.kind)]) {
      await filter.click();
      assert.doesNotMatch(await inspector.colourAt("map", flank), /ff$/);
      await filter.click();
    }
  });

  it("names what is under the pointer, and selects it on a click", async () => {
    const creature = loner();
    await inspector.clickAt(creature);
    await inspector.sees("#tip", `${creature.kind} ${creature.state}`);
    await inspector.sees("#details .title", `#${creature.id}`);
    await page.keyboard.press("Escape");
    await inspector.sees("#details h2", "wilds");
  });

  it("outlines packs, and draws doors and players", async () => {
    const [wolf] = wilds.creatures.filter(({ kind }) => kind === "wolf").sort((a, b) => b.x - a.x);
    const things = {
      groups: { x: wolf.x + 0.8, y: wolf.y },
      doors: wilds.doors.find(({ state }) => state === "closed"),
      players: wilds.players[0],
    };
    for (const [layer, place] of Object.entries(things)) {
      await inspector.find(`${place.x}, ${place.y}`);

      const shown = await inspector.colourAt("map", place);
      await inspector.button(layer).click();
      assert.notEqual(await inspector.colourAt("map", place), shown, layer);
      await inspector.button(layer).click();
    }
  });

  it("finds by kind and state, and goes through things by keyboard alone", async () => {
    await page.keyboard.press("/");
    await page.keyboard.type("bear patr");
    const bears = wilds.census.find(({ kind, state }) => kind === "bear" && state === "patrol");
    const options = page.getByRole("option", { name: /^bear patrol/ });
    assert.equal(await options.count(), bears.count);
    const id = /#\d+/.exec(await options.nth(1).textContent())[0];
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await inspector.sees("#details .title", id);
    await page.keyboard.press("n");
    await page.locator("#details .title", { hasText: id }).waitFor({ state: "detached" });
    await page.keyboard.press("N");
    await inspector.sees("#details .title", id);
    await page.keyboard.press("?");
    await inspector.sees("dialog", "Follow it");
    await page.keyboard.press("Escape");
  });

  it("shows a player's items", async () => {
    await server.api("worlds/wilds/players/bot-2/items", { raw_meat: 7 });
    await inspector.find("bot-2");
    await inspector.sees("#details .items li", "raw meat 7");
    await inspector.sees("#details .title", "online");
    await inspector.find("nobody");
    await inspector.sees("#details .title", "not known here");
    await inspector.takeComplaint(/404.*players\/nobody$/);
  });

  it("shows a walking wolf's morale, path, sight and hearing, and follows it", async () => {
    const wolf = await until("a wolf walks", async () => {
      await server.api("worlds/wilds/step", { ticks: 2 });
      for (const { id } of wilds.creatures.filter(({ kind }) => kind === "wolf")) {
        const one = await server.api(`worlds/wilds/creatures/${id}`);
        const [x, y] = one.path.points[0] ?? [];
        if (one.path.phase === "moving" && apart(one, { x, y }) > 1.5) return one;
      }
    });
    await inspector.settled(wolf.tick);
    const [x, y] = wolf.path.points[0];
    await inspector.find(`#${wolf.id}`);
    await inspector.sees('[data-key="Path"]', wolf.path.goal.map((n) => n.toFixed(1)).join(", "));
    assert.equal(await inspector.fact("Morale").textContent(), "100 / 100");
    assert.equal(await inspector.fact("Sight").innerText(), " 10 cells, all round");
    assert.equal(await inspector.fact("Hearing").innerText(), " 10 cells");
    assert.equal(await inspector.colourAt("map", { x, y }), "#ffffffff");

    await page.keyboard.press("f");
    const { tick } = await server.api("worlds/wilds/step", { ticks: 8 });
    await inspector.settled(tick);
    const moved = await server.api(`worlds/wilds/creatures/${wolf.id}`);
    assert.ok(apart(moved, wolf) > 0.1);
    near(apart(await inspector.camera(), moved), 0, 0.01);
    await page.keyboard.press("ArrowLeft");
    await page.locator('[aria-label="Follow"][aria-pressed="false"]').waitFor();
  });

  it("shows a soldier's target, squad, brain and reasons, in another world", async () => {
    const soldier = await provokeSoldier();
    await inspector.button("outpost").click();
    await inspector.settled(soldier.tick);
    assert.equal(new URL(page.url()).hash, "#outpost");
    await inspector.find(`#${soldier.id}`);
    await inspector.sees('[data-key="Target"]', "raider-1");
    await inspector.sees('[data-key="Group"] [data-key="known"]', "raider-1");
    assert.equal(await page.locator(".members button").count(), soldier.squad.alive);

    const lit = await page
      .locator('.diagram [aria-current="true"]')
      .evaluateAll((all) => all.map((one) => one.ariaLabel));
    assert.deepEqual(lit, ["combat", soldier.state]);
    assert.equal(
      await page.locator('.tree [aria-current="true"]').count(),
      soldier.brain.running.length,
    );
    const rows = await page.locator(".history > li").allTextContents();
    assert.equal(rows.length, soldier.transitions.length);
    soldier.transitions.forEach(({ from, to }, i) =>
      assert.ok(rows[i].startsWith(`${from ?? "start"} → ${to}`)),
    );
    assert.ok(rows.some((row) => row.includes("squad_has_a_lead")));

    await inspector.button("search_medkit", inspector.details).click();
    await inspector.sees('[data-key="State"] .tree', "take medkit");
  });

  it("lights a cone of sight ahead, and not behind", async () => {
    const [sentry] = (await server.api("worlds/outpost/entities?kind=sentry")).creatures;
    const toward = (cells) => {
      const angle = ((sentry.facing + 25) * Math.PI) / 180;
      return { x: sentry.x + Math.cos(angle) * cells, y: sentry.y + Math.sin(angle) * cells };
    };
    await inspector.find(`#${sentry.id}`);
    await inspector.sees("#details .title", `#${sentry.id}`);
    await inspector.sees('[data-key="Sight"]', "in a cone");
    for (let i = 0; i < 5; i++) await page.keyboard.press("+");
    const opacity = async (place) =>
      parseInt((await inspector.colourAt("map", place)).slice(7), 16);
    assert.ok((await opacity(toward(0.8))) > (await opacity(toward(-0.8))) + 40);
  });
});
