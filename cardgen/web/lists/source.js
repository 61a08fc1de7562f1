// @ts-check
// The control in which a list is pasted or dropped, read by the engine, and put right. The kits and the names box share it.

import { field, select, showField } from "../controls.js";
import { $, fill, keep, make, offer } from "../dom.js";
import { call } from "../engine.js";
import { listFaults } from "../faults.js";
import { whenStored } from "../memory.js";
import { part, stampOf } from "../store.js";
import { follower } from "../turns.js";
import { msg, msgc } from "../words.js";
import { REGISTER, SET, isEmpty, keepFiles, keepSet, kindOf, newList, newSet, openingOf, recallFiles, recallSet, removeSet } from "./sets.js";
import { ListTable } from "./table.js";

/** @import { Fault, Options } from "../types.js" */
/** @import { CardSet, Files, List } from "./sets.js" */
/** @import { Reading } from "./table.js" */

const MOST_BYTES = 300_000_000;
const MOST_FAULTS = 5;
const MENUS = ["sheet", "encoding", "separator"];

const newToken = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export class ListControl {
  /** @param {string} name Of its text box, and the start of its ids. @param {string} words @param {() => void} changed */
  constructor(name, words, changed) {
    this.changed = changed;
    this.own = part(`${name} list`, {
      set: newSet(""),
      /** @type {Files} */
      files: new Map(),
      // It changes with the files, so the engine can tell whether it has them already.
      token: "",
      filesKept: "",
      // A tab that only shows a set never writes it, since another may be typing in it.
      touched: false,
      loading: Promise.resolve(),
      reading: /** @type {Reading | null} */ (null),
      // The stamp that `reading` answers.
      read: "",
      /** Those that only drawing the cards finds. @type {Fault[]} */
      faults: [],
    });
    this.text = make("textarea", { name, id: `${name}-text`, rows: 5, spellcheck: false, wrap: "off" });
    this.chooser = make("input", { type: "file", id: `${name}-chooser`, multiple: true, hidden: true });
    this.chips = make("ul.files", { id: `${name}-files` });
    this.caution = make("p.caution", { id: `${name}-caution`, role: "alert", hidden: true });
    this.menus = [msgc("workbook", "Sheet"), msg("Encoding"), msg("Between the columns")].map((label, n) => field(label, select(MENUS[n])));
    this.table = new ListTable(name, (changes) => this.change(changes));
    this.suggestion = make("button", { type: "button", onclick: () => this.takeSuggestion() });
    this.question = make("div.question", { role: "status" }, make("p", {}, msg("Above each column, choose what it is.")), this.suggestion);
    this.faults = make("ul.found", { id: `${name}-mend`, "aria-live": "polite" });
    this.addFont = make("button.add-font", { type: "button", onclick: () => this.chooser.click() }, msg("Choose or drop a font that has it…"));
    this.privacy = make("p.note", {}, msg("Only what prints is kept in this browser. “Clear everything”, at the top, removes it."));
    this.hint = make("span.note");
    this.clear = make("button.link", { type: "button", id: `${name}-clear`, onclick: () => this.empty() }, msg("Empty the list"));
    const adding = make("div.buttons-row", {}, make("button", { type: "button", onclick: () => this.chooser.click() }, msg("Choose files…")), this.hint, this.clear);
    const parts = [this.chooser, this.chips, this.caution, make("div.row", {}, this.menus), this.question, this.table.element, this.faults];
    this.element = make("div.list", {}, field(words, this.text), adding, parts, this.addFont, this.privacy);
    this.follow = follower(`${name} reading`, () => this.stamp(), (signal) => this.read(signal), this.element);
    this.listen();
  }

  get set() {
    return this.own.set;
  }

  get token() {
    return this.own.files.size ? this.own.token : "";
  }

  /** Null while the engine is still reading the list as it now is. */
  get answer() {
    return this.waits() ? null : this.own.reading;
  }

  args = () => ({ kit: this.set.kit, ...this.set.list, token: this.token });
  stamp = () => stampOf(this.args());
  waits = () => this.own.read !== this.stamp();

  /** @param {string} [kind] */
  filesOf(kind) {
    const files = [...this.own.files].filter(([name]) => !kind || kindOf(name) === kind);
    return Object.fromEntries(files.map(([name, data]) => [name, new Blob([data])]));
  }

  /** The files go only when the engine does not have them. @param {string} request @param {object} more @param {Options} [options] */
  async ask(request, more, options) {
    const args = { ...more, ...this.args() };
    const answer = await call(request, args, options);
    return answer.resend ? call(request, args, { ...options, files: this.filesOf() }) : answer;
  }

  /** Once the engine has read the list, or has failed to. */
  async settled() {
    await this.own.loading;
    await this.follow();
  }

  /** @param {CardSet} set @param {string | Files} files Or the id that they are kept under. */
  open(set, files = set.id) {
    Object.assign(this.own, { set, files: new Map(), token: newToken(), filesKept: "", touched: false, reading: null, faults: [] });
    const { token } = this.own;
    this.text.value = set.list.text;
    this.table.own.page = 0;
    this.warn();
    this.show();
    this.own.loading = Promise.resolve(typeof files === "string" ? recallFiles(files) : files).then((found) => {
      if (token !== this.own.token) return;
      Object.assign(this.own, { files: found, filesKept: files === set.id ? `${set.id} ${token} ${set.private}` : "" });
      this.refresh();
    });
  }

  /** @param {AbortSignal} signal */
  async read(signal) {
    await this.own.loading;
    const { set } = this;
    const read = this.stamp();
    const none = { sheets: [], encodings: [], separators: [], fields: [], columns: [], rows: [], faults: [], kept: "", names: [] };
    const answer = isEmpty(set) ? { ready: true, private: newSet(set.kit).private } : await this.ask("list-table", {}, { signal });
    /** @type {Reading} */
    const reading = { ...none, private: set.private, ...(answer.refused ? { faults: answer.refused.faults } : answer) };
    Object.assign(this.own, { reading, read, faults: [] });
    const isEarlier = Boolean(set.earlier);
    if (set.earlier) Object.assign(set.list, chosenEarlier(set.earlier, reading));
    // While a register is being put right, what was last sure of it stays.
    const kept = reading.kept || (isEmpty(set) ? "" : set.kept);
    const first = reading.columns.findIndex(({ field }) => field !== "");
    const opening = openingOf(reading.rows.filter(({ ticked }) => ticked).map(({ cells }) => cells[first]));
    const differs = opening !== set.opening || set.private !== reading.private || (set.private && kept !== set.kept) || (reading.ready && !set.made);
    Object.assign(set, { private: reading.private, kept, opening, made: !isEmpty(set) && (set.made || reading.ready), earlier: undefined });
    if (isEarlier || (differs && this.own.touched)) this.keep();
    this.refresh();
  }

  /** @param {Partial<List>} changes */
  change(changes) {
    Object.assign(this.set.list, changes);
    if (this.text.value !== this.set.list.text) this.text.value = this.set.list.text;
    this.touch();
  }

  /** The person has changed the set, so it is now worth keeping. */
  touch() {
    this.own.touched = true;
    this.set.id ||= newToken();
    this.set.changed = Date.now();
    if (isEmpty(this.set)) Object.assign(this.set, { kept: "", made: false });
    this.keep();
    this.refresh();
  }

  async keep() {
    const { set, own } = this;
    const state = `${set.id} ${own.token} ${set.private}`;
    if (isEmpty(set) && !own.files.size && !set.name) return removeSet(set.id);
    const kept = keepSet(set);
    await own.loading;
    const stale = own.set === set && own.filesKept !== state;
    own.filesKept = state;
    // Storing the set again tells other tabs that its files have come.
    const filesKept = !stale || ((await keepFiles(set, own.files)) && (!own.files.size || keepSet(Object.assign(set, { changed: Date.now() }))));
    if (!kept || !filesKept) this.warn(msg("This browser cannot keep the list, so a reload will lose it."));
  }

  refresh() {
    this.follow();
    this.show();
    this.changed();
  }

  /** @param {Fault[]} faults */
  mark(faults) {
    this.own.faults = faults;
    this.show();
  }

  show() {
    const { set, reading, files } = this.own;
    const { list } = set;
    // Once a cell is edited the table is the list, and the text would be out of date.
    showField(this.text, !list.table && !Object.keys(list.edits).length);
    this.hint.textContent = set.kit === REGISTER ? msg("Or drop the class register here.") : msg("Or drop a spreadsheet, pictures or a font here.");
    this.clear.hidden = isEmpty(set) && !files.size;
    this.privacy.hidden = !set.private;
    const chip = (/** @type {string} */ name) => make("li", {}, make("button", { type: "button", "aria-label": msg("Remove {name}", { name }), onclick: () => this.remove(name) }, `${name} ×`));
    keep(this.chips, [...files.keys()], String, chip, () => {});
    const shown = isEmpty(set) ? null : reading;
    const own = shown?.faults ?? [];
    const menus = [shown?.sheets.map((title) => [title, title]), shown?.encodings, shown?.separators];
    for (const [index, name] of MENUS.entries()) {
      const [menu, choices] = [$("select", this.menus[index]), menus[index] ?? []];
      const value = list[/** @type {"sheet"} */ (name)] || shown?.[/** @type {"sheet"} */ (name)] || "";
      offer(menu, choices.some(([choice]) => choice === value) ? choices : [["", msg("Choose…")], ...choices], value);
      const isAsked = own.some(({ code }) => code === name);
      // Cells from a spreadsheet leave no doubt of their separator.
      const isPlain = name === "separator" && value === "\t" && !list.separator && !isAsked;
      showField(menu, choices.length > 1 && !isPlain);
      menu.ariaInvalid = `${isAsked}`;
    }
    const unsure = shown?.columns.filter(({ letter, field }) => (list.columns[letter] ?? field) === null) ?? [];
    const suggested = unsure.flatMap(({ letter, suggested }) => {
      const label = shown?.fields.find(([id]) => id === suggested)?.[1];
      return label ? `${letter}: ${label}` : [];
    });
    this.question.hidden = !unsure.length;
    fill(this.suggestion, suggested.length ? msg("Use {columns}", { columns: suggested.join(" · ") }) : msg("Print none of these columns"));
    // The question has its own place, above the table.
    const faults = own.filter(({ code }) => code !== "columns" || !unsure.length);
    listFaults(this.faults, faults, MOST_FAULTS);
    const marked = [...faults, ...this.own.faults];
    this.addFont.hidden = !marked.some(({ code }) => code === "missing-glyph");
    this.table.show(shown, list, marked);
  }

  takeSuggestion() {
    const unsure = this.own.reading?.columns.filter(({ field }) => field === null) ?? [];
    this.change({ columns: { ...Object.fromEntries(unsure.map(({ letter, suggested }) => [letter, suggested ?? ""])), ...this.set.list.columns } });
    $("[data-column]", this.element)?.focus();
  }

  showQuestion() {
    const fault = this.own.reading?.faults.find(({ severity }) => severity === "error");
    const menu = $('.field:not([hidden]) select[aria-invalid="true"], th select[aria-invalid="true"]', this.element);
    if (menu) menu.focus();
    else if (fault) this.goTo(fault);
  }

  /** To a card's own row, where the fault is in the kit's layout. @param {Fault} fault */
  goTo(fault) {
    const { line, column } = Object.values(fault.cards).find(Boolean) ?? fault;
    if (MENUS.includes(fault.code)) $(`[name=${fault.code}]`, this.element).focus();
    else if (!this.table.focus(line, column)) ($("[data-column]", this.element) ?? this.text).focus();
  }

  /** Has a click on a fault in `parent` lead to its cell. @param {HTMLElement} parent */
  leadFrom(parent) {
    parent.classList.add("leads");
    parent.addEventListener("click", (event) => {
      const item = /** @type {any} */ (event.target).closest("li.fault");
      event.stopPropagation();
      if (item && !getSelection()?.toString()) this.goTo(item.fault);
    });
  }

  /** @param {...unknown} parts */
  warn(...parts) {
    fill(this.caution, parts).hidden = !parts.length;
  }

  empty() {
    if (!confirm(msg("Empty this list, and remove its files from it?"))) return;
    this.own.files.clear();
    this.withFiles(newList());
    this.text.focus();
  }

  /** @param {string} name */
  remove(name) {
    this.own.files.delete(name);
    this.withFiles(name === this.set.list.table ? newList() : {});
    $(".buttons-row button", this.element).focus();
  }

  /** @param {Partial<List>} changes */
  withFiles(changes) {
    this.own.token = newToken();
    this.warn();
    this.change(changes);
  }

  /** A table or a font takes the last one's place. A picture never takes another's unasked. @param {File[]} given */
  async take(given) {
    const wanted = (/** @type {File} */ { name }) => kindOf(name) && (this.set.kit !== REGISTER || kindOf(name) !== "picture");
    const usable = given.filter(wanted);
    await this.own.loading;
    const { files } = this.own;
    if ([...usable.map(({ size }) => size), ...[...files.values()].map(({ byteLength }) => byteLength)].reduce((a, b) => a + b, 0) > MOST_BYTES) {
      return this.warn(msg("These files are over {most} MB in all. Use fewer or smaller ones.", { most: MOST_BYTES / 1e6 }));
    }
    // Copies, since the browser refuses a file that has been saved again since it was chosen.
    const contents = await Promise.all(usable.map((file) => file.arrayBuffer()));
    const twins = new Map();
    let changes = {};
    for (const [index, data] of contents.entries()) {
      const name = usable[index].name.normalize("NFC");
      const kind = kindOf(name);
      if (kind !== "picture") for (const other of files.keys()) if (kindOf(other) === kind) files.delete(other);
      if (kind === "table") changes = newList({ table: name });
      const [first] = [...files].filter(([other]) => other.toLowerCase() === name.toLowerCase());
      const isTwin = first && indexedDB.cmp(first[1], data) !== 0;
      const free = isTwin ? freeName(name, files) : (first?.[0] ?? name);
      if (isTwin) twins.set(free, first[0]);
      files.set(free, data);
    }
    this.withFiles(changes);
    const others = given.filter((file) => !wanted(file)).map(({ name }) => name).join(", ");
    const replace = make("button.link", { type: "button", onclick: () => this.replace(twins) }, msg("Replace the earlier one instead"));
    const both = [msg("That name was taken, so both are kept. New: {names}", { names: [...twins.keys()].join(", ") }), " ", replace];
    this.warn(...(others ? [msg("Not a spreadsheet, a picture or a font: {names}", { names: others }), " "] : []), ...(twins.size ? both : []));
  }

  /** @param {Map<string, string>} twins Each new picture's name, and the earlier one's. */
  replace(twins) {
    const { files } = this.own;
    for (const [name, earlier] of twins) {
      files.set(earlier, /** @type {ArrayBuffer} */ (files.get(name)));
      files.delete(name);
    }
    this.withFiles({});
  }

  /** @param {HTMLElement} zone */
  takeDropsOn(zone) {
    zone.ondragover = (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault();
    zone.ondrop = (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.take([...event.dataTransfer.files]).catch(() => this.warn(msg("Drop the files themselves, and not their folder.")));
    };
  }

  listen() {
    this.leadFrom(this.faults);
    this.element.oninput = (/** @type {Event} */ event) => {
      const { name, value } = /** @type {HTMLInputElement} */ (event.target);
      event.stopPropagation();
      if (event.target === this.text) this.change(retyped(this.set.list, value));
      else if (name === "encoding") this.change({ encoding: value });
      else if (MENUS.includes(name)) this.readAnew({ [name]: value });
    };
    this.chooser.onchange = async () => {
      await this.take([...this.chooser.files]);
      this.chooser.value = "";
    };
    // Another tab has changed this set, and this one must not write the old list back.
    whenStored(SET, (name) => {
      const { id, kit } = this.set;
      if (name === SET + id) this.open(recallSet(id) ?? { ...newSet(kit), id });
    });
  }

  /** Another sheet or separator gives other cells. @param {Partial<List>} changes */
  readAnew(changes) {
    const { edits } = this.set.list;
    if (Object.keys(edits).length && !confirm(msg("The cells that you have edited will go back to what they were. Go on?"))) this.show();
    else this.change({ ...changes, columns: {}, rows: {}, edits: {} });
  }
}

/** @param {string} name @param {Files} files */
function freeName(name, files) {
  for (let number = 2; ; number++) {
    const free = name.replace(/(?=\.\w+$)/, `-${number}`);
    if (!files.has(free)) return free;
  }
}

/** Choices stay with the lines that stay. A list with none of the old lines, or with other columns, starts afresh. @param {List} list @param {string} text */
function retyped(list, text) {
  const [before, after] = [list.text.split("\n"), text.split("\n")];
  const least = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < least && before[head] === after[head]) head++;
  while (head + tail < least && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const same = [...after.slice(0, head), ...after.slice(after.length - tail)].some((line) => line.trim());
  if (!same || before[0].split("\t").length !== after[0].split("\t").length) return newList({ text });
  const added = after.length - before.length;
  const rows = Object.entries(list.rows).flatMap(([row, ticked]) => {
    if (Number(row) <= head || !added) return [[Number(row), ticked]];
    return Number(row) > before.length - tail ? [[Number(row) + added, ticked]] : [];
  });
  return { text, rows: Object.fromEntries(rows) };
}

/** The first release's two ticks, as choices in the table. @param {NonNullable<CardSet["earlier"]>} earlier @param {Reading} reading */
function chosenEarlier({ header, swap }, { rows, columns }) {
  const [one, other] = columns.map(({ letter, field, suggested }) => [letter, field ?? suggested]).filter(([, field]) => field);
  return {
    rows: header !== undefined && rows.length ? { [rows[0].row]: !header } : {},
    columns: swap && other ? { [one[0]]: other[1], [other[0]]: one[1] } : {},
  };
}
