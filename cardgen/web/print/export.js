// @ts-check
// The export view: files for a print service or an online table, in the edition on show.

import { $, fill, make } from "../dom.js";
import { explain, faultList, fetchFile, stepList } from "../form.js";
import { recall, remember } from "../memory.js";
import { part, stampOf, state } from "../store.js";
import { msg, msgc } from "../words.js";
import { applying, entered, showOptions } from "./options.js";

/** @import { Entries, Target, View } from "../types.js" */

const MEMORY = "export";

// `shown` is the stamp of the request that the result is of.
const exporting = part("export", { typed: /** @type {Entries} */ ({ dpi: "300", bleed: "0", corners: "0", ...recall(MEMORY) }), shown: "" });

/** @param {Target} target */
function newTarget({ id, name, about }) {
  return make("label", {}, make("input", { type: "radio", name: "to", value: id }), make("b", {}, name), make("span", {}, about));
}

const targets = make("div.targets", { role: "radiogroup", "aria-label": msg("Export to") }, state.forms.targets.map(newTarget));
const controls = make("div.options");
const result = make("div", { id: "exported" });
const said = make("p", { role: "status" });
const form = make(
  "form",
  { id: "exporting", noValidate: true, autocomplete: "off" },
  make("div.scroll", {}, make("h2", {}, msg("Export to")), targets, controls, result),
  make("div.finish", {}, said, make("button.primary", {}, msg("Download the files"))),
);

/** Gives the entries that count. */
function showForm() {
  const [options, values] = applying(state.forms.jobs.export, exporting.typed);
  form.elements.to.value = values.to;
  showOptions(controls, options.filter(({ name }) => name !== "to"), values);
  const request = { game: state.game.key, ...state.edition, ...values };
  if (exporting.shown !== stampOf(request)) for (const stale of [result, said]) fill(stale);
  return request;
}

/** @type {View} */
export const exportView = { name: "export", words: msgc("view", "Export"), withGallery: true, show: showForm };

fill($("#export"), form);
form.oninput = (/** @type {Event} */ event) => {
  Object.assign(exporting.typed, entered(event));
  remember(MEMORY, exporting.typed);
  showForm();
};
form.onsubmit = async (/** @type {Event} */ event) => {
  event.preventDefault();
  const request = showForm();
  exporting.shown = stampOf(request);
  const chosen = [...controls.querySelectorAll("[type=file]")].filter(({ files }) => files.length);
  const answer = await fetchFile("export", request, said, Object.fromEntries(chosen.map(({ name, files }) => [name, files[0]])));
  if (!answer) return;
  explain(form, answer.refused?.fields ?? {});
  const leftOut = (answer.notes ?? []).map((/** @type {string} */ words) => make("p.caution", {}, words));
  fill(result, leftOut, faultList((answer.refused ?? answer).faults), stepList(msg("What to do next"), answer.steps ?? []));
  if (answer.refused) fill(said, msg("Nothing was exported."));
  // Another game may be on show by now.
  showForm();
  $('[aria-invalid="true"]', form)?.focus();
  result.scrollIntoView({ block: "nearest" });
};
