// @ts-check
// The buttons, shapes and keys that the editor's parts share.

import { make } from "../dom.js";

/** Across and down. @type {Record<string, number[]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// Along the longer side. It is the gallery's size, so that both show the same pictures.
export const TILE_PIXELS = 340;

/** A button that a second click of a double click does not press again. @param {string} words @param {() => unknown} act @param {object} [more] */
export function tool(words, act, more = {}, once = true) {
  const onclick = (/** @type {MouseEvent} */ event) => button.getAttribute("aria-disabled") === "true" || (once && event.detail > 1) || act();
  const onkeydown = (/** @type {KeyboardEvent} */ event) => void (once && event.repeat && event.key === "Enter" && event.preventDefault());
  const button = make("button", { type: "button", onclick, onkeydown, ...more }, words);
  return button;
}

/** @param {string} words @param {() => unknown} act */
export const link = (words, act) => tool(words, act, { className: "link" });

/** A button that asks for files. @param {string} words @param {object} input @param {(files: File[]) => unknown} take */
export function fileButton(words, input, take) {
  const chooser = make("input", { type: "file", hidden: true, ...input });
  chooser.onchange = () => {
    if (chooser.files.length) take([...chooser.files]);
    chooser.value = "";
  };
  return make("span.chooser", {}, tool(words, () => chooser.click()), chooser);
}

/** @template {Element} T @param {T} shape @param {Record<string, string | number>} attributes */
export function setAll(shape, attributes) {
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, `${value}`);
  return shape;
}

/** An SVG element. @param {string} tag @param {Record<string, string | number>} attributes @param {...Node} children */
export function drawn(tag, attributes, ...children) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  shape.append(...children);
  return setAll(shape, attributes);
}

/** Moves the focus so many buttons along a list, and gives the key of the item there. @param {HTMLElement} list @param {Event} event @param {number} [by] */
export function stepAlong(list, event, by) {
  const buttons = [...list.querySelectorAll("button")];
  const next = by ? buttons[buttons.findIndex((button) => button === event.target) + by] : undefined;
  if (next) event.preventDefault();
  next?.focus();
  return next?.parentElement?.dataset.key;
}
