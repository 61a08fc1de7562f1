// @ts-check
// The Art view: every picture that the game prints, a delivery of files matched to them, and two editions side by side.

import { $, fill, keep, make, offer, setText } from "../dom.js";
import { call, download, edits } from "../engine.js";
import { job } from "../jobs.js";
import { named, notify, refusalWords } from "../notice.js";
import { newFace, newPage, showFace, showPage } from "../pictures.js";
import { go, place } from "../place.js";
import { part, stampOf, state, watch } from "../store.js";
import { inTurn } from "../turns.js";
import { msg, msgc, msgn } from "../words.js";
import { openFraming } from "./framing.js";
import { edit, editor, look, retrace, subject } from "./session.js";
import { addTheme } from "./settings.js";
import { TILE_PIXELS, fileButton, link, tool } from "./widgets.js";

/**
 * @typedef {object} Picture
 * @property {string} name
 * @property {"own" | "inherited" | "missing"} status
 * @property {string | null} thumbnail
 * @property {number[]} size
 * @property {number[]} pixels_needed
 * @property {number[] | null} pixels
 * @property {number | null} dpi
 * @property {string[]} cards
 * @property {string} problem
 * @typedef {{path: string, file: File, url: string, near: string[], wrong?: string}} Loose A file that has no place yet.
 */

const LOW_DPI = 200;
// Of files in one request.
const MOST_BYTES = 40_000_000;
const STATUSES = { own: "", inherited: msg("inherited"), missing: msg("missing") };
const NO_PICTURE = /(^|\/)(\.|__MACOSX\/|Thumbs\.db$|desktop\.ini$)/;
const art = part("art", {
  asked: "",
  list: /** @type {{pictures: Picture[], unused: string[], theme: string, versions: string[]} | null} */ (null),
  compared: /** @type {any} */ (null),
  loose: /** @type {Loose[]} */ ([]),
  dragged: /** @type {Loose | null} */ (null),
  /** One delivery is one step, with whatever of it is placed by hand. */
  run: "",
  /** The picture that a chosen file is for. */
  chosen: "",
});

const progress = make("p", { id: "art-progress" }, make("span", { role: "status" }), make("progress"));
const against = make("select", { "aria-label": msg("Compare with"), onchange: () => go({ against: against.value }) });
const undo = tool(msg("Undo"), () => retrace("undo"), {}, false);
const picker = make("input", { type: "file", hidden: true });
const [help, tiles, unused, pairs] = [make("p.help"), make("ul", { id: "art-list" }), make("p.help"), make("ul", { id: "art-pairs" })];
const tray = make("div", { id: "art-tray", hidden: true }, make("p.help", {}, msg("These files have no place yet. Choose one, or drag each to its picture.")), make("ul"));
const withPaths = (/** @type {File[]} */ files) => take(files.map((file) => [file.webkitRelativePath || file.name, file]));
const section = make(
  "section",
  { id: "art", hidden: true },
  make(
    "div.bar",
    {},
    progress,
    fileButton(msg("Add a folder…"), { webkitdirectory: true }, withPaths),
    fileButton(msg("Add files…"), { multiple: true }, withPaths),
    undo,
    tool(msg("Add a theme"), addTheme),
    tool(msg("Brief for an illustrator"), brief),
    against,
  ),
  make("div.scroll", {}, tray, help, tiles, pairs, unused, picker),
);

async function brief() {
  const answer = await job(msg("Drawing…"), (options) => download("art-brief", subject(), options));
  if (answer?.refused) notify(refusalWords(answer.refused), true);
}

/** Sends files to their pictures. Those that cannot print go to the tray. @param {[string, Loose][]} placed */
async function deliver(placed) {
  const waiting = [...placed];
  let taken = 0;
  while (waiting.length) {
    let bytes = 0;
    const batch = waiting.splice(0, Math.max(1, waiting.filter(([, { file }]) => (bytes += file.size) <= MOST_BYTES).length));
    const files = Object.fromEntries(batch.map(([name, { file }]) => [name, file]));
    const answer = await job(msg("Taking in pictures…"), () => edit("deliver", { run: art.run }, { files, settle: () => true }));
    for (const [name, loose] of batch) {
      loose.wrong = answer.refused ? refusalWords(answer.refused) : answer.wrong[name];
      if (!loose.wrong) drop(loose);
      else if (!art.loose.includes(loose)) art.loose.push(loose);
      taken += Number(!loose.wrong);
    }
  }
  if (taken) notify(msgn("{n} picture is in its place. One Undo takes the whole delivery back.", "{n} pictures are in their places. One Undo takes the whole delivery back.", taken));
  showArt();
}

