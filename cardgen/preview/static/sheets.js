// Card sheets and documents, two pages at a time.

import { pager } from "./controls.js";
import { $, chips } from "./dom.js";
import { showSpread } from "./pictures.js";
import { go, place, position } from "./place.js";
import { say } from "./words.js";
import { zoom } from "./zoom.js";

let items = [];

export function showSheets(files) {
  const file = files?.find(({ name }) => name === place.file) ?? files?.[0];
  const pages = file?.pages ?? [];
  const spreads = Math.ceil(pages.length / 2);
  const spread = position("spread", spreads);
  const words = (index) => say.pageOf(index + 1, pages.length) + (file.stale ? ` · ${say.stale}` : "");
  items = pages.map((page, index) => ({ key: index, page, words: `${file.name}.pdf · ${words(index)}` }));
  const names = (files ?? []).map(({ name }) => [name, `${name}.pdf`]);
  chips($("#files"), names, file?.name, (name) => go({ file: name, spread: 0 }));
  const span = (n) => say.span(2 * n + 1, Math.min(2 * n + 2, pages.length), pages.length);
  pager($("#more-pages"), spread, spreads, span, (to) => go({ spread: to }));
  const shown = pages.slice(2 * spread, 2 * spread + 2).map((page, n) => ({ ...page, words: words(2 * spread + n) }));
  showSpread($("#spread"), shown, (index) => zoom(() => items, 2 * spread + index));
  $("#spread").dataset.empty = files ? say.noPages : say.drawing;
}
