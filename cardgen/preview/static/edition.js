// The side panel: which edition is drawn, and how it is looked at.

import { GRADES, INKS, either, field, languagesOf, select, showField, themesOf, tick } from "./controls.js";
import { $, fill, make, offer } from "./dom.js";
import { go, place } from "./place.js";
import { say } from "./words.js";

const VISIONS = ["", "deutan", "protan", "tritan", "grey"].map((name) => [name, say.visions[name || "full"]]);
const legend = ["bleed", "cut", "safe"].map((line) => make(`li.${line}`, {}, say.lines[line]));
const form = fill(
  $("#edition"),
  make("h2", {}, say.edition),
  either("ink", say.ink, INKS),
  field(say.theme, select("theme")),
  field(say.lang, select("lang")),
  field(say.grade, select("grade")),
  make("h2", {}, say.looking),
  field(say.vision, select("vision")),
  make("div.for-cards", {}, tick("guides"), make("ul.legend", {}, legend)),
  make("p.keys.for-cards", {}, say.keys.map(([key, does]) => make("span", {}, make("kbd", {}, key), does))),
);
form.onchange = ({ target }) => go({ [target.name]: target.type !== "checkbox" || target.checked ? target.value : "" });
form.onsubmit = (event) => event.preventDefault();

/** Returns the edition that the controls now show. */
export function showEdition(game, saved) {
  const { ink, theme, lang, grade, vision, guides } = form.elements;
  ink.value = INKS.some(([name]) => name === place.ink) ? place.ink : saved.ink;
  offer(theme, themesOf(game), place.theme);
  offer(lang, languagesOf(game), place.lang);
  offer(grade, GRADES, place.grade ?? "");
  offer(vision, VISIONS, place.vision ?? "");
  showField(theme, game.themes.length > 1);
  showField(lang, game.languages.length > 1);
  showField(grade, lang.value === "ja");
  guides.checked = Boolean(place.guides);
  document.body.classList.toggle("guides", guides.checked);
  document.body.dataset.vision = vision.value;
  return { ink: ink.value, theme: theme.value, lang: lang.value, grade: grade.disabled ? "" : grade.value };
}
