// One card or page, as large as the window allows or larger.

import { $, fill, setText } from "./dom.js";
import { listFaults } from "./faults.js";
import { newFace, newPage, showFace, showPage } from "./pictures.js";
import { go, place } from "./place.js";
import { part } from "./store.js";
import { msg } from "./words.js";

const dialog = $("#zoom");
const stage = $("#zoom-stage");
const zoomed = part("zoom", { source: () => [] });

/**
 * Shows the item that the address names. `items` gives what can be stepped through, and is `settled` once it is up to date.
 * Each has a `key`, `words` and `stale`, and either a `page`, or a `card` with `flipped`, `flip` and `faults`.
 * One that is not loaded has only its `key`, and `at`, the place where it is.
 */
export function showZoom(items = zoomed.source, settled = true) {
  zoomed.source = items;
  const item = items().find((each) => each.key === place.zoom && !each.at);
  if (!item) {
    if (settled || !place.zoom) dialog.close();
    return;
  }
  if (!dialog.open || stage.firstChild.matches(".face") !== Boolean(item.card)) {
    fill(stage, item.card ? newFace() : newPage());
    dialog.classList.toggle("closer", !item.card);
    if (!dialog.open) dialog.showModal();
  }
  const closer = dialog.classList.contains("closer");
  if (item.card) showFace(stage.firstChild, item.card, item.flipped, closer ? 1600 : 900, item.words);
  else showPage(stage.firstChild, item.page, 1800, item.words);
  setText($("#zoom-title"), item.words);
  $("#zoom-stale").hidden = !item.stale;
  $("#zoom-closer").setAttribute("aria-pressed", closer);
  $("#zoom-flip").hidden = !item.card?.back;
  $("#zoom-flip").onclick = item.flip ?? null;
  listFaults($("#zoom-faults"), item.faults ?? [], 5, item.card?.id);
}

function step(by) {
  const items = zoomed.source();
  const next = items[items.findIndex((each) => each.key === place.zoom) + by];
  if (next) go({ zoom: next.key, ...next.at }, true);
}

const close = () => go({ zoom: "" });

$("#zoom-previous").ariaLabel = msg("Previous");
$("#zoom-next").ariaLabel = msg("Next");
$("#zoom-flip").textContent = msg("Flip");
$("#zoom-closer").textContent = msg("Closer");
$("#zoom-close").textContent = msg("Close");
$("#zoom-stale").textContent = msg("Out of date: this is the last good picture, from before an error.");
$("#zoom-previous").onclick = () => step(-1);
$("#zoom-next").onclick = () => step(1);
$("#zoom-close").onclick = close;
$("#zoom-closer").onclick = () => {
  dialog.classList.toggle("closer");
  showZoom();
};
dialog.oncancel = (event) => (event.preventDefault(), close());
dialog.onclick = (event) => event.target === dialog && close();
dialog.onkeydown = (event) => {
  const id = { ArrowLeft: "previous", ArrowRight: "next", f: "flip", z: "closer" }[event.key];
  if (!id || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, textarea, select")) return;
  event.preventDefault();
  $(`#zoom-${id}`).click();
};
