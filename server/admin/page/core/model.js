// All that the page knows of the server, kept fresh. It sends "change" whenever that changes, and
// "show" when the map should go to the selection or to a place.
import { Api, ApiError } from "./api.js";
import { Poll } from "./poll.js";
import { Selection } from "./selection.js";
import { stateOf } from "./things.js";
import { World } from "./world.js";

/** @import * as Shape from "./shapes.js" */
/** @import {Thing} from "./things.js" */

export class Model extends EventTarget {
  api = new Api();
  /** @type {"connecting" | "up" | "gone" | "locked"} */
  link = "connecting";
  /** Why the link is down. */
  trouble = "";
  /** @type {Shape.ServerInfo | null} */
  server = null;
  /** @type {Shape.WorldInfo[]} */
  worlds = [];
  /** The chosen world's name. */
  chosen = location.hash.slice(1);
  /** @type {World | null} */
  world = null;
  /** @type {Selection | null} */
  selection = null;
  /** What the legend has turned off: layers, `kind:KIND` and `state:KIND:STATE`. */
  hidden = new Set(["spawners", "routes"]);
  colourBy = "state";
  /** What a click on the map makes. @type {{kind: string, count: number} | null} */
  spawning = null;
  /** The part of the world that the map shows. @type {() => Shape.Box} */
  view = () => ({ x: 0, y: 0, width: 1, height: 1 });

  /** Set when the server may have been replaced by one whose content has the same number. */
  #doubtful = false;
  #polls = [
    new Poll(500, () => this.#fetchWorlds()),
    new Poll(200, () => this.#whileLive(() => this.world?.fetchInView(this.view()))),

    new Poll(200, () => this.#whileLive(() => this.selection?.fetch())),
    new Poll(1000, () => this.#whileLive(() => this.world?.fetchPlayersAndFlags())),
  ];

  constructor() {
    super();
    new Poll(5000, () => this.#whileLive(() => this.world?.fetchOutOfView(this.view()))).now();
    this.api.onLocked = () => {
      this.link = "locked";
      this.changed();
    };
    addEventListener("hashchange", () => this.choose(location.hash.slice(1)));
  }

  get info() {
    return this.worlds.find(({ name }) => name === this.chosen);
  }

  /** Whether the chosen world can be asked and acted on. */
  get live() {
    return this.link === "up" && this.info?.state === "serving" && this.world !== null;
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** Asks now for everything that is on show. */
  refresh() {
    for (const poll of this.#polls) poll.now();
  }

  /** Rejects if the server refuses the token. @param {string} token */
  async unlock(token) {
    await this.api.ask("server", { token });
    this.api.setToken(token);
    this.link = "connecting";
    this.refresh();
  }

  /** @param {string} name */
  choose(name) {
    if (name === this.chosen) return;
    this.chosen = name;
    this.world = this.selection = this.spawning = null;
    history.replaceState(null, "", `#${name}`);
    this.refresh();
    this.changed();
  }

  /** @param {Thing | string | null} what A string is a player's name. */
  select(what) {
    this.selection = what !== null && this.world ? new Selection(this.world, what) : null;
    this.refresh();
    this.changed();
  }

  /** Selects a thing, or takes a place, and brings it into view.
   * @param {Thing | Shape.Reference | string} what */
  show(what) {
    const thing =
      typeof what === "string" || "role" in what
        ? what
        : this.world?.things.byId.get(what.id ?? -1);
    if (thing) this.select(thing);
    const detail = typeof what === "string" ? this.selection?.place : (thing ?? what);
    if (detail) this.dispatchEvent(new CustomEvent("show", { detail }));
  }

  toggleFollowing() {
    if (this.selection) this.selection.following = !this.selection.following;
    this.changed();
  }

  /** @param {string} key */
  toggle(key) {
    if (!this.hidden.delete(key)) this.hidden.add(key);
    this.changed();
  }

  /** The things that the legend lets through. */
  shown() {
    const { hidden } = this;
    const fussy = [...hidden].some((key) => key.includes(":"));
    return (this.world?.things.all ?? []).filter(({ role, line }) => {
      if (role !== "creature") return !hidden.has(`${role}s`);
      return (
        !fussy ||
        !(hidden.has(`kind:${line.kind}`) || hidden.has(`state:${line.kind}:${stateOf(line)}`))
      );
    });
  }

  /** @param {() => Promise<void> | undefined} fetch */
  async #whileLive(fetch) {
    const fetching = this.live && fetch();
    if (!fetching) return;
    await fetching;
    this.changed();
  }

  async #fetchWorlds() {
    if (this.link === "locked") return;
    try {
      this.server = await this.api.ask("server");
      this.worlds = await this.api.ask("worlds");
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status !== 401) this.link = "gone";
      this.trouble = error.message;
      this.#doubtful = true;
      return this.changed();
    }
    this.link = "up";
    if (!this.info && this.worlds.length) this.choose(this.worlds[0].name);
    this.changed();
    await this.#loadWorld();
  }

  async #loadWorld() {
    const { info } = this;
    if (info?.state !== "serving" || (info.content === this.world?.content && !this.#doubtful))
      return;
    const world = await World.load(this.api, info.name);
    if (world?.name !== this.chosen) return;
    await Promise.all([world.fetchInView(this.view()), world.fetchPlayersAndFlags()]);
    if (world.name !== this.chosen) return;
    this.world = world;
    this.#doubtful = false;
    this.select(this.selection?.name ?? null);
  }
}
