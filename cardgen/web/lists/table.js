// @ts-check
// A list as a table: a menu above each column, a tick for each row, and cells that can be edited.

import { pager, span } from "../controls.js";
import { $, keep, make, offer, setText } from "../dom.js";
import { part } from "../store.js";
import { msg } from "../words.js";

/** @import { Choice, Fault } from "../types.js" */
/** @import { List } from "./sets.js" */
/**
 * @typedef {{letter: string, heading: string, field: string | null, suggested: string}} Column A null field is a question.
 * @typedef {{row: number, cells: string[], ticked: boolean, why: string}} Row
 * @typedef {object} Reading What the engine made of a list.
 * @property {string[]} sheets
 * @property {string} sheet
 * @property {Choice[]} encodings
 * @property {string} encoding
 * @property {Choice[]} separators
 * @property {string} separator
 * @property {Choice[]} fields
 * @property {Column[]} columns
 * @property {Row[]} rows
 * @property {Fault[]} faults
 * @property {boolean} ready
 * @property {boolean} private
 * @property {string} kept
 * @property {string[]} names
 */

const PER_PAGE = 50;
const UNSURE = "?";

export class ListTable {
  /** @param {string} name @param {(changes: Partial<List>) => void} change */
  constructor(name, change) {
    this.change = change;
    this.own = part(`${name} table`, {
      page: 0,
      reading: /** @type {Reading | null} */ (null),
      list: /** @type {List | null} */ (null),
      faults: /** @type {Fault[]} */ ([]),
    });
    this.head = make("tr");
    this.body = make("tbody");
    this.pages = make("div.pager");
    const add = make("button.link.add-row", { type: "button", onclick: () => this.addRow() }, msg("Add a row"));
    const table = make("table", { "aria-label": msg("Your list") }, make("thead", {}, this.head), this.body);
    this.element = make("div.list-table", {}, make("div.list-cells", {}, table), make("div.under", {}, add, this.pages));
    this.element.addEventListener("input", (/** @type {Event} */ event) => this.typed(event));
    this.element.addEventListener("compositionend", (/** @type {Event} */ event) => this.typed(event));
    this.body.onkeydown = (/** @type {KeyboardEvent} */ event) => this.moveBy(event);
  }

  /** The engine's rows, and those that have been added since. @returns {Row[]} */
  rows() {
    const read = new Map(this.own.reading?.rows.map((row) => [row.row, row]));
    for (const cell of Object.keys(this.own.list?.edits ?? {})) {
      const row = Number(cell.replace(/\D+/, ""));
      if (!read.has(row)) read.set(row, { row, cells: [], ticked: true, why: "" });
    }
    return [...read.values()].sort((one, other) => one.row - other.row);
  }

  /** What the person chose shows at once, before the engine has answered. @param {Reading | null} reading @param {List} list @param {Fault[]} faults */
  show(reading, list, faults) {
    Object.assign(this.own, { reading, list, faults });
    const rows = this.rows();
    this.element.hidden = !reading?.columns.length;
    const columns = (reading?.columns ?? []).map((column) => ({ ...column, field: list.columns[column.letter] ?? column.field }));
    const fields = [...(reading?.fields ?? []), ["", msg("Do not print")]];
    /** @param {Column | null} column */
    const newHead = (column) => (column ? make("th", { scope: "col" }, make("label", {}, make("span"), make("select", { "data-column": column.letter }))) : make("td"));
    keep(this.head, [null, ...columns], (/** @type {Column | null} */ column) => column?.letter ?? "", newHead, (/** @type {HTMLElement} */ head, /** @type {Column | null} */ column) => {
      if (!column) return;
      setText($("span", head), msg("Column {letter}", { letter: column.letter }));
      offer($("select", head), column.field === null ? [[UNSURE, msg("Choose…")], ...fields] : fields, column.field ?? UNSURE);
      $("select", head).ariaInvalid = `${column.field === null}`;
      head.classList.toggle("unprinted", column.field === "");
    });
    const pages = Math.ceil(rows.length / PER_PAGE);
    const page = (this.own.page = Math.max(0, Math.min(this.own.page, pages - 1)));
    const marks = new Map(faults.toReversed().map((fault) => [fault.column + fault.line, fault]));
    const key = (/** @type {Row} */ { row }) => `${row} ${columns.length}`;
    const create = (/** @type {Row} */ { row }) => newRow(row, columns);
    const update = (/** @type {HTMLElement} */ line, /** @type {Row} */ row) => showRow(line, row, columns, list, marks);
    keep(this.body, rows.slice(page * PER_PAGE, (page + 1) * PER_PAGE), key, create, update);
    const words = (/** @type {number} */ n) => span(n * PER_PAGE + 1, Math.min(rows.length, (n + 1) * PER_PAGE), rows.length);
    pager(this.pages, page, pages, words, (/** @type {number} */ to) => this.turnTo(to));
  }

