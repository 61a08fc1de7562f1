// One card or page, as large as the window allows or larger.

import { $, fill, setText } from "./dom.js";
import { listFaults } from "./faults.js";
import { newFace, newPage, showFace, showPage } from "./pictures.js";

const dialog = $("#zoom");
const stage = $("#zoom-stage");
let source = () => [];
let current = "";

/**
 * `items` is called again after each save, and gives what can be stepped through.
 * Each has a `key` and `words`, and either a `page`, or a `card` with `flipped`, `flip` and `faults`.
 */
export function zoom(items, key) {
  [source, current] = [items, key];
  const item = items().find((each) => each.key === key);
  fill(stage, item.card ? newFace() : newPage());
  dialog.classList.toggle("closer", !item.card);
  dialog.showModal();
  showZoom();
}

export function showZoom() {
  if (!dialog.open) return;
  const item = source().find((each) => each.key === current);
  if (!item) return dialog.close();
  const closer = dialog.classList.contains("closer");
  if (item.card) showFace(stage.firstChild, item.card, item.flipped, closer ? 1600 : 900, item.words);
  else showPage(stage.firstChild, item.page, 1800, item.words);
  setText($("#zoom-title"), item.words);
  $("#zoom-closer").setAttribute("aria-pressed", closer);
  $("#zoom-flip").hidden = !item.card?.back;
  $("#zoom-flip").onclick = item.flip ?? null;
  listFaults($("#zoom-faults"), item.faults ?? [], 5);
}

function step(by) {
  const items = source();
  current = items[items.findIndex((each) => each.key === current) + by]?.key ?? current;
  showZoom();
}

$("#zoom-previous").onclick = () => step(-1);
$("#zoom-next").onclick = () => step(1);
$("#zoom-close").onclick = () => dialog.close();
$("#zoom-closer").onclick = () => {
  dialog.classList.toggle("closer");
  showZoom();
};
dialog.onclick = (event) => event.target === dialog && dialog.close();
dialog.onkeydown = (event) => {
  const id = { ArrowLeft: "previous", ArrowRight: "next", f: "flip", z: "closer" }[event.key];
  if (!id || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  $(`#zoom-${id}`).click();
};
