// @ts-check
// The face, large, with a box round the chosen element. The box moves at once, and the picture follows when it is drawn.

import { address, bench, choose, chosen, edit } from "./bench.js";
import { $, make, setText } from "./dom.js";
import { STILL, along, areaOf, cornersOf, holds, isUpright, pointOf, shiftFor, snapped, sum } from "./geometry.js";
import { notify } from "./notice.js";
import { newFace, showFace } from "./pictures.js";
import { place } from "./place.js";
import { msg } from "./words.js";

/** @import { Element, Handle } from "./edit-types.js" */
/**
 * @typedef {{handle: Handle, element: Element, grip: number[] | null, from: number[], shift: number[], lines: (number | null)[], moved: boolean, again: boolean}} Drag
 * @typedef {{key: string, by: number[], sent: boolean}} Move
 */

const PIXELS = 900;
const STEP = 0.5;
const FINE_STEP = 0.1;
// In pixels.
const SNAP = 6;
const SLACK = 3;
const GRIPS = [[0, 0], [0.5, 0], [1, 0], [1, 0.5], [1, 1], [0.5, 1], [0, 1], [0, 0.5]];
const CONTENT = ["text", "image", "card"];
// A picture that covers this much of the face may be a frame, which is clear in the middle.
const FRAME_SHARE = 0.75;
const HOLDERS = ["group", "part", "row", "column", "template"];
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...Node} children */
function drawn(tag, attributes, ...children) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, `${value}`);
  shape.append(...children);
  return shape;
}

const overlay = /** @type {SVGSVGElement} */ (drawn("svg", { class: "overlay", "aria-hidden": "true" }));
const face = newFace();
const easel = make("div.easel", { tabIndex: 0, role: "application", "aria-describedby": "stage-help" }, face, overlay);
const help = make("p", { id: "stage-help", "aria-live": "polite" });
export const stage = make("div", { id: "stage" }, make("div.room", {}, easel), help);

/** @type {Drag | null} */
let drag = null;
/** @type {Handle | undefined} */
let hovered;
/** Those that the face on the bench does not show yet. @type {Move[]} */
let moves = [];
let run = "";

const ahead = () => moves.filter(({ key }) => key === place.element).reduce((all, { by }) => sum(all, by), STILL);
const perPixel = () => 1 / (overlay.getScreenCTM()?.a || 1);

