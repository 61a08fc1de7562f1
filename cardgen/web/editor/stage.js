// @ts-check
// The face, large, with a box round each chosen element. The box moves at once, and the picture follows when it is drawn.

import { $, make, setText } from "../dom.js";
import { notify } from "../notice.js";
import { newFace, showFace } from "../pictures.js";
import { place } from "../place.js";
import { part } from "../store.js";
import { msg } from "../words.js";
import { STILL, along, areaOf, cornersOf, holds, isUpright, pointOf, shiftFor, snapped, spread, sum } from "./geometry.js";
import { choose, chooseToo, chosen, edit, editor, handlesOf, holdersOf, layerOf, treeOf, typeOf, typedIn } from "./session.js";
import { ARROWS, drawn } from "./widgets.js";

/** @import { Handle, Layer } from "./types.js" */
/**
 * @typedef {Record<string, number[]>} Shifts By layer.
 * @typedef {{handle: Handle, grip: number[] | null, from: number[], shifts: Shifts, lines: (number | null)[], moved: boolean, again: boolean}} Drag
 * @typedef {{shifts: Shifts, run: string, sent: boolean}} Move
 */

// The picture is as large as it is shown, to the next step of so many pixels.
const PIXELS = 150;
const STEP = 0.5;
const FINE_STEP = 0.1;
// In pixels.
const SNAP = 6;
const SLACK = 3;
const GRIP = matchMedia("(pointer: coarse)").matches ? 18 : 9;
const GRIPS = [[0, 0], [0.5, 0], [1, 0], [1, 0.5], [1, 1], [0.5, 1], [0, 1], [0, 0.5]];
// A picture that covers this much of the face may be a frame, which is clear in the middle.
const FRAME_SHARE = 0.75;
// A group up to this much of the face is one thing, such as a badge, until it is clicked again.
const GROUP_SHARE = 0.3;
const MOST_SNAPPED_TO = 40;

const held = part("stage", {
  drag: /** @type {Drag | null} */ (null),
  hovered: /** @type {Handle | undefined} */ (undefined),
  /** Those that the face does not show yet. */
  moves: /** @type {Move[]} */ ([]),
  run: "",
});

const overlay = /** @type {SVGSVGElement} */ (drawn("svg", { class: "overlay", "aria-hidden": "true" }));
const face = newFace();
export const easel = make("div.easel", { tabIndex: 0, role: "application", "aria-describedby": "stage-help" }, face, overlay);
const help = make("p", { id: "stage-help", "aria-live": "polite" });
export const stage = make("div", { id: "stage" }, make("div.room", {}, easel), help);

const ahead = (/** @type {string} */ key) => held.moves.reduce((all, { shifts }) => sum(all, shifts[key] ?? STILL), STILL);
const perPixel = () => 1 / (overlay.getScreenCTM()?.a || 1);
const isFree = (/** @type {Layer | undefined} */ layer) => Boolean(layer?.free.some(Boolean));
const shareOf = (/** @type {Handle} */ handle) => areaOf(handle) / (editor.face?.card.deck.size.reduce((one, other) => one * other) ?? 1);
// One that is only empty, and not hidden, can be seen and taken.
const isEmpty = (/** @type {Handle} */ handle) => handle.unseen && !typedIn(/** @type {Layer} */ (layerOf(handle.element)), "if");

/** Those that move: a chosen one that lies in another goes with that. */
function moving() {
  const layers = chosen();
  return layers.filter((layer) => isFree(layer) && handlesOf(layer).length && !holdersOf(layer).some((holder) => layers.includes(holder)));
}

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
  const [point, keys] = [pointAt(event), chosen().map(({ key }) => key)];
  const there = editor.face?.handles.filter((handle) => holds(handle, point, SLACK * perPixel())) ?? [];
  const under = there.filter((handle) => !handle.unseen || isEmpty(handle) || keys.includes(handle.element)).reverse();
  const typeAt = (/** @type {Handle} */ handle) => typeOf(layerOf(handle.element));
  const isContent = (/** @type {Handle} */ handle) => typeAt(handle)?.words || typeAt(handle)?.picture || typeAt(handle)?.face;
  const cover = under.findIndex((handle) => isContent(handle) && !handle.unseen && shareOf(handle) < FRAME_SHARE);
  const buried = cover < 0 ? [] : under.slice(cover).filter((handle) => !isContent(handle));
  const rank = (/** @type {Handle} */ handle) => ((typeAt(handle)?.holds ?? true) ? 2 : Number(buried.includes(handle)));
  return under.sort((one, other) => rank(one) - rank(other) || areaOf(one) - areaOf(other));
}

