// @ts-check
// The bar that shows while the engine loads, and the plain message when something has gone wrong.

import { $, fill, make, setText } from "../dom.js";
import { part, state, watch } from "../store.js";
import { msg } from "../words.js";
import { Unreachable, isOneFile } from "./contents.js";

const doing = make("span", { role: "status" });
const bar = make("progress");
const loading = make("div", { id: "loading", hidden: true }, doing, bar);
const notice = make("div", { id: "trouble", role: "alert", hidden: true });
$("header").after(notice);
document.body.append(loading);

/** With no `share`, the bar shows only that work goes on. @param {string} words Empty hides it. @param {number} [share] */
export function showLoading(words, share) {
  loading.hidden = !words;
  setText(doing, words);
  bar.ariaLabel = words;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

/** @param {string} words @param {boolean} [reloads] Whether to offer that. */
export function notify(words, reloads = false) {
  const reload = reloads && make("button", { onclick: () => location.reload() }, msg("Reload"));
  const close = make("button", { onclick: () => (notice.hidden = true) }, msg("Close"));
  fill(notice, make("p", {}, words), reload, close).hidden = false;
}

/** @param {unknown} error */
export function explainFailure(error) {
  console.warn(error);
  if (error instanceof Unreachable && isOneFile) {
    notify(msg("Part of this file is missing. Copy cardgen.html again."));
  } else if (error instanceof Unreachable) {
    notify(msg("Part of cardgen could not be loaded. Connect to the internet, then reload the page."), true);
  } else if (/MemoryError|out of memory|allocation failed|could not allocate|\bOOM\b/i.test(`${error}`)) {
    notify(msg("The browser ran out of memory. Close other tabs, or use fewer cards or smaller pictures, then try again."), true);
  } else if (/CompileError/.test(`${error}`)) {
    $("#too-old").hidden = false;
  } else {
    const why = `${error}`.trim().split("\n").pop() ?? "";
    notify(msg("cardgen stopped unexpectedly ({why}). Reload the page to go on.", { why }), true);
  }
}

const storage = part("storage", { warned: false });
watch(state, ["unkept"], () => {
  if (storage.warned) return;
  storage.warned = true;
  notify(msg("This browser's storage is full or blocked, so your work will be lost when this page closes. Save it as a zip first."));
});
