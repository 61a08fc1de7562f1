// @ts-check
// The files that come with a list. They are kept across reloads wherever the browser allows it.

import { database } from "./memory.js";

const stored = database("-list", "files");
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

function renew() {
  token = dropped.size ? crypto.getRandomValues(new Uint32Array(2)).join("-") : "";
}

/** Returns whether they will outlast a reload. */
async function changed() {
  renew();
  const files = await Promise.all([...dropped].map(async ([name, file]) => [name, await file.arrayBuffer()]));
  return stored.write((records) => records.put(files, "all"));
}

export async function restoreFiles() {
  for (const [name, file] of (await stored.read())[0] ?? []) dropped.set(name, new Blob([file]));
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
