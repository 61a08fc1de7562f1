// @ts-check
// The view that makes cards from a list.

import { either, field } from "../controls.js";
import { $, fill, keep, make, offer, setText } from "../dom.js";
import { call, edits } from "../engine.js";
import { explain, faultList, fetchFile, progressIn, step, stepList } from "../form.js";
import { newFace, picturesShown, showFace } from "../pictures.js";
import { go, openGame, place } from "../place.js";
import { choose, chosen, isShared, optionsOf, sharedEntries, withInk } from "../print/choices.js";
import { printSections } from "../print/form.js";
import { applying, entered } from "../print/options.js";
import { outcome } from "../print/outcome.js";
import { part, saved, stampOf, watch } from "../store.js";
import { follower, pause } from "../turns.js";
import { msg, msgn } from "../words.js";
import { EARLIER, allSets, inKit, isEmpty, newList, newSet, recallSet, titleOf } from "./sets.js";
import { ListControl } from "./source.js";

/** @import { Card, Choice, Entries, Kit, Option, Refusal, View } from "../types.js" */

const TYPING_PAUSE = 200;
// What is asked of a game, and not of a list.
const OF_A_GAME = { booklet: [], lang: [], theme: [], grade: [], rule: [], subset: [], rule_cards: [], boxes: [] };

/** @type {Choice[]} */
const GROUPS = [["", msg("As these cards are used")], ["1", msg("A pack for each pupil")]];
for (const n of [2, 3, 4, 5, 6]) GROUPS.push([`${n}`, msg("Up to {n} pupils", { n })]);

const shown = part("kit", {
  kits: /** @type {Kit[]} */ ([]),
  starting: /** @type {Promise<unknown> | null} */ (null),
  // The set and the kit in the address, when the list on show was opened.
  opened: "",
  hasBacks: true,
  /** @type {Entries} */
  entries: {},
});
const list = new ListControl("list", msg("Paste cells from a spreadsheet, one row for each card"), refresh);
const picker = make("div.picker", { role: "radiogroup", "aria-label": msg("Choose the cards") });
const ready = make("select", { name: "ready", "aria-label": msg("A ready list…") });
const setName = make("input", { name: "name", maxLength: 60 });
const others = make("select", { name: "set", "aria-label": msg("Your sets") });
const sections = printSections("list-test-sheet");
const howMany = either("job", msg("How many"), [["packs", msg("Just these cards")], ["class", msg("A class set")]]);
const toZip = make("button", { type: "button", id: "list-save" }, msg("Save as a zip"));
const toEditor = make("button", { type: "button", id: "list-edit", hidden: !edits() }, msg("Open in the editor"));
const form = make(
  "form",
  { id: "list-form", noValidate: true, autocomplete: "off" },
  make("div.naming", {}, field(msg("Name of this set"), setName), others),
  step(msg("Choose the cards"), picker),
  step(msg("Your list"), ready, list.element),
  step(msg("Size and printer"), howMany, sections.what, ...sections.printer, sections.more),
  make("div.buttons-row", {}, toZip, toEditor),
  make("p.note", {}, msg("This set is kept in this browser. Its zip holds the words, the pictures and the layout.")),
);
const heading = make("h2", { id: "list-tally", role: "status" }, msg("Drawing…"));
const notes = make("ul", { id: "list-notes" });
const faults = make("div", { id: "list-faults", "aria-live": "polite" });
const cards = make("ul", { id: "list-cards", tabIndex: 0, "aria-labelledby": "list-tally" });
const figures = make("div.summary", { id: "list-figures" });
const steps = make("div.summary", { id: "list-steps" });
const said = make("p", { id: "list-said", role: "status" });
const withSteps = make("button.link", { id: "list-zip" }, msg("With the steps (zip)"));
const button = make("button.primary", { id: "list-download" });
const panel = make("div", { id: "list-outcome" }, make("div.scroll", {}, heading, notes, faults, figures, cards, steps), make("div.finish", {}, said, withSteps, button));

