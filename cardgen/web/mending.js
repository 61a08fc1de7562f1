// @ts-check
// From a fault to the place that mends it: a card's field, an element, or else a line of a file.

import { bench, choose, whenLooked } from "./bench.js";
import { $ } from "./dom.js";
import { focusSlot } from "./inspector.js";
import { go } from "./place.js";
import { openSource } from "./source.js";

/** @import { Fault } from "./types.js" */

const MISSING_ART = ["missing-picture", "picture", "low-resolution", "draft"];

/** A fault inside a group may be in an element that is not drawn, so a group counts only by its first line. @param {Fault} fault */
function elementAt({ file, line }) {
  const here = Object.entries(bench.face?.elements ?? {}).filter(([, element]) => element.file === file && element.route.length);
  return here.findLast(([, element]) => element.line <= line && line <= (element.holds ? element.line : element.last_line))?.[0];
}

/** @param {Fault} fault @param {string} card */
async function turnToCard(fault, card) {
  const own = fault.cards[card];
  // A hint that names the field asks for it to be renamed, which is done in the file.
  if (fault.code === "undefined" && own && fault.field && fault.hint.includes(fault.field)) return openSource(own);
  for (const side of ["", "back"]) {
    go({ view: "edit", zoom: "", card, side, element: "", ...(fault.language && { lang: fault.language }) }, Boolean(side));
    await whenLooked();
    const element = elementAt(fault);
    if (bench.face?.card.id !== card) break;
    if (!element) continue;
    choose(element);
    if (MISSING_ART.includes(fault.code) && !$("#art").hidden) $("#art .buttons button").focus();
    else focusSlot(fault.field || "box", !fault.field);
    return;
  }
  go({ side: "" }, true);
  await whenLooked();
  if (fault.field && own && bench.face?.fields.some(({ field }) => field === fault.field)) focusSlot(fault.field);
  else await openSource(fault);
}

export function mendOnClick() {
  addEventListener("click", ({ target }) => {
    const item = target instanceof HTMLElement && target.closest("li.fault");
    if (!item || getSelection()?.toString()) return;
    const { fault } = /** @type {Element & {fault: Fault}} */ (item);
    const { file, line } = target.dataset;
    const card = /** @type {HTMLElement | null} */ (item.closest(".tile"))?.dataset.key ?? Object.keys(fault.cards)[0];
    if (!fault.file) return;
    if (file && file !== fault.file) openSource(fault.cards[card] ?? { file, line: Number(line) });
    else if (!file && card && !item.closest("#source")) turnToCard(fault, card);
    else openSource(fault);
  });
}
