// @ts-check
// Any of a game's text files, for what the controls cannot change.

import { $, make, offer, setText } from "../dom.js";
import { call } from "../engine.js";
import { listFaults } from "../faults.js";
import { recall, remember } from "../memory.js";
import { notify, refusalWords } from "../notice.js";
import { part, state } from "../store.js";
import { msg } from "../words.js";
import { editOrAsk, subject } from "./session.js";

/** @import { Fault } from "../types.js" */

const MOST_FAULTS = 3;
const LINES_ABOVE = 5;
const files = make("select", { "aria-label": msg("File") });
const said = make("span.said", { role: "status" });
const numbers = make("pre.numbers", { "aria-hidden": "true" });
const text = make("textarea", { spellcheck: false, wrap: "off", autocapitalize: "off" });
const faults = make("ul.found");
const saver = make("button.primary", { onclick: save }, msg("Save"));
const dialog = make(
  "dialog",
  { id: "source", "aria-label": msg("The game's files") },
  make("div.bar", {}, files, said, saver, make("button", { onclick: close }, msg("Close"))),
  make("div.lines", {}, numbers, text),
  faults,
);
/** `was` is the text that the typing began from. What is typed and not saved outlasts a reload. */
const open = part("files", { game: "", file: "", was: "", saves: 0, unsaved: recall("unsaved-file") });

const isChanged = () => text.value !== open.was;
const mayLeave = () => !isChanged() || confirm(msg("Leave this file without saving your changes?"));

function show() {
  const lines = text.value.split("\n").length;
  if (numbers.dataset.lines !== `${lines}`) setText(numbers, Array.from({ length: lines }, (_, n) => n + 1).join("\n"));
  numbers.dataset.lines = lines;
  numbers.scrollTop = text.scrollTop;
  saver.setAttribute("aria-disabled", !isChanged());
  setText(said, isChanged() ? msg("Not saved yet") : "");
  const isHere = (/** @type {Fault} */ fault) => [fault, ...Object.values(fault.cards)].some((where) => where?.file === open.file);
  listFaults(faults, state.gallery?.faults.filter(isHere) ?? [], MOST_FAULTS);
}

/** @param {number} line */
function turnTo(line) {
  const lines = text.value.split("\n");
  const start = lines.slice(0, line - 1).join("\n").length + Number(line > 1);
  text.focus();
  text.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  text.scrollTo(0, (line - 1 - LINES_ABOVE) * parseFloat(getComputedStyle(text).lineHeight));
}

function typed() {
  remember("unsaved-file", dialog.open && isChanged() ? { game: open.game, file: open.file, was: open.was, text: text.value } : null);
  show();
}

/** Keeps the caret and the scrolling. @param {string} now */
function take(now) {
  const { selectionStart, selectionEnd, scrollTop } = text;
  open.was = now;
  if (text.value !== now) Object.assign(text, { value: now }, { selectionStart, selectionEnd, scrollTop });
}

/** @param {{file?: string, line?: number, column?: string | number}} where */
export async function openFile({ file, line = 0, column = "" }) {
  const answer = await call("source", { ...subject(), file, line, column: typeof column === "string" ? column : "" });
  if (answer.refused) return notify(refusalWords(answer.refused), true);
  if (!(dialog.open && answer.file === open.file && isChanged())) {
    if (dialog.open && !mayLeave()) return void (files.value = open.file);
    Object.assign(open, { game: subject().game, file: answer.file });
    take(answer.text);
  }
  offer(files, answer.files.map((/** @type {string} */ name) => [name, name]), open.file);
  text.ariaLabel = open.file;
  if (!dialog.isConnected) document.body.append(dialog);
  if (!dialog.open) dialog.showModal();
  if (line) turnTo(answer.line);
  else text.scrollTo(0, 0);
  show();
}

async function save() {
  if (!isChanged() || saver.ariaBusy) return;
  const sent = text.value;
  saver.ariaBusy = "true";
  const answer = await editOrAsk("save-source", { file: open.file, was: open.was, text: sent });
  saver.ariaBusy = null;
  // With more typed meanwhile, what was saved elsewhere is merged again next time.
  if (answer.edited) Object.assign(open, { game: answer.edited, was: sent });
  if (answer.edited && !isChanged()) take(answer.text);
  typed();
}

function close() {
  if (mayLeave()) dialog.close();
}

/** An open file follows saves from elsewhere, until something is typed in it. */
export async function showFile() {
  const { unsaved } = open;
  if (unsaved && state.view === "edit" && unsaved.game === subject().game) {
    open.unsaved = null;
    await openFile(unsaved);
    if (dialog.open) [open.was, text.value] = [unsaved.was, unsaved.text];
  }
  if (!dialog.open) return;
  show();
  if (state.saves === open.saves || isChanged()) return;
  open.saves = state.saves;
  const answer = await call("source", { ...subject(), file: open.file });
  if (answer.refused || isChanged() || answer.file !== open.file) return;
  take(answer.text);
  show();
}

files.onchange = () => openFile({ file: files.value }).then(typed);
text.oninput = typed;
text.onscroll = () => (numbers.scrollTop = text.scrollTop);
dialog.oncancel = (/** @type {Event} */ event) => (event.preventDefault(), close());
dialog.onclose = () => ($("#notice", dialog)?.remove(), typed());
dialog.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  save();
};
addEventListener("beforeunload", (event) => dialog.open && isChanged() && state.unkept && event.preventDefault());
