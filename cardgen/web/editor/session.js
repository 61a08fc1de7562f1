// @ts-check
// What is being edited, and the one queue in which it is changed and looked at again.

import { make } from "../dom.js";
import { call } from "../engine.js";
import { named, notify, refusalWords } from "../notice.js";
import { go, openGame, place } from "../place.js";
import { part, saved, stampOf, state, update } from "../store.js";
import { msg } from "../words.js";
import { askWhich } from "./dialogs.js";
import { tool } from "./widgets.js";

/** @import { Declarations, Face, Handle, Layer, Past, Settings, Table, Type } from "./types.js" */

const IDENTITY = [1, 0, 0, 1, 0, 0];

export const editor = part("editor", {
  /** While the game cannot be read, it stays as it was. */
  face: /** @type {Face | null} */ (null),
  readable: true,
  past: /** @type {Past | null} */ (null),
  table: /** @type {Table | null} */ (null),
  settings: /** @type {Settings | null} */ (null),
  declarations: /** @type {Declarations} */ ({ template: [], types: {}, additions: [] }),
  game: "",
  /** The stamp of the request that all this answers. It is set last, so a watcher of it hears of every look. */
  looked: "",
  queue: /** @type {Promise<unknown>} */ (Promise.resolve()),
  /** The copy that an edit has made of a game, for the edits that were waiting. */
  copies: /** @type {Map<string, string>} */ (new Map()),
  waiting: 0,
  typedAt: 0,
});

export function subject() {
  const game = (state.opened && state.game?.key) || place.game;
  return { game, ...state.edition, card: place.card || (editor.game === game && editor.face?.card.id) || "", side: place.side ?? "" };
}

/** The layers that the address names, if this face has them. */
export function chosen() {
  const keys = (place.element ?? "").split("\n");
  return editor.face?.layers.filter(({ key }) => keys.includes(key)) ?? [];
}

/** @param {string[]} keys */
export const choose = (...keys) => go({ element: keys.join("\n") }, true);

/** @param {string} key */
export function chooseToo(key) {
  const keys = chosen().filter((layer) => layer.type).map((layer) => layer.key);
  choose(...(keys.includes(key) ? keys.filter((each) => each !== key) : [...keys, key]));
}

/** @param {string} key */
export const layerOf = (key) => editor.face?.layers.find((layer) => layer.key === key);
/** @param {Layer | undefined} layer @returns {Type | undefined} */
export const typeOf = (layer) => layer && editor.declarations.types[layer.type];
/** @param {Layer} layer */
export const handlesOf = (layer) => editor.face?.handles.filter(({ element }) => element === layer.key) ?? [];
/** @param {Layer} layer @param {string} name */
export const typedIn = (layer, name) => layer.slots.find(({ field }) => field === name)?.text ?? "";
/** What holds it, the nearest first. @param {Layer | undefined} layer @returns {Layer[]} */
export const holdersOf = (layer) => [layerOf(layer?.parent ?? "")].flatMap((holder) => (holder ? [holder, ...holdersOf(holder)] : []));
/** Itself, and all that it holds. @param {Layer} layer @returns {Layer[]} */
export const treeOf = (layer) => [layer, ...(editor.face?.layers.filter(({ parent }) => parent === layer.key).flatMap(treeOf) ?? [])];

/** @template T @param {() => Promise<T>} task */
function inQueue(task) {
  editor.waiting += 1;
  const done = editor.queue.then(task).finally(() => {
    editor.waiting -= 1;
    if (!editor.waiting) editor.copies.clear();
  });
  editor.queue = done.catch(() => {});
  return done;
}

const question = () => stampOf([subject(), place.pane]);

/** An element that draws nothing here, such as an empty text, can still be taken by its box. @param {Face} face @returns {Handle[]} */
function unseenOn({ layers, handles }) {
  const drawn = new Map(handles.map((handle) => [handle.element, handle]));
  return layers.flatMap(({ key, parent, box }) => {
    const outer = drawn.get(parent)?.matrix ?? (parent ? null : IDENTITY);
    return box && outer && !drawn.has(key) ? [{ element: key, box, matrix: outer, outer, field: "", src: "", colour: "#000000", unseen: true }] : [];
  });
}

/** @returns {Promise<Partial<typeof editor>>} */
async function lookNow() {
  if (!editor.declarations.additions.length) Object.assign(editor.declarations, await call("declarations"));
  const [looked, asked, pane] = [question(), subject(), place.pane];
  const answer = await call("inspect", asked);
  if (answer.refused) notify(refusalWords(answer.refused), true);
  const others = editor.game === asked.game ? {} : { face: null, table: null, settings: null };
  const seen = { ...others, past: answer.refused ? null : answer, readable: Boolean(answer.card), game: asked.game, looked };
  if (!answer.card) return seen;
  answer.handles.push(...unseenOn(answer));
  const more = pane === "table" || pane === "settings" ? await call(pane === "table" ? "card-table" : pane, asked) : { refused: true };
  return { ...seen, face: answer, ...(!more.refused && { [pane]: more }) };
}