const kit = () => shown.kits.find(({ id }) => id === list.set.kit) ?? shown.kits[0];
const isSample = () => isEmpty(list.set) && !Object.keys(list.filesOf("picture")).length;

/** A list that has given cards stays as it is when it is tried in another kit, which gets a copy. */
function openSet() {
  const wanted = `${place.set} ${place.kit}`;
  if (wanted === shown.opened) return;
  shown.opened = wanted;
  const unclaimed = recallSet(EARLIER)?.kit === "" ? recallSet(EARLIER) : null;
  const isOpen = place.set && list.set.id === place.set;
  const set = isOpen ? list.set : place.set ? recallSet(place.set) : unclaimed;
  const { id } = shown.kits.find((each) => each.id === (place.kit ?? set?.kit)) ?? shown.kits[0];
  const files = isOpen && !(set?.private && set.made) ? new Map(list.own.files) : set?.id;
  if (!set) list.open(newSet(id));
  else if (set.kit === id) list.open(set, files);
  else if (set.made) list.open({ ...inKit(set.private ? (recallSet(set.id) ?? set) : set, id), id: "", name: "" }, files);
  else {
    list.open(inKit(set, id), files);
    list.touch();
  }
}

/** The kit's own choices, in the form of a job's options. @param {Kit} kit @returns {Option[]} */
function kitOptions({ sizes, hole, sheets }) {
  const plain = { section: "what", choices: [], only_with: null, least: 1, default: null };
  return /** @type {Option[]} */ ([
    { ...plain, name: "size", type: "text", label: msg("Card size"), choices: sizes },
    ...(sheets ? [{ ...plain, name: "students", type: "whole", label: msg("Number of pupils") }] : []),
    ...(hole ? [{ ...plain, name: "hole", type: "flag", label: msg("Leave room for a ring hole") }] : []),
  ]);
}

/** @param {Kit} kit */
function pickerChoice({ id, name, cards }) {
  const face = newFace();
  showFace(face, cards[cards.length - 1], false, 200, "");
  return make("label", {}, make("input", { type: "radio", name: "kit", value: id }), make("span.thumb", {}, face), name);
}

function showForm() {
  const { set } = list;
  const { id, name, sample, ready: lists = [], sheets } = kit();
  form.kit.value = id;
  list.text.placeholder = sample;
  if (setName.value !== set.name) setName.value = set.name;
  setName.placeholder = titleOf(set) || name;
  const sets = allSets().filter((other) => other.id !== set.id);
  const titled = sets.map((other) => [other.id, titleOf(other) || (shown.kits.find((each) => each.id === other.kit)?.name ?? msg("Your list"))]);
  offer(others, [["", msg("Your sets")], ["!new", msg("Start a new set")], ...titled], "");
  offer(ready, [["", msg("A ready list…")], ...lists.map((each) => [each.id, each.name])], "");
  ready.hidden = !lists.length;
  // Such a kit makes a different sheet for each pupil already.
  howMany.hidden = Boolean(sheets);
  const job = (form.job.value = !sheets && set.choices.job === "class" ? "class" : "packs");
  const typed = withInk(job, { ...sharedEntries(), ...set.choices });
  const hidden = { ...OF_A_GAME, scale: [], group_size: GROUPS, ...(job === "packs" && { save_paper: [] }), ...(sheets && { copies: [] }) };
  const printing = optionsOf(job, typed, hidden, { hasBacks: shown.hasBacks });
  const [options, values] = applying([...kitOptions(kit()), ...printing.map((each) => (each.name === "group_size" ? { ...each, section: "what" } : each))], typed);
  sections.show(options, values);
  withSteps.hidden = job === "class";
  setText(button, job === "class" ? msg("Download the PDFs") : msg("Download the PDF"));
  // How the backs print is sent even while it is hidden, since the next list may have backs.
  const { sides, right, down } = typed;
  shown.entries = { sides, right: `${right}`, down: `${down}`, ...values, job, name: set.name.trim() };
}

