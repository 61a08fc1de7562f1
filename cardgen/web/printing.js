// @ts-check
// The print view: the form, what it comes to, and the download.

import { EDITION, choose, clear, entries, form, showCount } from "./choices.js";
import { $, fill, make, setText } from "./dom.js";
import { call } from "./engine.js";
import { explain, faultList, fetchFile } from "./form.js";
import { outcome } from "./outcome.js";
import { showSpread } from "./pictures.js";
import { go, openGame } from "./place.js";
import { inTurn } from "./turns.js";
import { msg, msgc, msgn } from "./words.js";
import { showZoom } from "./zoom.js";

/** @import { Entries, Refusal, State, View } from "./types.js" */

const summary = make("div", { id: "summary" }, make("p.note", {}, msg("Drawing…")));
const refusal = make("div", { id: "refusal" });
const firstSheet = make("div.spread", { id: "first" });
const said = make("p", { id: "how", role: "status" });
const button = make("button.primary", { id: "download" }, msg("Download the PDFs"));
const panel = make("div", { id: "outcome" }, refusal, summary, firstSheet, make("div.finish", {}, said, button));
/** @type {State} */
let state;
let estimated = "";
let asking = { stamp: "", turn: new AbortController() };
/** @type {{key: string, page: import("./types.js").Page, words: string}[]} */
let sides = [];

/** @param {Refusal | null} refused */
function refuse(refused) {
  explain(form, refused?.fields ?? {});
  fill(refusal, faultList(refused?.faults ?? []));
  panel.classList.toggle("refused", Boolean(refused));
  if (refused) setText(said, Object.values(refused.fields)[0] ?? msg("This cannot be printed until the error is mended."));
}

/** @param {Entries} changes */
function change(changes) {
  choose({ ...state.edition, ...changes });
  const edition = Object.entries(changes).filter(([name]) => EDITION.includes(name));
  if (edition.length) go(Object.fromEntries(edition), true);
  else printView.show(state);
}

/** @param {import("./outcome.js").Estimate} estimate */
function showEstimate(estimate) {
  const focused = summary.contains(document.activeElement);
  fill(summary, outcome(estimate, change));
  if (focused) $("#costs")?.focus();
  if (estimate.pupils) showCount(estimate.pupils);
  const words = [msg("The first sheet"), msg("Back of the first sheet")];
  sides = estimate.first.map((page, index) => ({ key: `${index + 1}`, page, words: words[index] }));
  showSpread(firstSheet, sides.slice(0, 1).map((side) => ({ ...side.page, words: side.words })), () => go({ zoom: "1" }));
  showZoom();
  const warnings = estimate.faults.length;
  fill(said, msg("Print at actual size (100%), not “fit to page”."));
  if (warnings) said.append(make("span.caution", {}, msgn("Read the {n} warning first.", "Read the {n} warnings first.", warnings)));
}

/** @param {object} request */
const stampOf = (request) => JSON.stringify([request, state.saves]);

/** @param {import("./types.js").Progress} told */
function progress({ doing, done, total }) {
  if (panel.ariaBusy === "true" && done < total) setText(said, total > 1 ? `${doing} ${done} / ${total}` : doing);
}

const update = inTurn(async () => {
  const request = entries(state);
  const stamp = stampOf(request);
  panel.ariaBusy = `${stamp !== estimated}`;
  if (stamp === estimated) return;
  estimated = "";
  asking = { stamp, turn: new AbortController() };
  // The status line tells of an engine that has stopped.
  const estimate = await call("estimate", request, { signal: asking.turn.signal, progress }).catch(() => null);
  if (!estimate) return;
  estimated = stamp;
  panel.ariaBusy = "false";
  refuse(estimate.refused ?? null);
  if (!estimate.refused) showEstimate(estimate);
});

/** @param {string} request */
async function save(request) {
  const answer = await fetchFile(request, entries(state), said);
  if (answer?.refused) {
    refuse(answer.refused);
    $('[aria-invalid="true"]', form)?.focus();
  } else if (answer?.faults?.length) {
    // Writing the files makes a few checks that the estimate does not.
    $(".found", summary)?.remove();
    $("dl", summary)?.after(faultList(answer.faults));
    said.append(make("span.caution", {}, msgn("Read the {n} warning first.", "Read the {n} warnings first.", answer.faults.length)));
  }
}

/** @type {View} */
export const printView = {
  name: "print",
  words: msgc("view", "Print"),
  show(latest) {
    state = latest;
    if (stampOf(entries(state)) !== asking.stamp) asking.turn.abort();
    update();
  },
  zoomable: () => sides,
};

fill($("#print"), form, panel);
button.onclick = () => save("download");
$("#test-sheet").onclick = () => save("test-sheet");
$("#clear-form").onclick = () => {
  clear();
  printView.show(state);
};
form.onsubmit = (/** @type {Event} */ event) => event.preventDefault();
form.oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
  if (target.name === "game") openGame(target.value, "print");
  else change({ [target.name]: target.type === "checkbox" ? target.checked : target.value });
};
addEventListener("forgotten", () => (estimated = ""));
