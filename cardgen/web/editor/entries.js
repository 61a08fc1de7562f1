// @ts-check
// Labelled controls for slots, each of the sort that its declaration names. What is being typed is never replaced.

import { languageName } from "../controls.js";
import { $, fill, keep, make, offer, setText } from "../dom.js";
import { msg, msgc } from "../words.js";
import { askIcon } from "./dialogs.js";
import { changed, discard, drafts, send, troubleWith } from "./drafts.js";
import { openFile } from "./files.js";
import { editor, subject } from "./session.js";

/** @import { Control, Fields, Slot } from "./types.js" */
/**
 * @typedef {object} Owner Whose slots they are.
 * @property {string} token
 * @property {string} request
 * @property {Record<string, string>} about
 * @property {{file: string, line: number}} place
 * @property {Record<string, any>} choices
 * @property {boolean} [locked]
 * @property {string} [colour] Where a picker starts, if the slot's own text is no colour.
 * @typedef {{slot: Slot, control: Control}} Entry
 */

// In ms: how long typing must rest before it is saved. Other sorts wait for Enter.
/** @type {Record<string, number>} */
const PAUSES = { lines: 0, number: 400, box: 400, point: 400, colour: 800, fill: 800 };
/** @type {Record<string, string[]>} */
const AXES = { point: ["x", "y"], box: ["x", "y", msgc("box", "width"), msgc("box", "height")] };
const CHOSEN = ["choice", "font", "template", "card", "tag", "deck"];
const LANGUAGE = /^[a-z]{2}(-|$)/;
const HEX = /^#[0-9a-f]{6}$/i;
const JINJA = /\{[{%]/;
const THEMED = /^\{\{ theme\.(\w+) \}\}$/;
/** @type {Record<string, string>} */
const WORDS = {
  left: msgc("choice", "left"), center: msgc("choice", "centre"), right: msgc("choice", "right"), justify: msgc("choice", "justified"),
  top: msgc("choice", "top"), middle: msgc("choice", "middle"), bottom: msgc("choice", "bottom"),
  card: msgc("choice", "card"), circle: msgc("choice", "circle"), hexagon: msgc("choice", "hexagon"), board: msgc("choice", "board"),
  contain: msgc("choice", "show all of it"), cover: msgc("choice", "fill the box"), true: msgc("choice", "on"), false: msgc("choice", "off"),
};
/** The fields that cardgen gives a meaning. @type {Record<string, string[]>} */
const OURS = {
  id: ["id", "name"], count: [msgc("key", "Copies"), "number"], tags: [msgc("key", "Tags"), "list"],
  front: [msgc("side", "Front"), "template"], back: [msgc("side", "Back"), "template"], two_sided: [msg("Both sides are used"), "flag"],
};

/** @param {string} field */
export const fieldLabel = (field) => (Object.hasOwn(OURS, field) ? OURS[field][0] : field);
/** @param {string} part */
export const partLabel = (part) => (LANGUAGE.test(part) ? languageName(part) : part);

/** @param {Slot} slot @returns {Entry} */
export function fieldEntry(slot) {
  const control = Object.hasOwn(OURS, slot.field) ? OURS[slot.field][1] : slot.kind === "list" ? "list" : "lines";
  return { slot, control: { name: slot.field, label: fieldLabel(slot.field), about: "", control } };
}

/** @param {Fields} card @param {string} id @returns {Owner} */
export function cardOwner({ token, place, locked }, id) {
  const choices = { template: editor.face?.choices.template };
  return { token, request: "set-field", about: { game: editor.game, card: id }, place, choices, locked: locked.length > 0 };
}

/**
 * One for each control, or for each part of it. Words that are in no language get a slot for the one on show.
 * @param {Control[]} controls @param {Slot[]} typed @param {string[]} languages @returns {Entry[]}
 */
export function keyEntries(controls, typed, languages) {
  return controls.flatMap((control) => {
    const own = typed.filter(({ field }) => field === control.name);
    const { lang } = subject();
    let parts = own.length ? [] : (AXES[control.control]?.map((_, axis) => `${axis}`) ?? [""]);
    if (control.control === "lines" && own.length && !JINJA.test(own[0].text)) parts = own[0].part ? languages : lang === languages[0] ? [] : [lang];
    const lacking = parts.filter((part) => !own.some((slot) => slot.part === part));
    return [...own, ...lacking.map((part) => /** @type {Slot} */ ({ field: control.name, part, text: "", kind: "text" }))].map((slot) => ({ slot, control }));
  });
}

/** @param {Entry} entry */
function shapeOf({ slot, control: { control } }) {
  if (slot.kind === "nested" || slot.kind === "parts") return "nested";
  if (JINJA.test(slot.text)) return "typed";
  if (control === "flag") return ["", "true", "false"].includes(slot.text) ? "flag" : "typed";
  if (control === "size" || control === "cards") return control;
  return CHOSEN.includes(control) ? "chosen" : "typed";
}

/** @param {Entry} entry */
function labelOf({ slot, control }) {
  const axis = slot.part && AXES[control.control]?.[Number(slot.part)];
  if (axis) return [control.control === "box" ? axis : `${control.label} ${axis}`];
  return [control.label, slot.part && make("em", {}, partLabel(slot.part))];
}

/** @param {string} shape @param {string} name */
function newInput(shape, name) {
  if (shape === "nested") return make("button.link", { name, type: "button" }, msg("Edit it in the file"));
  if (shape === "flag") return make("input", { name, type: "checkbox" });
  if (shape === "chosen") return make("select", { name });
  if (shape === "size") return make("input", { name, autocomplete: "off" });
  return make("textarea", { name, rows: 1, spellcheck: false, autocapitalize: "off" });
}

/** @param {Entry} first */
export function newRow(first) {
  const shape = shapeOf(first);
  const input = newInput(shape, [first.slot.field, first.slot.part].filter(Boolean).join("."));
  const extras = make("span.extras");
  const wrong = make("div.wrong", { role: "alert" });
  const row = make(`div.slot.${shape}`, { "data-control": first.control.control }, make("label", {}, make("span", {}, labelOf(first)), input), extras, wrong);
  let { slot, control } = first;
  /** @type {Owner} */
  let owner;
  let timer = 0;

  // A theme's colour goes by its name.
  const isThemed = (/** @type {string} */ name) => ["colour", "fill"].includes(control.control) && Object.hasOwn(owner.choices.colours ?? {}, name);

  /** @param {string} typed @param {boolean} left */
  function type(typed, left) {
    const text = isThemed(typed) ? `{{ theme.${typed} }}` : typed;
    const about = { ...owner.about, field: slot.field, part: slot.part };
    const words = [owner.about.card, control.label].filter(Boolean).join(" · ");
    drafts.all[row.draftKey] ??= { request: owner.request, about, words, was: slot.text, text, run: `${Math.random()}` };
    Object.assign(drafts.all[row.draftKey], { text, left });
    drafts.all[row.draftKey].about.mark = owner.about.mark;
    editor.typedAt = performance.now();
    clearTimeout(timer);
    changed();
  }

  /** @param {string} text */
  function set(text) {
    type(text, true);
    send(row.draftKey);
  }

  function typed() {
    const [key, pause] = [row.draftKey, PAUSES[control.control]];
    type(input.value, false);
    if (pause === undefined || drafts.all[key].both) return;
    if (pause) timer = setTimeout(() => send(key), pause);
    else send(key);
  }

  const leave = () => drafts.all[row.draftKey] && !drafts.all[row.draftKey].both && set(input.value);

  /** @param {KeyboardEvent} event */
  function pressed(event) {
    // Safari ends a composition before the Enter that ends it.
    if (event.isComposing || event.keyCode === 229) return;
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === "Escape" && drafts.all[row.draftKey] && drafts.all[row.draftKey].text !== drafts.all[row.draftKey].sent) {
      clearTimeout(timer);
      discard(row.draftKey);
    } else if (by && ["number", "box", "point"].includes(control.control) && !row.closest("td") && /^-?[\d.]*$/.test(input.value)) {
      const step = slot.field === "count" ? 1 : (control.most ?? Infinity) <= 10 ? 0.1 : 0.5;
      input.value = `${Math.round((Number(input.value || control.default || 0) + by * step) * 1000) / 1000}`;
      type(input.value, false);
      send(row.draftKey);
    } else if (event.key === "Enter" && !event.shiftKey) {
      leave();
    } else {
      return;
    }
    event.preventDefault();
  }

  if (shape === "nested") input.onclick = () => openFile(owner.place);
  else if (shape === "flag") input.onchange = () => set(input.checked === Boolean(control.default) ? "" : `${input.checked}`);
  else if (shape === "chosen") input.onchange = () => set(input.value);
  else {
    input.oninput = (/** @type {InputEvent} */ event) => (event.isComposing ? type(input.value, false) : typed());
    input.addEventListener("compositionend", typed);
    // It is also left by being taken off the page, and that showing must end before the next begins.
    Object.assign(input, { onblur: () => queueMicrotask(leave), onkeydown: pressed });
  }

  /** @param {string} text */
  function showText(text) {
    if (shape === "flag") {
      input.checked = text ? text === "true" : Boolean(control.default);
    } else if (shape === "chosen") {
      const values = new Set([...(control.required ? [] : [""]), ...(owner.choices[control.control] ?? control.choices ?? []).map(String), text]);
      const words = (/** @type {string} */ value) => (control.control === "choice" && Object.hasOwn(WORDS, value) ? WORDS[value] : value);
      offer(input, [...values].map((value) => [value, value ? words(value) : control.default ? `(${words(`${control.default}`)})` : "—"]), text);
    } else if (shape !== "nested" && input.value !== text) {
      const caret = input.selectionStart;
      input.value = text;
      if (document.activeElement === input) input.setSelectionRange(caret, caret);
    }
  }

  row.update = (/** @type {Entry} */ entry, /** @type {Owner} */ whose) => {
    ({ slot, control } = entry);
    owner = whose;
    const key = (row.draftKey = JSON.stringify([owner.token, slot.field, slot.part]));
    const isSaved = drafts.all[key] && drafts.all[key].text === drafts.all[key].sent && !drafts.all[key].wrong;
    // What was typed is saved, and has since been changed elsewhere or undone.
    if (isSaved && !editor.waiting && drafts.all[key].was !== slot.text) delete drafts.all[key];
    const draft = drafts.all[key];
    const text = draft?.text ?? slot.text;
    const named = THEMED.exec(text)?.[1] ?? "";
    showText(isThemed(named) ? named : text);
    showExtras(extras, { input, text, control, owner, set });
    const trouble = JSON.stringify([draft?.wrong && key, draft?.wrong, draft?.both]);
    if (wrong.dataset.trouble !== trouble) fill(wrong, draft?.wrong ? troubleWith(key) : []).dataset.trouble = trouble;
    input.setAttribute("aria-invalid", Boolean(draft?.wrong));
    input.readOnly = Boolean(owner.locked);
    input.disabled = Boolean(owner.locked) && (shape === "flag" || shape === "chosen");
    if (shape === "typed") input.placeholder = [control.default ?? ""].flat()[Number(slot.part) || 0] ?? "";
    row.classList.toggle("computed", owner.request !== "set-field" && (JINJA.test(input.value) || ["condition", "repeat"].includes(control.control)));
    $("label", row).title = control.about && `${control.name}: ${control.about}`;
  };
  return row;
}

/**
 * What helps to fill a control: colours, icons, sizes or cards.
 * @param {HTMLElement} parent @param {{input: any, text: string, control: Control, owner: Owner, set: (text: string) => void}} entry
 */
function showExtras(parent, { input, text, control: { control, label }, owner, set }) {
  const { colours = {}, cards = [], size = {} } = owner.choices;
  const isColour = control === "colour" || control === "fill" || (control === "lines" && HEX.test(text));
  const hasIcons = (control === "lines" && !isColour && !owner.about.table) || control === "picture";
  /** @type {string[]} */
  const swatches = isColour ? Object.keys(colours) : [];
  const names = text.split(/[,\s]+/).filter(Boolean);
  const wanted = [
    ...(isColour ? ["picker"] : []), ...swatches.map((name) => `theme ${name}`), ...(hasIcons ? ["icon"] : []),
    ...(control === "cards" ? cards.map((/** @type {string} */ id) => `card ${id}`) : []), ...(control === "size" ? Object.keys(size).map((name) => `size ${name}`) : []),
  ];
  const create = (/** @type {string} */ key) => {
    if (key === "picker") return make("input", { type: "color", "aria-label": msg("Pick a colour for {name}", { name: label }) });
    return make(`button.${key.split(" ")[0]}`, { type: "button" });
  };
  keep(parent, owner.locked ? [] : wanted, String, create, (/** @type {any} */ extra, /** @type {string} */ key) => {
    const [sort, name] = [key.split(" ")[0], key.slice(key.indexOf(" ") + 1)];
    if (sort === "picker") {
      const colour = HEX.test(text) ? text : colours[THEMED.exec(text)?.[1] ?? ""];
      if (document.activeElement !== extra) extra.value = HEX.test(colour) ? colour : (owner.colour ?? "#000000");
      extra.onchange = () => set(extra.value);
    } else if (sort === "icon") {
      setText(extra, "★");
      extra.title = extra.ariaLabel = msg("Choose an icon");
      extra.onclick = async () => {
        const icon = await askIcon(subject());
        if (!icon) return;
        if (control === "picture") return set(`icons/${icon}`);
        input.focus();
        input.setRangeText(`[[${icon}]]`, input.selectionStart, input.selectionEnd, "end");
        input.dispatchEvent(new InputEvent("input"));
      };
    } else {
      const others = names.filter((each) => each !== name);
      const value = { theme: `{{ theme.${name} }}`, card: (names.includes(name) ? others : [...names, name]).join(", ") }[sort] ?? name;
      if (sort === "theme") Object.assign(extra, { title: name, ariaLabel: name }).style.background = colours[name];
      else setText(extra, sort === "size" ? size[name] : name);
      extra.setAttribute("aria-pressed", sort === "card" ? names.includes(name) : text === value);
      extra.onclick = () => set(value);
    }
  });
}

/** @param {Entry} entry */
export const keyOf = (entry) => JSON.stringify([entry.slot.field, entry.slot.part, shapeOf(entry), entry.control.label]);

/** Another owner gets new controls, so that nothing typed for one is left in them. @param {HTMLElement} parent @param {Entry[]} entries @param {Owner} owner */
export function showEntries(parent, entries, owner) {
  keep(parent, entries, (/** @type {Entry} */ entry) => owner.token + keyOf(entry), newRow, (/** @type {any} */ row, /** @type {Entry} */ entry) => row.update(entry, owner));
}