/** What a press takes: the small group that the element is in, unless something in that is chosen already. @param {Handle[]} under */
function takenAmong(under) {
  const within = chosen().flatMap(holdersOf);
  const groups = holdersOf(layerOf(under[0]?.element)).filter((layer) => isFree(layer) && !within.includes(layer));
  return groups.flatMap((layer) => under.filter((handle) => handle.element === layer.key && shareOf(handle) < GROUP_SHARE)).at(-1) ?? under[0];
}

/** @param {Handle} handle @param {string} kind @param {number[]} [shift] */
const outline = (handle, kind, shift) => drawn("polygon", { class: kind, points: cornersOf(handle, shift).join(" ") });

/** A cut-out of the picture goes with the pointer. @param {Handle} handle @param {number[]} shift @param {number} number */
function ghost(handle, shift, number) {
  if (!editor.face || handle.unseen || shift[2] || shift[3] || !shift.some(Boolean)) return [];
  const { size, bleed } = editor.face.card.deck;
  const [width, height] = size.map((side) => side + 2 * bleed);
  const picture = drawn("image", { href: $("img", face).src, x: -bleed, y: -bleed, width, height, "clip-path": `url(#held-${number})` });
  const clip = drawn("clipPath", { id: `held-${number}` }, outline(handle, ""));
  return [outline(handle, "left"), drawn("g", { class: "ghost", transform: `translate(${along(handle.outer, shift)})` }, clip, picture)];
}

/** @param {Handle} handle @param {Layer} layer @param {number[]} shift */
function grips(handle, { free }, shift) {
  const usable = (/** @type {number} */ share, /** @type {number} */ axis) => share === 0.5 || (free[axis + 2] && (share === 1 || free[axis]));
  const pixel = perPixel();
  return GRIPS.filter((grip) => isUpright(handle) && grip.every(usable)).map((grip) => {
    const [cx, cy] = pointOf(handle, shift, grip);
    const marks = [drawn("circle", { cx, cy, r: GRIP * pixel }), drawn("circle", { class: "dot", cx, cy, r: 4.5 * pixel })];
    return drawn("g", { class: "grip", "data-grip": grip.join() }, ...marks);
  });
}

function guides() {
  if (!editor.face || !held.drag?.moved) return [];
  const { size: [width, height], safe, inner } = editor.face.card.deck;
  const [x, y] = held.drag.lines;
  const corners = inner ?? [[safe, safe], [width - safe, safe], [width - safe, height - safe], [safe, height - safe]];
  const shapes = [drawn("polygon", { class: "safe-line", points: corners.join(" ") })];
  if (x !== null) shapes.push(drawn("line", { class: "snap", x1: x, x2: x, y1: 0, y2: height }));
  if (y !== null) shapes.push(drawn("line", { class: "snap", x1: 0, x2: width, y1: y, y2: y }));
  return shapes;
}

function paint() {
  const { drag, hovered } = held;
  const layers = chosen();
  const shapes = (editor.face?.handles ?? []).filter(isEmpty).map((handle) => outline(handle, "empty"));
  if (hovered && !drag && !layers.some(({ key }) => key === hovered.element)) shapes.push(outline(hovered, "hovered"));
  let words = editor.face?.layers.length === 1 ? msg("Add a text or a picture, from the list of layers.") : msg("Click anything on the card to change it, or drop a picture on it.");
  layers.forEach((layer, number) => {
    const shift = sum(ahead(layer.key), drag?.shifts[layer.key] ?? STILL);
    const first = drag?.handle.element === layer.key ? drag.handle : handlesOf(layer)[0];
    if (!first) return void (words = msg("It is not drawn on this card."));
    shapes.push(...ghost(first, shift, number), ...handlesOf(layer).map((handle) => outline(handle, handle.unseen ? "chosen unseen" : "chosen", shift)));
    if (layers.length === 1) shapes.push(...grips(first, layer, shift));
    const [x, y, width, height] = sum(first.box, shift);
    if (drag?.moved && isFree(layer)) words = msg("x {x}, y {y} · {width} × {height} mm", { x, y, width, height });
    else if (isFree(layer) && typeOf(layer)?.holds) words = msg("Drag it, or click again to reach what is in it.");
    else if (isFree(layer)) words = msg("Drag it, or use the arrow keys. With Shift, they resize it.");
    else if (layer.stacked) words = msg("Its row or column places it.");
    else if (layer.type) words = msg("Its place is worked out, so it cannot be dragged. Change its source text.");
  });
  overlay.replaceChildren(...shapes, ...guides());
  easel.classList.toggle("holding", moving().length > 0);
  setText(help, words);
}