/** @param {{clientX: number, clientY: number}} event */
function pointAt({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(overlay.getScreenCTM()?.inverse());
  return [x, y];
}

/**
 * The smallest first, since a frame may be drawn over everything. But a pattern that lies under art or text waits for it.
 * @param {{clientX: number, clientY: number}} event
 */
export function handlesAt(event) {
  if (!bench.face) return [];
  const { handles, elements, card } = bench.face;
  const point = pointAt(event);
  const under = handles.filter((handle) => holds(handle, point, SLACK * perPixel())).reverse();
  const isAmong = (/** @type {string[]} */ kinds, /** @type {Handle} */ handle) => kinds.includes(elements[handle.element].kind);
  const [width, height] = card.deck.size;
  const cover = under.findIndex((handle) => isAmong(CONTENT, handle) && areaOf(handle) < FRAME_SHARE * width * height);
  const buried = cover < 0 ? [] : under.slice(cover).filter((handle) => !isAmong(CONTENT, handle));
  const rank = (/** @type {Handle} */ handle) => (isAmong(HOLDERS, handle) ? 2 : Number(buried.includes(handle)));
  return under.sort((one, other) => rank(one) - rank(other) || areaOf(one) - areaOf(other));
}

/** @param {Handle} handle @param {string} kind @param {number[]} [shift] */
const outline = (handle, kind, shift) => drawn("polygon", { class: kind, points: cornersOf(handle, shift).join(" ") });

/** A cut-out of the picture goes with the pointer. @param {Handle} handle @param {number[]} shift */
function ghost(handle, shift) {
  if (!bench.face || shift[2] || shift[3] || !shift.some(Boolean)) return [];
  const { size, bleed } = bench.face.card.deck;
  const [width, height] = size.map((side) => side + 2 * bleed);
  const picture = drawn("image", { href: $("img", face).src, x: -bleed, y: -bleed, width, height, "clip-path": "url(#held)" });
  const clip = drawn("clipPath", { id: "held" }, outline(handle, ""));
  return [outline(handle, "left"), drawn("g", { class: "ghost", transform: `translate(${along(handle.outer, shift)})` }, clip, picture)];
}

/** @param {Handle} handle @param {Element} element @param {number[]} shift */
function grips(handle, { free }, shift) {
  const usable = (/** @type {number} */ share, /** @type {number} */ axis) => share === 0.5 || (free[axis + 2] && (share === 1 || free[axis]));
  const pixel = perPixel();
  return GRIPS.filter((grip) => isUpright(handle) && grip.every(usable)).map((grip) => {
    const [cx, cy] = pointOf(handle, shift, grip);
    const marks = [drawn("circle", { cx, cy, r: 9 * pixel }), drawn("circle", { class: "dot", cx, cy, r: 4.5 * pixel })];
    return drawn("g", { class: "grip", "data-grip": grip.join() }, ...marks);
  });
}

function guides() {
  if (!bench.face || !drag?.moved) return [];
  const { size: [width, height], safe, inner } = bench.face.card.deck;
  const [x, y] = drag.lines;
  const corners = inner ?? [[safe, safe], [width - safe, safe], [width - safe, height - safe], [safe, height - safe]];
  const shapes = [drawn("polygon", { class: "safe-line", points: corners.join(" ") })];
  if (x !== null) shapes.push(drawn("line", { class: "snap", x1: x, x2: x, y1: 0, y2: height }));
  if (y !== null) shapes.push(drawn("line", { class: "snap", x1: 0, x2: width, y1: y, y2: y }));
  return shapes;
}

function paint() {
  const choice = chosen();
  const shapes = hovered && !drag && hovered.element !== place.element ? [outline(hovered, "hovered")] : [];
  let words = msg("Click anything on the card to change it, or drop a picture on it.");
  if (choice) {
    const shift = sum(ahead(), drag?.shift ?? STILL);
    const first = drag?.handle ?? choice.handles[0];
    shapes.push(...ghost(first, shift), ...guides());
    shapes.push(...choice.handles.map((handle) => outline(handle, "chosen", shift)), ...grips(first, choice.element, shift));
    const [x, y, width, height] = sum(first.box, shift);
    if (drag?.moved && choice.element.free.some(Boolean)) words = msg("x {x}, y {y} · {width} × {height} mm", { x, y, width, height });
    else if (choice.element.free.some(Boolean)) words = msg("Drag it, or use the arrow keys. With Shift, they resize it.");
    else if (choice.element.route.length) words = msg("Its place is worked out, so it cannot be dragged. Change its source text.");
  }
  overlay.replaceChildren(...shapes);
  easel.classList.toggle("holding", Boolean(choice?.element.free.some(Boolean)));
  setText(help, words);
}

/** @param {string | null} [plate] Another picture of the face, to compare. */
export function showStage(plate = null) {
  if (!bench.face) return;
  const { card, side } = bench.face;
  const name = card.name || card.id;
  easel.ariaLabel = side === "back" ? msg("{name}, back", { name }) : msg("{name}, front", { name });
  showFace(face, { ...card, front: plate ?? card.front }, false, PIXELS, "");
  const margin = document.body.classList.contains("guides") ? card.deck.bleed : 0;
  const [width, height] = card.deck.size.map((length) => length + 2 * margin);
  overlay.setAttribute("viewBox", `${-margin} ${-margin} ${width} ${height}`);
  easel.style.setProperty("--aspect", width / height);
  if (hovered && !bench.face.handles.includes(hovered)) hovered = undefined;
  paint();
}

/** Keys that are pressed while one edit waits for its turn all go into it. @param {Element} element @param {number[]} by @param {string} partOf */
function move(element, by, partOf) {
  if (!by.some(Boolean)) return;
  const last = moves.at(-1);
  if (partOf && last && !last.sent && last.key === place.element) {
    last.by = sum(last.by, by);
    return;
  }
  const next = { key: place.element, by, sent: !partOf };
  moves.push(next);
  const more = () => {
    next.sent = true;
    return { ...address(element), by: next.by, run: partOf };
  };
  edit("shift", more, { settle: () => void (moves = moves.filter((each) => each !== next)) });
}

/** @param {PointerEvent} event */
overlay.onpointerdown = (event) => {
  if (event.button || !bench.face) return;
  const grip = /** @type {SVGElement | null} */ (/** @type {SVGElement} */ (event.target).closest(".grip"))?.dataset.grip;
  const under = handlesAt(event);
  // What can be dragged is held wherever it is pressed, although something smaller lies there.
  const holding = event.altKey || chosen()?.element.free.some(Boolean);
  const held = under.find(({ element }) => holding && element === place.element);
  const handle = grip ? chosen()?.handles[0] : (held ?? under[0]);
  if (!handle) return choose("");
  const element = bench.face.elements[handle.element];
  const shares = grip ? grip.split(",").map(Number) : null;
  drag = { handle, element, grip: shares, from: pointAt(event), shift: STILL, lines: [null, null], moved: false, again: Boolean(held && !grip) };
  overlay.setPointerCapture(event.pointerId);
  choose(handle.element);
};

/** @param {PointerEvent} event */
overlay.onpointermove = (event) => {
  if (!drag || !bench.face) {
    const [first] = handlesAt(event);
    if (first === hovered) return;
    hovered = first;
    return paint();
  }
  const { handle, element, grip, from } = drag;
  const travel = sum(pointAt(event), [-from[0], -from[1]]);
  drag.moved ||= Math.hypot(...travel) > SLACK * perPixel();
  if (!drag.moved || !element.free.some(Boolean)) return;
  const points = grip ? [pointOf(handle, ahead(), grip)] : cornersOf(handle, ahead());
  const settled = snapped(points, travel, bench.face.card.deck, event.altKey ? 0 : SNAP * perPixel(), event.altKey ? FINE_STEP : STEP);
  drag.shift = shiftFor(handle, ahead(), element.free, settled.travel, grip);
  drag.lines = settled.lines.map((line, axis) => (grip?.[axis] === 0.5 ? null : line));
  paint();
};

/** @param {PointerEvent} event */
overlay.onpointerup = (event) => {
  if (!drag) return;
  const { element, shift, moved, again } = drag;
  drag = null;
  if (moved) {
    move(element, shift, "");
  } else if (again) {
    // A click takes the smallest thing there. With Alt, it goes on to what lies under it.
    const keys = [...new Set(handlesAt(event).map((handle) => handle.element))];
    choose(keys[event.altKey ? (keys.indexOf(place.element) + 1) % keys.length : 0] ?? "");
  }
  paint();
};

function letGo() {
  drag = null;
  hovered = undefined;
  paint();
}

/** @param {MouseEvent} event */
stage.onclick = (event) => event.composedPath().includes(easel) || !place.element || choose("");
overlay.onpointercancel = letGo;
overlay.onpointerleave = () => drag || letGo();
new ResizeObserver(paint).observe(easel);

/** @param {KeyboardEvent} event */
easel.onkeydown = (event) => {
  const choice = chosen();
  const keys = Object.keys(bench.face?.elements ?? {});
  const arrow = ARROWS[event.key];
  if (event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") {
    if (drag) letGo();
    else choose("");
  } else if (event.key === "]" || event.key === "[") {
    const position = keys.indexOf(place.element);
    choose(keys.at(event.key === "]" ? (position + 1) % keys.length : Math.max(position, 0) - 1) ?? "");
  } else if (arrow && choice) {
    const { element, handles: [handle] } = choice;
    const axis = arrow[0] ? 0 : 1;
    const travel = arrow.map((sign) => sign * (event.altKey ? FINE_STEP : STEP));
    if (event.shiftKey && !element.free[axis + 2]) notify(msg("Its size is worked out. Change its source text."));
    else move(element, shiftFor(handle, ahead(), element.free, travel, event.shiftKey ? [1, 1] : null), `${run} ${place.element}`);
    paint();
  } else {
    return;
  }
  event.preventDefault();
};
easel.onfocus = () => (run = `${Math.random()}`);