  /** @param {number} page */
  turnTo(page) {
    const { reading, list, faults } = Object.assign(this.own, { page });
    if (list) this.show(reading, list, faults);
  }

  /** Returns whether there is such a row. With no `letter`, its first cell. @param {number} row @param {string} letter */
  focus(row, letter) {
    const index = this.rows().findIndex((each) => each.row === row);
    if (index < 0) return false;
    this.turnTo(Math.floor(index / PER_PAGE));
    const line = $(`[data-row="${row}"]`, this.body).closest("tr");
    ($(`[data-cell="${letter}${row}"]`, line) ?? $("textarea", line)).focus();
    return true;
  }

  addRow() {
    const row = (this.rows().at(-1)?.row ?? 0) + 1;
    this.change({ edits: { ...this.own.list?.edits, [`A${row}`]: "" } });
    this.focus(row, "A");
  }

  /** @param {Event} event */
  typed(event) {
    const { value, checked, dataset } = /** @type {HTMLInputElement} */ (event.target);
    const { list, reading } = this.own;
    if (!list || !reading || /** @type {InputEvent} */ (event).isComposing) return;
    if (dataset.row) this.change({ rows: { ...list.rows, [dataset.row]: checked } });
    else if (dataset.column) this.change({ columns: { ...list.columns, [dataset.column]: value } });
    else if (dataset.cell) this.change({ edits: { ...list.edits, [dataset.cell]: value } });
  }

  /** As in a spreadsheet, Enter goes down, and Shift+Enter breaks the line. @param {KeyboardEvent} event */
  moveBy(event) {
    const { value, dataset } = /** @type {HTMLTextAreaElement} */ (event.target);
    const by = { Enter: 1, ...(!value.includes("\n") && { ArrowDown: 1, ArrowUp: -1 }) }[event.key];
    // Safari ends a composition before it tells of the key that did so.
    if (!dataset.cell || !by || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    const [letter, row] = dataset.cell.split(/(?<=\D)(?=\d)/);
    const rows = this.rows();
    const next = rows[rows.findIndex((each) => each.row === Number(row)) + by];
    if (next) this.focus(next.row, letter);
  }
}

/** @param {number} row @param {Column[]} columns */
function newRow(row, columns) {
  const tick = make("input", { type: "checkbox", "data-row": row, "aria-label": msg("Print row {row}", { row }) });
  const cells = columns.map(({ letter }) => {
    const cell = make("textarea", { "data-cell": letter + row, "aria-label": letter + row, wrap: "off", spellcheck: false });
    return make("td", {}, cell);
  });
  return make("tr", {}, make("th", { scope: "row" }, make("label", {}, tick, `${row}`), make("small")), cells);
}

/** @param {HTMLElement} line @param {Row} row @param {Column[]} columns @param {List} list @param {Map<string, Fault>} marks */
function showRow(line, { row, cells, ticked, why }, columns, list, marks) {
  const printed = list.rows[row] ?? ticked;
  $("input", line).checked = printed;
  line.classList.toggle("unprinted", !printed);
  line.title = printed ? "" : why;
  setText($("small", line), line.title);
  for (const [index, cell] of line.querySelectorAll("textarea").entries()) {
    const { letter, field } = columns[index];
    const text = list.edits[letter + row] ?? cells[index] ?? "";
    // A composition is not yet among the edits.
    if (cell.value !== text && cell !== document.activeElement) cell.value = text;
    cell.rows = Math.min(4, cell.value.split("\n").length);
    cell.classList.toggle("unprinted", field === "");
    const fault = marks.get(letter + row) ?? marks.get(`${row}`);
    cell.ariaInvalid = `${fault?.severity === "error"}`;
    cell.classList.toggle("advised", fault?.severity === "warning");
    cell.title = fault?.message ?? "";
  }
}
