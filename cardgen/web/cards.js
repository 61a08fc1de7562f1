// The gallery.

import { label, pager, span } from "./controls.js";
import { $, chips, keep, make, setText } from "./dom.js";
import { faultsByCard, listFaults } from "./faults.js";
import { isInSight, newFace, showFace } from "./pictures.js";
import { go, place } from "./place.js";
import { part } from "./store.js";
import { language, msg, msgc, msgn } from "./words.js";

const FAULTY = "!faults";
// An id is for whoever edits the files. Among Japanese names it is a foreign word, so there it is only a tooltip.
const showsIds = language !== "ja";
const grid = $("#gallery");
const find = $("#find");
const shown = part("gallery", { items: [], neighbours: [[], []] });

// Cards that lie the other way up from the rest.
const turned = () => new Set((place.turned ?? "").split("\n").filter(Boolean));

export const isFlipped = (id, others = turned()) => others.has(id) !== Boolean(place.backs);

function flip(id) {
  const ids = turned();
  if (!ids.delete(id)) ids.add(id);
  go({ turned: [...ids].join("\n") });
}

export function cardsAsked() {
  const { deck = "", tag = "", find = "", from } = place;
  return { needs: place.view === "rules", deck, find, tag: tag === FAULTY ? "" : tag, faulty: tag === FAULTY, page: Math.max(0, parseInt(from) || 0) };
}

export function cardsInSight() {
  const seen = [...grid.querySelectorAll(".tile")].filter((tile) => isInSight($("img", tile)));
  return [...(place.zoom ? [place.zoom] : []), ...seen.map((tile) => tile.dataset.key)];
}

const measure = ({ size: [width, height] }) => msg("{width} × {height} mm", { width, height });

function newTile({ key, card }) {
  if (!card) return make("li.deck", {}, make("h2"), make("span"));
  return make(
    "li.tile",
    {},
    make("button.bare.look", { onclick: () => go({ zoom: key }) }, newFace(), make("span.stale", {}, msg("Last good picture"))),
    make(
      "div.caption",
      {},
      make("span.names", {}, make("span.name"), make("code")),
      make("span.count"),
      make("button.flip", { onclick: () => flip(key), title: msg("Flip"), tabIndex: -1 }),
    ),
    make("ul.beside"),
  );
}

function showTile(tile, { card, deck, flipped, faults, words }) {
  if (!card) {
    setText($("h2", tile), label(deck.id));
    return setText($("span", tile), deck.shape === "box" ? "" : measure(deck));
  }
  const large = card.deck.shape === "board";
  tile.classList.toggle("large", large);
  tile.classList.toggle("panel", card.deck.shape === "box");
  showFace($(".face", tile), card, flipped, large ? 700 : 340, words);
  setText($(".name", tile), card.name || label(card.id));
  setText($("code", tile), showsIds && card.name && card.name !== card.id ? card.id : "");
  $(".names", tile).title = card.id;
  setText($(".count", tile), `×${card.count}`);
  $(".count", tile).hidden = !card.count;
  $(".flip", tile).hidden = !card.back;
  $(".flip", tile).setAttribute("aria-label", `${msg("Flip")}: ${card.name || label(card.id)}`);
  $(".flip", tile).setAttribute("aria-pressed", flipped);
  $(".stale", tile).hidden = !card.stale;
  tile.classList.toggle("failed", faults.some((fault) => fault.severity === "error"));
  listFaults($(".beside", tile), faults, 1, card.id);
}

function tally(gallery) {
  if (!gallery) return msg("Drawing…");
  if (!gallery.kinds && gallery.panels.length) return "";
  if (!gallery.kinds) return gallery.pending ? msg("Looking…") : msg("No cards to show.");
  const parts = [msgn("{n} kind", "{n} kinds", gallery.kinds), msgn("{n} card", "{n} cards", gallery.copies)];
  if (gallery.decks.length === 1) parts.push(measure(gallery.decks[0]));
  if (gallery.stale) parts.push(msg("as last read without an error"));
  return parts.join(" · ");
}

