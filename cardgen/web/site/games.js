// @ts-check
// A person's own games, file by file in IndexedDB. Where that is blocked or full, they last as long as the page.

import { database } from "../memory.js";
import { part, update } from "../store.js";

/** @typedef {{game: string, name: string, blob: Blob | ArrayBuffer | null}} Change A file of a game. Null removes it. */

const stored = database(".games", "files", { keyPath: ["game", "name"] });

export const own = part("own", {
  /** Each game's files by name. @type {Map<string, Map<string, Blob | ArrayBuffer>>} */
  games: new Map(),
  /** Changes that storage refused, which are tried again with the next. @type {Change[]} */
  unkept: [],
});

/** @param {Change[]} changes */
function note(changes) {
  const { games } = own;
  for (const { game, name, blob } of changes) {
    const files = games.get(game) ?? new Map();
    if (blob) files.set(name, blob);
    else files.delete(name);
    if (files.size) games.set(game, files);
    else games.delete(game);
  }
  update(own, { games });
}

export const recalled = stored.read().then(note);

/** @param {Change[]} changes */
export async function keep(changes) {
  own.unkept.push(...changes);
  const kept = await stored.write((records) => {
    for (const change of own.unkept) {
      if (change.blob) records.put(change);
      else records.delete([change.game, change.name]);
    }
  });
  if (kept) own.unkept = [];
  note(changes);
}

addEventListener("beforeunload", (event) => {
  if (own.unkept.length && own.games.size) event.preventDefault();
});
