// @ts-check
// The editor's questions: a name, a choice, an icon, and which of two changes to keep.

import { field } from "../controls.js";
import { $, fill, make, setText } from "../dom.js";
import { call } from "../engine.js";
import { refusalWords } from "../notice.js";
import { newPage, showPage } from "../pictures.js";
import { msg } from "../words.js";

/** @import { Refusal } from "../types.js" */

/**
 * Gives what it was closed with, which is nothing if it was cancelled.
 * @param {string} title @param {(close: (value?: string) => void) => Node[]} content @returns {Promise<string>}
 */
export function inDialog(title, content, kind = "asking") {
  const dialog = make(`dialog.${kind}`, { "aria-label": title });
  const close = (value = "") => dialog.close(value);
  const cancel = make("button.close", { type: "button", "aria-label": msg("Close"), onclick: () => close() }, "×");
  document.body.append(fill(dialog, make("h2", {}, title), content(close), cancel));
  dialog.showModal();
  return new Promise((done) => (dialog.onclose = () => (dialog.remove(), done(dialog.returnValue))));
}

/**
 * It stays open, with what was typed, until `submit` gives an answer that is no refusal.
 * @param {string} title @param {(name: string) => Promise<any>} submit @param {{name?: string, more?: Node}} [options]
 */
export async function askName(title, submit, { name = "", more } = {}) {
  const input = make("input", { name: "name", value: name, required: true, maxLength: 60, autocomplete: "off", autocapitalize: "off" });
  const form = make("form", {}, field(msg("Its name"), input), more, make("button.primary", {}, msg("OK")));
  let answer = /** @type {any} */ ({});
  const closed = inDialog(title, (close) => {
    form.onsubmit = async (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      if (form.inert) return;
      form.inert = true;
      answer = await submit(input.value);
      form.inert = false;
      if (!answer.refused) return close();
      setText($(".wrong", form), refusalWords(answer.refused));
      input.focus();
    };
    return [form];
  });
  input.select();
  await closed;
  return answer;
}

/** Both texts, each with a button that keeps it. @param {string[]} both @param {(prefer: string) => void} keep */
export function bothOf([mine, theirs], keep) {
  const side = (/** @type {string} */ text, /** @type {string} */ words, /** @type {string} */ prefer) =>
    make("div", {}, make("pre", { "data-empty": msg("(nothing)") }, text), make("button", { type: "button", onclick: () => keep(prefer) }, words));
  return make("div.both", {}, side(mine, msg("Keep this page’s"), "mine"), side(theirs, msg("Keep the one saved elsewhere"), "theirs"));
}

/** @param {Refusal & {both: string[]}} refusal */
export const askWhich = ({ faults, both }) =>
  inDialog(msg("Which is to stay?"), (close) => [make("p", { tabIndex: -1, autofocus: true }, faults[0].message), bothOf(both, close)]);

/** @param {{words: string, choices: string[][]}} question */
export const askChoice = ({ words, choices }) =>
  inDialog(words, (close) => [make("div.choices", {}, choices.map(([value, text]) => make("button", { onclick: () => close(value) }, text)))]);

/** @param {object} subject */
export async function askIcon(subject) {
  const { icons = [] } = await call("icons", subject);
  const tile = (/** @type {any} */ icon, /** @type {(name: string) => void} */ close) => {
    const picture = newPage();
    showPage(picture, icon, 96, "");
    return make("button", { type: "button", onclick: () => close(icon.name) }, picture, icon.name);
  };
  return inDialog(msg("Choose an icon"), (close) => [make("div.icons", {}, icons.map((/** @type {any} */ icon) => tile(icon, close)))]);
}
