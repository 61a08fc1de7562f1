// @ts-check
// Where the reader is. It is kept in the address, so a reload, a bookmark or Back comes back to it.

import { state, update } from "./store.js";

export const { place } = state;

function readAddress() {
  for (const name of Object.keys(place)) delete place[name];
  update(state, { place: Object.assign(place, Object.fromEntries(new URLSearchParams(location.hash.slice(1)))) });
}

/** A `small` step, such as one more letter typed, is not a stop for Back. @param {Record<string, unknown>} changes */
export function go(changes, small = false) {
  const entries = Object.entries({ ...place, ...changes }).filter(([, value]) => value);
  const after = `${new URLSearchParams(entries.map(([name, value]) => [name, `${value}`]))}`;
  history[small || after === `${new URLSearchParams(place)}` ? "replaceState" : "pushState"](null, "", `#${after}`);
  readAddress();
}

/** @param {string} game @param {string} view */
export function openGame(game, view) {
  go({ game, view, deck: "", tag: "", find: "", from: 0, turned: "", file: "", spread: 0, zoom: "", card: "", side: "", element: "", pane: "" });
}

/** A position in a list of `length` things, whatever the address says. @param {string} name @param {number} length */
export const position = (name, length) => Math.max(0, Math.min(parseInt(place[name]) || 0, length - 1));

addEventListener("hashchange", readAddress);
readAddress();
