// A brain's states, one under another. Arcs are transitions: down on the left, up on the right.
import { h, svg } from "../core/dom.js";
import { duration } from "../core/format.js";

/** @import {Brain, Creature, Mood, State} from "../core/shapes.js" */
/** @import {Palette} from "../core/palette.js" */

/** These match .diagram in panels.css. */
const ROW = 26;
const GUTTER = 44;

/** Whether `state` is `outer` or lies within it. @param {string} state @param {string} outer */
export const within = (state, outer) => state === outer || state.startsWith(`${outer}.`);

/** @param {Brain} brain @param {State | undefined} state @returns {Mood} */
function moodOf(brain, state) {
  if (!state) return "calm";
  return (
    state.mood ??
    moodOf(
      brain,
      brain.states.find(({ name }) => name === state.parent),
    )
  );
}

/** Each pair of rows that a transition joins, once. @param {Brain} brain */
function edgesOf({ states, any }) {
  const names = states.map(({ name }) => name);
  const tops = states.filter(({ parent }) => !parent).map(({ name }) => name);
  const pairs = [
    ...states.flatMap(({ name, transitions }) => transitions.map(({ to }) => [name, to])),
    ...any.flatMap(({ from, to }) => (from ?? tops).map((name) => [name, to])),
  ].map((pair) => pair.map((name) => names.indexOf(name ?? "")));
  return [...new Map(pairs.map((pair) => [`${pair}`, pair])).values()].filter(
    ([from, to]) => from >= 0 && to >= 0 && from !== to,
  );
}

/** @param {number} from @param {number} to @param {number} rows @param {string} tone */
function arc(from, to, rows, tone) {
  const [edge, outward] = from < to ? [GUTTER - 1, -1] : [1, 1];
  const bulge = edge + outward * (16 + (38 * Math.abs(to - from)) / rows);
  const [start, end] = [(from + 0.5) * ROW - outward * 4, (to + 0.5) * ROW + outward * 4];
  const barb = edge + outward * 5;
  const head = `M${barb} ${end - 3}L${edge} ${end}L${barb} ${end + 3}`;
  return svg("path", {
    class: tone,
    d: `M${edge} ${start}C${bulge} ${start} ${bulge} ${end} ${edge} ${end}${head}`,
  });
}

/**
 * @param {Brain} brain @param {Creature} creature @param {Palette} palette
 * @param {string | undefined} shown The state whose rules are on show.
 * @param {(state: string) => void} pick
 */
export function diagram(brain, creature, palette, shown, pick) {
  const { states } = brain;
  const last = creature.transitions.at(0);
  /** @param {number[]} edge */
  const toneOf = ([from, to]) => {
    const [source, goal] = [states[from].name, states[to].name];
    if (
      last?.from &&
      within(last.from, source) &&
      within(last.to, goal) &&
      !within(last.from, goal)
    )
      return "taken";
    return shown && within(shown, source) ? "leaving" : "";
  };
  const edges = edgesOf(brain).sort((a, b) => Number(toneOf(a) !== "") - Number(toneOf(b) !== ""));
  /** @param {boolean} down */
  const side = (down) =>
    svg(
      "svg",
      { width: GUTTER, height: states.length * ROW, "aria-hidden": "true" },
      edges
        .filter(([from, to]) => from < to === down)
        .map((edge) => arc(edge[0], edge[1], states.length, toneOf(edge))),
    );

  const rows = states.map((state) => {
    const active = creature.brain.states.find(({ name }) => name === state.name);
    const parts = state.name.split(".");
    return h(
      "button",
      {
        colour: palette.state(state.name, moodOf(brain, state)),
        share: parts.length - 1,
        class: state.name === shown ? "shown" : "",
        "aria-label": state.name,
        "aria-current": Boolean(active),
        onclick: () => pick(state.name),
      },
      h("i", { class: "dot" }),
      h("span", { class: "clip" }, parts.at(-1)),
      active && h("small", {}, duration(active.seconds)),
    );
  });
  return h("div", { class: "diagram" }, side(true), h("div", {}, rows), side(false));
}
