// The gallery.

import { pager } from "./controls.js";
import { $, chips, keep, make, setText } from "./dom.js";
import { faultsByCard, listFaults } from "./faults.js";
import { newFace, showFace } from "./pictures.js";
import { go, place, position } from "./place.js";
import { say } from "./words.js";
import { showZoom, zoom } from "./zoom.js";

const PER_PAGE = 120;
const MOST_TAGS = 60;
const FAULTY = "!faults";
const gallery = $("#gallery");
// Cards that lie the other way up from the rest.
const turned = new Set();
let proof = null;
let items = [];

function flip(id) {
  if (!turned.delete(id)) turned.add(id);
  showCards(proof);
  showZoom();
}

function newTile({ key }) {
  return make(
    "li.tile",
    {},
    make("button.bare.look", { onclick: () => zoom(() => items, key) }, newFace(), make("span.stale", {}, say.stale)),
    make(
      "div.caption",
      {},
      make("span.names", {}, make("span.name"), make("code")),
      make("span.count"),
      make("button.flip", { onclick: () => flip(key), title: say.flip, tabIndex: -1 }),
    ),
    make("ul.beside"),
  );
}

function showTile(tile, { card, flipped, faults, words }) {
  showFace($(".face", tile), card, flipped, 400, words);
  setText($(".name", tile), card.name || card.id);
  setText($("code", tile), card.name ? card.id : "");
  setText($(".count", tile), `×${card.count}`);
  $(".flip", tile).hidden = !card.back;
  $(".flip", tile).setAttribute("aria-label", `${say.flip}: ${card.id}`);
  $(".flip", tile).setAttribute("aria-pressed", flipped);
  $(".stale", tile).hidden = !card.stale;
  tile.classList.toggle("failed", faults.some((fault) => fault.severity === "error"));
  listFaults($(".beside", tile), faults, 1);
}

export function showCards(latest) {
  proof = latest;
  const cards = proof?.cards ?? [];
  const faults = faultsByCard(proof?.faults ?? []);
  const tags = [...new Set(cards.flatMap((card) => card.tags))].slice(0, MOST_TAGS).map((tag) => [tag, tag]);
  const filters = [["", say.all], ...(faults.size ? [[FAULTY, say.withFaults]] : []), ...tags];
  const tag = filters.some(([key]) => key === place.tag) ? place.tag : "";
  const sought = $("#find").value.trim().toLowerCase();
  items = cards
    .filter((card) => (tag === FAULTY ? faults.has(card.id) : !tag || card.tags.includes(tag)))
    .filter((card) => `${card.id} ${card.name}`.toLowerCase().includes(sought))
    .map((card) => {
      const flipped = Boolean(card.back) && turned.has(card.id) !== Boolean(place.backs);
      const words = say.side(card.name || card.id, flipped);
      return { key: card.id, card, flipped, words, faults: faults.get(card.id) ?? [], flip: () => flip(card.id) };
    });
  const pages = Math.ceil(items.length / PER_PAGE);
  const page = position("from", pages);
  const copies = items.reduce((sum, { card }) => sum + card.count, 0);
  setText($("#tally"), !proof ? say.drawing : items.length ? say.tally(items.length, copies, proof.size) : say.noCards);
  chips($("#tags"), filters, tag, (chosen) => turnTo({ tag: chosen, from: 0 }));
  keep(gallery, items.slice(page * PER_PAGE, (page + 1) * PER_PAGE), (item) => item.key, newTile, showTile);
  const span = (n) => say.span(n * PER_PAGE + 1, Math.min(items.length, (n + 1) * PER_PAGE), items.length);
  pager($("#more-cards"), page, pages, span, (from) => turnTo({ from }));
  $("#flip-all").hidden = !cards.some((card) => card.back);
  $("#flip-all").setAttribute("aria-pressed", Boolean(place.backs));
  if (!$('.look[tabindex="0"]', gallery)) rove($(".look", gallery));
}

function turnTo(changes) {
  go(changes);
  gallery.parentElement.scrollTop = 0;
}

/** The gallery is one stop for the Tab key, and the arrows move inside it. */
function rove(stop) {
  for (const look of gallery.querySelectorAll(".look")) look.tabIndex = look === stop ? 0 : -1;
}

gallery.addEventListener("focusin", (event) => rove($(".look", event.target.closest(".tile"))));
gallery.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const tiles = [...gallery.children];
  const tile = event.target.closest(".tile");
  const columns = getComputedStyle(gallery).gridTemplateColumns.split(" ").length;
  const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (event.key === "f") flip(tile.dataset.key);
  if (!by) return;
  event.preventDefault();
  $(".look", tiles[tiles.indexOf(tile) + by] ?? tile).focus();
};
$("#find").placeholder = say.find;
$("#find").oninput = () => turnTo({ from: 0 });
$("#flip-all").onclick = () => {
  turned.clear();
  go({ backs: place.backs ? "" : "1" });
};
