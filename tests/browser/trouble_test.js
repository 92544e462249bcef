// A standby, a lost Redis, a player with markup for a name, and a world too large to draw in full.
import assert from "node:assert/strict";
import { it } from "node:test";

import { describeScene } from "./support/scene.js";
import { stop } from "./support/server.js";
import { talk } from "./support/talker.js";
import { until } from "./support/until.js";

describeScene(
  "a server in trouble",
  () => {},
  (scene) => {
    it("shows a player's name and chat only as text", async () => {
      const name = `"'><img src=x>/../%2e$&\\`;
      const line = "</li><script>alert(1)</script><a href=//x>&amp; ${1} \\n";
      const server = await scene.site.startServer({ args: ["--set", "worlds=[manor]"] });
      const inspector = await scene.open(server.url);
      await inspector.sees("#events[data-empty^=Waiting], #events li");
      await talk((await server.api("server")).address, name, line);
      await inspector.sees("#events li", line);
      await inspector.page.locator("#events button", { hasText: `${name} joined` }).focus();
      await inspector.page.keyboard.press("Enter");
      await inspector.sees("#details h2", name);
      await inspector.sees("#details .items", "knife");
      const made = inspector.page.locator("body script, img:not(h1 img), #events a");
      assert.equal(await made.count(), 0);
      await inspector.page.close();
      await stop(server.child);
    });

    it("shows a standby, its taking over, and that it cannot save", async () => {
      const redis = await scene.site.startRedis();
      const args = ["--redis", redis.url, "--set", "worlds=[manor]"];
      const first = await scene.site.startServer({ args });
      const second = await scene.site.startServer({ args });
      const inspector = await scene.open(second.url);
      await inspector.sees("#details", (await first.api("server")).address);
      await inspector.button("Fleet").waitFor();

      inspector.excuse(/status of (404|503).*process=|status of 503.*api\/worlds\/manor/);
      await stop(first.child);
      await inspector.sees("#details", (await second.api("server")).address);
      await inspector.sees("#health", "Live");
      await inspector.button("Fleet").waitFor({ state: "hidden" });
      await inspector.button("stalker").waitFor();

      await stop(redis.child);
      await inspector.sees("#notices", "Not saving");
      assert.equal(await inspector.page.title(), "Not saving · manor · Gloam");
      await inspector.page.close();
      await stop(second.child, "SIGKILL");
    });

    it("shows 10,000 creatures, and asks only for the part in view when it is near", async () => {
      const server = await scene.site.startServer({
        config: "bench.yaml",
        args: ["--set", "bench.mix=wanderers"],
      });
      const { tick } = await server.api("worlds/bench/pause", {});
      const inspector = await scene.open(server.url);
      await inspector.settled(tick);
      assert.equal(await inspector.button("wanderer").locator("small").textContent(), "10,000");
      const [creature] = (await server.api("worlds/bench/entities?limit=1")).creatures;
      assert.doesNotMatch(await inspector.colourAt("map", creature), /00$/);

      await inspector.find(`#${creature.id}`);
      await inspector.sees("#details h2", "wanderer");
      const parts = () => inspector.requests.filter((url) => /entities.*&width=\d\d&/.test(url));
      await until("it has asked for a part, and again", () => parts().length > 1);
      assert.equal(await inspector.inView(({ model }) => model.shown().length), 10000);
    });
  },
);