/** @param {Partial<typeof editor>} seen @param {string} card The one that was asked for. */
function show(seen, card) {
  const { face } = seen;
  // The card has gone, and what is typed next must not go to the one that is shown in its place.
  if (face && card && !face.found && document.activeElement?.matches("#inspector *")) /** @type {HTMLElement} */ (document.activeElement).blur();
  update(editor, seen);
  if (face && place.card === card && face.card.id !== card) go({ card: face.card.id }, true);
}

/** Asks for the face again, if anything that it depends on has changed. */
export function look() {
  if (editor.looked === question()) return;
  inQueue(async () => {
    const { card } = subject();
    if (editor.looked !== question()) show(await lookNow(), card);
  }).catch(() => {});
}

/** Once the editor has the face that the address names. */
export const whenLooked = () => (look(), inQueue(async () => {}));

/**
 * Makes one edit when its turn comes, and gives the answer. `more` is asked then, since earlier edits may change it.
 * `settle` gets the answer before the editor is shown again. It returns true if it has dealt with a refusal.
 * @param {string} name
 * @param {object | (() => object)} [more]
 * @param {{files?: Record<string, Blob>, settle?: (answer: any) => boolean | void}} [options]
 */
export function edit(name, more = {}, { files, settle } = {}) {
  const about = subject();
  return inQueue(async () => {
    /** @type {Record<string, any>} */
    const asked = { ...about, ...(typeof more === "function" ? more() : more) };
    asked.game = editor.copies.get(asked.game) ?? asked.game;
    const answer = await call(name, asked, { files }).catch(stopped);
    if (answer.edited) follow(name, asked, answer);
    const { card } = subject();
    const seen = ["edit", "art"].includes(state.view) && !answer.gone ? await lookNow().catch(() => ({})) : {};
    Object.assign(editor, seen);
    // The face's picture is sent for first, and the engine draws it while the rest is shown.
    update(editor, { face: editor.face });
    await Promise.resolve();
    if (!settle?.(answer) && answer.refused) notify(refusalWords(answer.refused), true);
    show({ looked: editor.looked, ...seen }, card);
    if (answer.elements) choose(...answer.elements);
    return answer;
  });
}

const stopped = () => ({ refused: { faults: [], fields: { engine: msg("Nothing was saved, because cardgen has stopped.") } } });

/** @param {string} name @param {Record<string, any>} asked @param {any} answer */
function follow(name, asked, answer) {
  if (answer.gone) openGame("", "home");
  saved(answer.gone ? "" : answer.edited);
  if (answer.edited !== asked.game && name !== "new" && name !== "redo") {
    editor.copies.set(asked.game, answer.edited);
    if (editor.game === asked.game) editor.game = answer.edited;
    go({ game: answer.edited }, true);
    notify(msg("The original stays as it is. You are editing a copy: {name}", { name: answer.folder || answer.edited }));
  }
  if (answer.card && answer.card !== asked.card && subject().card === asked.card) go({ card: answer.card }, true);
}

/** Some words, and then the lines that still name what has been renamed or removed. @param {string} words @param {any} answer */
export function tell(words, answer) {
  const still = answer.named?.count ? msg("It may still be named in {places}", { places: answer.named.first.join(", ") }) : "";
  const fit = async () => tell(msg("The layout is fitted. Look it over."), await edit("fit-layout", answer.resized));
  if (answer.edited && (words || still)) notify([words, still].filter(Boolean).join("\n"));
  if (answer.resized) notify(msg("The layout is still that of the old size."), false, tool(msg("Fit it to the card"), fit, { className: "offer" }));
  if (answer.others?.count) notify(msg("Cards that are built on this one changed too: {names}", { names: named(answer.others) }));
}

/** As `edit`, but where the same place was changed elsewhere, it asks which to keep. @param {string} name @param {object} more */
export async function editOrAsk(name, more) {
  const answer = await edit(name, more, { settle: ({ refused }) => Boolean(refused?.both) });
  const prefer = answer.refused?.both && (await askWhich(answer.refused));
  return prefer ? edit(name, { ...more, prefer }) : answer;
}

/** A game whose start is undone has no view left, so the notice has its Redo. @param {"undo" | "redo"} way @param {string} [game] */
export async function retrace(way, game) {
  const { edited, words, gone } = await editOrAsk(way, game ? { game } : {});
  if (!words) return;
  if (game) openGame(edited, "edit");
  const redo = gone ? make("button.offer", { onclick: () => retrace("redo", edited) }, msg("Redo")) : undefined;
  notify(way === "undo" ? msg("Undone: {step}", { step: words }) : msg("Redone: {step}", { step: words }), false, redo);
}
