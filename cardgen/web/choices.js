// @ts-check
// The print form's fields, and its memory.

import { GRADES, INKS, either, field, languagesOf, players, select, showField, tick } from "./controls.js";
import { $, make, offer } from "./dom.js";
import { entry, offsetFields, row, step } from "./form.js";
import { recall, remember } from "./memory.js";
import { go, place } from "./place.js";
import { msg, msgc } from "./words.js";

/** @import { Entries, Game, Opened, State } from "./types.js" */

const MEMORY = "print";
const EVERY = "!every";
const PACKS = "!packs";
const WORKSHEETS = "!worksheets";
// These are in the address, which the side panel shares.
export const EDITION = ["ink", "grade", "theme", "lang"];
export const SIDES = [
  ["long-edge", msg("Two-sided, flip on the long edge")],
  ["short-edge", msg("Two-sided, flip on the short edge")],
  ["hand", msg("Two-sided, feeding the backs by hand")],
  ["fronts", msg("One-sided, fronts only")],
  ["fold", msg("One-sided, fold and glue")],
];
const DIFFICULTIES = [["normal", msgc("puzzles", "Normal")], ["easy", msgc("puzzles", "Easy")], ["hard", msgc("puzzles", "Hard")]];
const OPERATIONS = [["+-*/", "+ − × ÷"], ["+-*", "+ − ×"], ["+-", "+ −"]];
const SCALES = [100, 90, 80, 70, 60];
const TICKS = {
  rule_cards: msg("Only the cards that the rule uses"),
  boxes: msg("A fold-up box for each pack"),
  gaps: msg("Leave gaps between the cards"),
};

const names = make("textarea", { name: "names", rows: 4, spellcheck: false, placeholder: msg("One name on each line") });
export const form = make(
  "form",
  { id: "order", noValidate: true, autocomplete: "off" },
  step(
    msg("Your class"),
    field(msg("Game"), select("game")),
    field(msg("What to print"), select("rule")),
    row(
      field(msg("Number of pupils"), entry("students", "30")),
      field(msg("Number of packs"), entry("copies", "1")),
      field(msg("Different sheets"), entry("sheets", "1")),
      field(msg("School year (furigana)"), select("grade")),
    ),
    field(msg("Cards to play with"), select("subset")),
    row(field(msg("Difficulty"), select("difficulty")), field(msg("Signs"), select("operations"))),
    field(msg("Puzzle set (another number gives other puzzles)"), entry("seed", "1")),
    make(
      "details",
      { id: "roll" },
      make("summary", {}, msg("List the groups by name")),
      field(msg("Pupils’ names"), names),
      make("p.note", {}, msg("The names stay on this computer. “Clear this form” removes them.")),
    ),
  ),
  step(
    msg("Your printer"),
    row(field(msg("Paper"), select("paper")), either("ink", msg("Ink"), INKS)),
    tick("duplicator", msg("Duplicator: one master of each sheet")),
    tick("save_paper", msg("Save paper: let packs share sheets")),
    field(msg("Card size"), select("scale")),
    field(msg("One- or two-sided"), select("sides")),
    make("p.note", { id: "by-hand" }, msg("Print all the fronts, put the stack back in the tray, then print the backs. Keep the sheets in the same order.")),
    offsetFields("test-sheet"),
  ),
  make(
    "details",
    {},
    make("summary", {}, msg("More choices")),
    row(field(msg("Language"), select("lang")), field(msg("Theme"), select("theme"))),
    row(field(msg("Group size"), select("group_size")), field(msg("Margin (mm)"), entry("margin", "5", "decimal"))),
    Object.entries(TICKS).map(([name, words]) => tick(name, words)),
  ),
  make("button.link", { id: "clear-form", type: "button" }, msg("Clear this form")),
);
const fields = form.elements;
/** What has been typed or chosen, by field. It outlasts a game that does not offer it. @type {Entries} */
export let typed = { ...recall(MEMORY) };
let begun = false;
let counted = "";

/** @param {Entries} changes */
export function choose(changes) {
  typed = { ...typed, ...changes };
  remember(MEMORY, typed);
}

export function clear() {
  typed = {};
  remember(MEMORY, null);
}

/** @param {Opened["saved"]} saved @returns {Entries} */
function defaults({ paper, sides, split, gaps, margin, back_offset: [right, down] }) {
  const own = { paper, gaps, margin: `${margin}`, sides: split && sides.endsWith("-edge") ? "hand" : sides, right: `${right}`, down: `${down}` };
  return { students: "30", copies: "1", sheets: "1", seed: "1", names: "", ...own };
}

