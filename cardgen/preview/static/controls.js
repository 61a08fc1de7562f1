// Form controls that both forms share.

import { $, keep, make, setText } from "./dom.js";
import { language, say } from "./words.js";

export const select = (name) => make("select", { name });
export const tick = (name) => make("label.tick", {}, make("input", { type: "checkbox", name }), say[name]);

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

const languageNames = new Intl.DisplayNames(language, { type: "language" });

function languageName(code) {
  try {
    return languageNames.of(code);
  } catch {
    return code;
  }
}

export const INKS = [["color", say.color], ["mono", say.mono]];
export const GRADES = [["", say.anyGrade], ...[1, 2, 3, 4, 5, 6, 7].map((year) => [`${year}`, say.year(year)])];
export const themesOf = (game) => game.themes.map((name) => [name, name]);

/** The reader's own language comes first. */
export function languagesOf(game) {
  const codes = [...game.languages].sort((one, other) => (other === language) - (one === language));
  return codes.map((code) => [code, languageName(code)]);
}

export function pager(parent, page, pages, words, go) {
  if (!parent.children.length) {
    parent.append(make("button", { "aria-label": say.previous }, "‹"), make("select", { "aria-label": say.page }));
    parent.append(make("button", { "aria-label": say.next }, "›"));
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
