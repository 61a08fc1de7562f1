// Pictures of faces and pages. The old picture stays until the new one has come, and only those in sight are asked for.

import { $, keep, make, setText } from "./dom.js";
import { picture } from "./engine.js";
import { forget, state } from "./store.js";

// The engine draws one at a time. More in the queue would only keep a later request waiting.
const AT_ONCE = 2;
const wanted = new WeakMap();
const inSight = new WeakSet();
const waiting = new Set();
const coming = new Set();
const sight = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) inSight.add(target);
      else inSight.delete(target);
      if (!target.isConnected) sight.unobserve(target);
    }
    fetchMore();
  },
  { scrollMargin: "200px" },
);

async function load(image) {
  const want = wanted.get(image);
  const url = await picture(want.thumbnail, want.pixels, want.press);
  if (wanted.get(image) !== want) return;
  if (url) image.src = url;
  else forget();
}

function fetchMore() {
  for (const image of waiting) if (!image.isConnected) waiting.delete(image);
  const zoomed = (image) => Number(Boolean(image.closest("dialog, .easel")));
  const next = [...waiting].filter((image) => inSight.has(image)).sort((one, other) => zoomed(other) - zoomed(one));
  for (const image of next.slice(0, AT_ONCE - coming.size)) {
    waiting.delete(image);
    const task = load(image)
      .catch(() => wanted.delete(image))
      .finally(() => (coming.delete(task), fetchMore()));
    coming.add(task);
  }
}

export async function picturesShown() {
  while (coming.size) await Promise.all(coming);
}

export const isInSight = (image) => inSight.has(image);

function show(image, thumbnail, size, words) {
  const pixels = Math.round(size * Math.min(2, Math.max(1, devicePixelRatio)));
  const press = Boolean(state.place.press) && document.body.classList.contains("with-gallery");
  const last = wanted.get(image);
  image.alt = words;
  sight.observe(image);
  if (!thumbnail || (last?.thumbnail === thumbnail && last.pixels === pixels && last.press === press)) return;
  wanted.set(image, { thumbnail, pixels, press });
  if (!waiting.has(image)) queueMicrotask(fetchMore);
  waiting.add(image);
}

export const newFace = () => make("span.face", {}, make("img"), make("i.cut"), make("i.safe"));

function outlines(face, { size: [width, height], cut, inner }) {
  const svg = document.createElementNS($("#filters").namespaceURI, "svg");
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  for (const [name, corners] of Object.entries({ cut, safe: inner })) {
    const line = svg.appendChild(document.createElementNS(svg.namespaceURI, "polygon"));
    line.setAttribute("class", name);
    line.setAttribute("points", corners.join(" "));
  }
  face.append(svg);
  face.style.setProperty("--cut", `polygon(${cut.map(([x, y]) => `${(100 * x) / width}% ${(100 * y) / height}%`)})`);
}

function shapeFace(face, deck) {
  const [width, height] = deck.size;
  const shape = [deck.shape, width, height].join();
  if (face.dataset.made === shape) return;
  face.dataset.made = shape;
  face.dataset.shape = deck.shape;
  for (const [name, mm] of Object.entries({ width, height, bleed: deck.bleed, safe: deck.safe })) {
    face.style.setProperty(`--${name}`, mm);
  }
  $("svg", face)?.remove();
  face.classList.toggle("shaped", Boolean(deck.cut));
  if (deck.cut) outlines(face, deck);
}

export function showFace(face, card, flipped, pixels, words) {
  shapeFace(face, card.deck);
  show($("img", face), (flipped && card.back) || card.front, pixels, words);
}

export const newPage = () => make("span.page", {}, make("img"));

export function showPage(element, { thumbnail, size: [width, height] }, pixels, words) {
  element.style.setProperty("--aspect", width / height);
  show($("img", element), thumbnail, pixels, words);
}

/** Pages side by side. Each has `words` for its caption, and `open` gets the position of one that is pressed. */
export function showSpread(parent, pages, open) {
  const create = () => make("figure", {}, make("button.bare", {}, newPage()), make("figcaption"));
  parent.style.setProperty("--pages", pages.length);
  keep(parent, [...pages.entries()], ([index]) => `${index}`, create, (figure, [index, page]) => {
    showPage($(".page", figure), page, 1100, page.words);
    setText($("figcaption", figure), page.words);
    $("button", figure).onclick = () => open(index);
  });
}
