// The inspector in headless Chromium, with a record of all that it asks for and complains of.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

import { PATIENCE_MS, until } from "./until.js";

export function launch() {
  const executablePath = process.env.PATH.split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find(existsSync);
  assert.ok(executablePath, "there is no chromium on PATH");
  return chromium.launch({
    executablePath,
    args: [
      ...["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"],
      ...["--disable-background-networking", "--disable-component-update"],
    ],
  });
}

export class Inspector {
  #complaints = [];
  #excused = [];
  requests = [];

  /** With reduced motion the camera does not glide, so a test need not wait for it. */
  static async open(browser, url, options = {}) {
    const page = await browser.newPage({
      viewport: { width: 1366, height: 768 },
      reducedMotion: "reduce",
      ...options,
    });
    const inspector = new Inspector(page, new URL(url).origin);
    inspector.response = await page.goto(url);
    return inspector;
  }

  constructor(page, origin) {
    this.page = page;
    this.details = page.locator("#details");
    this.dialog = page.locator("dialog");
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.#complaints.push(error.stack));
    page.on("console", (message) =>
      this.#complaints.push(`${message.text()} ${message.location().url}`),
    );
    page.on("request", (request) => {
      this.requests.push(request.url());
      if (new URL(request.url()).origin !== origin) this.#complaints.push(`asked ${request.url()}`);
    });
  }

  /** The browser logs every request that fails, so a test that makes one fail says so. */
  excuse(pattern) {
    this.#excused.push(pattern);
  }

  async takeComplaint(pattern) {
    await until(`the console says ${pattern}`, () =>
      this.#complaints.some((text) => pattern.test(text)),
    );
    this.#complaints = this.#complaints.filter((text) => !pattern.test(text));
  }

  assertClean() {
    const complaints = this.#complaints.splice(0);
    assert.deepEqual(
      complaints.filter((text) => !this.#excused.some((pattern) => pattern.test(text))),
      [],
    );
  }

  button(name, within = this.page) {
    return within.getByRole("button", { name, exact: true });
  }

  /** Waits until an element holds the text. */
  sees(selector, hasText) {
    const matches = this.page.locator(selector, { hasText }).filter({ visible: true });
    return until(`${selector} says ${hasText}`, () => matches.count());
  }

  /** The value of a row of the details. */
  fact(name) {
    return this.details.locator(`[data-key="${name}"] > dd`).first();
  }

  async find(text) {
    await this.page.getByRole("combobox", { name: "Search" }).fill(text);
    await this.page.keyboard.press("Enter");
  }

  /** Runs `look(view, argument)` in the page, once what is due has been drawn. */
  async inView(look, argument) {
    const view = await this.page.evaluateHandle(async () => {
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      return (await import("/page/main.js")).view;
    });
    return view.evaluate(look, argument);
  }

  camera() {
    return this.inView(({ camera: { x, y, scale } }) => ({ x, y, scale }));
  }

  /** Waits until the map shows this tick, and all has slid into place. */
  settled(tick) {
    return until(`the map shows tick ${tick}`, () =>
      this.inView(
        ({ model: { world } }, wanted) =>
          world?.tick === wanted &&
          world.things.all.every(({ x, y, line }) => x === line.x && y === line.y),
        tick,
      ),
    );
  }

  /** Where a place is in the window. */
  async pixelOf({ x, y }) {
    const [left, top] = await this.inView(({ camera }, place) => camera.screen(place), { x, y });
    const box = await this.page.locator("#map").boundingBox();
    return [box.x + left, box.y + top];
  }

  async clickAt(place) {
    await this.page.mouse.click(...(await this.pixelOf(place)));
  }

  /** What a canvas has at a place, as #rrggbbaa. It reads a copy, which the browser prefers. */
  colourAt(canvas, { x, y }) {
    return this.inView(
      ({ camera }, [id, place]) => {
        const [left, top] = camera
          .screen(place)
          .map((pixels) => Math.floor(pixels * devicePixelRatio));
        const pen = new OffscreenCanvas(1, 1).getContext("2d");
        pen.drawImage(document.getElementById(id), -left, -top);
        const bytes = [...pen.getImageData(0, 0, 1, 1).data];
        return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
      },
      [canvas, { x, y }],
    );
  }
}
