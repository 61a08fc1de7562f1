// @ts-check
// All that the page keeps in the browser, and the way to clear it. Where storage is blocked or full, the page works on without.

import { part, state, update } from "./store.js";

// Other pages of the same host keep what is theirs.
const PREFIX = "cardgen";
// It changes when everything is cleared, so that a tab from before then writes nothing back.
const ERA = "era";

const memory = part("memory", { era: recall(ERA), leaving: false });

/** @param {string} name @returns {any} */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`${PREFIX}.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** Each whose name starts so. @param {string} start @returns {any[]} */
export function recallAll(start) {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(`${PREFIX}.${start}`) ? recall(key.slice(PREFIX.length + 1)) ?? [] : []));
  } catch {
    return [];
  }
}

/** Tells when another tab stores something whose name starts so. @param {string} start @param {(name: string) => void} listener */
export function whenStored(start, listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(`${PREFIX}.${start}`) && !wasCleared() && listener(key.slice(PREFIX.length + 1)));
}

/** Null forgets it. Returns whether that worked. @param {string} name @param {unknown} value */
export function remember(name, value) {
  if (wasCleared()) return true;
  try {
    if (value === null) localStorage.removeItem(`${PREFIX}.${name}`);
    else localStorage.setItem(`${PREFIX}.${name}`, JSON.stringify(value));
    return true;
  } catch {
    update(state, { unkept: true });
    return false;
  }
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** For what is too large for `remember`. @param {string} name @param {string} table @param {IDBObjectStoreParameters} [keys] */
export function database(name, table, keys) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let opened;
  async function open() {
    const opening = indexedDB.open(PREFIX + name);
    opening.onupgradeneeded = () => opening.result.createObjectStore(table, keys);
    const base = await resultOf(opening);
    base.onversionchange = () => base.close();
    return base;
  }
  return {
    /** Blocked storage holds nothing. @param {IDBValidKey | IDBKeyRange} [key] @returns {Promise<any[]>} */
    read: (key) => (opened ??= open()).then((base) => resultOf(base.transaction(table).objectStore(table).getAll(key))).catch(() => []),
    /** All of the changes are made, or none. Returns which. @param {(records: IDBObjectStore) => void} change */
    async write(change) {
      if (wasCleared()) return true;
      try {
        const writing = (await (opened ??= open())).transaction(table, "readwrite");
        change(writing.objectStore(table));
        await new Promise((resolve, reject) => Object.assign(writing, { oncomplete: resolve, onabort: reject }));
        return true;
      } catch {
        if (!wasCleared()) update(state, { unkept: true });
        return false;
      }
    },
  };
}

function newEra() {
  try {
    localStorage.setItem(`${PREFIX}.${ERA}`, `${Date.now()}`);
  } catch {
    // Then no tab has stored anything.
  }
  memory.era = recall(ERA);
}

function startAfresh() {
  memory.leaving = document.body.hidden = true;
  history.replaceState(null, "", "#");
  location.reload();
}

function wasCleared() {
  if (!memory.leaving && memory.era !== null && (recall(ERA) ?? memory.era) !== memory.era) startAfresh();
  return memory.leaving;
}

/** Every tab then starts afresh. */
export async function clearEverything() {
  memory.leaving = true;
  const found = await Promise.resolve().then(() => indexedDB.databases()).catch(() => []);
  // They are asked for before any tab hears of it, so a tab that starts again finds them gone.
  const deletions = found.flatMap(({ name }) => (name?.startsWith(PREFIX) ? [indexedDB.deleteDatabase(name)] : []));
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) localStorage.removeItem(key);
  } catch {
    // Blocked storage holds nothing.
  }
  newEra();
  // One that a sleeping tab holds open goes when that tab wakes.
  await Promise.all(deletions.map((each) => new Promise((done) => Object.assign(each, { onsuccess: done, onerror: done, onblocked: done }))));
  startAfresh();
}

if (memory.era === null) newEra();
for (const event of ["storage", "pageshow", "focus"]) addEventListener(event, wasCleared);
// The person has agreed to lose what is unsaved.
addEventListener("beforeunload", (event) => memory.leaving && event.stopImmediatePropagation(), true);
