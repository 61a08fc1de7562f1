// @ts-check
// Cards from a list: the kits on the first screen, and the view that makes them.

import { choose } from "./choices.js";
import { $, fill, keep, make, setText } from "./dom.js";
import { addFiles, dropped, kindOf, removeFiles, restoreFiles } from "./dropped.js";
import { call, cancelled } from "./engine.js";
import { explain, faultList, fetchFile, stepList } from "./form.js";
import { OFFSETS, chooser, clearButton, form, isSample, note, request, showDefaults, showForm, typed } from "./kit-form.js";
import { newFace, showFace } from "./pictures.js";
import { go, place } from "./place.js";
import { inTurn, pause } from "./turns.js";
import { msg, msgn } from "./words.js";

/** @import { Kit } from "./kit-form.js" */
/** @import { Card, Options, Refusal, View } from "./types.js" */

const MOST_BYTES = 300_000_000;
const TYPING_PAUSE = 200;

const heading = make("h2", { id: "list-tally", role: "status" }, msg("Drawing…"));
const caution = make("p.caution", { id: "list-caution", role: "alert", hidden: true });
const notes = make("ul", { id: "list-notes" });
const faults = make("div", { id: "list-faults", "aria-live": "polite" });
const cards = make("ul", { id: "list-cards", tabIndex: 0, "aria-labelledby": "list-tally" });
const steps = make("div", { id: "list-steps" });
const said = make("p", { id: "list-said", role: "status" });
const withSteps = make("button.link", { id: "list-zip" }, msg("With the steps (zip)"));
const button = make("button.primary", { id: "list-download" }, msg("Download the PDF"));
const panel = make(
  "div",
  { id: "list-outcome" },
  make("div.scroll", {}, heading, caution, notes, faults, cards, steps),
  make("div.finish", {}, said, withSteps, button),
);
/** @type {Kit[]} */
let kits = [];
/** @type {Promise<unknown> | null} */
let starting = null;
let answered = "";
let asking = { stamp: "", turn: new AbortController() };

const chosen = () => kits.find(({ id }) => id === place.kit) ?? kits[0];
const stampNow = () => JSON.stringify(request(chosen()));

/** @param {Kit} kit @param {HTMLElement} picture */
export function kitTile({ id, name, about }, picture) {
  const open = () => go({ view: "kit", kit: id, zoom: "" });
  const face = [make("span.cover", {}, picture), make("b", {}, name), make("span.about", {}, about)];
  return make("li", { "data-key": id }, make("button", { onclick: open }, face));
}

/** The files go only when the engine does not have them. @param {object} args @param {Options} options */
async function ask(args, options) {
  const answer = await call("list", args, options);
  return answer.resend ? call("list", args, { ...options, files: Object.fromEntries(dropped) }) : answer;
}

/** @param {(Card & {row: number})[]} shown */
function showCards(shown) {
  const create = () => make("li", {}, newFace(), newFace());
  /** @param {HTMLElement} item @param {[number, Card & {row: number}]} entry */
  const update = (item, [, card]) => {
    const [front, back] = /** @type {HTMLElement[]} */ ([...item.children]);
    showFace(front, card, false, 420, msg("Row {row}, front", { row: card.row }));
    back.hidden = !card.back;
    if (card.back) showFace(back, card, true, 420, msg("Row {row}, back", { row: card.row }));
  };
  const [width, height] = shown[0]?.deck.size ?? [1, 1];
  cards.style.setProperty("--least", `${(shown[0]?.back ? 2 : 1.15) * (width > height ? 180 : 125)}px`);
  keep(cards, [...shown.entries()], (/** @type {[number]} */ [index]) => `${index}`, create, update);
}

/** @param {Refusal | null} refused */
function refuse(refused) {
  explain(form, refused?.fields ?? {});
  fill(faults, faultList(refused?.faults ?? []));
  panel.classList.toggle("refused", Boolean(refused));
  if (!refused) return;
  setText(said, Object.values(refused.fields)[0] ?? msg("This cannot be printed until the error is mended."));
  setText(heading, msg("No cards yet"));
  for (const part of [notes, cards, steps]) fill(part);
}

/** @param {any} answer */
function showAnswer(answer) {
  refuse(answer.refused ?? null);
  if (answer.refused) return;
  showDefaults(answer);
  const tally = [isSample() && msg("Sample"), msgn("{n} card", "{n} cards", answer.total), answer.sheets];
  setText(heading, tally.filter(Boolean).join(" · "));
  const told = isSample() ? [msg("Paste your own list, and these cards change to it.")] : answer.notes;
  fill(notes, told.map((/** @type {string} */ words) => make("li", {}, words)));
  fill(faults, faultList(answer.faults));
  showCards(answer.cards);
  fill(steps, stepList(msg("How to print it"), answer.steps));
  const failed = answer.faults.some((/** @type {{severity: string}} */ { severity }) => severity === "error");
  panel.classList.toggle("refused", failed);
  setText(said, failed ? msg("This cannot be printed until the error is mended.") : msg("Print at actual size (100%), not “fit to page”."));
}