/** @param {(Card & {row: number})[]} drawn */
function showCards(drawn) {
  const create = () => make("li", {}, newFace(), newFace());
  /** @param {HTMLElement} item @param {[number, Card & {row: number}]} entry */
  const update = (item, [, card]) => {
    const [front, back] = /** @type {HTMLElement[]} */ ([...item.children]);
    showFace(front, card, false, 420, msg("Row {row}, front", { row: card.row }));
    back.hidden = !card.back;
    if (card.back) showFace(back, card, true, 420, msg("Row {row}, back", { row: card.row }));
    item.onclick = () => list.table.focus(card.row, "");
  };
  const [width, height] = drawn[0]?.deck.size ?? [1, 1];
  cards.style.setProperty("--least", `${(drawn[0]?.back ? 2 : 1.15) * (width > height ? 160 : 125)}px`);
  keep(cards, [...drawn.entries()], (/** @type {[number]} */ [index]) => `${index}`, create, update);
}

/** @param {Refusal} refused @param {string} [why] */
function refuse(refused, why = Object.values(refused.fields)[0] ?? refused.faults[0]?.message) {
  explain(form, refused.fields);
  fill(faults, faultList(refused.faults));
  list.mark(refused.faults.map(atItsRow));
  panel.classList.add("refused");
  setText(said, why);
  setText(heading, msg("No cards yet"));
  for (const part of [figures, cards, steps]) fill(part);
  fill(notes, !refused.faults.length && make("li", {}, said.textContent));
}

/** @param {import("../types.js").Fault} fault */
const atItsRow = (fault) => ({ ...fault, ...Object.values(fault.cards).find(Boolean) });

/** @param {any} answer */
function showAnswer(answer) {
  if (answer.refused) return refuse(answer.refused);
  const { estimate } = answer;
  explain(form, {});
  const paper = estimate?.figures.find((/** @type {{id: string}} */ { id }) => id === "card-sheets");
  const packs = estimate?.figures.find((/** @type {{id: string}} */ { id }) => id === "packs")?.amount;
  const times = packs > 1 ? ` × ${msgn("{n} pack", "{n} packs", packs)}` : "";
  const sheets = paper && msgn("{n} sheet of {paper}", "{n} sheets of {paper}", paper.amount, { paper: form.paper.selectedOptions[0].text });
  setText(heading, [isSample() && msg("Sample"), msgn("{n} card", "{n} cards", answer.total) + times, sheets].filter(Boolean).join(" · "));
  const told = isSample() ? [msg("Paste your own list, and these cards change to it.")] : answer.notes;
  fill(notes, told.map((/** @type {string} */ words) => make("li", {}, words)));
  fill(faults, faultList(answer.faults));
  list.mark(answer.faults.map(atItsRow));
  showCards(answer.cards);
  // The steps on show stay until the whole answer comes, so that the pane does not jump at each letter.
  if (shown.entries.job === "class" && estimate) {
    const costs = estimate.costs.filter((/** @type {{change: Entries}} */ cost) => Object.keys(cost.change).every((name) => name in shown.entries));
    const [totals, ...rest] = outcome({ ...estimate, costs, faults: [] }, change);
    fill(figures, totals);
    fill(steps, rest);
  } else if (!answer.partial) {
    fill(figures);
    fill(steps, stepList(msg("How to print it"), estimate?.steps ?? []));
  }
  const failed = answer.faults.find((/** @type {{severity: string}} */ { severity }) => severity === "error");
  panel.classList.toggle("refused", Boolean(failed));
  setText(said, failed?.message ?? msg("Print at actual size (100%), not “fit to page”."));
  if (shown.hasBacks !== answer.has_backs && !answer.partial) {
    shown.hasBacks = answer.has_backs;
    refresh();
  }
}

