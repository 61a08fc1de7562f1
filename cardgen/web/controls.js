// Form controls that both forms share.

import { $, keep, make, setText } from "./dom.js";
import { state } from "./store.js";
import { language, msg, msgn } from "./words.js";

export const select = (name) => make("select", { name });
export const tick = (name, words) => make("label.tick", {}, make("input", { type: "checkbox", name }), words);

/** A labelled control, with a place for what is wrong with it. */
export function field(words, control) {
  return make("div.field", {}, make("label", {}, make("span", {}, words), control), make("p.wrong", { role: "alert" }));
}

export function either(name, words, options) {
  const radios = options.map(([value, text]) => make("label", {}, make("input", { type: "radio", name, value }), text));
  return make("fieldset.field", {}, make("legend", {}, words), make("div.either", {}, radios));
}

export function showField(control, shown) {
  control.disabled = !shown;
  (control.closest(".field") ?? control.closest("label")).hidden = !shown;
}

/** The game's own words for an id, where it has any. */
export const label = (id) => (Object.hasOwn(state.game.labels, id) ? state.game.labels[id] : id);

const languageNames = new Intl.DisplayNames(language, { type: "language" });

export function languageName(code) {
  try {
    return languageNames.of(code);
  } catch {
    return code;
  }
}

const YEARS = [1, 2, 3, 4, 5, 6].map((year) => [`${year}`, msg("Year {year}", { year })]);
export const GRADES = [["", msg("On every kanji")], ...YEARS, ["7", msg("After primary")]];

export const players = (fewest, most) =>
  fewest === most ? msgn("{n} player", "{n} players", most) : msg("{fewest}–{most} players", { fewest, most });

export const span = (from, to, all) => (from === to ? msg("{to} of {all}", { to, all }) : msg("{from}–{to} of {all}", { from, to, all }));

/** The reader's own language comes first. */
export function languagesOf(game) {
  const codes = [...game.languages].sort((one, other) => (other === language) - (one === language));
  return codes.map((code) => [code, languageName(code)]);
}

export function pager(parent, page, pages, words, go) {
  if (!parent.children.length) {
    parent.append(make("button", { "aria-label": msg("Previous") }, "‹"), make("select", { "aria-label": msg("Page") }));
    parent.append(make("button", { "aria-label": msg("Next") }, "›"));
  }
  const [previous, chosen, next] = parent.children;
  const numbers = Array.from({ length: pages }, (_, number) => number);
  keep(chosen, numbers, String, (value) => make("option", { value }), (option, n) => setText(option, words(n)));
  chosen.value = page;
  chosen.onchange = () => go(Number($(":checked", chosen).value));
  // Not `disabled`, which would drop the keyboard's focus at the last page.
  for (const [button, target] of [[previous, page - 1], [next, page + 1]]) {
    button.setAttribute("aria-disabled", !(target in numbers));
    button.onclick = () => target in numbers && go(target);
  }
  parent.hidden = pages < 2;
}
