// @ts-check
// A teacher's sets of cards, and the class register, as the browser keeps them. Of a register, only what prints is kept.

import { call } from "../engine.js";
import { database, recall, recallAll, remember } from "../memory.js";

/**
 * @typedef {object} List What the engine reads a table from.
 * @property {string} text
 * @property {string} table A dropped file, which takes the text's place.
 * @property {string} sheet
 * @property {string} encoding
 * @property {string} separator
 * @property {Record<string, string>} columns The field that the person chose for a column, by its letter.
 * @property {Record<string, boolean>} rows The ticks that the person changed, by row number.
 * @property {Record<string, string>} edits By cell, as in B3.
 * @typedef {object} CardSet
 * @property {string} id Empty until it is first kept.
 * @property {string} name
 * @property {string} kit
 * @property {List} list
 * @property {import("../types.js").Entries} choices
 * @property {number} changed
 * @property {boolean} private Whether it is a register.
 * @property {string} [kept] The part of a register that prints.
 * @property {string} [opening] Its first words, which stand in for a name.
 * @property {boolean} [made] Whether it has given cards in this kit.
 * @property {{header?: boolean, swap?: boolean, read?: boolean}} [earlier] Of a list from the first release, until it is opened.
 * @typedef {Map<string, ArrayBuffer>} Files
 */

export const REGISTER = "register";
export const SET = "set.";
// The first release had one list, whose files are under this key.
export const EARLIER = "all";
const PRIVATE_KITS = [REGISTER, "names"];
const KINDS = {
  table: /\.(csv|tsv|txt|xlsx|xlsm|xls|ods)$/i,
  picture: /\.(svg|png|jpe?g|jpe|jfif|webp|avif|heic|heif|gif|bmp|tiff?|psd)$/i,
  font: /\.(ttf|otf|ttc)$/i,
};
const stored = database("-list", "files");

/** @param {string} name */
export const kindOf = (name) => Object.entries(KINDS).find(([, ending]) => ending.test(name))?.[0];

/** @param {Partial<List>} [source] @returns {List} */
export const newList = (source) => ({ text: "", table: "", sheet: "", encoding: "", separator: "", columns: {}, rows: {}, edits: {}, ...source });

/** @param {string} kit @returns {CardSet} */
export const newSet = (kit) => ({ id: "", name: "", kit, list: newList(), choices: {}, changed: 0, private: PRIVATE_KITS.includes(kit) });

/** The same list for other cards. @param {CardSet} set @param {string} kit @returns {CardSet} */
export function inKit(set, kit) {
  return { ...set, kit, list: { ...set.list, columns: {} }, made: false, private: set.private || PRIVATE_KITS.includes(kit) };
}

/** @param {CardSet} set */
export const isEmpty = ({ list }) => !list.text.trim() && !list.table;

/** @param {string} id @returns {CardSet | null} */
export const recallSet = (id) => recall(SET + id);

/** The latest first. @returns {CardSet[]} */
export const allSets = () => recallAll(SET).filter(({ id }) => id !== REGISTER).sort((one, other) => other.changed - one.changed);

/** Its own name, or else its file's or its first words. A pupil's name is never a title. @param {CardSet} set */
export function titleOf({ name, list, opening = "", private: isPrivate }) {
  return name.trim() || (isPrivate ? "" : list.table.replace(/\.\w+$/, "") || opening);
}

/** The first few cards' words, without their readings. @param {string[]} cells */
export const openingOf = (cells) => [...cells.slice(0, 3).join(", ").replace(/《.*?》|｜/g, "")].slice(0, 24).join("");

/** @param {string} id @returns {Promise<Files>} */
export async function recallFiles(id) {
  /** @type {[string, Blob | ArrayBuffer][]} */
  const files = (await stored.read(id))[0] ?? [];
  const read = files.map(async ([name, data]) => /** @type {const} */ ([name, data instanceof Blob ? await data.arrayBuffer() : data]));
  return new Map(await Promise.all(read));
}

/** Returns whether it will outlast a reload. @param {CardSet} set */
export function keepSet(set) {
  return remember(SET + set.id, set.private ? { ...set, opening: "", list: newList({ text: set.kept ?? "" }) } : set);
}

/** @param {CardSet} set @param {Files} files */
export function keepFiles(set, files) {
  const kept = [...files].filter(([name]) => !set.private || kindOf(name) !== "table");
  return stored.write((records) => (kept.length ? records.put(kept, set.id) : records.delete(set.id)));
}

/** @param {string} id */
export function removeSet(id) {
  remember(SET + id, null);
  return stored.write((records) => records.delete(id));
}

/** The first release's one list becomes a set with no kit yet, and its names become the register. */
export async function moveEarlier() {
  const { names, ...entries } = recall("print") ?? {};
  if (names !== undefined) {
    const register = { ...newSet(REGISTER), id: REGISTER, list: newList({ text: names }), earlier: {} };
    if (!names || remember(SET + REGISTER, register)) remember("print", entries);
  }
  const listed = recall("list");
  if (!listed && recallSet(EARLIER)) return;
  const { text = "", sheet = "", header, swap, size, ink, paper, sides } = listed ?? {};
  const files = await recallFiles(EARLIER);
  const list = newList({ text, sheet, table: [...files.keys()].find((name) => kindOf(name) === "table") ?? "" });
  const opening = openingOf(text.split(/\t.*\n?|\n/).filter(Boolean));
  const set = { ...newSet(""), id: EARLIER, list, opening, choices: { size }, changed: Date.now(), earlier: { header, swap } };
  if (listed) remember("print", { ink, paper, sides, ...entries });
  if ((isEmpty(set) && !files.size) || keepSet(set)) remember("list", null);
}

/** Those two were stored whole. Where either is a register whose columns are sure, the others go at once. */
export async function cleanEarlier() {
  for (const id of [REGISTER, EARLIER]) {
    const set = recallSet(id);
    if (!set?.earlier || set.earlier.read) continue;
    const files = await recallFiles(id);
    const table = new Map([...files].filter(([name]) => name === set.list.table).map(([name, data]) => [name, new Blob([data])]));
    const read = (/** @type {string} */ kit) => call("list-table", { ...set.list, kit, token: table.size ? id : "" }, { files: Object.fromEntries(table) });
    const kit = set.kit || ((await read("flash")).private && "names");
    const { kept } = kit ? await read(kit) : { kept: "" };
    // It may have been opened meanwhile.
    if (!recallSet(id)?.earlier) continue;
    if (kit && kept) {
      const cleaned = { ...set, kit, kept, private: true, earlier: undefined };
      keepSet(cleaned);
      await keepFiles(cleaned, files);
    } else {
      remember(SET + id, { ...set, earlier: { ...set.earlier, read: true } });
    }
  }
}
