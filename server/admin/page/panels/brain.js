// A creature's brain: its states, why it last changed them, and the work and rules of one.
import { h } from "../core/dom.js";
import { duration } from "../core/format.js";
import { diagram, within } from "./diagram.js";
import { nothing, section } from "./parts.js";

/** @import {Model} from "../core/model.js" */
/** @import {Selection} from "../core/selection.js" */
/** @import {Brain, Creature, Rule, State, TreeNode} from "../core/shapes.js" */

/** A phrase, with this kind's number in place of each setting. @param {Brain} brain
 * @param {string} text */
function phrase({ settings }, text) {
  return text.split(/(\$\w+(?:\.\w+)*)/).map((part) => {
    const value = part.startsWith("$") ? settings[part.slice(1)] : undefined;
    return typeof value === "number" ? h("abbr", { title: part }, Number(value.toFixed(3))) : part;
  });
}

/** @param {Brain} brain @param {string} word @param {string[]} texts */
function clauses(brain, word, texts) {
  return texts.map((text, i) =>
    h("code", {}, h("em", {}, i ? "and " : `${word} `), phrase(brain, text)),
  );
}

/** By their short names, each of which unfolds to what it stands for.
 * @param {Brain} brain @param {Rule} rule */
function conditions(brain, { when, why }) {
  return clauses(brain, "when", why).map((line, i) =>
    why[i] === when[i]
      ? line
      : h("details", {}, h("summary", {}, line), h("code", {}, phrase(brain, when[i]))),
  );
}

/** Only the running branch is unfolded, unless nothing here runs.
 * @param {Brain} brain @param {TreeNode} node @param {number[]} running @returns {HTMLElement} */
function branch(brain, node, running) {
  const runs = running.includes(node.id);
  const line = h("code", {}, node.label && h("em", {}, `${node.label} `), phrase(brain, node.text));
  const below = h(
    "ul",
    {},
    node.children.map((child) => branch(brain, child, running)),
  );
  const open = runs || !running.length;
  return h(
    "li",
    { key: `${node.id} ${open}`, class: node.type, "aria-current": runs },
    node.children.length ? h("details", { open }, h("summary", {}, line), below) : line,
  );
}

/** @param {Brain} brain @param {TreeNode} root @param {number[]} running */
function tree(brain, root, running) {
  return h("ul", { class: "tree" }, branch(brain, root, running.includes(root.id) ? running : []));
}

/** @param {Brain} brain @param {Rule[]} rules @param {number[]} running */
function ruleList(brain, rules, running) {
  return h(
    "ul",
    { class: "rules" },
    rules.map((rule) =>
      h(
        "li",
        {},
        (rule.to ?? rule.name) && h("b", {}, rule.to ? `→ ${rule.to}` : rule.name),
        conditions(brain, rule),
        clauses(brain, "then", rule.then),
        rule.work && tree(brain, rule.work, running),
      ),
    ),
  );
}

/** @param {Brain} brain @param {Creature} creature @param {State} state */
function stateSection(brain, creature, state) {
  const around = brain.states.filter(({ name }) => within(state.name, name));
  const exits = [...brain.any, ...around.flatMap(({ transitions }) => transitions)].filter(
    ({ from }) => !from || from.some((name) => within(state.name, name)),
  );
  const { running } = creature.brain;
  return section(
    "State",
    state.name,
    h(
      "div",
      { class: "rules" },
      clauses(brain, "on entry", state.enter),
      clauses(brain, "on exit", state.exit),
    ),
    around.map(({ work }) => work && tree(brain, work, running)),
    ruleList(brain, [...exits, ...state.reactions], running),
  );
}

/** @param {Brain} brain @param {Creature} creature */
function historySection(brain, { transitions }) {
  const rows = transitions.map(({ tick, seconds_ago: ago, from, to, why }) =>
    h(
      "li",
      {},
      h(
        "div",
        { class: "heading" },
        h("span", {}, h("span", { class: "dim" }, `${from ?? "start"} → `), h("b", {}, to)),
        h("time", { title: `tick ${tick}` }, `${duration(ago)} ago`),
      ),
      why.map((reason) => h("code", {}, phrase(brain, reason))),
    ),
  );
  return section(
    "Transitions",
    "newest first",
    rows.length ? h("ol", { class: "history", tabindex: 0 }, rows) : nothing("None yet."),
  );
}

/** The states and their history; then what is for a closer look.
 * @param {Model} model @param {Selection} selection @param {Creature} creature @param {Brain} brain */
export function brainSections(model, selection, creature, brain) {
  const { states, running, interrupt } = creature.brain;
  const shown = selection.pinnedState ?? states.at(-1)?.name;
  const state = brain.states.find(({ name }) => name === shown);
  /** @param {string} name */
  const pick = (name) => {
    selection.pinnedState = name === selection.pinnedState ? null : name;
    model.changed();
  };
  const taken =
    interrupt === null ? "" : `, interrupted by ${brain.interrupts[interrupt].name ?? "a rule"}`;
  const standing = [...brain.interrupts, ...brain.reactions, ...brain.group_rules];
  return {
    first: [
      section(
        "Brain",
        brain.name + taken,
        brain.tree
          ? tree(brain, brain.tree, running)
          : diagram(brain, creature, selection.world.palette, shown, pick),
      ),
      historySection(brain, creature),
    ],
    state: state && stateSection(brain, creature, state),
    last: standing.length > 0 && section("Standing rules", "", ruleList(brain, standing, running)),
  };
}
