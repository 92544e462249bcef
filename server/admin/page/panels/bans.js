// The list of bans, and the making and lifting of one.
import { path } from "../core/api.js";
import { h, render } from "../core/dom.js";
import { causeOf, choice, field, openDialog, toast } from "./dialog.js";
import { nothing } from "./parts.js";

/** @import {Api} from "../core/api.js" */
/** @import {Ban} from "../core/shapes.js" */

const lengthAndReason = () =>
  h(
    "div",
    { class: "fields" },
    field("Reason", "reason"),
    choice("For", "seconds", [
      [3600, "An hour"],
      [86400, "A day"],
      [604800, "A week"],
      ["", "Ever"],
    ]),
  );

/** @param {Api} api @param {Record<string, string>} values */
async function add(api, { by = "name", who, reason, seconds }) {
  const { saved } = await api.post("bans", {
    [by]: who,
    reason: reason || undefined,
    seconds: Number(seconds) || undefined,
  });
  if (saved === false) toast(`Banned ${who}, but that is not saved yet.`, "bad");
  else toast(`Banned ${who}.`);
}

/** @param {Api} api @param {string} who */
export function askToBan(api, who) {
  openDialog({
    title: `Ban ${who}`,
    body: [
      nothing("They are sent away, and this name is refused in every world."),
      lengthAndReason(),
    ],
    verb: "Ban",
    submit: (values) => add(api, { ...values, who }),
  });
}

/** @param {Date} date */
const timeOf = (date) => h("time", { datetime: date.toISOString() }, date.toLocaleString());

/** @param {Ban} ban @param {(route: string) => unknown} lift */
function row({ name, address, reason, until_ms: expiry }, lift) {
  const route = name ? path`bans/names/${name}` : path`bans/addresses/${address ?? ""}`;
  return h(
    "tr",
    { key: route },
    h("td", {}, name ?? address),
    h("td", {}, reason),
    h("td", {}, expiry ? timeOf(new Date(expiry)) : "never"),
    h(
      "td",
      {},
      h(
        "button",
        {
          type: "button",
          class: "link",
          "aria-label": `Lift ${name ?? address}`,
          onclick: () => lift(route),
        },
        "Lift",
      ),
    ),
  );
}

/** @param {Api} api */
export function showBans(api) {
  const list = h("div", { class: "bans" });
  /** @param {string} [lifted] The route of a ban to lift first. */
  const refresh = async (lifted) => {
    try {
      if (lifted) await api.ask(lifted, { method: "DELETE" });
      /** @type {Ban[]} */
      const bans = await api.ask("bans");
      const head = h(
        "tr",
        {},
        ["Who", "Reason", "Ends", ""].map((text) => h("th", {}, text)),
      );
      render(
        list,
        bans.length
          ? h(
              "table",
              {},
              head,
              bans.map((ban) => row(ban, refresh)),
            )
          : nothing("Nobody is banned."),
      );
    } catch (error) {
      render(list, h("p", { class: "refusal" }, causeOf(error)));
    }
  };
  openDialog({
    title: "Bans",
    wide: true,
    body: [
      list,
      h("h3", {}, "A new ban"),
      h(
        "div",
        { class: "fields" },
        field("Who", "who", { required: true }),
        choice("That is", "by", [
          ["name", "A player's name"],
          ["address", "An IP address"],
        ]),
      ),
      lengthAndReason(),
    ],
    verb: "Ban",
    submit: (values) => add(api, values),
  });
  void refresh();
}
