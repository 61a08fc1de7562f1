// @ts-check
// Any of a game's text files, for what the bench cannot change.

import { edit, subject } from "./bench.js";
import { $, make, offer, setText } from "./dom.js";
import { call } from "./engine.js";
import { listFaults } from "./faults.js";
import { notify, refusalWords } from "./notice.js";
import { msg } from "./words.js";

/** @import { Fault } from "./types.js" */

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
/** As the engine last had it. */
let saved = { file: "", text: "", mark: "" };
/** @type {Fault[]} */
let found = [];
let savesSeen = 0;

const isChanged = () => text.value !== saved.text;
const mayLeave = () => !isChanged() || confirm(msg("Leave this file without saving your changes?"));

function show() {
  const lines = text.value.split("\n").length;
  if (numbers.dataset.lines !== `${lines}`) setText(numbers, Array.from({ length: lines }, (_, n) => n + 1).join("\n"));
  numbers.dataset.lines = lines;
  numbers.scrollTop = text.scrollTop;
  saver.setAttribute("aria-disabled", !isChanged());
  setText(said, isChanged() ? msg("Not saved yet") : "");
  const isHere = (/** @type {Fault} */ fault) => [fault, ...Object.values(fault.cards)].some((where) => where?.file === saved.file);
  listFaults(faults, found.filter(isHere), MOST_FAULTS);
}

/** @param {number} line */
function turnTo(line) {
  const lines = text.value.split("\n");
  const start = lines.slice(0, line - 1).join("\n").length + Number(line > 1);
  text.focus();
  text.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  text.scrollTo(0, (line - 1 - LINES_ABOVE) * parseFloat(getComputedStyle(text).lineHeight));
}

/** @param {{file?: string, line?: number, column?: string | number}} where */
export async function openSource({ file, line = 0, column = "" }) {
  const answer = await call("source", { ...subject(), file, line, column: typeof column === "string" ? column : "" });
  if (answer.refused) return notify(refusalWords(answer.refused), true);
  const isOpen = dialog.open && answer.file === saved.file;
  if (!(isOpen && isChanged())) {
    if (dialog.open && !mayLeave()) return void (files.value = saved.file);
    saved = answer;
    text.value = answer.text;
  }
  offer(files, answer.files.map((/** @type {string} */ name) => [name, name]), saved.file);
  text.ariaLabel = saved.file;
  document.body.append(...(dialog.isConnected ? [] : [dialog]));
  if (!dialog.open) dialog.showModal();
  if (line) turnTo(answer.line);
  else text.scrollTo(0, 0);
  show();
}

async function save() {
  if (!isChanged()) return;
  const typed = text.value;
  const answer = await edit("save-source", () => ({ file: saved.file, mark: saved.mark, text: typed }));
  if (answer.edited) saved = { ...saved, text: typed, mark: answer.mark };
  show();
}

function close() {
  if (mayLeave()) dialog.close();
}

/** An open file follows saves from elsewhere, until something is typed in it. @param {import("./types.js").State} state */
export async function showSource({ proof, saves }) {
  found = proof?.faults ?? [];
  if (!dialog.open) return;
  show();
  if (saves === savesSeen || isChanged()) return;
  savesSeen = saves;
  const answer = await call("source", { ...subject(), file: saved.file });
  if (answer.refused || isChanged() || answer.file !== saved.file || answer.mark === saved.mark) return;
  saved = answer;
  text.value = answer.text;
  show();
}

files.onchange = () => openSource({ file: files.value });
text.oninput = show;
text.onscroll = () => (numbers.scrollTop = text.scrollTop);
dialog.oncancel = (/** @type {Event} */ event) => (event.preventDefault(), close());
dialog.onclose = () => $("#notice", dialog)?.remove();
dialog.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  save();
};
addEventListener("beforeunload", (event) => dialog.open && isChanged() && event.preventDefault());
