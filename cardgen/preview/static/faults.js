// Errors and warnings, beside their cards and all together.

import { $, fill, make, setText } from "./dom.js";
import { say } from "./words.js";

const MOST = 50;
const shown = new WeakMap();

function item(fault, withCards) {
  const where = [fault.file, fault.line].filter(Boolean).join(":") + (fault.column ? ` ${fault.column}` : "");
  const cards = fault.cards.slice(0, 8).join(", ") + (fault.cards.length > 8 ? ", …" : "");
  return make(
    `li.fault.${fault.severity}`,
    {},
    make("span.where", {}, make("b", {}, say[fault.severity]), where && make("code", {}, where), withCards && cards),
    make("span.message", { lang: "en" }, fault.message),
    fault.hint && make("span.hint", {}, `${say.hint} `, make("span", { lang: "en" }, fault.hint)),
  );
}

export function listFaults(list, faults, most, withCards = false) {
  const content = JSON.stringify([faults.slice(0, most), faults.length]);
  if (shown.get(list) === content) return;
  shown.set(list, content);
  const rest = faults.length > most && make("li.rest", {}, say.moreFaults(faults.length - most));
  fill(list, faults.slice(0, most).map((fault) => item(fault, withCards)), rest);
}

export function faultsByCard(faults) {
  const found = new Map();
  for (const fault of faults) for (const id of fault.cards) found.set(id, [...(found.get(id) ?? []), fault]);
  return found;
}

/** The panel opens by itself at the first error. */
export function showFaults(faults) {
  const panel = $("#faults");
  const errors = faults.filter((fault) => fault.severity === "error").length;
  if (panel.classList.contains("failed") !== errors > 0) panel.open = errors > 0;
  panel.classList.toggle("failed", errors > 0);
  panel.hidden = !faults.length;
  setText($("summary span", panel), say.faults(errors, faults.length - errors));
  listFaults($("ul", panel), faults, MOST, true);
}
