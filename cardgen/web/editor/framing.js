// @ts-check
// A picture is dragged and zoomed inside its box, with its other places beside it.

import { field, tick } from "../controls.js";
import { $, keep, make, setText } from "../dom.js";
import { call, picture } from "../engine.js";
import { job } from "../jobs.js";
import { notify, refusalWords } from "../notice.js";
import { newPage, showPage } from "../pictures.js";
import { inTurn } from "../turns.js";
import { msg, msgc } from "../words.js";
import { inDialog } from "./dialogs.js";
import { edit, subject } from "./session.js";
import { ARROWS, TILE_PIXELS, drawn, setAll, tool } from "./widgets.js";

/**
 * @typedef {{kind: string, id: string, side: string, box: number[], matrix: number[], cover: boolean, size: number[]}} Place
 * @typedef {{focus: number[], zoom: number, trim: boolean}} Framing
 */

const PIXELS = 900;
// In ms: how long a wheel or the keys must rest before it is saved.
const PAUSE = 250;
const SLIDER_ZOOM = 5;
const clamped = (/** @type {number} */ value, /** @type {number} */ least, /** @type {number} */ most) => Math.min(Math.max(value, least), most);

/** Where all of the picture lies, in its box's mm. It follows `Framing.shown`. @param {Place} place @param {number} aspect @param {Framing} framing */
function laidIn({ box, cover }, aspect, { focus, zoom }) {
  const width = zoom * (cover ? Math.max : Math.min)(box[0], box[1] * aspect);
  const size = [width, width / aspect];
  const [x, y] = size.map((side, axis) => (side <= box[axis] ? (box[axis] - side) / 2 : clamped(box[axis] / 2 - focus[axis] * side, box[axis] - side, 0)));
  return { x, y, width, height: size[1] };
}

