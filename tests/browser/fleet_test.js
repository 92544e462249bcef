// A real fleet, seen through one of its processes.
import assert from "node:assert/strict";
import { it } from "node:test";

import { describeScene } from "./support/scene.js";
import { stop } from "./support/server.js";
import { until } from "./support/until.js";

describeScene(
  "a fleet",
  async (scene) => {
    const redis = await scene.site.startRedis();
    scene.start = (name, worlds, awaited) =>
      scene.site.startServer({
        args: [
          ...["--redis", redis.url, "--set", `worlds=[${worlds}]`, "--set", `fleet.name=${name}`],
          ...["--set", "fleet.max_worlds=1", "--set", "store.lease_seconds=2"],
        ],
        awaited,
      });
    [scene.north, scene.front] = await Promise.all([
      scene.start("north", "manor"),
      scene.start("front", "wilds"),
    ]);
    await scene.open(`${scene.front.url}#manor`);
  },
  (scene) => {
    it("shows and acts on a world that another process holds", async () => {
      const { inspector, north } = scene;
      await inspector.sees("#health", "Live");
      await inspector.sees("#details", /Process\s*north/);
      await inspector.button("stalker").waitFor();
      await inspector.button("Pause").click();
      await inspector.sees("#health", "Paused");
      assert.equal((await north.api("worlds/manor")).paused, true);
      await inspector.sees("#events", "Paused");
      await inspector.sees('figure[aria-label="Players"]', "manor");
    });

    it("lists the processes and their worlds, and filters them", async () => {
      const { inspector, page } = scene;
      await page.keyboard.press("g");
      await inspector.sees("#fleet-totals", "2 of 2");
      await inspector.sees('#fleet [aria-label^="north"]', /1 of 1 world.*manor\s*paused/);
      await inspector.sees('#fleet [aria-label^="front"]', "this one");
      await page.keyboard.press("p");
      await page.keyboard.press("/");
      await page.keyboard.type("MAN");
      assert.deepEqual(await page.locator("#fleet article b").allTextContents(), ["north"]);
      await page.locator("#fleet-filter").clear();
      await inspector.button("manor", page.locator("#fleet")).click();
      await page.locator("#fleet").waitFor({ state: "hidden" });
      assert.equal((await scene.north.api("worlds/manor")).paused, true);
    });

    it("follows a world through a hand-over, and keeps its place on the map", async () => {
      const { inspector, front } = scene;
      inspector.excuse(/status of (404|503)/);
      await inspector.button("Zoom in").click();
      const camera = await inspector.camera();
      scene.south = await scene.start("south", "manor", "admin port");
      await until("it has joined", async () => (await front.api("server")).processes === 3);
      await stop(scene.north.child);
      await inspector.sees("#details", /Process\s*south/);
      await inspector.sees("#health", "Live");
      await inspector.sees("#events", "The world stopped");
      await inspector.sees("#events", "The world started");
      const { content } = await scene.south.api("worlds/manor");
      assert.equal(await inspector.inView(({ model }) => model.world.content), content);
      assert.deepEqual(await inspector.camera(), camera);
    });

    it("says which worlds nobody serves, and why", async () => {
      const { inspector, page } = scene;
      await scene.start("west", "outpost, manor");
      await stop(scene.south.child);
      await inspector.sees("#notices", "No process serves manor: every process is at its limit");
      assert.ok(await inspector.button("Spawn").isDisabled());
      await inspector.sees("#fleet-switch", "1 not served");
      await inspector.button("Fleet").click();
      await inspector.sees('#fleet [aria-label="Not served"]', "manor");
      await page.close();
    });
  },
);
