// @ts-check
// The first screen's form for a new game: a name, a size, and a look or a spreadsheet.

import { field } from "../controls.js";
import { $, keep, make, offer, setText } from "../dom.js";
import { notify, refusalWords } from "../notice.js";
import { newFace, showFace } from "../pictures.js";
import { openGame } from "../place.js";
import { msg } from "../words.js";
import { askChoice } from "./dialogs.js";
import { edit } from "./session.js";
import { TILE_PIXELS, fileButton, tool } from "./widgets.js";

const TABLE = /\.(csv|tsv|txt|xlsx|xlsm|xls|ods)$/i;
const name = make("input", { name: "name", maxLength: 60, required: true, autocomplete: "off" });
const size = make("select", { name: "size" });
const looks = make("div.looks", { role: "radiogroup", "aria-label": msg("Look") });
const wrong = make("p.wrong", { role: "alert" });
const form = make(
  "form",
  { id: "start-game" },
  make(
    "div.about",
    {},
    make("h3", {}, msg("Design your own deck")),
    make("div.entries", {}, field(msg("Its name"), name), field(msg("Card size"), size), make("button.primary", {}, msg("Start"))),
    make(
      "p.others",
      {},
      fileButton(msg("Start from a spreadsheet…"), { multiple: true }, fromTable),
      tool(msg("Open an example with rules"), () => start({ name: name.value.trim() || "picnic" })),
    ),
    wrong,
  ),
  looks,
);

/** @param {object} more @param {Record<string, Blob>} [files] */
async function start(more, files) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const answer = await edit("new", { name: name.value, size: size.value, ...more }, { files, settle: () => true });
  form.ariaBusy = null;
  if (answer.question) {
    const choice = await askChoice(answer.question);
    return void (choice && start({ ...more, [answer.question.name]: choice }, files));
  }
  const [fault] = answer.refused?.faults ?? [];
  setText(wrong, answer.refused ? (fault?.file ? `${fault.file}:${fault.line}: ` : "") + refusalWords(answer.refused) : "");
  if (!answer.edited) return;
  name.value = "";
  openGame(answer.edited, "edit");
  if (answer.folder) notify(msg("Its files are in {folder}", { folder: answer.folder }));
}

/** With no name typed, the game takes the spreadsheet's. @param {File[]} files */
function fromTable(files) {
  const title = name.value.trim() || (files.find((file) => TABLE.test(file.name)) ?? files[0]).name.replace(/\.\w+$/, "");
  start({ name: title }, Object.fromEntries(files.map((file) => [file.name, file])));
}

/** @param {any} shelf */
export function showStartForm({ start: offered }) {
  offer(size, offered.sizes);
  const create = (/** @type {any} */ look) =>
    make("label", {}, make("input", { type: "radio", name: "look", value: look.id, checked: look === offered.looks[1] }), newFace(), make("span", {}, look.name));
  keep(looks, offered.looks, (/** @type {any} */ look) => look.id, create, (/** @type {HTMLElement} */ tile, /** @type {any} */ look) => showFace($(".face", tile), look.cards[0], false, TILE_PIXELS, ""));
  if (!form.isConnected) $("#start-here").append(form);
}

/** @param {SubmitEvent} event */
form.onsubmit = (event) => {
  event.preventDefault();
  start({ look: form.elements.look.value });
};
/** @param {DragEvent} event */
form.ondragover = (event) => {
  event.preventDefault();
  form.classList.add("dropping");
};
form.ondragleave = () => form.classList.remove("dropping");
/** @param {DragEvent} event */
form.ondrop = (event) => {
  event.preventDefault();
  event.stopPropagation();
  form.classList.remove("dropping");
  if (event.dataTransfer?.files.length) fromTable([...event.dataTransfer.files]);
};