/** @param {string} name */
export async function openFraming(name) {
  const about = { ...subject(), run: `${Math.random()}` };
  const found = await job(msg("Looking…"), (options) => call("art-places", { ...about, src: name }, options));
  if (!found) return;
  /** @type {{places: Place[], src: string}} */
  const { places, src } = found;
  let now = found.refused ? found : await call("framing", { ...about, src, places });
  if (now.refused || !places.length) return now.refused && notify(refusalWords(now.refused), true);
  /** @type {Framing} */
  const framing = { focus: now.focus, zoom: now.zoom, trim: now.trim };
  // Until the engine's picture shows it, the page draws the box itself.
  let [main, isAhead, timer] = [0, false, 0];
  /** @type {{from: DOMPoint, laid: ReturnType<laidIn>} | null} */
  let drag = null;

  const [face, beyond, inside, edge] = [drawn("image", {}), drawn("image", { class: "beyond" }), drawn("image", {}), drawn("rect", { class: "edge" })];
  const window = drawn("svg", {}, drawn("rect", { width: "100%", height: "100%", fill: "white" }), inside);
  const box = /** @type {SVGGElement} */ (drawn("g", {}, beyond, window, edge));
  const easel = drawn("svg", { tabindex: 0, role: "application", "aria-label": msg("Drag the picture, or use the arrow keys. + and − zoom it.") }, face, box);
  const zoom = make("input", { type: "range", name: "zoom", min: 1, step: 0.01 });
  const [trim, wrong, others] = [tick("trim", msg("Leave out its clear margins")), make("p.wrong", { role: "alert" }), make("ul")];

  function paint() {
    const place = places[main];
    const [[width, height], laid] = [place.box, laidIn(place, now.aspect, framing)];
    const corners = [[0, 0], place.box].map(([x, y]) => new DOMPoint(x, y).matrixTransform(new DOMMatrix(place.matrix)));
    // A picture on a page is looked at closely, and a card whole.
    const reach = 1.5 * Math.max(width, height);
    const view = place.kind === "document" ? [(corners[0].x + corners[1].x) / 2 - reach, (corners[0].y + corners[1].y) / 2 - reach, 2 * reach, 2 * reach] : [-4, -4, place.size[0] + 8, place.size[1] + 8];
    setAll(easel, { viewBox: view.join(" ") });
    setAll(face, { width: place.size[0], height: place.size[1] });
    setAll(box, { transform: `matrix(${place.matrix})` });
    for (const image of [beyond, inside]) setAll(image, { ...laid, preserveAspectRatio: "none" });
    for (const shape of [window, edge]) setAll(shape, { width, height });
    for (const shape of [window, beyond]) setAll(shape, { visibility: isAhead ? "visible" : "hidden" });
    Object.assign(zoom, { max: Math.max(SLIDER_ZOOM, framing.zoom), value: framing.zoom });
    $("input", trim).checked = framing.trim;
  }

  async function show() {
    keep(others, [...places.keys()], String, (/** @type {number} */ n) => make("li", {}, make("button", { onclick: () => ((main = n), show()) }, newPage(), make("span"))), (/** @type {HTMLElement} */ tile, /** @type {number} */ n) => {
      showPage($(".page", tile), { thumbnail: now.faces[n], size: places[n].size }, TILE_PIXELS, "");
      setText($("button > :last-child", tile), places[n].side === "back" ? msgc("side", "Back") : places[n].id);
      $("button", tile).setAttribute("aria-pressed", n === main);
    });
    const [whole, shown] = await Promise.all([picture(now.whole, PIXELS), picture(now.faces[main], places[main].kind === "document" ? 2 * PIXELS : PIXELS)]);
    for (const image of [beyond, inside]) setAll(image, { href: whole ?? "" });
    setAll(face, { href: shown ?? "" });
    paint();
  }

  const save = inTurn(async () => {
    const sent = JSON.stringify(framing);
    const [across, down] = framing.focus.map((share) => (100 * share).toFixed(1));
    const answer = await edit("frame-picture", { ...about, src, across, down, zoom: framing.zoom.toFixed(2), trim: framing.trim }, { settle: () => true });
    about.game = answer.edited ?? about.game;
    const next = await call("framing", { ...about, src, places });
    setText(wrong, [answer, next].flatMap(({ refused }) => (refused ? refusalWords(refused) : [])).join("\n"));
    if (!next.refused) now = next;
    await show();
    isAhead = Boolean(drag) || sent !== JSON.stringify(framing);
    paint();
  });

  /** @param {Partial<Framing>} changes */
  function change(changes) {
    Object.assign(framing, changes);
    isAhead = true;
    paint();
    clearTimeout(timer);
    timer = drag ? 0 : setTimeout(() => ((timer = 0), save()), PAUSE);
  }

  /** Along a side that the box shows whole, the focus stays, since other places may need it. @param {ReturnType<laidIn>} laid @param {number[]} by */
  function slide({ x, y, width, height }, by) {
    const { box } = places[main];
    const focus = [[x, width], [y, height]].map(([start, side], axis) => (side <= box[axis] + 0.01 ? framing.focus[axis] : (box[axis] / 2 - clamped(start + by[axis], box[axis] - side, 0)) / side));
    change({ focus });
  }

  const zoomBy = (/** @type {number} */ times) => change({ zoom: clamped(framing.zoom * times, 1, now.most) });
  const pointAt = (/** @type {PointerEvent} */ { clientX, clientY }) => new DOMPoint(clientX, clientY).matrixTransform(box.getScreenCTM()?.inverse());
  easel.onpointerdown = (event) => {
    drag = { from: pointAt(event), laid: laidIn(places[main], now.aspect, framing) };
    easel.setPointerCapture(event.pointerId);
  };
  easel.onpointermove = (event) => drag && slide(drag.laid, [pointAt(event).x - drag.from.x, pointAt(event).y - drag.from.y]);
  easel.onpointerup = easel.onpointercancel = () => ((drag = null), isAhead && save());
  easel.addEventListener("wheel", (event) => (event.preventDefault(), zoomBy(event.deltaY < 0 ? 1.06 : 1 / 1.06)), { passive: false });
  easel.onkeydown = (event) => {
    const times = { "+": 1.05, "=": 1.05, "-": 1 / 1.05 }[event.key];
    if (ARROWS[event.key]) slide(laidIn(places[main], now.aspect, framing), ARROWS[event.key]);
    else if (times && !event.ctrlKey && !event.metaKey) zoomBy(times);
    else return;
    event.preventDefault();
  };
  zoom.oninput = () => change({ zoom: Number(zoom.value) });
  trim.onchange = () => change({ trim: $("input", trim).checked });

  const closed = inDialog(now.file, (close) => {
    const buttons = make("div.buttons", {}, tool(msg("As it came"), () => change({ focus: [0.5, 0.5], zoom: 1, trim: false })), tool(msg("Done"), close, { className: "primary" }));
    const help = make("p", {}, msg("Drag the picture inside its box. Its framing holds wherever it prints."));
    return [make("div.sides", {}, easel, make("div", {}, help, field(msg("Zoom"), zoom), trim, wrong, buttons, others))];
  }, "framing");
  show();
  await closed;
  if (timer) save();
  clearTimeout(timer);
}
