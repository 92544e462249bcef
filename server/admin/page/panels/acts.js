// What an operator can do to a world, and the questions that come first.
import { path } from "../core/api.js";
import { h } from "../core/dom.js";
import { counted } from "../core/format.js";
import { askToBan } from "./bans.js";
import { causeOf, choice, field, openDialog, toast } from "./dialog.js";

/** @import {Model} from "../core/model.js" */
/** @import {Point} from "../core/shapes.js" */

export class Acts {
  /** @param {Model} model */
  constructor(model) {
    this.model = model;
  }

  /** @param {string} route Within the chosen world. @param {object} [body] */
  async #post(route, body) {
    const answer = await this.model.api.post(path`worlds/${this.model.chosen}/` + route, body);
    this.model.refresh();
    return answer;
  }

  /** For an act with no dialog to show a refusal in.
   * @param {string} route @param {object} [body] @param {(answer: any) => string} [report] */
  async #do(route, body, report) {
    if (!this.model.live) return;
    try {
      const answer = await this.#post(route, body);
      if (report) toast(report(answer));
    } catch (error) {
      toast(`That failed: ${causeOf(error)}`, "bad");
    }
  }

  togglePaused() {
    return this.#do(this.model.info?.paused ? "resume" : "pause");
  }

  /** @param {number} ticks */
  async step(ticks) {
    if (this.model.info?.paused) await this.#do("step", { ticks });
  }

  async toggleFrozen() {
    const { creature, gone } = this.model.selection ?? {};
    if (creature && !gone)
      await this.#do(`creatures/${creature.id}/${creature.frozen ? "thaw" : "freeze"}`);
  }

  freezeAll() {
    return this.#do("freeze", {}, ({ changed }) => `Froze ${counted(changed, "creature")}.`);
  }

  thawAll() {
    return this.#do("thaw", {}, ({ changed }) => `Thawed ${counted(changed, "creature")}.`);
  }

  /** Asks what to make. A click on the map then says where. */
  chooseSpawn() {
    const { model } = this;
    const kinds = [...(model.world?.kinds.values() ?? [])].filter(
      ({ role }) => role === "creature",
    );
    openDialog({
      title: "Spawn creatures",
      body: [
        h(
          "div",
          { class: "fields" },
          choice(
            "Kind",
            "kind",
            kinds.map(({ name }) => [name, name]),
          ),
          field("How many", "count", {
            type: "number",
            min: 1,
            max: 100,
            value: 1,
            required: true,
          }),
        ),
      ],
      verb: "Choose a place",
      submit: async ({ kind, count }) => {
        model.spawning = { kind, count: Number(count) };
        model.changed();
      },
    }).addEventListener("close", () => model.spawning && document.getElementById("map")?.focus());
  }

  /** A refused place leaves the choice open for another. @param {Point} place */
  spawnAt({ x, y }) {
    return this.#do("spawn", { ...this.model.spawning, x, y }, ({ kind, ids }) => {
      this.stopSpawning();
      return `Spawned ${ids.length} × ${kind}.`;
    });
  }

  stopSpawning() {
    this.model.spawning = null;
    this.model.changed();
  }

  /** @param {string} name */
  kick(name) {
    openDialog({
      title: `Kick ${name}`,
      body: [
        h("p", { class: "dim" }, "They may join again."),
        field("Reason, which they are told", "reason"),
      ],
      verb: "Kick",
      submit: async ({ reason }) => {
        await this.#post(path`players/${name}/kick`, reason ? { reason } : {});
        toast(`Kicked ${name}.`);
      },
    });
  }

  /** @param {string} name */
  ban(name) {
    askToBan(this.model.api, name);
  }

  broadcast() {
    const { api, chosen } = this.model;
    openDialog({
      title: "Broadcast",
      body: [
        field("Message", "text", { required: true }),
        choice("To", "route", [
          [path`worlds/${chosen}/broadcast`, `Everyone in ${chosen}`],
          ["broadcast", "Everyone in every world"],
        ]),
      ],
      verb: "Send",
      submit: async ({ route, text }) =>
        toast(`Sent to ${counted((await api.post(route, { text })).players, "player")}.`),
    });
  }
}
