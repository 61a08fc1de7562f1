// @ts-check
// The view in which a game is edited: its cards in a strip, one of them on the bench, and what it is made of.

import { acceptPictures, comparedPlate } from "./art.js";
import { bench, chosen, edit, look, onLook, retrace, whenEdited, whenLooked } from "./bench.js";
import { isFlipped, showPages } from "./cards.js";
import { $, chips, keep, make, setText } from "./dom.js";
import { edits } from "./engine.js";
import { faultsByCard } from "./faults.js";
import { focusSlot, inspector, showInspector } from "./inspector.js";
import { mendOnClick } from "./mending.js";
import { notify } from "./notice.js";
import { newFace, picturesShown, showFace } from "./pictures.js";
import { go, place } from "./place.js";
import { openSource, showSource } from "./source.js";
import { showStage, stage } from "./stage.js";
import { msg, msgc } from "./words.js";

/** @import { Card, Proof, State, View } from "./types.js" */

// The gallery's size, so that both show the same pictures.
const PIXELS = 340;
const SIDES = [["", msgc("side", "Front")], ["back", msgc("side", "Back")]];

/** @param {string} id @param {string} words @param {() => unknown} act */
function tool(id, words, act) {
  const button = make("button", { id, onclick: () => button.getAttribute("aria-disabled") === "true" || act() }, words);
  return button;
}

/** @param {string} request */
async function addCard(request) {
  const answer = await edit(request);
  if (!answer.edited) return;
  go({ element: "", side: "" }, true);
  focusSlot(bench.face?.fields.find(({ field }) => !["id", "count", "tags"].includes(field))?.field ?? "id");
}

async function removeCard() {
  const name = bench.face?.card.name || bench.face?.card.id || "";
  const answer = await edit("remove-card");
  if (answer.edited) notify(msg("Removed {name}. Undo brings it back.", { name }));
}

const undo = tool("undo", msg("Undo"), () => retrace("undo"));
const redo = tool("redo", msg("Redo"), () => retrace("redo"));
const cardTools = [
  tool("add-card", msg("Add a card"), () => addCard("add-card")),
  tool("copy-card", msg("Copy"), () => addCard("copy-card")),
  tool("remove-card", msg("Remove"), removeCard),
];
const sides = make("div.chips", { id: "sides", role: "group", "aria-label": msgc("side", "Side") });
const strip = make("ul", { id: "strip", "aria-label": msgc("view", "Cards") });
const pages = make("div.pager");
// The strip has the cards that were sought in the gallery.
const showAll = make("button.link", { id: "show-all", onclick: () => go({ find: "", tag: "", deck: "", from: 0 }) }, msg("Show every card"));
const fixed = make("p", { id: "fixed" }, msg("This game is kept as it is. Your first edit makes a copy of it."));
const unread = make("p", { id: "unread" }, msg("The cards cannot be read. Choose the fault below to mend it, or undo."));
const section = make(
  "section",
  { id: "edit", hidden: true },
  make("div.bar", {}, make("div.tools", {}, undo, redo), make("div.tools", {}, cardTools), sides, tool("open-files", msg("Files"), () => openSource({}))),
  fixed,
  make("div.bench", {}, make("div.cards", {}, showAll, strip, pages), stage, inspector, unread),
);
let inView = "";

/** @param {Proof | null} proof */
function showStrip(proof) {
  const faults = faultsByCard(proof?.faults ?? []);
  const current = bench.face?.card.id ?? "";
  const printed = proof?.cards ?? [];
  const cards = [...printed, ...(bench.face?.spare ?? []).filter(({ id }) => !printed.some((card) => card.id === id))];
  const stop = cards.some(({ id }) => id === current) ? current : cards[0]?.id;
  const create = (/** @type {Card} */ { id }) => make("li", {}, make("button.bare", { onclick: () => go({ card: id }) }, newFace(), make("span.name"), make("span.count")));
  keep(strip, cards, (/** @type {Card} */ card) => card.id, create, (/** @type {HTMLElement} */ tile, /** @type {Card} */ card) => {
    showFace($(".face", tile), card, Boolean(place.side), PIXELS, "");
    setText($(".name", tile), card.name || card.id);
    setText($(".count", tile), `×${card.count}`);
    $("button", tile).setAttribute("aria-current", card.id === current);
    $("button", tile).tabIndex = card.id === stop ? 0 : -1;
    tile.classList.toggle("failed", (faults.get(card.id) ?? []).length > 0);
  });
  showPages(pages, proof);
  showAll.hidden = !(place.find || place.tag || place.deck);
  if (stop === current && inView !== current) {
    inView = current;
    $('[aria-current="true"]', strip)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

function showBench() {
  const { face, past, state } = bench;
  if (section.hidden) return;
  undo.setAttribute("aria-disabled", !past?.undo);
  redo.setAttribute("aria-disabled", !past?.redo);
  undo.title = past?.undo ?? "";
  redo.title = past?.redo ?? "";
  for (const button of cardTools) button.setAttribute("aria-disabled", !face);
  fixed.hidden = !past?.fixed;
  unread.hidden = Boolean(face) || !past;
  stage.hidden = inspector.hidden = !face;
  chips(sides, face?.two_sides ? SIDES : [], face?.side === "back" ? "back" : "", (/** @type {string} */ side) => go({ side, element: "" }));
  showStrip(state?.proof ?? null);
  if (!face) return;
  showInspector(face);
  showStage(comparedPlate());
}

/** @param {KeyboardEvent} event */
strip.onkeydown = (event) => {
  const by = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
  const buttons = [...strip.querySelectorAll("button")];
  const next = by && buttons[buttons.indexOf(event.target) + by];
  if (!next) return;
  event.preventDefault();
  next.focus();
  go({ card: next.parentElement.dataset.key }, true);
};

/** In a text field, the keys undo its own typing. @param {KeyboardEvent} event */
function undoByKey(event) {
  const key = event.key.toLowerCase();
  if (section.hidden || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  if (document.activeElement?.matches("textarea, dialog *")) return;
  event.preventDefault();
  retrace(key === "y" || event.shiftKey ? "redo" : "undo");
}

/** From a card in the zoom. */
function editZoomed() {
  go({ view: "edit", zoom: "", card: place.zoom, side: isFlipped(place.zoom) ? "back" : "", element: "" });
}

if (edits()) {
  document.body.classList.add("edits");
  $("main").prepend(section);
  $("#zoom-close").before(tool("zoom-edit", msgc("view", "Edit"), editZoomed));
  addEventListener("keydown", undoByKey);
  addEventListener("shown", (event) => {
    bench.state = /** @type {CustomEvent<State>} */ (event).detail;
    showSource(bench.state).catch(() => {});
  });
  stage.ondblclick = () => place.element && focusSlot(chosen()?.handles[0].field || "text", !chosen()?.handles[0].field);
  onLook(showBench);
  acceptPictures();
  mendOnClick();
}

/** @type {View} */
export const editView = {
  name: "edit",
  words: msgc("view", "Edit"),
  proofs: true,
  show(state) {
    bench.state = state;
    look();
    showBench();
  },
  async first() {
    // An edit's picture does not wait for the second look that the watcher asks for, on seeing its save.
    await whenEdited().then(picturesShown);
    await whenLooked().then(picturesShown);
  },
};
