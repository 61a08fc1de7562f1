// @ts-check
// The export view: files for a print service or an online table, in the edition on show.

import { field, showField } from "./controls.js";
import { $, fill, keep, make } from "./dom.js";
import { entry, explain, faultList, fetchFile, row, stepList } from "./form.js";
import { msg, msgc } from "./words.js";

/** @import { State, Target, View } from "./types.js" */

const targets = make("div.targets", { role: "radiogroup", "aria-label": msg("Export to") });
const result = make("div", { id: "exported" });
const said = make("p", { role: "status" });
const form = make(
  "form",
  { id: "exporting", noValidate: true, autocomplete: "off" },
  make(
    "div.scroll",
    {},
    make("h2", {}, msg("Export to")),
    targets,
    row(
      field(msg("Resolution (dpi)"), entry("dpi", "300")),
      field(msg("Bleed (mm)"), entry("bleed", "0", "decimal")),
      field(msg("Round corners (mm)"), entry("corners", "0", "decimal")),
      field(msg("Web address of the pictures’ folder (optional)"), make("input", { name: "base_url", inputMode: "url" })),
    ),
    result,
  ),
  make("div.finish", {}, said, make("button.primary", {}, msg("Download the files"))),
);
const fields = form.elements;
/** @type {State} */
let state;

/** @param {Target} target */
function newTarget({ id, name, about }) {
  return make("label", {}, make("input", { type: "radio", name: "to", value: id }), make("b", {}, name), make("span", {}, about));
}

function fitFields() {
  fields.to.value ||= state.opened.targets[0].id;
  for (const name of ["dpi", "bleed", "corners"]) showField(fields[name], fields.to.value === "png");
  showField(fields.base_url, fields.to.value === "tts");
}

/** @type {View} */
export const exportView = {
  name: "export",
  words: msgc("view", "Export"),
  proofs: true,
  show(latest) {
    state = latest;
    keep(targets, state.opened.targets, (/** @type {Target} */ { id }) => id, newTarget, () => {});
    fitFields();
  },
};

fill($("#export"), form);
form.oninput = () => {
  fitFields();
  fill(result);
  fill(said);
};
form.onsubmit = async (/** @type {Event} */ event) => {
  event.preventDefault();
  const request = { game: state.game.key, ...state.edition, ...Object.fromEntries(new FormData(form)) };
  const answer = await fetchFile("export", request, said);
  if (!answer) return;
  explain(form, answer.refused?.fields ?? {});
  fill(result, faultList((answer.refused ?? answer).faults), stepList(msg("What to do next"), answer.steps ?? []));
  if (answer.refused) fill(said, msg("Nothing was exported."));
  $('[aria-invalid="true"]', form)?.focus();
  result.scrollIntoView({ block: "nearest" });
};
