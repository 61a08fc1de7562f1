// @ts-check
// A deck's cards as a table. Each cell is a text field of its own, so that an input method works in it.

import { pager, span } from "../controls.js";
import { $, chips, keep, make, setText } from "../dom.js";
import { notify, refusalWords } from "../notice.js";
import { newFace, showFace } from "../pictures.js";
import { go } from "../place.js";
import { msg, msgc, msgn } from "../words.js";
import { askName } from "./dialogs.js";
import { cardOwner, fieldEntry, fieldLabel, keyOf, newRow, partLabel } from "./entries.js";
import { askField } from "./inspector.js";
import { edit, editor, tell } from "./session.js";
import { tool } from "./widgets.js";

/** @import { Entry } from "./entries.js" */
/** @import { Table } from "./types.js" */

const PIXELS = 600;
// In characters.
const WIDTHS = { least: 6, most: 42 };
const [heads, body] = [make("tr"), make("tbody")];
const [decks, pages, face, note] = [make("div.chips", { role: "group", "aria-label": msg("Decks") }), make("div.pager"), newFace(), make("p.note")];
export const tablePane = make(
  "div",
  { id: "card-table" },
  make("div.sheet", {}, make("div.bar", {}, tool(msg("Add a field"), askField), decks, pages), note, make("div.cells", {}, make("table", {}, make("thead", {}, heads), body))),
  make("aside", {}, face, make("p", {}, msg("Paste cells from a spreadsheet into any cell. Rows past the last become new cards."))),
);

/** @param {Table["columns"][0]} column */
function newHead({ field, part, own }) {
  const words = [fieldLabel(field), part && make("em", {}, partLabel(part))];
  if (!own) return make("th", { scope: "col" }, words);
  const rename = async () => tell("", await askName(msg("Rename the field"), (name) => edit("rename-field", { field, name }, { settle: () => true }), { name: field }));
  const remove = async () => tell(msg("Removed {name}. Undo brings it back.", { name: field }), await edit("rename-field", { field }));
  const name = make("button.bare", { title: msg("Rename the field"), onclick: rename }, words);
  return make("th", { scope: "col" }, make("div", {}, name, tool("×", remove, { className: "bare", ariaLabel: msg("Remove the field {name}", { name: field }) })));
}

export function showTable() {
  const { table, face: shown } = editor;
  if (!table || !shown) return;
  keep(heads, [...table.columns.entries()], (/** @type {any[]} */ [, column]) => JSON.stringify(column), (/** @type {any[]} */ [, column]) => newHead(column), (/** @type {HTMLElement} */ head, /** @type {number[]} */ [n]) => {
    const longest = Math.max(WIDTHS.least, ...table.rows.map(({ fields }) => fields[n].text.length));
    head.style.minWidth = `${Math.min(WIDTHS.most, Math.ceil(longest / 6) * 6) + 3}ch`;
  });
  keep(body, table.rows, (/** @type {Table["rows"][0]} */ row) => row.token, () => make("tr"), (/** @type {HTMLElement} */ line, /** @type {Table["rows"][0]} */ row) => {
    const owner = cardOwner(row, row.id);
    const entries = row.fields.slice(0, table.columns.length).map(fieldEntry);
    line.dataset.card = row.id;
    line.setAttribute("aria-current", `${row.token === shown.token}`);
    keep(line, entries, keyOf, (/** @type {Entry} */ entry) => make("td", {}, newRow(entry)), (/** @type {any} */ cell, /** @type {Entry} */ entry) => cell.firstChild.update(entry, owner));
  });
  setText(note, refusalWords({ faults: shown.locked, fields: {} }));
  chips(decks, table.decks.length > 1 ? table.decks.map(([deck]) => [deck, deck]) : [], table.deck, (/** @type {string} */ id) => go({ card: editor.table?.decks.find(([deck]) => deck === id)?.[1] }));
  const words = (/** @type {number} */ n) => span(n * table.per_page + 1, Math.min(table.total, (n + 1) * table.per_page), table.total);
  pager(pages, table.page, table.pages.length, words, (/** @type {number} */ page) => go({ card: table.pages[page] }));
  showFace(face, shown.card, false, PIXELS, shown.card.name || msgc("view", "Cards"));
}

body.addEventListener("focusin", (/** @type {any} */ { target }) => {
  const line = target.closest("tr");
  if (line.getAttribute("aria-current") !== "true") go({ card: line.dataset.card }, true);
});

/** Enter and the arrows go up and down, the arrows only from the edge of a text that has several lines. @param {any} event */
body.onkeydown = (event) => {
  const { target, key } = event;
  if (event.isComposing || event.keyCode === 229 || event.shiftKey || !target.matches("textarea")) return;
  const by = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[/** @type {"Enter"} */ (key)];
  const isOneLine = target.scrollHeight < 2 * parseFloat(getComputedStyle(target).lineHeight);
  if (!by || !(key === "Enter" || isOneLine || target.selectionStart === (by > 0 ? target.value.length : 0))) return;
  const cell = target.closest("td");
  const next = body.rows[cell.parentElement.sectionRowIndex + by]?.cells[cell.cellIndex];
  if (!next) return;
  event.preventDefault();
  $("[name]", next).focus();
  $("textarea", next)?.select();
};

/** Several cells have a tab or a line end between them. @param {any} event */
body.onpaste = async (event) => {
  const text = event.clipboardData.getData("text/plain");
  const cell = event.target.closest("td");
  if (!cell || !editor.table || !/[\t\n]/.test(text.replace(/\r?\n$/, ""))) return;
  event.preventDefault();
  event.target.blur();
  const { field, part } = editor.table.columns[cell.cellIndex];
  const { added } = await edit("paste-cells", { card: cell.parentElement.dataset.card, field, part, text });
  if (added) notify(msgn("{n} card is added.", "{n} cards are added.", added));
  event.target.focus();
};
