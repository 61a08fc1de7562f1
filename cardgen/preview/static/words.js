// The page speaks Japanese or English, whichever the browser lists first.

import en from "./words.en.js";
import ja from "./words.ja.js";

export const language = navigator.languages.map((code) => code.split("-")[0]).find((code) => code in { en, ja }) ?? "en";
export const say = { en, ja }[language];

export function translate() {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-say]")) element.textContent = say[element.dataset.say];
  for (const element of document.querySelectorAll("[data-label]")) element.ariaLabel = say[element.dataset.label];
}
