// The print form's fields.

import { GRADES, INKS, either, field, languagesOf, select, showField, themesOf, tick } from "./controls.js";
import { $, fill, make, offer, setText } from "./dom.js";
import { say } from "./words.js";

const EVERY = "!every";
const PACKS = "!packs";
const entry = (name, value, inputMode = "numeric") => make("input", { name, value, inputMode, maxLength: 12 });
const row = (...fields) => make("div.row", {}, fields);
const step = (words, ...rows) => make("div.step", {}, make("h2", {}, words), rows);

export const form = fill(
  $("#order"),
  step(
    say.stepClass,
    field(say.game, select("game")),
    field(say.rule, select("rule")),
    row(
      field(say.students, entry("students", "30")),
      field(say.copies, entry("copies", "1")),
      field(say.grade, select("grade")),
    ),
  ),
  step(
    say.stepPrinter,
    row(field(say.paper, select("paper")), either("ink", say.ink, INKS)),
    field(say.sides, select("sides")),
    make(
      "div.offset",
      {},
      row(field(say.right, entry("right", "0", "text")), field(say.down, entry("down", "0", "text"))),
      make("p.note", {}, say.offsetNote, make("a", { id: "test-sheet", download: "" }, say.testSheet)),
    ),
  ),
  make(
    "details",
    {},
    make("summary", {}, say.more),
    row(field(say.lang, select("lang")), field(say.theme, select("theme"))),
    field(say.group_size, select("group_size")),
    ["save_paper", "rule_cards", "boxes", "gaps", "split"].map(tick),
  ),
);
const fields = form.elements;

export function prefill(papers, saved) {
  const named = (paper) => [paper, paper.replace(/^./, (first) => first.toUpperCase())];
  offer(fields.paper, papers.map(named), saved.paper);
  offer(fields.sides, Object.entries(say.sideChoices), saved.sides);
  offer(fields.grade, GRADES);
  fields.ink.value = saved.ink;
  [fields.right.value, fields.down.value] = saved.back_offset;
  [fields.gaps.checked, fields.split.checked] = [saved.gaps, saved.split];
}

/** Fits the fields to the game and to each other, and returns the entries that then count. */
export function entries(games, number) {
  const game = games[number];
  offer(fields.game, games.map(({ title }, index) => [`${index}`, title]), `${number}`);
  const rules = game.rules.map(({ id, name, players }) => [id, say.ruleChoice(name, ...players)]);
  offer(fields.rule, [...rules, ...(rules.length > 1 ? [[EVERY, say.everyRule]] : []), [PACKS, say.justPacks]]);
  offer(fields.theme, themesOf(game));
  offer(fields.lang, languagesOf(game));
  const [fewest, most] = game.rules.find(({ id }) => id === fields.rule.value)?.players ?? [0, 0];
  const sizes = Array.from({ length: most - fewest }, (_, n) => [`${most - 1 - n}`, say.upTo(most - 1 - n)]);
  offer(fields.group_size, [["", say.fewestGroups], ...sizes]);
  const forClass = fields.rule.value !== PACKS;
  const duplex = fields.sides.value.endsWith("-edge");
  const shown = {
    students: forClass, copies: !forClass, rule_cards: forClass, boxes: forClass, group_size: sizes.length > 0,
    theme: game.themes.length > 1, lang: game.languages.length > 1, grade: fields.lang.value === "ja",
    right: duplex, down: duplex, split: duplex,
  };
  for (const [name, show] of Object.entries(shown)) showField(fields[name], show);
  const { game: _, rule, ...rest } = Object.fromEntries(new FormData(form));
  return rule === EVERY || rule === PACKS ? rest : { rule, ...rest };
}

/** Puts each wrong entry's explanation beside its field. */
export function explain(wrong) {
  for (const note of form.querySelectorAll(".wrong")) {
    const control = $("[name]", note.parentElement);
    const found = wrong[control.name];
    note.id = `wrong-${control.name}`;
    setText(note, found ? say.wrong[found.why](found) : "");
    control.setAttribute("aria-invalid", Boolean(found));
    control.setAttribute("aria-describedby", note.id);
    if (found) control.closest("details")?.setAttribute("open", "");
  }
}