/** @param {string | null} [thumbnail] Another picture of the face, to compare. */
export function showStage(thumbnail = null) {
  if (!editor.face) return;
  const { card, side, handles } = editor.face;
  const name = card.name || card.id;
  easel.ariaLabel = side === "back" ? msg("{name}, back", { name }) : msg("{name}, front", { name });
  const margin = document.body.classList.contains("guides") ? card.deck.bleed : 0;
  const [width, height] = card.deck.size.map((length) => length + 2 * margin);
  overlay.setAttribute("viewBox", `${-margin} ${-margin} ${width} ${height}`);
  easel.style.setProperty("--aspect", width / height);
  const shown = (easel.clientWidth / width) * (Math.max(...card.deck.size) + 2 * card.deck.bleed);
  showFace(face, { ...card, front: thumbnail ?? card.front }, false, PIXELS * Math.max(2, Math.ceil(shown / PIXELS)), "");
  if (held.hovered && !handles.includes(held.hovered)) held.hovered = undefined;
  paint();
}

/** What a travel over the face does to each. @param {Layer[]} layers @param {(layer: Layer) => number[]} travel @param {number[] | null} [grip] */
function shiftsFor(layers, travel, grip = null) {
  const handleOf = (/** @type {Layer} */ layer) => (held.drag?.handle.element === layer.key ? held.drag.handle : handlesOf(layer)[0]);
  return Object.fromEntries(layers.map((layer) => [layer.key, shiftFor(handleOf(layer), ahead(layer.key), layer.free, travel(layer), grip)]));
}

/** Keys that are pressed while one edit waits for its turn all go into it. @param {Shifts} shifts */
function move(shifts, run = "") {
  if (!Object.values(shifts).flat().some(Boolean)) return;
  const last = held.moves.at(-1);
  if (run && last?.run === run && !last.sent) {
    for (const key of Object.keys(shifts)) last.shifts[key] = sum(last.shifts[key] ?? STILL, shifts[key]);
  } else {
    const next = { shifts, run, sent: false };
    held.moves.push(next);
    const more = () => ((next.sent = true), { moves: next.shifts, run });
    edit("shift", more, { settle: () => void (held.moves = held.moves.filter((each) => each !== next)) });
  }
  paint();
}

/**
 * Several are lined up with each other, and one with the card's safe line or centre.
 * @param {number} axis @param {number} edge 0 for where they start, 1 for their middles, 2 for where they end.
 */
export function align(axis, edge) {
  const layers = moving();
  if (!editor.face) return;
  const { size, safe } = editor.face.card.deck;
  const corners = (/** @type {Layer} */ layer) => handlesOf(layer).flatMap((handle) => cornersOf(handle, ahead(layer.key)));
  const line = spread(layers.length > 1 ? layers.flatMap(corners) : [[safe, safe], size.map((side) => side - safe)], axis)[edge];
  move(shiftsFor(layers, (layer) => [0, 1].map((each) => (each === axis ? line - spread(corners(layer), axis)[edge] : 0))));
}

export const canAlign = () => moving().length > 0;