function showFilters(gallery) {
  const all = ["", msgc("cards", "All")];
  const faulty = place.tag === FAULTY || gallery?.faults.some((fault) => fault.marked);
  const tags = (gallery?.tags ?? []).map((tag) => [tag, label(tag)]);
  const filters = [all, ...(faulty ? [[FAULTY, msg("With faults")]] : []), ...tags];
  const decks = [["", msg("Every deck")], ...(gallery?.decks ?? []).map(({ id }) => [id, label(id)])];
  const chosen = (options, value) => (options.some(([key]) => key === value) ? value : "");
  chips($("#tags"), filters, chosen(filters, place.tag), (tag) => turnTo({ tag, from: 0 }));
  chips($("#decks"), decks, chosen(decks, place.deck), (deck) => turnTo({ deck, from: 0 }));
  $("#decks").hidden = decks.length < 3;
  $("#tags").hidden = filters.length < 2;
  if (find.value !== (place.find ?? "")) find.value = place.find ?? "";
}

export function showPages(parent, gallery) {
  const { page = 0, per_page = 1, kinds = 0 } = gallery ?? {};
  const words = (n) => span(n * per_page + 1, Math.min(kinds, (n + 1) * per_page), kinds);
  pager(parent, page, Math.ceil(kinds / per_page), words, (from) => turnTo({ from }));
}

function showCards({ gallery }) {
  const cards = gallery ? [...gallery.cards, ...gallery.panels] : [];
  const faults = faultsByCard(gallery?.faults ?? []);
  const others = turned();
  shown.items = cards.map((card) => {
    const flipped = Boolean(card.back) && isFlipped(card.id, others);
    const name = card.name || label(card.id);
    const side = flipped ? msg("{name}, back", { name }) : msg("{name}, front", { name });
    const words = card.deck.shape === "box" ? `${label(card.deck.id)}: ${name}` : side;
    return { key: card.id, card, flipped, words, stale: card.stale, faults: faults.get(card.id) ?? [], flip: () => flip(card.id) };
  });
  const headed = (item, n) =>
    gallery.decks.length > 1 && item.card.deck.id !== cards[n - 1]?.deck.id
      ? [{ key: `\n${item.card.deck.id}`, deck: item.card.deck }, item]
      : [item];
  setText($("#tally"), tally(gallery));
  showFilters(gallery);
  keep(grid, shown.items.flatMap(headed), (item) => item.key, newTile, showTile);
  const { page = 0, before, after } = gallery ?? {};
  showPages($("#more-cards"), gallery);
  shown.neighbours = [before ? [{ key: before, at: { from: page - 1 } }] : [], after ? [{ key: after, at: { from: page + 1 } }] : []];
  $("#flip-all").hidden = !cards.some((card) => card.back);
  $("#flip-all").setAttribute("aria-pressed", Boolean(place.backs));
  if (!$('.look[tabindex="0"]', grid)) rove($(".look", grid));
}

export const cardsView = {
  name: "cards",
  words: msgc("view", "Cards"),
  withGallery: true,
  show: showCards,
  zoomable: () => [...shown.neighbours[0], ...shown.items, ...shown.neighbours[1]],
};

function turnTo(changes, small = false) {
  go(changes, small);
  grid.parentElement.scrollTop = 0;
}

/** The gallery is one stop for the Tab key, and the arrows move inside it. */
function rove(stop) {
  for (const look of grid.querySelectorAll(".look")) look.tabIndex = look === stop ? 0 : -1;
}

/** The nearest tile in the row above or below. */
function across(tiles, tile, by) {
  const ahead = by > 0 ? tiles.slice(tiles.indexOf(tile)) : tiles.slice(0, tiles.indexOf(tile)).reverse();
  const top = ahead.find((other) => other.offsetTop !== tile.offsetTop)?.offsetTop;
  const away = (other) => Math.abs(other.offsetLeft - tile.offsetLeft);
  return ahead.filter((other) => other.offsetTop === top).sort((one, other) => away(one) - away(other))[0];
}

grid.addEventListener("focusin", (event) => rove($(".look", event.target.closest(".tile"))));
grid.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const tiles = [...grid.querySelectorAll(".tile")];
  const tile = event.target.closest(".tile");
  const along = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (event.key === "f") flip(tile.dataset.key);
  if (!along && !down) return;
  event.preventDefault();
  $(".look", (along ? tiles[tiles.indexOf(tile) + along] : across(tiles, tile, down)) ?? tile).focus();
};
grid.ariaLabel = cardsView.words;
$("#tags").ariaLabel = msg("Tags");
$("#decks").ariaLabel = msg("Decks");
find.placeholder = find.ariaLabel = msg("Find a card");
find.oninput = () => turnTo({ find: find.value, from: 0 }, Boolean(place.find && find.value));
$("#flip-all").textContent = msg("Show backs");
$("#flip-all").onclick = () => go({ turned: "", backs: place.backs ? "" : "1" });
