// @ts-check
// From a fault to the place that mends it: a card's field, an element, or else a line of a file.

import { $ } from "../dom.js";
import { go } from "../place.js";
import { openFile } from "./files.js";
import { focusSlot } from "./inspector.js";
import { choose, editor, whenLooked } from "./session.js";

/** @import { Fault } from "../types.js" */

const RULES = ["shortfall", "unknown-card"];
const MISSING_ART = ["missing-picture", "picture", "low-resolution", "draft"];

/** The innermost. @param {Fault} fault */
const elementAt = ({ file, line }) => editor.face?.layers.findLast((layer) => layer.type && layer.file === file && layer.line <= line && line <= layer.last_line)?.key;

/** @param {Fault} fault @param {string} card */
async function turnToCard(fault, card) {
  const own = fault.cards[card];
  // A hint that names the field asks for it to be renamed, which is done in the file.
  if (fault.code === "undefined" && own && fault.field && fault.hint.includes(fault.field)) return openFile(own);
  for (const side of ["", "back"]) {
    go({ view: "edit", pane: "", zoom: "", card, side, element: "", ...(fault.language && { lang: fault.language }) }, Boolean(side));
    await whenLooked();
    const element = elementAt(fault);
    if (editor.face?.card.id !== card) break;
    if (!element) continue;
    choose(element);
    if (MISSING_ART.includes(fault.code) && !$("#card-picture").hidden) $("#card-picture .buttons button").focus();
    else focusSlot(fault.field || "box", !fault.field);
    return;
  }
  go({ side: "" }, true);
  await whenLooked();
  if (fault.field && own && editor.face?.fields.some(({ field }) => field === fault.field)) focusSlot(fault.field);
  else await openFile(fault);
}

export function mendOnClick() {
  addEventListener("click", ({ target }) => {
    const item = target instanceof HTMLElement && target.closest("li.fault");
    if (!item || getSelection()?.toString()) return;
    const { fault } = /** @type {Element & {fault: Fault}} */ (item);
    const { file, line } = target.dataset;
    const card = /** @type {HTMLElement | null} */ (item.closest(".tile"))?.dataset.key ?? Object.keys(fault.cards)[0];
    if (!fault.file) return;
    if (!file && RULES.includes(fault.code) && !card && editor.readable) return go({ view: "edit", pane: "settings", zoom: "" });
    if (file && file !== fault.file) openFile(fault.cards[card] ?? { file, line: Number(line) });
    else if (!file && card && !item.closest("#source")) turnToCard(fault, card);
    else openFile(fault);
  });
}
