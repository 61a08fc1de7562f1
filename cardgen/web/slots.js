// @ts-check
// A labelled control for one slot. What is being typed in it is never replaced by what the engine says.

import { languageName } from "./controls.js";
import { $, fill, keep, make, setText } from "./dom.js";
import { refusalWords } from "./notice.js";
import { msg, msgc } from "./words.js";

/** @import { Slot } from "./edit-types.js" */
/**
 * @typedef {object} Editing
 * @property {string} owner Whose slots they are. A wrong entry is dropped when that changes.
 * @property {boolean} live Whether text is saved as it is typed.
 * @property {boolean} [locked]
 * @property {string} [colour] Where a picker starts, if the slot's own text is no colour.
 * @property {(slot: () => Slot, text: string, run: string, settle: (answer: any) => boolean) => void} save
 * @property {(slot: Slot) => Slot | undefined} fresh The slot as the engine last gave it.
 * @property {() => void} openSource
 */

const TYPING_PAUSE = 150;
const AXES = ["x", "y", msgc("box", "width"), msgc("box", "height")];
const PAINTS = ["color", "fill", "stroke", "tint", "outline", "shadow", "background"];
const NUMBERS = ["count", "size", "min_size", "radius", "stroke_width", "opacity", "rotate", "line_height", "width", "height", "gap"];
const LANGUAGE = /^[a-z]{2}(-|$)/;
const HEX = /^#[0-9a-f]{6}$/i;
/** @type {Record<string, string>} */
const WORDS = {
  count: msgc("key", "Copies"), tags: msgc("key", "Tags"), text: msgc("key", "Text"), size: msgc("key", "Type size (pt)"),
  min_size: msgc("key", "Least size (pt)"), font: msgc("key", "Font"), color: msgc("key", "Colour"), fill: msgc("key", "Fill"),
  stroke: msgc("key", "Line"), bold: msgc("key", "Bold"), align: msgc("key", "Across"), valign: msgc("key", "Down"),
  background: msgc("element", "Background"),
};

const isNumbered = (/** @type {Slot} */ slot) => /^\d$/.test(slot.part);

/** @param {Slot} slot */
function label(slot) {
  if (isNumbered(slot)) return [AXES[Number(slot.part)]];
  const words = Object.hasOwn(WORDS, slot.field) ? WORDS[slot.field] : slot.field;
  return [words, slot.part && make("em", {}, LANGUAGE.test(slot.part) ? languageName(slot.part) : slot.part)];
}

/** @param {Slot} slot */
function shapeOf(slot) {
  if (slot.kind === "nested") return "nested";
  if (slot.choices?.length && ["", ...slot.choices].includes(slot.text)) return "choice";
  return isNumbered(slot) || NUMBERS.includes(slot.field) ? "short" : "long";
}

/** @param {Slot} slot @param {string} shape */
function control(slot, shape) {
  const name = [slot.field, slot.part].filter(Boolean).join(".");
  if (shape === "nested") return make("button.link", { name, type: "button" }, msg("Edit it in the file"));
  if (shape !== "choice") return make("textarea", { name, rows: 1, spellcheck: false, autocapitalize: "off" });
  const options = (slot.choices ?? []).map((value) => make("option", { value }, value));
  return make("select", { name }, make("option", { value: "" }, msg("(usual)")), options);
}

/** @param {Slot} first */
function newRow(first) {
  const shape = shapeOf(first);
  const input = control(first, shape);
  const picker = make("input", { type: "color", "aria-label": msg("Pick a colour for {name}", { name: first.field }) });
  const wrong = make("p.wrong", { role: "alert" });
  const row = make(`div.slot.${shape}`, {}, make("label", {}, make("span", {}, label(first)), input), picker, wrong);
  let slot = first;
  /** @type {Editing} */
  let editing;
  /** How things stood when the typing began. @type {Editing | null} */
  let typing = null;
  let sent = first.text;
  let run = "";
  let timer = 0;

  /** @param {Slot} now */
  function reset(now) {
    slot = now;
    typing = null;
    input.value = sent = now.text;
  }

  /** @param {string} words */
  function complain(words) {
    setText(wrong, words);
    input.setAttribute("aria-invalid", Boolean(words));
  }

  function commit() {
    clearTimeout(timer);
    const text = input.value;
    if (!typing || text === sent) return;
    sent = text;
    typing.save(() => slot, text, run, (answer) => {
      complain(answer.refused ? refusalWords(answer.refused) : "");
      const now = editing.fresh(slot) ?? slot;
      if (answer.refused?.faults[0]?.code === "changed") {
        reset(now);
      } else if (!answer.refused) {
        slot = now;
        if (input.value === text) typing = null;
      }
      return row.isConnected && editing.fresh(slot) !== undefined;
    });
  }

  const isProse = () => editing.live && slot.kind === "text" && !["id", "count", "front", "back", "two_sided"].includes(slot.field);
  input.onfocus = () => (run = `${Math.random()}`);
  input.oninput = (/** @type {InputEvent} */ event) => {
    typing ??= editing;
    clearTimeout(timer);
    if (isProse() && !event.isComposing) timer = setTimeout(commit, TYPING_PAUSE);
  };
  input.addEventListener("compositionend", () => isProse() && (timer = setTimeout(commit, TYPING_PAUSE)));
  input.onchange = commit;
  input.onblur = () => {
    commit();
    if (input.value === slot.text && sent === slot.text) typing = null;
  };
  input.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (shape === "nested" || shape === "choice" || event.isComposing) return;
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === "Escape" && input.getAttribute("aria-invalid") === "true") {
      complain("");
      reset(editing.fresh(slot) ?? slot);
    } else if (by && shape === "short" && /^-?[\d.]+$/.test(input.value)) {
      typing ??= editing;
      input.value = `${Math.round((Number(input.value) + by * (slot.field === "count" ? 1 : 0.5)) * 1000) / 1000}`;
    } else if (event.key !== "Enter" || event.shiftKey) {
      return;
    }
    event.preventDefault();
    commit();
  };
  if (shape === "nested") input.onclick = () => editing.openSource();
  picker.onchange = () => {
    typing ??= editing;
    input.value = picker.value;
    commit();
  };

  row.update = (/** @type {Slot} */ now, /** @type {Editing} */ how) => {
    const isOther = how.owner !== editing?.owner && document.activeElement !== input;
    editing = how;
    if (isOther) complain("");
    if (isOther || (!typing && now.text !== slot.text)) reset(now);
    const isPaint = how.live ? HEX.test(now.text) : PAINTS.includes(now.field);
    picker.hidden = !isPaint || Boolean(how.locked) || shape === "nested";
    picker.value = HEX.test(now.text) ? now.text : (how.colour ?? "#000000");
    input.readOnly = Boolean(how.locked);
    row.classList.toggle("computed", !how.live && (/\{[{%]/.test(now.text) || ["if", "repeat"].includes(now.field)));
    row.classList.toggle("axis", isNumbered(now));
    row.classList.toggle("own", now.field === "id" || now.field === "count");
    $("label", row).title = now.about ? `${now.field}: ${now.about}` : "";
  };
  return row;
}

/** @param {HTMLElement} parent @param {Slot[]} slots @param {Editing} editing */
export function showSlots(parent, slots, editing) {
  const keyOf = (/** @type {Slot} */ slot) => JSON.stringify([slot.field, slot.part, shapeOf(slot), slot.choices]);
  if (!slots.length) fill(parent);
  keep(parent, slots, keyOf, newRow, (/** @type {any} */ row, /** @type {Slot} */ slot) => row.update(slot, editing));
}
