// Reloads the content, and lists what the server found wrong with it.
import { ApiError } from "../core/api.js";
import { h } from "../core/dom.js";
import { causeOf, openDialog, toast } from "./dialog.js";

/** @import {Model} from "../core/model.js" */
/** @import {Problem} from "../core/shapes.js" */

/** @param {string} title @param {string} outcome @param {Problem[]} problems */
function list(title, outcome, problems) {
  const lines = problems.map(({ file, line, message }) => {
    const where = [file, line].filter(Boolean).join(":");
    return h("div", {}, h("span", { class: "dim" }, where && `${where}: `), message);
  });
  openDialog({
    title,
    wide: true,
    body: [h("p", { class: "dim" }, outcome), h("pre", { tabindex: 0 }, lines)],
  });
}

/**
 * @param {{id: string, name: string, error?: string, errors?: Problem[]}} process
 * @returns {Problem[]}
 */
function problemsOf({ id, name, error, errors = [] }) {
  return error ? [{ file: `${name} (${id})`, line: null, message: error }, ...errors] : [];
}

/** @param {Model} model */
export async function reload(model) {
  try {
    const { notes, warning } = await model.api.post("reload");
    model.refresh();
    if (warning) toast(`Not finished: ${warning}.`, "bad");
    else if (notes.length) list("Reloaded, with notes", "Every world has the new content.", notes);
    else toast("Reloaded.");
  } catch (error) {
    const { errors, processes } = error instanceof ApiError ? error.body : {};
    if (Array.isArray(processes))
      list(
        "Reloaded in part",
        "These did not confirm it; the rest have it.",
        processes.flatMap(problemsOf),
      );
    else if (Array.isArray(errors))
      list("The reload was refused", "The old content runs on.", errors);
    else toast(`The reload failed: ${causeOf(error)}`, "bad");
  }
}
