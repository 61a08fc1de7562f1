// @ts-check
// The kit view's fields, and their memory.

import { SIDES, typed as printForm } from "./choices.js";
import { INKS, either, field, select, showField, tick } from "./controls.js";
import { $, fill, make, offer } from "./dom.js";
import { dropped, filesToken, namesOf } from "./dropped.js";
import { offsetFields, row, step } from "./form.js";
import { recall, remember } from "./memory.js";
import { newFace, showFace } from "./pictures.js";
import { msg, msgc } from "./words.js";

/**
 * @typedef {{id: string, name: string, about: string, sample: string, sizes: string[][], cards: import("./types.js").Card[]}} Kit
 * @typedef {{text?: string, sheet?: string, header?: boolean, swap?: boolean, size?: string, ink?: string, paper?: string, sides?: string}} Typed
 */

const MEMORY = "list";
// They belong to the printer, so the print form keeps them for both.
export const OFFSETS = ["right", "down"];

/** @type {Typed} */
export let typed = { ...recall(MEMORY) };

const picker = make("div.picker", { role: "radiogroup", "aria-label": msg("Choose the cards") });
const text = make("textarea", { name: "text", id: "list-text", rows: 6, spellcheck: false, wrap: "off", value: typed.text ?? "" });
const fileList = make("ul", { id: "list-files" });
export const chooser = make("input", { type: "file", id: "list-chooser", multiple: true, hidden: true });
export const clearButton = make("button.link", { type: "button", id: "list-clear" }, msg("Clear the list and its files"));
export const form = make(
  "form",
  { id: "list-form", noValidate: true, autocomplete: "off" },
  step(msg("Choose the cards"), picker),
  step(
    msg("Your list"),
    field(msg("Paste cells from a spreadsheet, one row for each card"), text),
    make(
      "div.adding",
      {},
      make("button", { type: "button", onclick: () => chooser.click() }, msg("Choose files…")),
      make("span.note", {}, msg("Or drop a spreadsheet, pictures or a font here.")),
    ),
    chooser,
    fileList,
    field(msgc("workbook", "Sheet"), select("sheet")),
    row(tick("header", msg("First row is a header")), tick("swap", msg("Swap the columns"))),
  ),
  step(
    msg("Size and printer"),
    row(field(msg("Card size"), select("size")), either("ink", msg("Ink"), INKS)),
    row(field(msg("Paper"), select("paper")), field(msg("One- or two-sided"), select("sides"))),
    offsetFields("list-test-sheet"),
  ),
  clearButton,
);
const controls = form.elements;
offer(controls.sides, SIDES, typed.sides);
offer(controls.paper, [["a4", "A4"]]);
showField(controls.sheet, false);

/** Returns whether it will outlast a reload. @param {Typed} changes */
export function note(changes) {
  typed = { ...typed, ...changes };
  if (changes.text !== undefined && text.value !== changes.text) text.value = changes.text;
  return remember(MEMORY, typed);
}

/** What the engine is asked. The printer is as in the print form, until it is chosen here. @param {Kit} kit */
export function request(kit) {
  const { paper, sides, right, down, margin, gaps } = printForm;
  const size = kit.sizes.some(([id]) => id === typed.size) ? typed.size : "";
  const printer = { paper: typed.paper ?? paper ?? "", sides: typed.sides ?? sides, right, down, margin, gaps };
  return { ...typed, ...printer, kit: kit.id, size, table: namesOf("table")[0], token: filesToken() };
}

export const isSample = () => !typed.text?.trim() && !namesOf("table").length && !namesOf("picture").length;

/** @param {Kit} kit */
function choice({ id, name, cards }) {
  const face = newFace();
  showFace(face, cards[cards.length - 1], false, 200, "");
  return make("label", {}, make("input", { type: "radio", name: "kit", value: id }), make("span.thumb", {}, face), name);
}

/** @param {Kit[]} kits @param {Kit} kit @param {(names: string[]) => void} remove */
export function showForm(kits, kit, remove) {
  if (!picker.children.length) fill(picker, kits.map(choice));
  controls.kit.value = kit.id;
  text.placeholder = kit.sample;
  showField(text, !namesOf("table").length);
  offer(controls.size, kit.sizes, typed.size ?? "");
  for (const name of OFFSETS) {
    if (name in printForm && controls[name].value !== printForm[name]) controls[name].value = printForm[name];
  }
  controls.swap.checked = Boolean(typed.swap);
  /** @param {string} name */
  const chip = (name) => {
    const button = make("button", { type: "button", "aria-label": msg("Remove {name}", { name }) }, `${name} ×`);
    button.onclick = () => {
      remove([name]);
      $(".adding button", form).focus();
    };
    return make("li", {}, button);
  };
  const names = JSON.stringify([...dropped.keys()]);
  if (fileList.dataset.names !== names) fill(fileList, [...dropped.keys()].map(chip)).dataset.names = names;
}

/** Shows what the engine took for each choice that was left to it. @param {any} answer */
export function showDefaults(answer) {
  controls.header.checked = answer.header;
  offer(controls.sheet, answer.workbook.map((/** @type {string} */ title) => [title, title]), answer.sheet);
  showField(controls.sheet, answer.workbook.length > 1);
  controls.swap.disabled = !answer.can_swap;
  controls.ink.value = answer.ink;
  offer(controls.paper, answer.papers, answer.paper);
  offer(controls.sides, SIDES, answer.sides);
  showField(controls.sides, answer.has_backs);
  for (const [index, name] of OFFSETS.entries()) {
    if (!(name in printForm)) controls[name].value = answer.offset[index];
    showField(controls[name], answer.has_backs && !["fronts", "fold"].includes(answer.sides));
  }
}
