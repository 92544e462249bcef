// The fleet: a card for each process with the worlds that it holds, after those that none holds.
import { find, h, render } from "../core/dom.js";
import { counted, duration, whole } from "../core/format.js";
import { Poll } from "../core/poll.js";
import { nothing } from "./parts.js";

/** @import {Model} from "../core/model.js" */
/** @import {Fleet, Holder, Placement, Process, WorldLine} from "../core/shapes.js" */

/** @type {Record<Placement, string>} */
export const PLACEMENTS = {
  serving: "served",
  moving: "about to be handed over",
  waiting: "waiting for Redis, or for a lease to lapse",
  no_room: "every process is at its limit, or stopping",
  refused: "no process can load it; see their logs",
};

const collator = new Intl.Collator("en", { numeric: true });

/** Several may have one name. @param {Holder} process */
export const processName = ({ name, address }) => (address ? `${name} (${address})` : name);

/** @type {Record<string, (a: Process, b: Process) => number>} */
const ORDERS = {
  name: (a, b) => collator.compare(processName(a), processName(b)),
  players: (a, b) => b.players - a.players,
  age: (a, b) => a.uptime_seconds - b.uptime_seconds,
};

/** @param {WorldLine} world @returns {[tone: string, remark: string]} */
function conditionOf({ placement, saving, paused }) {
  if (placement === "moving") return ["warn", "moving"];
  if (placement !== "serving") return ["bad", ""];
  if (!saving) return ["bad", "not saving"];
  return paused ? ["warn", "paused"] : ["good", ""];
}

export class FleetPanel {
  /** @type {Fleet | null} */
  #fleet = null;
  #element = find("fleet", HTMLElement);
  #filter = find("fleet-filter", HTMLInputElement);
  #order = find("fleet-order", HTMLSelectElement);
  #poll = new Poll(1000, async () => {
    if (!this.model.fleetShown || this.model.link !== "up") return;
    this.#fleet = await this.model.api.ask("fleet");
    this.#draw();
  });

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    this.#filter.addEventListener("input", () => this.#draw());
    this.#order.addEventListener("change", () => this.#draw());
  }

  render() {
    const { fleetShown } = this.model;
    if (fleetShown && this.#element.hidden) this.#poll.now();
    this.#element.hidden = !fleetShown;
    document.body.classList.toggle("fleet", fleetShown);
    this.#element.classList.toggle("stale", this.model.link !== "up");
  }

  #draw() {
    const fleet = this.#fleet;
    if (!fleet) return;
    const worlds = new Map(fleet.worlds.map((world) => [world.name, world]));
    const wanted = this.#filter.value.trim().toLowerCase();
    /** @param {string | null} text */
    const fits = (text) => Boolean(text?.toLowerCase().includes(wanted));
    /** @param {string[]} names */
    const named = (names) => names.flatMap((name) => worlds.get(name) ?? []);

    const unheld = named(fleet.unheld.filter(fits));
    const troubled = new Set(
      fleet.processes.filter(
        (one) => one.draining || named(one.worlds).some(({ saving }) => !saving),
      ),
    );
    const ordered = [...fleet.processes]
      .sort(ORDERS[this.#order.value])
      .sort((a, b) => Number(troubled.has(b)) - Number(troubled.has(a)));
    const cards = ordered.flatMap((process) => {
      const { id, name, address, version } = process;
      const itself = [id, name, address, version].some(fits);
      const shown = named(itself ? process.worlds : process.worlds.filter(fits));
      return itself || shown.length ? [this.#card(process, shown, id === fleet.self)] : [];
    });
    this.#drawTotals(fleet);
    render(
      find("fleet-cards", HTMLElement),
      !fleet.fresh &&
        h(
          "article",
          { key: "stale", class: "wide warn" },
          "This process cannot read the registry in Redis. The others are as it last saw them.",
        ),
      Object.keys(PLACEMENTS).map((placement) =>
        this.#unheldCard(unheld.filter((world) => world.placement === placement)),
      ),
      cards,
      !cards.length && !unheld.length && nothing("Nothing has that in its name."),
    );
  }

  /** @param {Fleet} fleet */
  #drawTotals({ processes, worlds, unheld }) {
    const versions = new Set(processes.map(({ version }) => version)).size;
    const taking = processes.filter(({ draining }) => !draining);
    const room = taking.reduce(
      (sum, one) => sum + Math.max((one.max_worlds ?? Infinity) - one.worlds.length, 0),
      0,
    );
    const tiles = [
      [whole(processes.length), processes.length === 1 ? "process" : "processes"],
      [`${whole(worlds.length - unheld.length)} of ${whole(worlds.length)}`, "worlds served"],
      [whole(processes.reduce((sum, { players }) => sum + players, 0)), "players"],
      ...(room < Infinity ? [[whole(room), "free places"]] : []),
      ...(versions > 1 ? [[whole(versions), "versions"]] : []),
    ];
    render(
      find("fleet-totals", HTMLElement),
      tiles.map(([figure, name]) => h("li", { key: name }, h("b", {}, figure), name)),
    );
  }

  /** @param {WorldLine[]} worlds All with one placement. */
  #unheldCard(worlds) {
    if (!worlds.length) return null;
    const [{ placement }] = worlds;
    return h(
      "article",
      { key: placement, class: "wide bad", "aria-label": "Not served" },
      h("b", {}, `${counted(worlds.length, "world")} not served: ${PLACEMENTS[placement]}`),
      this.#worlds(worlds),
    );
  }

  /** @param {Process} process @param {WorldLine[]} shown @param {boolean} isSelf */
  #card(process, shown, isSelf) {
    const { id, name, address, version, max_worlds: most, worlds, players, draining } = process;
    const held = most
      ? `${worlds.length} of ${counted(most, "world")}`
      : counted(worlds.length, "world");
    return h(
      "article",
      { key: id, class: draining ? "warn" : "", "aria-label": processName(process) },
      h(
        "div",
        { class: "heading" },
        h("b", { class: "clip", title: `${name} (${id})` }, name),
        isSelf && h("span", { class: "chip", title: "This page talks to it." }, "this one"),
        draining && h("span", { class: "chip warn" }, "draining"),
        h("small", {}, address),
      ),
      h(
        "p",
        { class: "dim" },
        `${held} · ${counted(players, "player")} · ${version} · up ${duration(process.uptime_seconds)}`,
      ),
      this.#worlds(shown),
    );
  }

  /** @param {WorldLine[]} worlds */
  #worlds(worlds) {
    const buttons = worlds.map((world) => {
      const { name, players } = world;
      const [tone, remark] = conditionOf(world);
      return h(
        "button",
        { key: name, "aria-label": name, onclick: () => this.model.choose(name) },
        h("i", { class: `dot ${tone}` }),
        name,
        players > 0 && h("small", { title: "players" }, whole(players)),
        remark && h("small", {}, remark),
      );
    });
    return h("div", { class: "held" }, buttons);
  }
}
