// The chosen world's events, as they happen.
import { ApiError, path } from "../core/api.js";
import { find, h, render } from "../core/dom.js";
import { spaced, wallTime } from "../core/format.js";
import { eventsOf } from "../core/stream.js";

/** @import {Model} from "../core/model.js" */
/** @import {GameEvent} from "../core/shapes.js" */

const MOST_KEPT = 1000;
const MOST_SHOWN = 100;
const RETRY_MS = 2000;
const REDRAW_MS = 250;

/** @type {Record<string, {topic: string, tone?: string, say: (event: GameEvent) => string}>} */
const TYPES = {
  join: { topic: "Joins", tone: "good", say: (e) => `${e.player} joined` },
  leave: {
    topic: "Joins",
    say: (e) => `${e.player} left${e.reason ? `: ${spaced(e.reason)}` : ""}`,
  },
  death: {
    topic: "Deaths",
    tone: "bad",
    say: ({ player, kind, by }) => {
      const killer = by?.player ?? by?.kind;
      return killer ? `${killer} killed ${player ?? kind}` : `${player ?? kind} died`;
    },
  },
  respawn: { topic: "Deaths", say: (e) => `${e.player} respawned` },
  harvest: {
    topic: "Harvests",
    tone: "warn",
    say: (e) => `${e.player} took ${e.count} ${spaced(e.item ?? "")}`,
  },
  chat: { topic: "Chat", say: (e) => `${e.player}: ${e.text}` },
  announcement: { topic: "Chat", say: (e) => `Announced: ${e.text}` },
  objective: { topic: "World", say: (e) => `Objective: ${e.text || "none"}` },
  flag: {
    topic: "World",
    say: (e) => `${e.player ? `${e.player}'s ` : ""}${e.flag} is ${e.value}`,
  },
  teleport: { topic: "World", say: (e) => `${e.player} was moved` },
  pause: { topic: "World", tone: "warn", say: () => "Paused" },
  resume: { topic: "World", tone: "good", say: () => "Resumed" },
  start: { topic: "World", tone: "good", say: () => "The world started" },
  stop: { topic: "World", tone: "bad", say: () => "The world stopped" },
  reload: { topic: "World", say: () => "Reloaded" },
  gap: { topic: "World", tone: "warn", say: () => "Some events were missed" },
};

export class Feed {
  /** Newest first. @type {{serial: number, at: Date, event: GameEvent}[]} */
  #entries = [];
  #serial = 0;
  /** The world whose events these are. */
  #world = "";
  /** @type {AbortController | null} */
  #reading = null;
  #retryAt = 0;
  #timer = 0;
  #topic = find("feed-type", HTMLSelectElement);

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    const topics = new Set(Object.values(TYPES).map(({ topic }) => topic));
    render(
      this.#topic,
      h("option", { value: "" }, "All"),
      [...topics].map((topic) => h("option", {}, topic)),
    );
    this.#topic.addEventListener("change", () => this.#redraw());
    model.addEventListener("change", () => this.#tune());
    // A browser has few connections for one server, so a tab in the background gives its own up.
    document.addEventListener("visibilitychange", () => this.#tune());
  }

  #tune() {
    const { chosen, live, link, inFleet, info } = this.model;
    // In a fleet, the stream itself follows the world from one process to the next.
    const wanted = (live || (link === "up" && inFleet && Boolean(info))) && !document.hidden;
    if (chosen !== this.#world || !wanted) this.#reading?.abort();
    if (chosen !== this.#world) {
      [this.#world, this.#entries] = [chosen, []];
      this.#redraw();
    }
    if (wanted && !this.#reading && performance.now() >= this.#retryAt) void this.#read();
  }

  async #read() {
    const { signal } = (this.#reading = new AbortController());
    const types = Object.keys(TYPES).join(",");
    try {
      const response = await this.model.api.open(
        `${path`events?world=${this.#world}`}&types=${types}`,
        { signal },
      );
      this.#say("Waiting for something to happen.");
      for await (const { data } of eventsOf(response))
        if (!signal.aborted) this.#add(JSON.parse(data));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!signal.aborted) this.#say(`No events: ${error.message}.`);
    } finally {
      this.#retryAt = signal.aborted ? 0 : performance.now() + RETRY_MS;
      this.#reading = null;
    }
  }

  /** What the list says while it is empty. @param {string} text */
  #say(text) {
    find("events", HTMLElement).dataset.empty = text;
  }

  /** @param {GameEvent} event */
  #add(event) {
    if (!Object.hasOwn(TYPES, event.type)) return;
    this.#entries.unshift({
      serial: this.#serial++,
      at: new Date(event.time_ms ?? Date.now()),
      event,
    });
    this.#entries.length = Math.min(this.#entries.length, MOST_KEPT);
    this.#redraw();
  }

  #redraw() {
    if (this.#timer) return;
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      const topic = this.#topic.value;
      const shown = this.#entries.filter(
        ({ event }) => !topic || TYPES[event.type].topic === topic,
      );
      render(
        find("events", HTMLElement),
        shown
          .slice(0, MOST_SHOWN)
          .map(({ serial, at, event }) => h("li", { key: serial }, this.#row(at, event))),
      );
    }, REDRAW_MS);
  }

  /** @param {Date} at @param {GameEvent} event */
  #row(at, event) {
    const { tone = "", say } = TYPES[event.type];
    const { x, y, player } = event;
    const spot = typeof x === "number" && typeof y === "number" ? { x, y } : null;
    const what = event.type === "death" ? spot : (player ?? spot);
    const parts = [
      h("time", {}, wallTime(at)),
      h("i", { class: `dot ${tone}` }),
      h("span", { class: "clip" }, say(event)),
    ];
    if (!what) return h("div", { class: "row", title: say(event) }, parts);
    return h(
      "button",
      { class: "row", title: say(event), onclick: () => this.model.show(what) },
      parts,
    );
  }
}