/** With no cards on show to start from, the form starts from the edition that it last had. @param {State} state */
function recallEntries({ proof }) {
  begun = true;
  const last = EDITION.map((name) => [name, typed[name]]).filter(([, value]) => value);
  if (!proof && last.length && !EDITION.some((name) => place[name])) go(Object.fromEntries(last), true);
  $("#roll", form).open = Boolean(typed.names);
}

/** @param {Game} game */
function printable(game) {
  const rules = game.rules.map(({ id, name, players: [fewest, most] }) => [id, msg("{rule} ({players})", { rule: name, players: players(fewest, most) })]);
  if (rules.length > 1) rules.push([EVERY, msg("Enough for every rule")]);
  rules.push([PACKS, msg("No groups: just packs and rulebooks")]);
  if (game.worksheets) rules.push([WORKSHEETS, msg("Worksheets of puzzles")]);
  return rules;
}

/** @param {State} state @param {Entries} values */
function fillFields({ opened, game }, values) {
  /** @param {string} name @param {string[][]} options */
  const among = (name, options) => offer(fields[name], options, `${values[name] ?? ""}`);
  offer(fields.game, opened.games.map(({ key, title }) => [key, title]), game.key);
  among("rule", printable(game));
  const rule = game.rules.find(({ id }) => id === fields.rule.value);
  const sizes = (rule?.group_sizes ?? []).map((n) => [`${n}`, msg("Up to {n} pupils", { n })]);
  among("group_size", [["", msg("As the rule suggests")], ...sizes]);
  among("subset", [["", msg("The whole pack")], ...(rule?.subsets ?? [])]);
  const scales = [...new Set([...SCALES, Number(values.scale) || 100])].sort((one, other) => other - one);
  among("scale", scales.map((percent) => [`${percent}`, percent === 100 ? msg("Full size") : `${percent}%`]));
  among("theme", game.themes);
  among("lang", languagesOf(game));
  among("grade", GRADES);
  among("paper", opened.papers);
  among("sides", SIDES);
  among("difficulty", DIFFICULTIES);
  among("operations", OPERATIONS);
  fields.ink.value = values.ink;
  for (const control of form.querySelectorAll("input:not([type]), textarea")) {
    if (control.value !== values[control.name]) control.value = values[control.name];
  }
  for (const box of form.querySelectorAll("[type=checkbox]")) box.checked = Boolean(values[box.name]);
}

/** Hides what does not apply. @param {Game} game @param {string} job */
function fitFields(game, job) {
  const [forClass, cards] = [job === "class", job !== "worksheets"];
  const masters = forClass && fields.duplicator.checked;
  const duplex = cards && !["fronts", "fold"].includes(fields.sides.value);
  const shown = {
    students: forClass, names: forClass, duplicator: forClass, rule_cards: forClass, boxes: forClass,
    copies: job === "packs", sheets: !cards, seed: !cards, difficulty: !cards, operations: !cards,
    sides: cards, gaps: cards, save_paper: cards, right: duplex, down: duplex,
    scale: forClass, subset: fields.subset.length > 1, group_size: fields.group_size.length > 1,
    theme: game.themes.length > 1, lang: game.languages.length > 1, grade: fields.lang.value === "ja",
  };
  for (const [name, show] of Object.entries(shown)) showField(fields[name], show);
  $("#roll", form).hidden = !forClass;
  $("#by-hand", form).hidden = !cards || fields.sides.value !== "hand";
  // A duplicator has one ink.
  if (masters) fields.ink.value = "mono";
  fields.ink[0].disabled = masters;
  fields.students.readOnly = Boolean(names.value.trim());
  if (fields.students.readOnly) fields.students.value = counted;
}

/** A list of names is its own count, which the engine reads. @param {number} pupils */
export function showCount(pupils) {
  counted = `${pupils}`;
  if (fields.students.readOnly) fields.students.value = counted;
}

/** Fits the fields to the game and to each other, and returns the entries that then count. @param {State} state */
export function entries(state) {
  if (!begun) recallEntries(state);
  fillFields(state, { ...defaults(state.opened.saved), ...typed, ...state.edition });
  const chosen = fields.rule.value;
  const job = new Map([[PACKS, "packs"], [WORKSHEETS, "worksheets"]]).get(chosen) ?? "class";
  fitFields(state.game, job);
  const students = fields.students.readOnly ? { students: "" } : {};
  return { ...Object.fromEntries(new FormData(form)), ...students, job, rule: [EVERY, PACKS, WORKSHEETS].includes(chosen) ? "" : chosen };
}
