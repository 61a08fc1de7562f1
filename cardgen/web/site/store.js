// @ts-check
// A person's own games, file by file in IndexedDB. Where that is blocked or full, they last as long as the page.

import { resultOf } from "../memory.js";
import { state, update } from "../store.js";

/** @import { Change } from "./link.js" */

const PREFIX = "cardgen";
const FILES = "files";

/** Each game's files by name. @type {Map<string, Map<string, Blob>>} */
export const ownGames = new Map();
/** Changes that storage refused, which are tried again with the next. @type {Change[]} */
let unkept = [];
/** @type {IDBDatabase | null} */
let database = null;

/** @param {Change} change */
function note({ game, name, blob }) {
  const files = ownGames.get(game) ?? new Map();
  if (blob) files.set(name, blob);
  else files.delete(name);
  if (files.size) ownGames.set(game, files);
  else ownGames.delete(game);
}

async function recallGames() {
  const opening = indexedDB.open(`${PREFIX}.games`);
  opening.onupgradeneeded = () => opening.result.createObjectStore(FILES, { keyPath: ["game", "name"] });
  database = await resultOf(opening);
  // Another tab is clearing everything.
  database.onversionchange = () => {
    database?.close();
    location.reload();
  };
  (await resultOf(database.transaction(FILES).objectStore(FILES).getAll())).forEach(note);
}

// Blocked storage is told of when there is something to keep.
export const recalled = recallGames().catch(() => {});

/** All or none of them are stored. @param {Change[]} changes */
export async function keep(changes) {
  changes.forEach(note);
  unkept.push(...changes);
  try {
    if (!database) throw new Error("blocked");
    const writing = database.transaction(FILES, "readwrite");
    for (const change of unkept) {
      if (change.blob) writing.objectStore(FILES).put(change);
      else writing.objectStore(FILES).delete([change.game, change.name]);
    }
    await new Promise((resolve, reject) => Object.assign(writing, { oncomplete: resolve, onabort: reject }));
    unkept = [];
  } catch {
    update(state, { unkept: true });
  }
  dispatchEvent(new Event("kept"));
}

/** All that any view has stored. Other pages of the same host keep theirs. */
export async function forgetEverything() {
  unkept = [];
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) localStorage.removeItem(key);
  } catch {
    // Blocked storage holds nothing.
  }
  if (!database) return;
  database.close();
  for (const { name } of await indexedDB.databases()) {
    if (!name?.startsWith(PREFIX)) continue;
    const deleting = indexedDB.deleteDatabase(name);
    // One that is still open goes when the page reloads.
    await new Promise((done) => Object.assign(deleting, { onsuccess: done, onerror: done, onblocked: done }));
  }
}

addEventListener("beforeunload", (event) => {
  if (unkept.length && ownGames.size) event.preventDefault();
});
