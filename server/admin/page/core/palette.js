// The colours of things. A state's hue tells its mood, and its shade tells it from its neighbours.
import { stateOf } from "./things.js";

/** @import {CreatureLine, Kind, Mood} from "./shapes.js" */
/** @import {Thing} from "./things.js" */

export const COLOURS = {
  player: "#6cb8ff",
  offline: "#56708c",
  corpse: "#b9ae9c",
  door: "#c79a62",
  prop: "#7f8aa3",
  group: "#c9d2ea",
  marker: "#b3a6ff",
  frozen: "#c8f1ff",
  sight: "#ffe9a8",
  hearing: "#7fd6e8",
  path: "#ffffff",
  target: "#ff6b61",
  memory: "#c9a6ff",
  ink: "#0b0d12",
};

/** Lines of a plot, and kinds that have no colour of their own. */
export const SERIES = [
  "#6cb8ff",
  "#4fd1c5",
  "#f5c451",
  "#62d69a",
  "#b3a6ff",
  "#f78fd0",
  "#ff9d5c",
  "#5f8cf0",
  "#c3e06a",
  "#ff7a70",
  "#e8dcc0",
  "#8b93a8",
];

const SHADES = {
  calm: ["#62d69a", "#3fc4c4", "#a5dc6e", "#9fe6d4", "#3fa873"],
  suspicious: ["#ffb347", "#f5d451", "#d9a05b", "#ffe08a", "#d6c22f"],
  hostile: ["#ff8fb1", "#ff7a4d", "#ff4d5e", "#e668e0", "#ffa899"],
};

export class Palette {
  /** @type {Map<string, number>} */
  #shades = new Map();
  /** @type {Map<string, string>} */
  #kinds = new Map();

  /** @param {Kind[]} kinds */
  constructor(kinds) {
    kinds.forEach(({ name, states, look }, index) => {
      const own = look?.colour;
      const usable = typeof own === "string" && /^#[0-9a-f]{6}$/i.test(own);
      this.#kinds.set(name, usable ? lifted(own) : SERIES[index % SERIES.length]);
      this.#share(states ?? []);
    });
  }

  /** A name keeps its shade in every kind. @param {string[]} states */
  #share(states) {
    const taken = new Set(states.map((state) => this.#shades.get(state)));
    let shade = 0;
    for (const state of states.filter((name) => !this.#shades.has(name))) {
      while (taken.has(shade)) shade++;
      this.#shades.set(state, shade++);
    }
  }

  /** @param {string} state @param {Mood} mood */
  state(state, mood) {
    return SHADES[mood][(this.#shades.get(state) ?? 0) % SHADES[mood].length];
  }

  /** @param {string} kind */
  kind(kind) {
    return this.#kinds.get(kind) ?? COLOURS.prop;
  }

  /** @param {CreatureLine} line */
  creature(line) {
    return this.state(stateOf(line), line.mood);
  }

  /** @param {Thing} thing */
  thing({ role, line }) {
    if (role === "creature") return this.creature(line);
    if (role === "player") return line.online ? COLOURS.player : COLOURS.offline;
    if (role === "prop" || (role === "corpse" && line.container)) return this.kind(line.kind);
    return COLOURS[role];
  }
}

/** The same hue, bright enough for a dark map. @param {string} colour As #rrggbb. */
function lifted(colour) {
  const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) + 1);
  const gain = Math.max(1, 180 / Math.max(...channels));
  return `#${channels
    .map((value) =>
      Math.floor(value * gain - 1)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;
}
