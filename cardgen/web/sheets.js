// Card sheets and documents, two pages at a time.

import { label, pager, span } from "./controls.js";
import { $, chips } from "./dom.js";
import { call } from "./engine.js";
import { showSpread } from "./pictures.js";
import { go, place, position } from "./place.js";
import { part, stampOf, update } from "./store.js";
import { msg } from "./words.js";
import { showZoom } from "./zoom.js";

const loaded = part("sheets", { game: "", stamp: "", files: null, items: [] });

/** The pages are asked for once the gallery is whole, when they cost little more. */
async function load(state) {
  const request = { game: state.game.key, ...state.edition };
  const stamp = stampOf(request);
  if (loaded.game !== request.game) update(loaded, { game: request.game, stamp: "", files: null });
  if (loaded.stamp === stamp || !state.current || state.gallery.pending) return;
  loaded.stamp = stamp;
  const { files } = await call("files", request).catch(() => ({}));
  if (loaded.stamp !== stamp) return;
  update(loaded, { files, stamp: files ? stamp : "" });
  if (!files || $("#sheets").hidden) return;
  showSheets(state);
  showZoom();
}

function showSheets(state) {
  load(state);
  const { files } = loaded;
  const file = files?.find(({ name }) => name === place.file) ?? files?.[0];
  const pages = file?.pages ?? [];
  const spreads = Math.ceil(pages.length / 2);
  const spread = position("spread", spreads);
  const words = (index) =>
    msg("Page {page} of {pages}", { page: index + 1, pages: pages.length }) + (file.stale ? ` · ${msg("Last good picture")}` : "");
  const faults = file?.stale ? state.gallery.faults.filter((fault) => fault.severity === "error") : [];
  loaded.items = pages.map((page, n) => ({ key: `${n + 1}`, page, faults, stale: file.stale, words: `${file.name}.pdf · ${words(n)}` }));
  const names = (files ?? []).map(({ name }) => [name, label(name) === name ? `${name}.pdf` : label(name)]);
  chips($("#files"), names, file?.name, (name) => go({ file: name, spread: 0 }));
  const range = (n) => span(2 * n + 1, Math.min(2 * n + 2, pages.length), pages.length);
  pager($("#more-pages"), spread, spreads, range, (to) => go({ spread: to }));
  const shown = pages.slice(2 * spread, 2 * spread + 2).map((page, n) => ({ ...page, words: words(2 * spread + n) }));
  showSpread($("#spread"), shown, (index) => go({ zoom: `${2 * spread + index + 1}` }));
  $("#spread").classList.toggle("outdated", Boolean(file?.stale));
  $("#spread").dataset.empty = files ? msg("No pages to show.") : msg("Drawing…");
}

export const sheetsView = { name: "sheets", words: msg("Sheets and documents"), withGallery: true, show: showSheets, zoomable: () => loaded.items };

$("#files").ariaLabel = msg("Files");
