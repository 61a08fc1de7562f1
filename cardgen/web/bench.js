// @ts-check
// The face on the bench, and the one queue in which it is edited and looked at again.

import { make } from "./dom.js";
import { call } from "./engine.js";
import { notify, refusalWords } from "./notice.js";
import { go, openGame, place } from "./place.js";
import { msg } from "./words.js";

/** @import { Element, Face, Past } from "./edit-types.js" */
/** @import { State } from "./types.js" */

export const bench = {
  /** @type {Face | null} */
  face: null,
  /** @type {Past | null} */
  past: null,
  /** @type {State | null} */
  state: null,
};

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;
let lookedFor = "";
/** What waiting edits named, and has since become something else: a copied game, a renamed card. @type {Map<string, string>} */
const became = new Map();
/** The mark that a file had after each of the page's own edits, by the one that it had before. @type {Map<string, string>} */
const marks = new Map();

/** @param {() => void} listener */
export const onLook = (listener) => addEventListener("looked", listener);

export function subject() {
  const { state } = bench;
  const game = (state?.opened && state.game?.key) || place.game;
  return { game, ...state?.edition, card: place.card || bench.face?.card.id || "", side: place.side ?? "" };
}

/** The element that the address names, if this face has it. */
export function chosen() {
  const element = bench.face?.elements[place.element];
  const handles = bench.face?.handles.filter((handle) => handle.element === place.element) ?? [];
  return element ? { element, handles } : null;
}

/** @param {string} element */
export const choose = (element) => go({ element }, true);

/** @template T @param {() => Promise<T>} task */
function inQueue(task) {
  waiting += 1;
  const done = queue.then(task).finally(() => {
    waiting -= 1;
    if (!waiting) became.clear();
  });
  queue = done.catch(() => {});
  return done;
}

const question = () => JSON.stringify([subject(), bench.state?.saves]);

async function lookNow() {
  lookedFor = question();
  const asked = subject();
  const answer = await call("inspect", asked);
  if (answer.refused) notify(refusalWords(answer.refused), true);
  bench.past = answer.refused ? null : answer;
  bench.face = answer.card ? answer : null;
  // The card that the address names is gone, and edits must go to the one that is shown in its place.
  if (answer.card && place.card === asked.card && answer.card.id !== asked.card) go({ card: answer.card.id }, true);
}

const looked = () => dispatchEvent(new Event("looked"));

/** Asks for the face again, if anything that it depends on has changed. */
export function look() {
  if (lookedFor === question()) return;
  const again = async () => lookedFor !== question() && (await lookNow(), looked());
  inQueue(again).catch(() => (lookedFor = ""));
}

// The engine no longer has the face's picture, so the next look must ask for it.
addEventListener("forgotten", () => (lookedFor = ""));

export const whenEdited = () => inQueue(async () => {});

/** Once the bench has the face that the address names. */
export const whenLooked = () => (look(), whenEdited());

/** What an edit of this element sends. A save from elsewhere since it was seen breaks the chain of marks. @param {Element} element */
export function address({ file, route, mark }) {
  const now = Object.values(bench.face?.elements ?? {}).find((element) => element.file === file)?.mark;
  let reached = mark;
  for (let steps = marks.size; steps > 0 && reached !== now; steps -= 1) reached = marks.get(reached) ?? reached;
  return { file, route, mark: reached };
}

/**
 * Makes one edit when its turn comes, and gives the answer. `more` is asked then, since earlier edits may change it.
 * `settle` gets the answer before the editor is shown again. It returns true if it has dealt with a refusal.
 * @param {string} name
 * @param {() => Record<string, unknown>} [more]
 * @param {{files?: Record<string, Blob>, settle?: (answer: any) => boolean | void}} [options]
 */
export function edit(name, more = () => ({}), { files, settle } = {}) {
  const { game, card, ...rest } = subject();
  return inQueue(async () => {
    /** @type {Record<string, any>} */
    const asked = { ...rest, game: became.get(`game ${game}`) ?? game, card: became.get(`card ${card}`) ?? card, ...more() };
    const answer = await call(name, asked, { files }).catch(() => stopped());
    if (answer.edited) follow(name, asked, answer);
    if (place.view === "edit") await lookNow().catch(() => {});
    if (!settle?.(answer) && answer.refused) notify(refusalWords(answer.refused), true);
    looked();
    return answer;
  });
}

const stopped = () => ({ refused: { faults: [], fields: { engine: msg("Nothing was saved, because cardgen has stopped.") } } });

/** @param {string} name @param {Record<string, any>} asked @param {any} answer */
function follow(name, asked, answer) {
  if (answer.mark) marks.set(asked.mark, answer.mark);
  if (answer.gone) openGame("", "home");
  dispatchEvent(new CustomEvent("edited", { detail: answer.gone ? "" : answer.edited }));
  if (answer.edited !== asked.game && name !== "new" && name !== "redo") {
    became.set(`game ${asked.game}`, answer.edited);
    go({ game: answer.edited }, true);
    const copy = answer.folder || answer.edited;
    notify(msg("The original stays as it is. You are editing a copy: {name}", { name: copy }));
  }
  if (answer.card && answer.card !== asked.card && subject().card === asked.card) {
    if (name === "set-field") {
      for (const [old, now] of became) if (now === asked.card && old.startsWith("card ")) became.set(old, answer.card);
      became.set(`card ${asked.card}`, answer.card);
    }
    go({ card: answer.card }, true);
  }
}

/** A game whose start is undone has no view left, so the notice has its Redo. @param {"undo" | "redo"} way @param {string} [game] */
export async function retrace(way, game) {
  const { edited, words, gone } = await edit(way, () => (game ? { game } : {}));
  if (!words) return;
  if (game) openGame(edited, "edit");
  const redo = gone ? make("button.offer", { onclick: () => retrace("redo", edited) }, msg("Redo")) : undefined;
  notify(way === "undo" ? msg("Undone: {step}", { step: words }) : msg("Redone: {step}", { step: words }), false, redo);
}
