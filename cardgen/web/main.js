// @ts-check
// Keeps the page in step with the reader's place and with the files.

import { cardsAsked, cardsInSight } from "./cards.js";
import { $, fill, make, offer, setText } from "./dom.js";
import { showEdition } from "./edition.js";
import { call, cancelled, changes, watches } from "./engine.js";
import { showFaults } from "./faults.js";
import { clearEverything } from "./memory.js";
import { picturesShown } from "./pictures.js";
import { go, openGame, place, position } from "./place.js";
import { part, saved, stampOf, state, update, watch } from "./store.js";
import { inTurn, pause } from "./turns.js";
import { VIEWS } from "./views.js";
import { msg } from "./words.js";
import { showZoom } from "./zoom.js";

/** @import { Opened, Gallery, Refusal } from "./types.js" */

const STATUS = {
  live: watches() ? msg("Updates as you save") : msg("Ready"),
  drawing: msg("Drawing…"),
  checking: msg("Checking…"),
  lost: watches() ? msg("Stopped. Run cardgen preview again") : msg("Stopped. Reload the page"),
};
const tabs = VIEWS.filter(({ words }) => words).map(({ name, words }) => make("button", { value: name }, words));
// `answered` is the stamp of the request that `state.gallery` answers.
const asking = part("asking", { savesOpened: -1, answered: "", background: new AbortController() });

/** A game that was named alone opens on its cards. */
function currentView() {
  const first = place.game || state.opened?.alone ? "cards" : "home";
  const named = (/** @type {string} */ name) => VIEWS.find((view) => view.name === name);
  return named(place.view) ?? named(first) ?? VIEWS[0];
}

/** @param {keyof STATUS} name */
function status(name) {
  $("#status").className = name;
  setText($("#status"), STATUS[name]);
}

const asked = () => ({ game: state.game.key, ...state.edition, ...cardsAsked() });
const stamp = () => stampOf(asked());

function chooseGame() {
  const { games } = state.opened;
  const game = games.find(({ key }) => key === place.game) ?? games[position("game", games.length)];
  if (game.key !== state.game?.key) state.gallery = null;
  state.game = game;
  state.edition = showEdition(game, state.forms.saved);
  state.current = Boolean(state.gallery) && asking.answered === stamp();
  // A copy has its original's title.
  const isShared = (/** @type {string} */ title) => games.filter((other) => other.title === title).length > 1;
  offer($("#game"), games.map(({ key, title }) => [key, isShared(title) ? `${key} · ${title}` : title]), game.key);
}

function show() {
  const view = currentView();
  if (view.words && !state.opened) return;
  if (view.words) chooseGame();
  document.title = view.words ? `${state.game.title} · cardgen` : "cardgen";
  // On a phone it is the window that scrolls, and each view starts at its top.
  if (state.view !== view.name) scrollTo(0, 0);
  document.body.dataset.view = view.name;
  document.body.classList.toggle("apart", !view.words);
  document.body.classList.toggle("with-gallery", Boolean(view.withGallery));
  for (const tab of tabs) tab.setAttribute("aria-current", tab.value === view.name);
  for (const { name } of VIEWS) $(`#${name}`).hidden = name !== view.name;
  view.show(state);
  showFaults(view.withGallery ? state.gallery : null);
  showZoom(view.zoomable ?? (() => []), !view.withGallery || state.current);
  update(state, { view: view.name });
}

async function openGames() {
  const { saves } = state;
  state.opened = /** @type {Opened} */ (await call("games"));
  asking.savesOpened = saves;
}

/** Where nothing at all can be drawn, what was on show stays and says so. @param {Refusal} refusal @returns {Gallery} */
function outdated({ faults }) {
  const none = { cards: [], panels: [], page: 0, per_page: 1, kinds: 0, copies: 0, decks: [], tags: [], before: null, after: null, needs: [] };
  const last = state.gallery ?? none;
  const cards = last.cards.map((card) => ({ ...card, stale: true }));
  return { ...last, cards, faults, found: { errors: faults.length, warnings: 0 }, stale: true, pending: null, urgent: false };
}

/** @param {object} more @param {AbortSignal} [signal] */
async function askForCards(more, signal) {
  const [request, key] = [stamp(), state.game.key];
  const answer = await call("cards", { ...asked(), sight: cardsInSight(), ...more }, { signal });
  if (key !== state.game.key) return;
  state.gallery = answer.refused ? outdated(answer.refused) : answer;
  asking.answered = request;
  show();
}

/** The other cards, the documents and the other languages wait until the cards in sight have their pictures. */
async function finishGallery() {
  const { signal } = asking.background;
  let rested = false;
  while (state.gallery?.pending) {
    await pause(0).then(picturesShown);
    // An editor may save twice in a row, and the browser has pictures to paint.
    if (!state.gallery.urgent && !rested) {
      await pause(100).then(picturesShown);
      signal.throwIfAborted();
      if (asking.savesOpened !== state.saves) await openGames();
      rested = true;
    }
    signal.throwIfAborted();
    await askForCards({ work: true }, signal);
    status("checking");
  }
  if (!signal.aborted) status("live");
}

async function catchUp() {
  if (!state.opened && (watches() || currentView().words)) await openGames();
  const view = currentView();
  // After a save, the request goes out first.
  if (view.withGallery && state.gallery) chooseGame();
  else show();
  if (view.withGallery && !state.current) {
    status("drawing");
    if (state.gallery) await view.first?.();
    await askForCards({});
  }
  const unfinished = view.withGallery && state.gallery?.pending;
  if (view.words && !unfinished && asking.savesOpened !== state.saves) {
    await openGames();
    show();
  }
  asking.background.abort();
  asking.background = new AbortController();
  if (unfinished) {
    status("checking");
    finishGallery().catch(failed);
  } else {
    status("live");
  }
}

/** @param {unknown} error */
function failed(error) {
  if (cancelled(error)) return;
  status("lost");
  console.warn(error);
}

const catchUpInTurn = inTurn(() => catchUp().catch(failed));

function refresh() {
  asking.background.abort();
  catchUpInTurn();
}

for (const { name } of VIEWS) {
  if (!$(`#${name}`)) $("main").prepend(make("section", { id: name, hidden: true }));
}
fill($("#views"), tabs).ariaLabel = msg("Views");
for (const tab of tabs) tab.onclick = () => go({ view: tab.value, zoom: "" });
$("#game").ariaLabel = msg("Game");
$("#game").onchange = () => openGame($("#game").value, currentView().name);
$("#to-home").title = msg("All games");
$("#to-home").onclick = () => go({ view: "home", zoom: "" });
setText($("#clear-everything"), msg("Clear everything"));
$("#clear-everything").onclick = () => {
  const question = msg("Clear every name, list, picture and game that cardgen keeps in this browser, in every tab? Files on the computer stay.");
  if (confirm(question)) clearEverything();
};
watch(state, ["failure"], () => failed(state.failure));
watch(state, ["place"], () => state.opened && show());
watch(state, ["place", "saves", "forgotten"], refresh);
status("drawing");
changes(saved, () => status("lost"));
if (!watches()) refresh();
