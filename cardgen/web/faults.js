// Errors and warnings, beside their cards and all together.

import { languageName } from "./controls.js";
import { $, fill, make, setText } from "./dom.js";
import { msg, msgn } from "./words.js";

const MOST = 50;
const MOST_NAMED = 6;
const shown = new WeakMap();

function where(place) {
  if (!place?.file) return null;
  const words = [place.file, place.line].filter(Boolean).join(":") + (place.column ? ` ${place.column}` : "");
  return make("code", { "data-file": place.file, "data-line": place.line }, words);
}

/** What a message puts between backticks is to be typed as it stands. */
const worded = (text) => text.split(/`([^`]+)`/).map((part, n) => (n % 2 ? make("samp", {}, part) : part));

/** Beside a `card`, that card's own line comes first, since it is the one to mend. */
function item(fault, card) {
  const ids = Object.keys(fault.cards).slice(0, MOST_NAMED);
  const own = where(fault.cards[card ?? (fault.marked === 1 ? ids[0] : "")]);
  const named = !card && ids.join(", ") + (fault.marked > ids.length ? ", …" : "");
  return make(
    `li.fault.${fault.severity}`,
    { fault },
    make(
      "span.where",
      {},
      make("b", {}, fault.severity === "error" ? msg("Error") : msg("Warning")),
      fault.language && make("em", {}, languageName(fault.language)),
      own,
      where(fault),
      named,
    ),
    make("span.message", {}, worded(fault.message)),
    fault.hint && make("span.hint", {}, worded(msg("Hint: {hint}", { hint: fault.hint }))),
    fault.file && make("button.link.mend", { type: "button" }, msg("Go to the place")),
  );
}

export function listFaults(list, faults, most, card = undefined, all = faults.length) {
  const content = JSON.stringify([faults.slice(0, most), all, card]);
  if (shown.get(list) === content) return;
  shown.set(list, content);
  const rest = all > most && make("li.rest", {}, msg("and {n} more", { n: all - most }));
  fill(list, faults.slice(0, most).map((fault) => item(fault, card)), rest);
}

export function faultsByCard(faults) {
  const found = new Map();
  for (const fault of faults) for (const id of Object.keys(fault.cards)) found.set(id, [...(found.get(id) ?? []), fault]);
  return found;
}

/** The panel opens by itself at the first error. */
export function showFaults(gallery) {
  const panel = $("#faults");
  const { errors = 0, warnings = 0 } = gallery?.found ?? {};
  if (panel.classList.contains("failed") !== errors > 0) panel.open = errors > 0;
  panel.classList.toggle("failed", errors > 0);
  panel.hidden = !errors && !warnings;
  const counts = [errors && msgn("{n} error", "{n} errors", errors), warnings && msgn("{n} warning", "{n} warnings", warnings)];
  setText($("summary span", panel), counts.filter(Boolean).join(" · "));
  listFaults($("ul", panel), gallery?.faults ?? [], MOST, undefined, errors + warnings);
}
