// @ts-check
// The files that come with a list. They are kept across reloads wherever the browser allows it.

import { resultOf } from "./memory.js";

const STORE = "files";
const KINDS = {
  table: /\.(csv|tsv|txt|xlsx|xlsm|xls|ods)$/i,
  picture: /\.(svg|png|jpe?g|jpe|jfif|webp|avif|heic|heif|gif|bmp)$/i,
  font: /\.(ttf|otf|ttc)$/i,
};

/** By name. @type {Map<string, Blob>} */
export const dropped = new Map();
let token = "";

/** @param {string} name */
export const kindOf = (name) => Object.entries(KINDS).find(([, ending]) => ending.test(name))?.[0];
/** @param {string} kind */
export const namesOf = (kind) => [...dropped.keys()].filter((name) => kindOf(name) === kind);
/** It changes with the files, so the engine can tell whether it has them already. */
export const filesToken = () => token;

/** @param {IDBTransactionMode} mode */
async function store(mode) {
  const opening = indexedDB.open("cardgen-list");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await resultOf(opening);
  database.onversionchange = () => database.close();
  return database.transaction(STORE, mode).objectStore(STORE);
}

function renew() {
  token = dropped.size ? crypto.getRandomValues(new Uint32Array(2)).join("-") : "";
}

/** Returns whether they will outlast a reload. */
async function changed() {
  renew();
  try {
    await resultOf((await store("readwrite")).put([...dropped], "all"));
    return true;
  } catch {
    return !dropped.size;
  }
}

export async function restoreFiles() {
  try {
    for (const [name, file] of (await resultOf((await store("readonly")).get("all"))) ?? []) dropped.set(name, file);
  } catch {
    // Storage is blocked, so nothing was kept.
  }
  renew();
}

/** A new table or font takes the last one's place. @param {File[]} files */
export async function addFiles(files) {
  for (const file of files) {
    const kind = kindOf(file.name) ?? "";
    // A copy, since the browser refuses a file that has been saved again since it was chosen.
    const copy = new Blob([await file.arrayBuffer()]);
    if (kind !== "picture") for (const name of namesOf(kind)) dropped.delete(name);
    dropped.set(file.name.normalize("NFC"), copy);
  }
  return changed();
}

/** @param {string[]} names */
export function removeFiles(names) {
  for (const name of names) dropped.delete(name);
  return changed();
}
