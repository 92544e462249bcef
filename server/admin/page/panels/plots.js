// The plots of the process that holds the chosen world: tick time by phase, players and traffic.
import { find } from "../core/dom.js";
import { brief, bytes, spaced, whole } from "../core/format.js";
import { SERIES } from "../core/palette.js";
import { Poll } from "../core/poll.js";
import { Chart } from "./chart.js";

/** @import {Model} from "../core/model.js" */
/** @import {Sample} from "../core/shapes.js" */

const KEPT_MS = 600_000;

/** @param {Model} model */
export function watchHistory(model) {
  const ticks = new Chart("Tick time", {
    format: (ms) => `${brief(ms)} ms`,
    formatPart: (ms) => ms.toFixed(2),
    least: 0.1,
    stacked: true,
  });
  const players = new Chart("Players", { format: whole, least: 4, stacked: true });
  const traffic = new Chart("Traffic", { format: (rate) => `${bytes(rate)}/s`, least: 1000 });
  find("plots", HTMLElement).append(ticks.element, players.element, traffic.element);
  /** @type {Sample[]} */
  let samples = [];
  /** Whose they are. @type {string | undefined} */
  let process;

  /** @param {string[]} names @param {(sample: Sample, name: string) => number | undefined} read */
  const series = (names, read) =>
    names.map((name, i) => ({
      name: spaced(name),
      colour: SERIES[i % SERIES.length],
      values: samples.map((sample) => read(sample, name) ?? 0),
    }));

  const poll = new Poll(1000, async () => {
    if (model.link !== "up" || model.fleetShown) return;
    if (process !== model.elsewhere) [process, samples] = [model.elsewhere, []];
    const query = new URLSearchParams({ after: `${samples.at(-1)?.time ?? 0}` });
    if (process) query.set("process", process);
    /** @type {{phases: string[], samples: Sample[]}} */
    const history = await model.api.ask(`history?${query}`);
    const now = history.samples.at(-1)?.time;
    if (now === undefined) return;
    samples = [...samples, ...history.samples].filter(({ time }) => now - time <= KEPT_MS);
    const ages = samples.map(({ time }) => (now - time) / 1000);
    ticks.show(
      ages,
      series(history.phases, (sample, phase) => sample.phase_ms[phase]),
    );
    players.show(
      ages,
      series(
        [...new Set(samples.flatMap(({ worlds }) => Object.keys(worlds)))],
        (sample, name) => sample.worlds[name]?.players,
      ),
    );
    traffic.show(
      ages,
      series(["out", "in"], (sample, way) =>
        way === "in" ? sample.bytes_in_per_second : sample.bytes_out_per_second,
      ),
    );
  });
  poll.now();
}
