// @ts-check
// The page speaks Japanese or English, whichever the browser lists first. A message's id is its English wording.

/** @typedef {Record<string, string | number>} Slots */

const LANGUAGES = ["en", "ja"];
// What gettext puts between a context and an id.
const IN_CONTEXT = "\u0004";

const preferred = navigator.languages.map((code) => code.split("-")[0]);
export const language = preferred.find((code) => LANGUAGES.includes(code)) ?? "en";

/** @type {Map<string, string>} */
const catalogue = new Map();

/** @param {Record<string, string>} words */
export function learn(words) {
  for (const [id, text] of Object.entries(words)) catalogue.set(id, text);
}

/** @param {string} pattern @param {Slots} slots */
function filled(pattern, slots) {
  return pattern.replace(/\{(\w+)(?::[^{}]*)?\}/g, (slot, name) => slots[name]?.toLocaleString(language) ?? slot);
}

/** @param {string} id @param {Slots} [slots] */
export function msg(id, slots = {}) {
  return filled(catalogue.get(id) ?? id, slots);
}

/** @param {string} singular @param {string} plural @param {number} n @param {Slots} [slots] */
export function msgn(singular, plural, n, slots = {}) {
  return filled(catalogue.get(singular) ?? (n === 1 ? singular : plural), { n, ...slots });
}

/** @param {string} context @param {string} id @param {Slots} [slots] */
export function msgc(context, id, slots = {}) {
  return filled(catalogue.get(context + IN_CONTEXT + id) ?? id, slots);
}