/** @param {Loose} loose */
function drop(loose) {
  art.loose = art.loose.filter((each) => each !== loose);
  URL.revokeObjectURL(loose.url);
}

/** @param {[string, File][]} files By their paths. @param {string} [name] The picture that one file was dropped on. */
async function take(files, name) {
  /** @type {Loose[]} */
  const come = files.filter(([path]) => !NO_PICTURE.test(path)).map(([path, file]) => ({ path, file, url: URL.createObjectURL(file), near: [] }));
  art.run = `${Math.random()}`;
  if (name && come.length === 1) return deliver([[name, come[0]]]);
  const pictures = Object.fromEntries(art.list?.pictures.map((each) => [each.name, each.cards]) ?? []);
  const { matches = {} } = await call("match-art", { ...subject(), files: come.map(({ path }) => path), pictures });
  const isTwin = (/** @type {Loose} */ loose) => come.some((other) => other !== loose && other.path === loose.path);
  const sure = come.filter((loose) => matches[loose.path]?.picture && !isTwin(loose));
  for (const loose of come) loose.near = matches[loose.path]?.near ?? [matches[loose.path]?.picture].filter(Boolean);
  art.loose.push(...come.filter((loose) => !sure.includes(loose)));
  await deliver(sure.map((loose) => [matches[loose.path].picture, loose]));
}

/** @param {any} entry @returns {Promise<[string, File][]>} */
async function filesIn(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((done, failed) => entry.file(done, failed))]];
  const reader = entry.createReader();
  /** @type {unknown[]} */
  const found = [];
  for (let some; (some = await new Promise((done, failed) => reader.readEntries(done, failed))).length; ) found.push(...some);
  return (await Promise.all(found.map(filesIn))).flat();
}

/** @param {Picture} first */
function newTile({ name }) {
  const press = () => (tile.classList.contains("missing") ? replace() : openFraming(name).then(load));
  const replace = () => ((art.chosen = name), picker.click());
  const button = make("button.bare", { onclick: press, ariaLabel: name }, newPage(), make("span", {}, msg("Drop a picture here")));
  const tile = make("li", {}, button, make("em"), make("b", {}, name), make("small"), link(msg("Replace…"), replace));
  return tile;
}

/** @param {HTMLElement} tile @param {Picture} picture */
function showTile(tile, { status, thumbnail, size, pixels, pixels_needed, dpi, problem }) {
  tile.className = status;
  $(".page", tile).hidden = $(".link", tile).hidden = !thumbnail;
  $(".page + span", tile).hidden = Boolean(thumbnail);
  if (thumbnail) showPage($(".page", tile), { thumbnail, size }, TILE_PIXELS, "");
  setText($("em", tile), STATUSES[status]);
  $("em", tile).hidden = status === "own";
  const needs = msg("needs {pixels} px", { pixels: pixels_needed.join("×") });
  const has = pixels && status === "own" ? msg("has {pixels} ({dpi} dpi)", { pixels: pixels.join("×"), dpi: dpi ?? 0 }) : "";
  setText($("small", tile), problem || [needs, has].filter(Boolean).join(", "));
  $("small", tile).className = problem || (has && (dpi ?? Infinity) < LOW_DPI) ? "short" : "";
}

/** @param {Loose} loose */
function newLoose(loose) {
  const names = art.list?.pictures.map(({ name }) => [name, name]) ?? [];
  const others = make("select", { "aria-label": msg("Its picture") });
  const put = tool(msg("OK"), () => deliver([[others.value, loose]]), { hidden: true });
  const none = ["", msg("Choose its picture…")];
  offer(others, [none]);
  others.onfocus = others.onpointerdown = () => offer(others, [none, ...names]);
  others.onchange = () => (put.hidden = !others.value);
  const offers = loose.near.map((name) => tool(name, () => deliver([[name, loose]])));
  const remove = tool("×", () => (drop(loose), showArt()), { className: "bare", ariaLabel: msg("Leave it out") });
  // A browser shows no TIFF or PSD.
  const unseen = () => $("img", item).removeAttribute("src");
  const item = make("li", { draggable: true }, make("img", { src: loose.url, alt: "", draggable: false, onerror: unseen }), make("b", { title: loose.path }, loose.path.split("/").slice(-2).join("/")), remove);
  item.append(make("div.offers", {}, loose.wrong || [...offers, others, put].flat()));
  item.ondragstart = (/** @type {DragEvent} */ event) => ((art.dragged = loose), event.dataTransfer?.setData("text/plain", loose.path));
  item.ondragend = () => (art.dragged = null);
  return item;
}

