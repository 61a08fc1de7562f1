// @ts-check
// The view in which a game is edited: a card with its layers and controls, the cards as a table, or the game's settings.

import { isFlipped, showPages } from "../cards.js";
import { $, chips, keep, make, setText } from "../dom.js";
import { edits } from "../engine.js";
import { faultsByCard } from "../faults.js";
import { newFace, picturesShown, showFace } from "../pictures.js";
import { go, place } from "../place.js";
import { part, state, watch } from "../store.js";
import { pause } from "../turns.js";
import { msg, msgc } from "../words.js";
import { drafts, sendLeft, showUnsaved, unsavedList } from "./drafts.js";
import { openFile, showFile } from "./files.js";
import { openFraming } from "./framing.js";
import { focusSlot, inspector, showInspector } from "./inspector.js";
import { arrangeByKey, layersPanel, showLayers } from "./layers.js";
import { mendOnClick } from "./mending.js";
import { acceptFiles, compared } from "./picture.js";
import { chosen, edit, editor, handlesOf, look, retrace, tell, treeOf, typeOf, whenLooked } from "./session.js";
import { addBack, settingsPane, showSettings } from "./settings.js";
import { easel, showStage, stage } from "./stage.js";
import { showTable, tablePane } from "./table.js";
import { ARROWS, TILE_PIXELS, stepAlong, tool } from "./widgets.js";

/** @import { Card, View } from "../types.js" */

// In ms. The other cards and the checks wait until typing has rested this long.
const REST = 350;
const PANES = [["", msg("Layout")], ["table", msg("Table")], ["settings", msg("Game")]];
const SIDES = [["", msgc("side", "Front")], ["back", msgc("side", "Back")]];
// The token of the card that the strip has scrolled to, and the timer of a showing that is due.
const shown = part("edit", { scrolledTo: "", due: 0 });

/** @param {string} request */
async function addCard(request) {
  const answer = await edit(request);
  if (!answer.edited) return;
  go({ element: "", side: "" }, true);
  await whenLooked();
  focusSlot(editor.face?.choices.fields[0] ?? "id")?.select();
}

/** The card that is on show, whichever the address has gone on to name. */
async function removeCard() {
  const { id, name } = editor.face?.card ?? {};
  tell(msg("Removed {name}. Undo brings it back.", { name: name || id || "" }), await edit("remove-card", { card: id }));
}

const undo = tool(msg("Undo"), () => retrace("undo"), { id: "undo" }, false);
const redo = tool(msg("Redo"), () => retrace("redo"), { id: "redo" }, false);
const cardTools = make("div.tools", {}, tool(msg("Add a card"), () => addCard("add-card")), tool(msg("Copy"), () => addCard("copy-card")), tool(msg("Remove"), removeCard));
const panes = make("div.tools", { id: "panes", role: "group", "aria-label": msgc("view", "Edit") });
const sides = make("div.chips", { id: "sides", role: "group", "aria-label": msgc("side", "Side") });
const noBack = tool(msg("Add a back"), addBack, { id: "add-back" });
const strip = make("ul", { id: "strip", "aria-label": msgc("view", "Cards") });
const pages = make("div.pager");
// The strip has the cards that were sought in the gallery.
const showAll = make("button.link", { id: "show-all", onclick: () => go({ find: "", tag: "", deck: "", from: 0 }) }, msg("Show every card"));
const fixed = make("p", { id: "fixed" }, msg("This game is kept as it is. Your first edit makes a copy of it."));
const unread = make("p", { id: "unread" }, msg("The cards cannot be read. Choose the fault below to mend it, or undo."));
const layout = make("div", { id: "layout" }, make("div.cards", {}, showAll, strip, pages), stage, layersPanel, inspector);
const section = make(
  "section",
  { id: "edit", hidden: true },
  make("div.bar", {}, panes, make("div.tools", {}, undo, redo), cardTools, sides, noBack, tool(msg("Files"), () => openFile({}), { id: "open-files" })),
  fixed,
  unread,
  unsavedList,
  layout,
  tablePane,
  settingsPane,
);

