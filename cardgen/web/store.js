// @ts-check
// All that the page knows, in one place. What several views share is at the top of `state`, and each has a part of its own.

/** @import { State } from "./types.js" */

export const state = /** @type {State} */ ({ place: {}, view: "", gallery: null, current: false, saves: 0, forgotten: 0, unkept: false, parts: {} });

/** @type {{part: object, keys: PropertyKey[], listener: () => void}[]} */
const watchers = [];

/** Adds a part to the store, and gives it. @template {object} T @param {string} name @param {T} initial @returns {T} */
export function part(name, initial) {
  state.parts[name] = initial;
  return initial;
}

/**
 * Sets keys of `state` or of a part, and then calls each of their watchers once. A key that nobody watches can just be assigned.
 * @template {object} T @param {T} part @param {Partial<T>} changes
 */
export function update(part, changes) {
  Object.assign(part, changes);
  for (const watcher of watchers) {
    if (watcher.part === part && watcher.keys.some((key) => key in changes)) watcher.listener();
  }
}

/** @template {object} T @param {T} part @param {(keyof T)[]} keys @param {() => void} listener */
export function watch(part, keys, listener) {
  watchers.push({ part, keys, listener });
}

/** A game's files have changed. If it is new or gone, the list of games is read again first. @param {string} [key] */
export function saved(key) {
  const listed = key === undefined || state.opened?.games.some((game) => game.key === key);
  update(state, { saves: state.saves + 1, ...(!listed && { opened: undefined }) });
}

/** The engine no longer has what it drew, so each view must ask again. */
export const forget = () => update(state, { forgotten: state.forgotten + 1 });

/** Equal stamps mean that an answer to `request` still holds. @param {unknown} request */
export const stampOf = (request) => JSON.stringify([request, state.saves, state.forgotten]);