function showPairs() {
  const create = () => make("li", {}, make("b"));
  keep(pairs, art.compared?.pairs ?? [], (/** @type {any} */ pair) => JSON.stringify(pair), create, (/** @type {HTMLElement} */ item, /** @type {any} */ { cards, side, faces }) => {
    if (item.children.length > 1) return;
    setText($("b", item), [named({ count: cards.length, first: cards.slice(0, 3) }), side === "back" && msgc("side", "Back")].filter(Boolean).join(" · "));
    for (const card of faces) {
      const face = item.appendChild(card ? newFace() : make("span", {}, msg("(nothing)")));
      if (card) showFace(face, card, false, TILE_PIXELS, "");
    }
  });
}

function showArt() {
  const { list, compared } = art;
  if (section.hidden || !list) return;
  const done = list.pictures.filter(({ status }) => status === "own").length;
  setText($("span", progress), msg("{done} of {all} pictures", { done, all: list.pictures.length }));
  Object.assign($("progress", progress), { max: list.pictures.length || 1, value: done });
  undo.ariaDisabled = `${!editor.past?.undo}`;
  undo.title = editor.past?.undo ?? "";
  const themes = state.game.themes.filter(([name]) => name !== list.theme).map(([name, title]) => [`with ${name}`, msg("Compare with the theme {name}", { name: title })]);
  const versions = list.versions.map((name) => [`version ${name}`, msg("Compare with version {name}", { name })]);
  offer(against, [["", msg("Compare with…")], ...themes, ...versions], place.against);
  against.hidden = against.length < 2;
  let words = msg("Drop a folder or some files here, and they are matched by name. Click a picture to frame it.");
  if (compared) words = compared.total ? msgn("{n} face differs. The one on show is on the right.", "{n} faces differ. Those on show are on the right.", compared.total) : msg("No face differs.");
  setText(help, list.pictures.length || compared ? words : msg("This game prints no picture yet. Add one under Edit."));
  keep(tiles, compared ? [] : list.pictures, (/** @type {Picture} */ each) => each.name, newTile, showTile);
  showPairs();
  setText(unused, list.unused.length && !compared ? msg("Nothing uses these files: {names}", { names: list.unused.join(", ") }) : "");
  tray.hidden = !art.loose.length;
  keep($("ul", tray), art.loose, (/** @type {Loose} */ { url, wrong }) => `${url} ${wrong}`, newLoose, () => {});
}

const edition = () => ({ game: subject().game, ...state.edition });

const load = inTurn(async () => {
  const [asked, about] = [stampOf([edition(), place.against]), edition()];
  if (asked === art.asked) return;
  const [how, ...name] = (place.against ?? "").split(" ");
  const list = await call("art", about);
  const compared = how && !list.refused ? await job(msg("Drawing…"), (options) => call("compare", { ...about, [how]: name.join(" ") }, options)) : null;
  if (compared?.refused) notify(refusalWords(compared.refused), true);
  Object.assign(art, { asked, list: list.refused ? null : list, compared: compared?.pairs ? compared : null });
  if (list.refused) for (const part of [tiles, pairs, unused]) fill(part);
  if (list.refused) setText(help, refusalWords(list.refused));
  showArt();
});

/** @param {DragEvent} event */
function mark({ type, target }) {
  for (const marked of document.querySelectorAll("#art.dropping, #art .dropping")) marked.classList.remove("dropping");
  if (type === "dragover") (/** @type {HTMLElement} */ (target).closest("#art-list li") ?? section).classList.add("dropping");
}

section.ondragover = (/** @type {DragEvent} */ event) => (event.preventDefault(), mark(event));
section.ondragleave = mark;
/** @param {DragEvent} event */
section.ondrop = async (event) => {
  event.preventDefault();
  mark(event);
  const name = /** @type {HTMLElement | null} */ (/** @type {HTMLElement} */ (event.target).closest("#art-list li"))?.dataset.key;
  if (art.dragged) return name && deliver([[name, art.dragged]]);
  const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
  const found = items.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), /** @type {File} */ (item.getAsFile())];
    return entry?.isDirectory ? filesIn(entry) : /** @type {[string, File][]} */ ([[file.name, file]]);
  });
  if (found.length) take((await Promise.all(found)).flat(), name);
};
picker.onchange = () => {
  if (picker.files.length) take([[picker.files[0].name, picker.files[0]]], art.chosen);
  picker.value = "";
};

if (edits()) {
  $("main").prepend(section);
  watch(editor, ["looked"], showArt);
}

/** @type {import("../types.js").View} */
export const artView = {
  name: "art",
  words: msgc("view", "Art"),
  withGallery: true,
  show() {
    look();
    // While a picture is being framed, the list waits.
    if (!$("dialog.framing")) load().catch(() => {});
    showArt();
  },
};
