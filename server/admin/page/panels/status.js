// Says in what state the server and the world are, and asks for the token when one is needed.
import { ApiError } from "../core/api.js";
import { find, h, render } from "../core/dom.js";
import { PLACEMENTS, processName } from "./fleet.js";
import { field, openDialog } from "./dialog.js";

/** @import {Model} from "../core/model.js" */

/** @typedef {{tone: string, word: string, more?: string}} Status */

/** The worst comes first. @param {Model} model @returns {Status[]} */
function statusesOf({ link, trouble, info, world, inFleet, elsewhere, holderTrouble }) {
  if (link === "locked")
    return [{ tone: "warn", word: "Token needed", more: "This admin port asks for its token." }];
  if (link === "gone")
    return [
      {
        tone: "bad",
        word: "Server gone",
        more: `Trying again: ${trouble}. This is the last that was seen.`,
      },
    ];
  if (link === "connecting" || !info) return [{ tone: "", word: "Connecting" }];
  if (!info.holder && (inFleet || info.placement !== "waiting")) {
    const more = `No process serves ${info.name}: ${PLACEMENTS[info.placement]}.`;
    return [{ tone: "bad", word: "Not served", more }];
  }
  if (elsewhere && holderTrouble)
    return [{ tone: "bad", word: "Out of reach", more: holderTrouble }];
  if (info.holder && info.content === null)
    return [
      { tone: "", word: "Connecting", more: `${processName(info.holder)} holds ${info.name}.` },
    ];
  if (info.state === "standby") {
    return [
      {
        tone: "warn",
        word: "Standby",
        more: `Another server holds ${info.name}. This one takes over if that one stops.`,
      },
    ];
  }
  if (info.state === "loading")
    return [{ tone: "warn", word: "Loading", more: `${info.name} is being read from Redis.` }];
  return [
    !info.saving && {
      tone: "bad",
      word: "Not saving",
      more: "Changes are not reaching Redis. Play goes on, and they wait in memory.",
    },
    info.placement === "moving" && { tone: "warn", word: "Moving" },
    info.paused ? { tone: "warn", word: "Paused" } : { tone: "good", word: "Live" },
    world?.truncated && {
      tone: "",
      word: "A sample",
      more: "The world holds more than can be listed. Zoom in to see all of a part.",
    },
  ].filter((status) => typeof status === "object");
}

/** @param {Model} model */
export function askForToken(model) {
  openDialog({
    title: "This server needs its admin token",
    body: [
      h(
        "p",
        { class: "dim" },
        "It is in GLOAM_ADMIN_TOKEN, or the file that admin_token_file names. This tab keeps it until it is closed.",
      ),
      field("Token", "token", {
        type: "password",
        required: true,
        pattern: "[ -~]+",
        title: "Printable ASCII",
      }),
    ],
    verb: "Unlock",
    submit: ({ token }) =>
      model.unlock(token.trim()).catch((error) => {
        throw error instanceof ApiError && error.status === 401
          ? new ApiError(401, "That is not the token.")
          : error;
      }),
  });
}

/** @param {Model} model */
export function renderStatus(model) {
  const statuses = statusesOf(model);
  const [{ tone, word }] = statuses;
  const { spawning, link, world } = model;
  document.title = [word !== "Live" && word, model.chosen, "Gloam"].filter(Boolean).join(" · ");
  document.body.classList.toggle("stale", link !== "up" || (world !== null && !model.live));
  render(find("health", HTMLElement), h("span", { class: `chip ${tone}` }, word));
  render(
    find("notices", HTMLElement),
    statuses.map(
      (status) =>
        status.more &&
        h(
          "p",
          { class: status.tone },
          h("b", {}, `${status.word}.`),
          ` ${status.more} `,
          link === "locked" &&
            h("button", { class: "link", onclick: () => askForToken(model) }, "Enter it"),
        ),
    ),
    spawning &&
      h(
        "p",
        {},
        h("b", {}, `${spawning.count} × ${spawning.kind}.`),
        " Click a place, or press ",
        h("kbd", {}, "Enter"),
        " for the middle. ",
        h("kbd", {}, "Esc"),
        " cancels.",
      ),
  );
}