function showStrip() {
  const { gallery } = state;
  const faults = faultsByCard(gallery?.faults ?? []);
  const current = editor.face?.card.id ?? "";
  const printed = gallery?.cards ?? [];
  const cards = [...printed, ...(editor.face?.spare ?? []).filter(({ id }) => !printed.some((card) => card.id === id))];
  const stop = cards.some(({ id }) => id === current) ? current : cards[0]?.id;
  const create = (/** @type {Card} */ { id }) => make("li", {}, make("button.bare", { onclick: () => go({ card: id }) }, newFace(), make("span.name"), make("span.count")));
  keep(strip, cards, (/** @type {Card} */ card) => card.id, create, (/** @type {HTMLElement} */ tile, /** @type {Card} */ card) => {
    showFace($(".face", tile), card, Boolean(place.side), TILE_PIXELS, "");
    setText($(".name", tile), card.name || card.id);
    setText($(".count", tile), `×${card.count}`);
    $("button", tile).setAttribute("aria-current", card.id === current);
    $("button", tile).tabIndex = card.id === stop ? 0 : -1;
    tile.classList.toggle("failed", (faults.get(card.id) ?? []).length > 0);
  });
  showPages(pages, gallery);
  showAll.hidden = !(place.find || place.tag || place.deck);
  if (stop === current && shown.scrolledTo !== editor.face?.token) {
    shown.scrolledTo = editor.face?.token ?? "";
    $('[aria-current="true"]', strip)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

function showEditor() {
  const { face, past } = editor;
  clearTimeout(shown.due);
  if (section.hidden) return;
  const pane = PANES.some(([name]) => name === place.pane) ? place.pane : "";
  for (const [button, words] of [[undo, past?.undo], [redo, past?.redo]]) Object.assign(button, { title: words ?? "", ariaDisabled: `${!words}` });
  fixed.hidden = !past?.fixed;
  unread.hidden = editor.readable;
  layout.hidden = !face || pane !== "";
  tablePane.hidden = !editor.table || pane !== "table";
  settingsPane.hidden = !editor.settings || pane !== "settings";
  cardTools.hidden = !face || pane === "settings";
  noBack.hidden = layout.hidden || Boolean(face?.two_sides);
  chips(panes, PANES, pane, (/** @type {string} */ pane) => go({ pane }));
  chips(sides, face?.two_sides && pane !== "settings" ? SIDES : [], face?.side === "back" ? "back" : "", (/** @type {string} */ side) => go({ side, element: "" }));
  if (!layout.hidden) {
    showStage(compared());
    showInspector();
    showLayers();
    showStrip();
  }
  if (!tablePane.hidden) showTable();
  if (!settingsPane.hidden) showSettings();
  sendLeft();
  showUnsaved();
}

/** @param {KeyboardEvent} event */
strip.onkeydown = (event) => {
  const card = stepAlong(strip, event, ARROWS[event.key]?.find(Boolean));
  if (card) go({ card }, true);
};

/** In a text field, the keys undo its own typing. @param {KeyboardEvent} event */
function undoByKey(event) {
  const key = event.key.toLowerCase();
  if (!["edit", "art"].includes(state.view) || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  if (document.activeElement?.matches("textarea, dialog *")) return;
  event.preventDefault();
  retrace(key === "y" || event.shiftKey ? "redo" : "undo");
}

/** To the field that filled the chosen element, or to its own words, or to its picture's framing. */
function enterChosen() {
  const src = chosen().flatMap(handlesOf)[0]?.src;
  if (src) return openFraming(src);
  const layers = chosen().flatMap(treeOf).filter((layer) => typeOf(layer)?.words);
  const field = layers.flatMap((layer) => [...Object.values(layer.bound), ...handlesOf(layer).map((handle) => handle.field)]).find(Boolean);
  if (layers.length) focusSlot(field ?? typeOf(layers[0])?.content ?? "", !field);
}

if (edits()) {
  document.body.classList.add("edits");
  $("main").prepend(section);
  const editZoomed = () => go({ view: "edit", pane: "", zoom: "", card: place.zoom, side: isFlipped(place.zoom) ? "back" : "", element: "" });
  $("#zoom-close").before(tool(msgc("view", "Edit"), editZoomed, { id: "zoom-edit" }));
  addEventListener("keydown", undoByKey);
  easel.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => (event.key === "Enter" ? (event.preventDefault(), enterChosen()) : arrangeByKey(event)));
  stage.ondblclick = enterChosen;
  watch(state, ["view"], () => showFile().catch(() => {}));
  watch(editor, ["face"], () => easel.clientWidth && showStage(compared()));
  watch(editor, ["looked"], showEditor);
  // A typed letter goes to the engine first.
  watch(drafts, ["all"], () => {
    clearTimeout(shown.due);
    shown.due = setTimeout(showEditor);
  });
  acceptFiles();
  mendOnClick();
}

/** @type {View} */
export const editView = {
  name: "edit",
  words: msgc("view", "Edit"),
  withGallery: true,
  show() {
    look();
    showEditor();
  },
  async first() {
    do await pause(editor.typedAt + REST - performance.now()).then(whenLooked).then(picturesShown);
    while (performance.now() < editor.typedAt + REST);
  },
};
