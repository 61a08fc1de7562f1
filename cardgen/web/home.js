// @ts-check
// The first screen. It asks only for the shelf and its pictures, which a transport can give before any engine runs.

import { $, fill, make } from "./dom.js";
import { showStartForm } from "./editor/start.js";
import { call, edits, watches } from "./engine.js";
import { SET, allSets, removeSet, titleOf } from "./lists/sets.js";
import { whenStored } from "./memory.js";
import { newFace, showFace } from "./pictures.js";
import { go, openGame } from "./place.js";
import { part, state } from "./store.js";
import { language, msg, msgc } from "./words.js";

/** @import { Card, Cover, Kit, Shelf, View } from "./types.js" */

const games = make("ul.shelf", { id: "shelf-games", "data-empty": msg("Drawing…") });
const kits = make("ul", { id: "shelf-kits", "data-empty": msg("Drawing…") });
const gamesTitle = make("h2.part", {}, msg("Games"));
const kitsTitle = make("h2.part", {}, msg("Cards from your own list"));
const sets = make("ul", { id: "shelf-sets", "aria-label": msg("Your sets") });
const shown = part("home", { at: -1, kits: /** @type {Kit[]} */ ([]) });

/** A few cards, held as in a hand. @param {Card[]} cards */
function fan(cards) {
  const faces = cards.map((card, index) => {
    const face = newFace();
    face.style.setProperty("--turn", index - (cards.length - 1) / 2);
    showFace(face, card, false, 340, "");
    return face;
  });
  return make("span.fan", {}, faces);
}

/** @param {Cover} cover */
function gameTile({ key, title, about, cards }) {
  const look = () => openGame(key, "cards");
  return make(
    "li",
    { "data-key": key },
    make("div.cover", { onclick: look }, fan(cards)),
    make("h3", {}, title),
    make("p", {}, about),
    make(
      "div.actions",
      { role: "group", "aria-label": title },
      make("button.primary", { onclick: () => openGame(key, "print") }, msgc("view", "Print")),
      make("button", { onclick: look }, msg("See the cards")),
    ),
  );
}

/** @param {Kit} kit */
function kitTile({ id, name, about, cards }) {
  const face = [make("span.cover", {}, fan(cards)), make("b", {}, name), make("span.about", {}, about)];
  return make("li", { "data-key": id }, make("button", { onclick: () => go({ view: "kit", kit: id, set: "", zoom: "" }) }, face));
}

/** @param {import("./lists/sets.js").CardSet} set */
function setTile(set) {
  const kit = shown.kits.find(({ id }) => id === set.kit)?.name;
  const name = titleOf(set) || kit || msg("Your list");
  const remove = async () => {
    if (confirm(msg("Remove {name} from this browser? What you have not saved as a zip will be lost.", { name }))) await removeSet(set.id);
    showSets();
  };
  const about = [kit, new Date(set.changed).toLocaleDateString(language, { month: "short", day: "numeric" })].filter(Boolean).join(" · ");
  return make(
    "li",
    {},
    make("button.open", { onclick: () => go({ view: "kit", kit: set.kit, set: set.id, zoom: "" }) }, make("b", {}, name), make("span", {}, about)),
    make("button", { "aria-label": msg("Remove {name}", { name }), onclick: remove }, "×"),
  );
}

const showSets = () => fill(sets, allSets().map(setTile));
whenStored(SET, showSets);

/** @param {number} saves */
async function load(saves) {
  if (shown.at === saves || (shown.at >= 0 && !watches())) return;
  shown.at = saves;
  /** @type {Shelf} */
  const shelf = await call("shelf");
  shown.kits = shelf.kits;
  showSets();
  fill(kits, shelf.kits.map(kitTile));
  fill(games, shelf.games.map(gameTile));
  if (edits()) showStartForm(shelf);
}

fill(
  $("#home"),
  make(
    "div.scroll",
    {},
    make(
      "div.welcome",
      {},
      make("h2", {}, msg("Card games, ready to print")),
      make("p", {}, msg("cardgen makes cards and rulebooks as PDFs for your own printer, from one pack to a whole class.")),
      [gamesTitle, kitsTitle].map((title) => make("button.link", { onclick: () => title.scrollIntoView() }, `${title.textContent} ↓`)),
    ),
    make("div", { id: "start-here" }),
    kitsTitle,
    sets,
    kits,
    gamesTitle,
    games,
  ),
);

/** @type {View} */
export const homeView = {
  name: "home",
  show() {
    showSets();
    load(state.saves).catch(() => (shown.at = -1));
  },
};
