// A brain's states, one under another. Arcs are transitions: down on the left, up on the right.
import { h, svg } from "../core/dom.js";
import { duration } from "../core/format.js";

/** @import {Brain, Creature, Mood, State} from "../core/shapes.js" */
/** @import {Palette} from "../core/palette.js" */

/** These match .diagram in panels.css. */
const ROW = 26;
const GUTTER = 44;
const INDENT = 14;

/** @param {State} state */
const depthOf = ({ name }) => name.split(".").length - 1;

/** Whether `state` is `outer` or lies within it. @param {string} state @param {string} outer */
export const within = (state, outer) => state === outer || state.startsWith(`${outer}.`);

/** @param {Brain} brain @param {State | undefined} state @returns {Mood} */
function moodOf(brain, state) {
  if (!state) return "calm";
  const parent = brain.states.find(({ name }) => name === state.parent);
  return state.mood ?? moodOf(brain, parent);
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

/** @param {State[]} states @param {number[]} edge @param {string} tone */
function arc(states, [from, to], tone) {
  const outward = from < to ? -1 : 1;
  const [x1, x2] = [from, to].map((row) =>
    from < to ? GUTTER - 1 + INDENT * depthOf(states[row]) : 1,
  );
  const [y1, y2] = [(from + 0.5) * ROW - outward * 4, (to + 0.5) * ROW + outward * 4];
  const bulge = Math.min(x1, x2) + outward * (16 + (38 * Math.abs(to - from)) / states.length);
  const barb = x2 + outward * 5;
  const head = `M${barb} ${y2 - 3}L${x2} ${y2}L${barb} ${y2 + 3}`;
  return svg("path", {
    class: tone,
    d: `M${x1} ${y1}C${bulge} ${y1} ${bulge} ${y2} ${x2} ${y2}${head}`,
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
    const left = last?.from && within(last.from, source) && !within(last.from, goal);
    if (left && within(last.to, goal)) return "taken";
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
        .map((edge) => arc(states, edge, toneOf(edge))),
    );

  const rows = states.map((state) => {
    const active = creature.brain.states.find(({ name }) => name === state.name);

    return h(
      "button",
      {
        colour: palette.state(state.name, moodOf(brain, state)),
        share: depthOf(state),
        class: state.name === shown ? "shown" : "",
        "aria-label": state.name,
        "aria-current": Boolean(active),
        onclick: () => pick(state.name),
      },
      h("i", { class: "dot" }),
      h("span", { class: "clip" }, state.name.split(".").at(-1)),
      active && h("small", {}, duration(active.seconds)),
    );
  });
  return h("div", { class: "diagram" }, side(true), h("div", {}, rows), side(false));
}