/** The first few cards come at once, and then the rest. */
async function draw() {
  const [args, stamp] = [request(chosen()), stampNow()];
  if (stamp === answered) return;
  asking = { stamp, turn: new AbortController() };
  answered = "";
  const options = { signal: asking.turn.signal };
  let answer = await ask({ ...args, glance: true }, options);
  if (typed.swap && answer.refused?.faults[0]?.code === "swap") return change({ swap: false });
  showAnswer(answer);
  if (answer.partial) {
    await pause(TYPING_PAUSE);
    options.signal.throwIfAborted();
    answer = await ask(args, options);
    showAnswer(answer);
  }
  answered = stamp;
}

const drawInTurn = inTurn(async () => {
  try {
    await draw();
  } catch (error) {
    if (!cancelled(error)) setText(said, msg("Stopped. Reload the page"));
  }
  panel.ariaBusy = `${answered !== stampNow()}`;
});

function refresh() {
  if (!kits.length) return;
  showForm(kits, chosen(), (names) => withFiles(removeFiles(names)));
  if (stampNow() !== asking.stamp) asking.turn.abort();
  panel.ariaBusy = `${answered !== stampNow()}`;
  drawInTurn();
}

/** @param {string} words */
function warn(words) {
  setText(caution, words);
  caution.hidden = !words;
}

/** @param {boolean} kept */
const warnUnless = (kept) => warn(kept ? "" : msg("This browser cannot keep the list, so a reload will lose it."));

/** @param {import("./kit-form.js").Typed} changes */
function change(changes) {
  warnUnless(note(changes));
  refresh();
}

/** @param {Promise<boolean>} changing */
async function withFiles(changing) {
  warnUnless(await changing);
  refresh();
}

/** @param {File[]} files */
async function take(files) {
  await starting;
  const usable = files.filter(({ name }) => kindOf(name));
  const others = files.filter(({ name }) => !kindOf(name)).map(({ name }) => name);
  if ([...usable, ...dropped.values()].reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) {
    return warn(msg("These files are over {most} MB in all. Use fewer or smaller ones.", { most: MOST_BYTES / 1e6 }));
  }
  if (usable.some(({ name }) => kindOf(name) === "table")) note({ sheet: "", header: undefined, swap: false });
  await withFiles(addFiles(usable));
  if (others.length) warn(msg("Not a spreadsheet, a picture or a font: {names}", { names: others.join(", ") }));
}

/** @param {boolean} zipped */
async function save(zipped) {
  await starting;
  const args = { ...request(chosen()), with_steps: zipped };
  const answer = await fetchFile("list-download", args, said, Object.fromEntries(dropped));
  if (answer?.refused && !panel.classList.contains("refused")) refuse(answer.refused);
  else if (answer?.faults?.length) fill(faults, faultList(answer.faults));
}

/** @param {string} [text] */
const firstRow = (text) => text?.trim().split("\n")[0];

form.onsubmit = (/** @type {Event} */ event) => event.preventDefault();
form.oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
  if (target === chooser) return;
  if (target.name === "kit") return go({ kit: target.value }, true);
  if (OFFSETS.includes(target.name)) {
    choose({ [target.name]: target.value });
    return refresh();
  }
  // What was said of one first row does not hold for another.
  if (target.name === "text" && firstRow(target.value) !== firstRow(typed.text)) note({ header: undefined });
  if (target.name === "sheet") note({ header: undefined });
  change({ [target.name]: target.type === "checkbox" ? target.checked : target.value });
};
chooser.onchange = async () => {
  await take([...chooser.files]);
  chooser.value = "";
};
clearButton.onclick = () => {
  note({ text: "", header: undefined, swap: false });
  withFiles(removeFiles([...dropped.keys()]));
};
$("#list-test-sheet", form).onclick = () => fetchFile("test-sheet", request(chosen()), said);
button.onclick = () => save(false);
withSteps.onclick = () => save(true);
addEventListener("forgotten", () => (answered = ""));

async function start() {
  const section = fill($("#kit"), form, panel);
  section.ondragover = (/** @type {DragEvent} */ event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  section.ondrop = (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]).catch(() => warn(msg("Drop the files themselves, and not their folder.")));
  };
  const [shelf] = await Promise.all([call("shelf"), restoreFiles()]);
  kits = shelf.kits;
}

/** @type {View} */
export const kitView = {
  name: "kit",
  show() {
    starting ??= start();
    starting.then(refresh, () => (starting = null));
  },
};
