// @ts-check
// The first screen. It asks only for the shelf and its pictures, which a transport can give before any engine runs.

import { $, fill, make } from "./dom.js";
import { call, edits, watches } from "./engine.js";
import { kitTile } from "./kits.js";
import { newFace, showFace } from "./pictures.js";
import { openGame } from "./place.js";
import { showStartForm } from "./starting.js";
import { msg, msgc } from "./words.js";

/** @import { Card, Cover, Shelf, View } from "./types.js" */

const games = make("ul.shelf", { id: "shelf-games", "data-empty": msg("Drawing…") });
const kits = make("ul", { id: "shelf-kits", "data-empty": msg("Drawing…") });
let shownAt = -1;

/** A few cards, held as in a hand. @param {Card[]} cards */
export function fan(cards) {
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

/** @param {number} saves */
async function load(saves) {
  if (shownAt === saves || (shownAt >= 0 && !watches())) return;
  shownAt = saves;
  /** @type {Shelf} */
  const shelf = await call("shelf");
  fill(kits, shelf.kits.map((kit) => kitTile(kit, fan(kit.cards))));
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
    ),
    make("h2.part", {}, msg("Cards from your own list")),
    kits,
    make("h2.part", {}, msg("Games")),
    games,
  ),
);

/** @type {View} */
export const homeView = {
  name: "home",
  show({ saves }) {
    load(saves).catch(() => (shownAt = -1));
  },
};
