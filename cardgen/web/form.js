// @ts-check
// What the forms that end in a download share.

import { $, fill, make, setText } from "./dom.js";
import { download } from "./engine.js";
import { listFaults } from "./faults.js";
import { job } from "./jobs.js";
import { msg } from "./words.js";

/** @import { Fault, Refusal } from "./types.js" */

const MOST_FAULTS = 5;

/** @param {string} words @param {...unknown} rows */
export const step = (words, ...rows) => make("div.step", {}, make("h2", {}, words), rows);

/** Tells in `said` how far a request has come. @param {HTMLElement} said */
export const progressIn = (said) => (/** @type {import("./types.js").Progress} */ { doing, done, total }) => {
  if (done < total) setText(said, total > 1 ? `${doing} ${done} / ${total}` : doing);
};

/** Puts each wrong entry's explanation beside its field. @param {HTMLFormElement} form @param {Refusal["fields"]} wrong */
export function explain(form, wrong) {
  for (const note of form.querySelectorAll(".wrong")) {
    // A list marks its own menus.
    if (note.closest(".list")) continue;
    const control = $("[name]", note.parentElement);
    const words = wrong[control.name] ?? "";
    note.id = `wrong-${control.name}`;
    setText(note, words);
    control.setAttribute("aria-invalid", Boolean(words));
    control.setAttribute("aria-describedby", note.id);
    if (words) control.closest("details")?.setAttribute("open", "");
  }
}

/** @param {Fault[]} faults */
export function faultList(faults) {
  const list = make("ul.found");
  listFaults(list, faults, MOST_FAULTS);
  return faults.length ? list : null;
}

/** @param {string} title @param {string[]} steps */
export function stepList(title, steps) {
  const items = steps.map((words) => make("li", {}, words));
  return steps.length ? make("div", {}, make("h2", {}, title), make("ol.steps", {}, items)) : null;
}

/**
 * Downloads behind a progress bar, and says in `said` what came of it. Gives the answer, or null if there was none.
 * @param {string} request @param {object} entries @param {HTMLElement} said @param {Record<string, Blob>} [files]
 */
export async function fetchFile(request, entries, said, files = {}) {
  try {
    const answer = await job(msg("Making the files…"), (options) => download(request, entries, { ...options, files }));
    if (!answer) fill(said, msg("Cancelled. Nothing was saved."));
    else if (!answer.refused) fill(said, msg("Saved {name} among your downloads.", { name: answer.name }));
    return answer;
  } catch (error) {
    console.warn(error);
    fill(said, msg("The files could not be made, because cardgen has stopped."));
    return null;
  }
}
