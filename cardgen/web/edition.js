// The side panel: which edition is drawn, and how it is looked at.

import { GRADES, either, field, languagesOf, select, showField, tick } from "./controls.js";
import { $, fill, make, offer } from "./dom.js";
import { go, place } from "./place.js";
import { state } from "./store.js";
import { msg, msgc } from "./words.js";

const INKS = state.forms.jobs.edition.find(({ name }) => name === "ink").choices;
const VISIONS = [
  ["", msg("Typical")], ["deutan", msg("Green-blind")], ["protan", msg("Red-blind")], ["tritan", msg("Blue-blind")],
  ["grey", msg("No colour")],
];
const LINES = { bleed: msgc("line", "Bleed"), cut: msgc("line", "Cut"), safe: msgc("line", "Safe") };
const KEYS = [["← →", msgc("key", "move")], ["Enter", msgc("key", "zoom in")], ["F", msgc("key", "flip")]];
const legend = Object.entries(LINES).map(([line, words]) => make(`li.${line}`, {}, words));
const form = fill(
  $("#edition"),
  make("h2", {}, msg("Edition")),
  either("ink", msg("Ink"), INKS),
  field(msg("Theme"), select("theme")),
  field(msg("Language"), select("lang")),
  field(msg("School year (furigana)"), select("grade")),
  make("h2", {}, msg("Checks")),
  field(msg("Colour vision"), select("vision")),
  tick("press", msg("As a press prints them")),
  make("div.for-cards", {}, tick("guides", msg("Show guide lines")), make("ul.legend", {}, legend)),
  make("p.keys.for-cards", {}, KEYS.map(([key, does]) => make("span", {}, make("kbd", {}, key), does))),
);
form.onchange = ({ target }) => go({ [target.name]: target.type !== "checkbox" || target.checked ? target.value : "" });
form.ariaLabel = msg("Edition");
form.onsubmit = (event) => event.preventDefault();

/** Returns the edition that the controls now show. */
export function showEdition(game, saved) {
  const { ink, theme, lang, grade, vision, guides, press } = form.elements;
  ink.value = INKS.some(([name]) => name === place.ink) ? place.ink : saved.ink;
  offer(theme, game.themes, place.theme);
  offer(lang, languagesOf(game), place.lang);
  offer(grade, GRADES, place.grade ?? "");
  offer(vision, VISIONS, place.vision ?? "");
  showField(theme, game.themes.length > 1);
  showField(lang, game.languages.length > 1);
  showField(grade, lang.value === "ja");
  press.checked = Boolean(place.press);
  guides.checked = Boolean(place.guides);
  document.body.classList.toggle("guides", guides.checked);
  document.body.dataset.vision = vision.value;
  return { ink: ink.value, theme: theme.value, lang: lang.value, grade: grade.disabled ? "" : grade.value };
}
