// @ts-check
// The parts of a form for printing, which a game and a list share.

import { $, fill, make } from "../dom.js";
import { msg } from "../words.js";
import { showOptions } from "./options.js";

/** @import { Entries, Option } from "../types.js" */

/** @param {string} id Of the button that prints the test sheet. */
export function printSections(id) {
  const [what, printer, more] = [0, 1, 2].map(() => make("div.options"));
  const byHand = make("p.note", {}, msg("Print all the fronts, put the stack back in the tray, then print the backs. Keep the sheets in the same order."));
  const testSheet = make("button.link", { id, type: "button" }, msg("print the test sheet"));
  const toCheck = make("p.note", {}, msg("To check scale and alignment:"), " ", testSheet);
  const folded = make("details.more", {}, make("summary"), more);

  /** @param {Option[]} options @param {Entries} values */
  function show(options, values) {
    for (const [name, parent] of Object.entries({ what, printer, more })) {
      showOptions(parent, options.filter(({ section }) => section === name), values);
    }
    byHand.hidden = values.sides !== "hand";
    toCheck.hidden = !("right" in values);
    // What is folded away must not work unseen.
    const changed = options.flatMap(({ name, label, section, choices, default: usual }) => {
      const value = values[name];
      if (section !== "more" || `${value || ""}` === `${usual || choices[0]?.[0] || ""}`) return [];
      return make("b", {}, value === true ? label : `${label}: ${choices.find(([choice]) => choice === value)?.[1] ?? value}`);
    });
    fill($("summary", folded), msg("More choices"), changed);
  }

  return { what, printer: [printer, byHand, toCheck], more: folded, testSheet, show };
}
