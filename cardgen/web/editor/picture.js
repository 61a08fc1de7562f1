// @ts-check
// A card's picture: another is dropped, pasted or chosen, and the one before is compared and brought back. A font may be dropped too.

import { isFlipped } from "../cards.js";
import { $, make, setText } from "../dom.js";
import { call } from "../engine.js";
import { named, notify } from "../notice.js";
import { newFace, showFace } from "../pictures.js";
import { go, place } from "../place.js";
import { part, state } from "../store.js";
import { msg, msgc, msgn } from "../words.js";
import { openFraming } from "./framing.js";
import { chosen, edit, editor, layerOf, subject, typeOf, typedIn } from "./session.js";
import { handlesAt, showStage } from "./stage.js";
import { TILE_PIXELS, fileButton, tool } from "./widgets.js";

export const FONTS = ".ttf,.otf,.ttc";
const shown = part("picture", { src: "", field: "", asked: "", earlier: /** @type {string | null} */ (null), comparing: false });

/** @param {string} words @param {boolean} isEarlier */
const version = (words, isEarlier) => make("button", { onclick: () => compare(isEarlier) }, newFace(), words);
const versions = make("div.versions", { hidden: true }, version(msgc("picture", "Before"), true), version(msgc("picture", "Now"), false));
const restore = tool(msg("Bring back the one before"), () => edit("restore-picture", { src: shown.src }), { hidden: true });
const frame = tool(msg("Frame it…"), () => openFraming(shown.src), { hidden: true });
const aim = () => ({ src: shown.src, field: shown.src ? "" : shown.field });
export const picturePanel = make(
  "section",
  { id: "card-picture" },
  make("div.title", {}, make("h2", {}, msgc("element", "Picture")), make("code")),
  make("p.note"),
  make("div.buttons", {}, fileButton(msg("Choose a picture…"), {}, ([file]) => put(file, aim())), frame, restore),
  versions,
);

/** The thumbnail to show in place of the face's own. */
export const compared = () => (shown.comparing ? shown.earlier : null);

/** @param {boolean} isEarlier */
function compare(isEarlier) {
  shown.comparing = isEarlier;
  [...versions.children].forEach((button, n) => button.setAttribute("aria-pressed", isEarlier === !n));
  showStage(compared());
}

async function learn() {
  const { asked, src } = shown;
  const [before, others] = src ? await Promise.all([call("earlier-art", { ...subject(), src }), call("reach", { ...subject(), src })]) : [{ file: null }, {}];
  if (asked !== shown.asked || !editor.face) return;
  const { card } = editor.face;
  shown.earlier = before.thumbnail ?? null;
  versions.hidden = restore.hidden = !shown.earlier;
  frame.hidden = !before.file;
  setText($("code", picturePanel), before.file ?? src);
  const shared = others.count && msgn("{n} other card shows it too: {names}", "{n} other cards show it too: {names}", others.count, { names: named(others) });
  setText($(".note", picturePanel), shared || (before.file === null ? msg("There is no picture yet. Drop one on the card.") : ""));
  if (shown.earlier) [shown.earlier, card.front].forEach((front, n) => showFace($(".face", versions.children[n]), { ...card, front }, false, TILE_PIXELS, ""));
  compare(shown.comparing && Boolean(shown.earlier));
}

/** @param {string} src The picture's name, if there is one. @param {string} [field] One that would name it. */
export function showPicture(src, field = "") {
  Object.assign(shown, { src, field });
  picturePanel.hidden = !src && !field;
  const asking = JSON.stringify([subject(), src, field, editor.face?.card.front, editor.past?.undo]);
  if (asking === shown.asked) return;
  shown.comparing = false;
  // The engine has the next letter to see to.
  if (document.activeElement?.matches("textarea") && editor.waiting) return;
  shown.asked = asking;
  if (!picturePanel.hidden) learn().catch(() => (shown.asked = ""));
}

/** @param {File} file @param {object} where */
async function put(file, where) {
  const answer = await edit("put-picture", { name: file.name, ...where }, { files: { picture: file } });
  if (answer.edited && place.view !== "edit") go({ view: "edit", pane: "", zoom: "", card: answer.card, element: "", ...where });
}

/** It becomes the font of each text that it is for. @param {File} file */
export async function addFont(file, layers = chosen()) {
  const run = `${Math.random()}`;
  const { font } = await edit("add-font", { name: file.name, run }, { files: { [file.name]: file } });
  if (!font) return;
  for (const layer of layers.filter((each) => typeOf(each)?.words)) edit("set-key", { node: layer.key, field: "font", was: typedIn(layer, "font"), text: font, run });
  notify(msg("The font “{name}” is added, and every text can choose it.", { name: font }));
}

const takesFiles = () => ["edit", "cards"].includes(state.view);

/** The card or the face under a file that is being dragged. @param {DragEvent} event */
function targetOf({ target, dataTransfer }) {
  if (!dataTransfer?.types.includes("Files") || !(target instanceof Element) || !takesFiles()) return null;
  return /** @type {HTMLElement | null} */ (target.closest("#stage, #card-picture, #strip li, #gallery .tile:not(.panel), #zoom-stage:not(:has([data-shape=box]))"));
}

/** @param {HTMLElement} target @param {DragEvent} event */
function aimOf(target, event) {
  if (target === picturePanel) return aim();
  if (target.id === "stage") return { src: handlesAt(event).find((handle) => handle.src)?.src ?? "", field: aim().field };
  if (target.matches("#strip li")) return { card: target.dataset.key, side: "" };
  const card = target.dataset.key ?? place.zoom;
  return { card, side: isFlipped(card) ? "back" : "" };
}

export function acceptFiles() {
  const unmark = () => $(".dropping")?.classList.remove("dropping");
  addEventListener("dragover", (event) => {
    if (!takesFiles() || !event.dataTransfer?.types.includes("Files")) return;
    unmark();
    targetOf(event)?.classList.add("dropping");
    // A picture that just misses the card must not take the page's place.
    event.preventDefault();
  });
  addEventListener("dragleave", unmark);
  addEventListener("drop", (event) => {
    const [target, files] = [targetOf(event), [...(event.dataTransfer?.files ?? [])]];
    unmark();
    if (!files.length || !takesFiles()) return;
    event.preventDefault();
    const fonts = files.filter(({ name }) => FONTS.split(",").includes(name.slice(-4).toLowerCase()));
    const under = target?.id === "stage" ? handlesAt(event).flatMap(({ element }) => layerOf(element) ?? []).filter((layer) => typeOf(layer)?.words) : [];
    if (fonts.length) for (const font of fonts) addFont(font, under.length ? under.slice(0, 1) : chosen());
    else if (files.length > 1) notify(msg("Drop several pictures in the Art view, which matches them by name."));
    else if (target) put(files[0], aimOf(target, event));
    else notify(msg("Drop the picture on a card."));
  });
  addEventListener("paste", (event) => {
    const file = event.clipboardData?.files[0];
    if (file && state.view === "edit" && !document.activeElement?.matches("textarea, input")) put(file, aim());
  });
}
