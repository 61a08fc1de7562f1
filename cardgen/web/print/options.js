// @ts-check
// Controls for the options that the jobs declare. A new option needs nothing here.

import { either, field, select, tick } from "../controls.js";
import { $, keep, make, offer } from "../dom.js";
import { msg } from "../words.js";

/** @import { Entries, Option } from "../types.js" */

// A menu whose words are no wider than this many letters shares its row.
const SHORT = 20;
const PAIR = { right: msg("Move backs right (mm)"), down: msg("Move backs down (mm)") };

/** A pair is two numbers. @param {Option} option @returns {Option[]} */
export function singles(option) {
  if (option.type !== "pair") return [option];
  return Object.entries(PAIR).map(([name, label], index) => ({ ...option, name, label, type: "number", default: option.default[index] }));
}

/** What was typed, if the option still allows it. @param {Option} option @param {Entries} typed */
function valueOf({ name, type, choices, default: usual }, typed) {
  if (type === "flag") return Boolean(typed[name] ?? usual);
  const candidates = [typed[name], usual].filter((value) => value !== undefined && value !== null).map(String);
  if (!choices.length) return candidates[0] ?? "";
  return candidates.find((value) => choices.some(([choice]) => choice === value)) ?? choices[0][0];
}

/** The options that apply, and the value of each. @param {Option[]} declared @param {Entries} typed @returns {[Option[], Entries]} */
export function applying(declared, typed) {
  const values = Object.fromEntries(declared.map((option) => [option.name, valueOf(option, typed)]));
  const options = declared.filter(({ only_with, choices }) => choices.length !== 1 && (!only_with || values[only_with[0]] === only_with[1]));
  return [options, Object.fromEntries(options.map(({ name }) => [name, values[name]]))];
}

/** @param {Option} option */
function newControl({ name, type, label, choices, least }) {
  if (type === "flag") return tick(name, label);
  if (name === "ink") return either(name, label, choices);
  if (choices.length) return field(label, select(name));
  if (type === "file") return field(label, make("input", { name, type }));
  // A phone's number pad has no minus.
  const inputMode = type === "text" || (least ?? 0) < 0 ? "text" : type === "whole" ? "numeric" : "decimal";
  return field(label, make("input", { name, inputMode, spellcheck: false }));
}

/** @param {HTMLElement} parent @param {Option[]} options @param {Entries} values */
export function showOptions(parent, options, values) {
  /** @param {HTMLElement} holder @param {Option} option */
  const show = (holder, { name, type, choices, fixed = false }) => {
    const short = choices.length ? choices.every(([, words]) => words.replace(/[^ -\u2fff]/g, "xx").length <= SHORT) : ["whole", "number"].includes(type);
    holder.classList.toggle("short", short);
    holder.classList.toggle("second", name === "down");
    const control = $("[name]", holder);
    control.disabled = fixed;
    if (control.type === "radio") for (const radio of holder.querySelectorAll("input")) radio.checked = radio.value === values[name];
    else if (type === "flag") control.checked = values[name];
    else if (choices.length) offer(control, choices, values[name]);
    else if (type !== "file" && control.value !== values[name]) control.value = values[name];
  };
  keep(parent, options, (/** @type {Option} */ { name, choices }) => `${name} ${choices.length > 0}`, newControl, show);
}

/** @param {Event} event @returns {Entries} */
export function entered({ target }) {
  const control = /** @type {HTMLInputElement} */ (target);
  return { [control.name]: control.type === "checkbox" ? control.checked : control.files ? (control.files[0]?.name ?? "") : control.value };
}
