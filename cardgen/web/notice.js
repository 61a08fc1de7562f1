// @ts-check
// A few words on what an edit did, or on why it was not made.

import { $, make, setText } from "./dom.js";
import { part } from "./store.js";
import { msg } from "./words.js";

const SHOWN_FOR = 7000;
const LONGEST_ID = 18;
const close = make("button", { "aria-label": msg("Close"), onclick: () => (notice.hidden = true) }, "×");
const notice = make("div", { id: "notice", hidden: true }, make("p", { role: "alert" }), close);
const fading = part("notice", { timer: 0 });

/**
 * One that is `wrong`, or that has a button to `offer`, stays until it is closed or another takes its place.
 * @param {string} words @param {HTMLElement} [offer]
 */
export function notify(words, wrong = false, offer = undefined) {
  clearTimeout(fading.timer);
  ($("dialog[open]") ?? document.body).append(notice);
  notice.hidden = false;
  notice.classList.toggle("wrong-edit", wrong);
  setText($("p", notice), words);
  $(".offer", notice)?.remove();
  if (offer) close.before(offer);
  offer?.focus();
  if (!wrong && !offer) fading.timer = setTimeout(() => (notice.hidden = true), SHOWN_FOR);
}

/** @param {import("./types.js").Refusal} refusal */
export function refusalWords({ faults, fields }) {
  const said = faults.slice(0, 1).flatMap(({ message, hint }) => [message, hint && msg("Hint: {hint}", { hint })]);
  return [...said, ...Object.values(fields)].filter(Boolean).join("\n");
}

/** An id that comes from a card's text can be long. @param {string} id */
const shortened = (id) => ([...id].length > LONGEST_ID ? `${[...id].slice(0, LONGEST_ID - 1).join("")}…` : id);

/** @param {{count: number, first: string[]}} cards */
export const named = ({ count, first }) => first.map(shortened).join(", ") + (count > first.length ? ", …" : "");