/** The first few cards come at once, and then the rest. @param {AbortSignal} signal */
async function draw(signal) {
  await list.settled();
  signal.throwIfAborted();
  if (!list.answer?.ready) return refuse({ faults: [], fields: {} }, msg("First settle what is marked in your list."));
  const answer = await list.ask("list", { ...shown.entries, glance: true }, { signal });
  showAnswer(answer);
  if (answer.refused) return;
  await pause(TYPING_PAUSE).then(picturesShown);
  signal.throwIfAborted();
  showAnswer(await list.ask("list", shown.entries, { signal, progress: progressIn(said) }));
}

const follow = follower("list cards", () => stampOf([list.args(), { ...shown.entries, name: "" }]), draw, panel);

/** Until the engine has drawn any, the kit's cover stands in. */
const showCover = () => isSample() && !list.answer && showCards(kit().cards.map((card, index) => ({ ...card, row: index + 1 })));

function refresh() {
  if ($("#kit").hidden || !shown.kits.length) return;
  const { id, kit } = list.set;
  if (id && (place.set !== id || place.kit !== kit)) {
    shown.opened = `${id} ${kit}`;
    return go({ set: id, kit }, true);
  }
  showForm();
  showCover();
  follow();
}

/** @param {Entries} changes */
function change(changes) {
  const own = Object.entries(changes).filter(([name]) => !isShared(name));
  Object.assign(list.set.choices, Object.fromEntries(own));
  if (own.length) list.touch();
  choose(changes);
}

/** It is a set of its own, so it replaces no list. @param {string} id */
function takeReady(id) {
  const { name = "", text = "" } = kit().ready?.find((each) => each.id === id) ?? {};
  list.open({ ...newSet(kit().id), name, choices: { ...list.set.choices }, list: newList({ text }) });
  list.touch();
}

/** Gives the request for the set as it now is, or else shows what is in the way. */
async function whole() {
  await shown.starting;
  await list.settled();
  if (!list.answer?.ready) return list.showQuestion();
  if (!list.set.id && !isEmpty(list.set)) list.touch();
  return { ...shown.entries, ...list.args() };
}

/** @param {string} request @param {object} [more] */
async function save(request, more) {
  const args = await whole();
  const answer = args && (await fetchFile(request, { ...args, ...more }, said, list.filesOf()));
  if (answer?.refused && !panel.classList.contains("refused")) refuse(answer.refused);
  else if (answer?.faults?.length) fill(faults, faultList(answer.faults));
}

async function openInEditor() {
  const args = await whole();
  const answer = args && (await list.ask("list-edit", { ...args, name: setName.value.trim() || setName.placeholder }, { progress: progressIn(said) }));
  if (!answer?.edited) return answer && refuse(answer.refused);
  saved(answer.edited);
  openGame(answer.edited, "edit");
}

form.onsubmit = (/** @type {Event} */ event) => event.preventDefault();
form.oninput = (/** @type {Event} */ event) => {
  const { name, value } = /** @type {HTMLInputElement} */ (event.target);
  if (name === "kit") go({ kit: value }, true);
  else if (name === "set") go(value === "!new" ? { set: "", kit: kit().id } : { set: value, kit: recallSet(value)?.kit });
  else if (name === "ready") takeReady(value);
  else if (name !== "name") change(entered(event));
  else {
    list.set.name = value;
    list.touch();
  }
};
sections.testSheet.onclick = () => fetchFile("test-sheet", shown.entries, said);
button.onclick = () => save("list-download");
withSteps.onclick = () => save("list-download", { with_steps: true });
toZip.onclick = () => save("list-set", { name: setName.value.trim() || setName.placeholder });
toEditor.onclick = openInEditor;
list.leadFrom(faults);
watch(chosen, ["shared"], refresh);

async function start() {
  shown.kits = (await call("kits")).kits;
  fill(picker, shown.kits.map(pickerChoice));
  list.takeDropsOn(fill($("#kit"), form, panel));
}

/** @type {View} */
export const kitView = {
  name: "kit",
  show() {
    shown.starting ??= start();
    const show = () => $("#kit").hidden || (openSet(), refresh());
    shown.starting.then(show, () => (shown.starting = null));
  },
};
