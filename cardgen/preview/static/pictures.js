// Pictures of faces and pages. A browser goes on showing the old picture until a new one has come.

import { $, keep, make, setText } from "./dom.js";

function show(image, plate, pixels, words) {
  const source = `/plates/${plate}/${Math.round(pixels * Math.min(2, Math.max(1, devicePixelRatio)))}.png`;
  if (image.getAttribute("src") !== source) image.src = source;
  image.alt = words;
}

export function sizeFaces({ size: [width, height], bleed, safe }) {
  const lengths = { width, height, bleed, safe };
  for (const [name, mm] of Object.entries(lengths)) document.body.style.setProperty(`--${name}`, mm);
}

export const newFace = () => make("span.face", {}, make("img", { loading: "lazy" }), make("i.cut"), make("i.safe"));

export function showFace(face, card, flipped, pixels, words) {
  show($("img", face), (flipped && card.back) || card.front, pixels, words);
}

export const newPage = () => make("span.page", {}, make("img"));

export function showPage(element, { plate, size: [width, height] }, pixels, words) {
  element.style.setProperty("--aspect", width / height);
  show($("img", element), plate, pixels, words);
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
