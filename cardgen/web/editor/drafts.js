// @ts-check
// What has been typed and is not yet saved. It outlasts a reload, and goes only to what it was typed for.

import { fill, make } from "../dom.js";
import { recall, remember } from "../memory.js";
import { refusalWords } from "../notice.js";
import { part, update, watch } from "../store.js";
import { msg } from "../words.js";
import { bothOf } from "./dialogs.js";
import { edit, editor, subject, tell } from "./session.js";
import { link } from "./widgets.js";

/**
 * @typedef {object} Draft
 * @property {string} request
 * @property {Record<string, string>} about The request's game, card or node, field and part.
 * @property {string} words What it is called.
 * @property {string} was What the engine had when the typing began, or last took.
 * @property {string} text
 * @property {string} run
 * @property {string} [sent] The text that the engine has.
 * @property {boolean} [left] Whether its control has been left.
 * @property {boolean} [queued]
 * @property {boolean} [again] Whether to send it once the game can be read.
 * @property {string} [wrong]
 * @property {string[]} [both]
 */

/** @type {Record<string, Draft>} */
const recalled = recall("drafts") ?? {};
for (const draft of Object.values(recalled)) Object.assign(draft, { queued: false, left: true, again: true });
export const drafts = part("drafts", { all: recalled });

/** Stores them, and shows them. */
export function changed() {
  const unsaved = Object.entries(drafts.all).filter(([, { text, sent }]) => text !== sent);
  remember("drafts", unsaved.length ? Object.fromEntries(unsaved) : null);
  update(drafts, { all: drafts.all });
}

/** @param {string} key */
export function discard(key) {
  delete drafts.all[key];
  changed();
}

/** Letters that are typed while it waits for its turn go with it. @param {string} key */
export function send(key, prefer = "") {
  const draft = drafts.all[key];
  if (!draft || draft.queued) return;
  Object.assign(draft, { queued: true, again: false });
  let [text, settled] = [draft.text, false];
  const more = () => {
    draft.queued = false;
    [text, settled] = [draft.text, Boolean(draft.left)];
    return { ...draft.about, was: draft.was, text, run: draft.run, settled, prefer };
  };
  edit(draft.request, more, {
    settle(answer) {
      const { refused } = answer;
      Object.assign(draft, { wrong: refused && refusalWords(refused), both: refused?.both, again: !editor.readable });
      if (!refused) {
        Object.assign(draft, { was: answer.was, sent: text });
        draft.about = { ...draft.about, game: answer.edited, ...(draft.about.card && { card: answer.card }) };
        if (settled && draft.text === text && drafts.all[key] === draft) delete drafts.all[key];
        tell("", answer);
      }
      changed();
      return true;
    },
  });
}

/** Why it was refused, and the ways on. @param {string} key */
export function troubleWith(key) {
  const { wrong, both } = drafts.all[key];
  if (!both) return [wrong, link(msg("Take it back"), () => discard(key))];
  const keep = (/** @type {string} */ prefer) => (prefer === "mine" ? send(key, prefer) : discard(key));
  return [msg("This was changed elsewhere too."), bothOf(both, keep)];
}

/** Sends those whose controls have been left. Not every browser says so of one that it takes off the page. */
export function sendLeft() {
  const typing = /** @type {any} */ (document.activeElement?.closest(".slot, .when"))?.draftKey;
  for (const [key, draft] of Object.entries(drafts.all)) {
    if (draft.left || draft.wrong || key === typing) continue;
    draft.left = true;
    send(key);
  }
}

export const unsavedList = make("ul", { id: "unsaved", "aria-label": msg("Not saved yet") });

/** Those that were refused, and whose controls are out of sight. */
export function showUnsaved() {
  const inSight = [...document.querySelectorAll("#edit .slot")].filter((row) => !row.closest("[hidden]")).map((row) => /** @type {any} */ (row).draftKey);
  const listed = Object.entries(drafts.all).filter(([key, { wrong, about }]) => wrong && about.game === subject().game && !inSight.includes(key));
  const content = JSON.stringify(listed);
  if (unsavedList.dataset.content === content) return;
  unsavedList.dataset.content = content;
  const again = (/** @type {string} */ key) => link(msg("Try again"), () => send(key));
  fill(unsavedList, listed.map(([key, { words, text }]) => make("li", {}, make("b", {}, msg("Not saved: {name}", { name: words })), make("pre", {}, text), troubleWith(key), again(key))));
}

watch(editor, ["looked"], () => {
  for (const [key, { again, about }] of Object.entries(drafts.all)) {
    if (again && editor.readable && about.game === editor.game) send(key);
  }
});
