// @ts-check
// A card's picture: another is dropped, pasted or chosen, and the one before is compared and brought back.

import { bench, edit, subject } from "./bench.js";
import { isFlipped } from "./cards.js";
import { $, make, setText } from "./dom.js";
import { call } from "./engine.js";
import { named, notify } from "./notice.js";
import { newFace, showFace } from "./pictures.js";
import { go, place } from "./place.js";
import { handlesAt, showStage } from "./stage.js";
import { msg, msgc, msgn } from "./words.js";

const PIXELS = 340;
const chooser = make("input", { type: "file", accept: "image/*,.svg,.heic,.heif", hidden: true });
/** @param {string} words @param {boolean} isEarlier */
const version = (words, isEarlier) => make("button", { onclick: () => compare(isEarlier) }, newFace(), words);
const versions = make("div.versions", { hidden: true }, version(msgc("picture", "Before"), true), version(msgc("picture", "Now"), false));
const restore = make("button", { hidden: true, onclick: () => edit("restore-picture", () => ({ src })) }, msg("Bring back the one before"));
export const artPanel = make(
  "section",
  { id: "art" },
  make("div.title", {}, make("h2", {}, msgc("element", "Picture")), make("code")),
  make("p.note"),
  versions,
  make("div.buttons", {}, make("button", { onclick: () => chooser.click() }, msg("Choose a picture…")), restore),
  chooser,
);
let src = "";
let asked = "";
/** @type {string | null} */
let earlier = null;
let comparing = false;

/** The plate to show in place of the face's own. */
export const comparedPlate = () => (comparing ? earlier : null);

/** @param {boolean} isEarlier */
function compare(isEarlier) {
  comparing = isEarlier;
  [...versions.children].forEach((button, n) => button.setAttribute("aria-pressed", comparing === !n));
  showStage(comparedPlate());
}

async function learn() {
  const asking = asked;
  const [before, others] = await Promise.all([call("earlier-art", { ...subject(), src }), call("reach", { ...subject(), src })]);
  if (asking !== asked || !bench.face) return;
  const { card } = bench.face;
  earlier = before.plate ?? null;
  versions.hidden = restore.hidden = !earlier;
  setText($("code", artPanel), before.file ?? src);
  const shared = others.count && msgn("{n} other card shows it too: {names}", "{n} other cards show it too: {names}", others.count, { names: named(others) });
  setText($(".note", artPanel), shared || (before.file === null ? msg("There is no picture yet. Drop one on the card.") : ""));
  if (earlier) [earlier, card.front].forEach((front, n) => showFace($(".face", versions.children[n]), { ...card, front }, false, PIXELS, ""));
  compare(comparing && Boolean(earlier));
}

/** @param {string} shown The picture's name, if there is one to show. */
export function showArt(shown) {
  src = shown;
  artPanel.hidden = !src;
  const asking = JSON.stringify([subject(), src, bench.face?.card.front, bench.past?.undo]);
  if (asking === asked) return;
  asked = asking;
  comparing = false;
  if (src) learn().catch(() => (asked = ""));
}

/** @param {File} file @param {object} where */
async function put(file, where) {
  const answer = await edit("put-picture", () => ({ name: file.name, ...where }), { files: { picture: file } });
  if (answer.edited && place.view !== "edit") go({ view: "edit", zoom: "", card: answer.card, element: "", ...where });
}

const takesPictures = () => ["edit", "cards"].includes(document.body.dataset.view ?? "");

/** The card or the face under a file that is being dragged. @param {DragEvent} event */
function targetOf({ target, dataTransfer }) {
  if (!dataTransfer?.types.includes("Files") || !(target instanceof Element)) return null;
  if (!takesPictures()) return null;
  return /** @type {HTMLElement | null} */ (target.closest("#stage, #art, #strip li, #gallery .tile:not(.panel), #zoom-stage:not(:has([data-shape=box]))"));
}

/** @param {HTMLElement} target @param {DragEvent} event */
function aimOf(target, event) {
  if (target.id === "art") return { src };
  if (target.id === "stage") return { src: handlesAt(event).find((handle) => handle.src)?.src ?? "" };
  if (target.matches("#strip li")) return { card: target.dataset.key, side: "" };
  const card = target.dataset.key ?? place.zoom;
  return { card, side: isFlipped(card) ? "back" : "" };
}

export function acceptPictures() {
  const unmark = () => $(".dropping")?.classList.remove("dropping");
  chooser.onchange = () => {
    if (chooser.files[0]) put(chooser.files[0], { src });
    chooser.value = "";
  };
  addEventListener("dragover", (event) => {
    const target = targetOf(event);
    unmark();
    target?.classList.add("dropping");
    // A picture that just misses the card must not take the page's place.
    if (takesPictures() && event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("dragleave", unmark);
  addEventListener("drop", (event) => {
    const [target, file] = [targetOf(event), event.dataTransfer?.files[0]];
    unmark();
    if (!file || !takesPictures()) return;
    event.preventDefault();
    if (target) put(file, aimOf(target, event));
    else notify(msg("Drop the picture on a card."));
  });
  addEventListener("paste", (event) => {
    const file = event.clipboardData?.files[0];
    if (file && place.view === "edit" && !document.activeElement?.matches("textarea, input")) put(file, { src });
  });
}
