// What the tests of one file share: a server, a browser and a page, which must stay clean.
import { after, afterEach, before, describe } from "node:test";

import { Inspector, launch } from "./browser.js";
import { Site } from "./server.js";

/** `setUp(scene)` starts what the tests need; `tests(scene)` declares them. */
export function describeScene(name, setUp, tests) {
  const scene = {
    async open(url, options) {
      await this.inspector?.page.close();
      this.inspector = await Inspector.open(this.browser, url, options);
      this.page = this.inspector.page;
      return this.inspector;
    },
  };
  describe(name, () => {
    before(async () => {
      scene.site = new Site();
      scene.browser = await launch();
      await setUp(scene);
    });
    afterEach(() => scene.inspector?.assertClean());
    after(async () => {
      await scene.browser?.close();
      await scene.site?.close();
    });
    tests(scene);
  });
}