/** @param {PointerEvent} event */
overlay.onpointerdown = (event) => {
  if (event.button || !editor.face) return;
  const grip = /** @type {SVGElement | null} */ (/** @type {SVGElement} */ (event.target).closest(".grip"))?.dataset.grip;
  const under = handlesAt(event);
  if (!under.length && !grip) return choose();
  if (!grip && (event.shiftKey || event.ctrlKey || event.metaKey)) return chooseToo(takenAmong(under).element);
  // What can be dragged is held wherever it is pressed, although something smaller lies there.
  const holding = (event.altKey ? chosen() : moving()).map(({ key }) => key);
  const kept = grip ? handlesOf(chosen()[0])[0] : under.find(({ element }) => holding.includes(element));
  const handle = kept ?? takenAmong(under);
  held.drag = { handle, grip: grip ? grip.split(",").map(Number) : null, from: pointAt(event), shifts: {}, lines: [null, null], moved: false, again: Boolean(kept && !grip) };
  overlay.setPointerCapture(event.pointerId);
  if (!kept) choose(handle.element);
};

/** @param {PointerEvent} event */
overlay.onpointermove = (event) => {
  const { drag } = held;
  if (!drag || !editor.face) {
    const first = takenAmong(handlesAt(event));
    if (first === held.hovered) return;
    held.hovered = first;
    return paint();
  }
  const { handle, grip, from } = drag;
  const [layers, travel] = [moving(), sum(pointAt(event), [-from[0], -from[1]])];
  drag.moved ||= Math.hypot(...travel) > SLACK * perPixel();
  if (!drag.moved || !layers.length) return;
  const points = grip ? [pointOf(handle, ahead(handle.element), grip)] : cornersOf(handle, ahead(handle.element));
  const own = layers.flatMap((layer) => [...treeOf(layer), ...holdersOf(layer)]).map(({ key }) => key);
  const others = editor.face.handles.filter(({ element, unseen }) => !unseen && !own.includes(element));
  const corners = others.length > MOST_SNAPPED_TO ? [] : others.map((other) => cornersOf(other));
  const settled = snapped(points, corners, travel, editor.face.card.deck, event.altKey ? 0 : SNAP * perPixel(), event.altKey ? FINE_STEP : STEP);
  drag.shifts = shiftsFor(layers, () => settled.travel, grip);
  drag.lines = settled.lines.map((line, axis) => (grip?.[axis] === 0.5 ? null : line));
  paint();
};

/** @param {PointerEvent} event */
overlay.onpointerup = (event) => {
  if (!held.drag) return;
  const { shifts, moved, again, handle } = held.drag;
  held.drag = null;
  if (moved) {
    move(shifts);
  } else if (again) {
    // A click takes the smallest thing there. With Alt, it goes on to what lies under it.
    const under = handlesAt(event);
    const keys = [...new Set(under.map(({ element }) => element))];
    const taken = takenAmong(under)?.element;
    choose(event.altKey ? keys[(keys.indexOf(handle.element) + 1) % keys.length] : taken === place.element ? keys[0] : taken);
  }
  paint();
};

function letGo() {
  Object.assign(held, { drag: null, hovered: undefined });
  paint();
}

/** @param {MouseEvent} event */
stage.onclick = (event) => event.composedPath().includes(easel) || !place.element || choose();
overlay.onpointercancel = letGo;
overlay.onpointerleave = () => held.drag || letGo();
new ResizeObserver(() => easel.clientWidth && showStage()).observe(easel);

/** @param {KeyboardEvent} event */
easel.onkeydown = (event) => {
  const keys = editor.face?.layers.map(({ key }) => key) ?? [];
  const arrow = ARROWS[event.key];
  if (event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") {
    if (held.drag) letGo();
    else choose();
  } else if (event.key === "]" || event.key === "[") {
    const position = keys.indexOf(chosen()[0]?.key);
    choose(keys.at(event.key === "]" ? (position + 1) % keys.length : Math.max(position, 0) - 1) ?? "");
  } else if (arrow && chosen().length) {
    const travel = arrow.map((sign) => sign * (event.altKey ? FINE_STEP : STEP));
    if (event.shiftKey && !chosen().every(({ free }) => free[arrow[0] ? 2 : 3])) notify(msg("Its size is worked out. Change its source text."));
    else move(shiftsFor(moving(), () => travel, event.shiftKey ? [1, 1] : null), `${held.run} ${place.element}`);
  } else {
    return;
  }
  event.preventDefault();
};
easel.onfocus = () => (held.run = `${Math.random()}`);
