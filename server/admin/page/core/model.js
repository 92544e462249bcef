// All that the page knows of the server, kept fresh. It sends "change" whenever that changes, and
// "show" when the map should go to the selection or to a place.
import { Api, ApiError, path } from "./api.js";
import { Poll } from "./poll.js";
import { Selection } from "./selection.js";
import { stateOf } from "./things.js";
import { World } from "./world.js";

/** @import * as Shape from "./shapes.js" */
/** @import {Thing} from "./things.js" */

export const MOST_TABS = 8;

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
  /** Whether the fleet is on show in place of the world. */
  fleetShown = false;
  /** What the chosen world's holder says, when that is another process.
   * @type {{world: Shape.WorldInfo, server: Shape.ServerInfo} | null} */
  #afar = null;
  /** Why that holder cannot be asked, or "". */
  holderTrouble = "";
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
  /** Apart from the list, so that a holder that hangs does not hold up the news of the next. */
  #worldPoll = new Poll(500, () => this.#followWorld());
  #polls = [
    new Poll(500, () => this.#fetchWorlds()),
    this.#worldPoll,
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

  get #listed() {
    return this.worlds.find(({ name }) => name === this.chosen);
  }

  /** The id of the chosen world's holder, if that is another process. */
  get elsewhere() {
    const id = this.#listed?.holder?.id;
    return id === this.server?.id ? undefined : id;
  }

  get #holderSays() {
    const afar = this.#afar;
    return afar?.world.name === this.chosen && afar.server.id === this.elsewhere ? afar : null;
  }

  get info() {
    return this.#holderSays?.world ?? this.#listed;
  }

  /** The process that holds the chosen world, or else the one that the page talks to. */
  get host() {
    return this.elsewhere ? (this.#holderSays?.server ?? null) : this.server;
  }

  get inFleet() {
    return (this.server?.processes ?? 1) > 1;
  }

  /** Whether there is more than the top bar's tabs can show. */
  get hasFleetView() {
    return this.inFleet || this.worlds.length > MOST_TABS || this.fleetShown;
  }

  /** Whether the chosen world can be asked and acted on. */
  get live() {
    const { info } = this;
    const reached = info?.state === "serving" && info.content !== null;
    return this.link === "up" && reached && this.world !== null;
  }

  toggleFleet() {
    this.fleetShown = this.hasFleetView && !this.fleetShown;
    this.refresh();
    this.changed();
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
    if (this.fleetShown) this.toggleFleet();
    if (name === this.chosen) return;
    this.chosen = name;
    this.holderTrouble = "";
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
    const fetching = this.live && !this.fleetShown && fetch();
    if (!fetching) return;
    await fetching;
    this.changed();
  }

  async #fetchWorlds() {
    if (this.link === "locked") return;
    const before = this.#listed;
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
    const now = this.#listed;
    if (now?.holder?.id !== before?.holder?.id || this.#doubtful) this.#worldPoll.now();
    this.changed();
  }

  async #followWorld() {
    if (this.link !== "up") return;
    await this.#askHolder();
    this.changed();
    await this.#loadWorld();
  }

  async #askHolder() {
    const { chosen, elsewhere } = this;
    let trouble = "";
    try {
      const [world, server] = elsewhere
        ? await Promise.all([
            this.api.ask(path`worlds/${chosen}?process=${elsewhere}`),
            this.api.ask(path`server?process=${elsewhere}`),
          ])
        : [];
      this.#afar = world ? { world, server } : null;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      [this.#afar, trouble] = [null, error.message];
    }
    const current = chosen === this.chosen && elsewhere === this.elsewhere;
    this.holderTrouble = current ? trouble : "";
  }

  async #loadWorld() {
    const { info } = this;
    if (!info || info.content === null) return;
    if (info.content === this.world?.content && !this.#doubtful) return;
    const world = await World.load(this.api, info.name);
    if (world?.name !== this.chosen) return;
    await Promise.all([world.fetchInView(this.view()), world.fetchPlayersAndFlags()]);
    if (world.name !== this.chosen) return;
    this.world = world;
    this.#doubtful = false;
    this.select(this.selection?.name ?? null);
  }
}
