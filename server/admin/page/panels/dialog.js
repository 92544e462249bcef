// Dialogs, and the short messages that say how an act went.
import { ApiError } from "../core/api.js";
import { find, h } from "../core/dom.js";

/** @import {Attributes, Child} from "../core/dom.js" */

const TOAST_MS = { good: 3000, bad: 8000 };
const MOST_TOASTS = 3;

/** @param {string} text @param {"good" | "bad"} [tone] */
export function toast(text, tone = "good") {
  const toasts = find("toasts", HTMLElement);
  const element = h("p", { class: tone }, text);
  toasts.append(element);
  if (toasts.children.length > MOST_TOASTS) toasts.firstElementChild?.remove();
  setTimeout(() => element.remove(), TOAST_MS[tone]);
}

/** The server's reason for a refusal. Any other error is thrown on. @param {unknown} error */
export function causeOf(error) {
  if (error instanceof ApiError) return error.message;
  throw error;
}

/** @param {string} label @param {string} name @param {Attributes} [attributes] */
export function field(label, name, attributes = {}) {
  return h("label", {}, label, h("input", { name, autocomplete: "off", ...attributes }));
}

/** @param {string} label @param {string} name @param {[value: string | number, text: string][]} options */
export function choice(label, name, options) {
  const select = h(
    "select",
    { name, "aria-label": label },
    options.map(([value, text]) => h("option", { value }, text)),
  );
  return h("label", {}, label, select);
}

/**
 * @typedef {object} Form
 * @property {string} title
 * @property {Child[]} body
 * @property {boolean} [wide]
 * @property {string} [verb] On the button that submits it.
 * @property {(values: Record<string, string>) => Promise<unknown>} [submit]
 *   A refusal leaves the dialog open, with the cause and all that was typed.
 */

/** @param {Form} form */
export function openDialog({ title, body, wide, verb, submit }) {
  const refusal = h("p", { class: "refusal", role: "alert" });
  const close = h(
    "button",
    { type: "button", onclick: () => dialog.close() },
    submit ? "Cancel" : "Close",
  );
  const form = h(
    "form",
    {},
    h("h2", {}, title),
    ...body,
    refusal,
    h("div", { class: "buttons" }, close, submit && h("button", { class: "primary" }, verb)),
  );
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { class: wide ? "wide" : "", "aria-label": title }, form);
  let waiting = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (waiting) return;
    waiting = true;
    try {
      await submit?.(
        Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, `${value}`])),
      );
      dialog.close();
    } catch (error) {
      refusal.textContent = causeOf(error);
    } finally {
      waiting = false;
    }
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
