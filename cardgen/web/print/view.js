// @ts-check
// The print view: the form, what it comes to, and the download.

import { GRADES, field, languagesOf, players, select } from "../controls.js";
import { $, fill, make, offer, setText } from "../dom.js";
import { call } from "../engine.js";
import { explain, faultList, fetchFile, progressIn, step } from "../form.js";
import { REGISTER, isEmpty, newSet, recallSet } from "../lists/sets.js";
import { ListControl } from "../lists/source.js";
import { showSpread } from "../pictures.js";
import { go, openGame, place } from "../place.js";
import { part, stampOf, state, watch } from "../store.js";
import { follower } from "../turns.js";
import { msg, msgc, msgn } from "../words.js";
import { showZoom } from "../zoom.js";
import { adoptEntries, choose, chosen, optionsOf, sharedEntries, withInk } from "./choices.js";
import { printSections } from "./form.js";
import { applying, entered } from "./options.js";
import { outcome } from "./outcome.js";

/** @import { Choice, Entries, Game, Page, Refusal, View } from "../types.js" */

const EVERY = "!every";
/** What the menu of rules also offers, and the job that each is. @type {Record<string, string>} */
const JOBS = { "!packs": "packs", "!worksheets": "worksheets" };
// These are in the address, which the side panel shares.
const EDITION = ["ink", "grade", "theme", "lang"];
/** @type {Choice[]} */
const SIGNS = [["+-*/", "+ − × ÷"], ["+-*", "+ − ×"], ["+-", "+ −"]];

const shown = part("printing", {
  game: "",
  /** @type {Entries} */
  request: {},
  /** @type {{key: string, page: Page, words: string}[]} */
  sides: [],
});
const register = new ListControl("names", msg("Pupils’ names"), () => refresh());
const roll = make("details", { id: "roll" }, make("summary", {}, msg("List the groups by name")), register.element);
const sections = printSections("test-sheet");
const form = make(
  "form",
  { id: "order", noValidate: true, autocomplete: "off" },
  step(msg("Your class"), field(msg("Game"), select("game")), field(msg("What to print"), select("rule")), sections.what, roll),
  step(msg("Your printer"), ...sections.printer),
  sections.more,
);
const summary = make("div.summary", { id: "summary" });
const refusal = make("div", { id: "refusal" });
const firstSheet = make("div.spread", { id: "first" });
const said = make("p", { id: "how", role: "status" });
const button = make("button.primary", { id: "download" }, msg("Download the PDFs"));
const panel = make("div", { id: "outcome" }, refusal, summary, firstSheet, make("div.finish", {}, said, button));

/** @param {Game} game */
function printable({ rules, worksheets }) {
  const menu = rules.map(({ id, name, players: [fewest, most] }) => [id, msg("{rule} ({players})", { rule: name, players: players(fewest, most) })]);
  if (rules.length > 1) menu.push([EVERY, msg("Enough for every rule")]);
  menu.push(["!packs", msg("No groups: just packs and rulebooks")]);
  if (worksheets) menu.push(["!worksheets", msg("Worksheets of puzzles")]);
  return menu;
}

/** Fits the form to the game, and gives the entries that then count. @returns {Entries} */
function showForm() {
  const { game, opened, edition } = state;
  const own = chosen.games[game.key] ?? {};
  offer(form.game, opened.games.map(({ key, title }) => [key, title]), game.key);
  offer(form.rule, printable(game), own.rule ?? "");
  const job = JOBS[form.rule.value] ?? "class";
  const rule = game.rules.find(({ id }) => id === form.rule.value);
  const sizes = (rule?.group_sizes ?? []).map((n) => /** @type {Choice} */ ([`${n}`, msg("Up to {n} pupils", { n })]));
  const named = job === "class" && !isEmpty(register.set);
  // The first two school years have not met × and ÷.
  const operations = ["1", "2"].includes(edition.grade) ? "+-" : undefined;
  const typed = withInk(job, { ...sharedEntries(), ...own, operations: own.operations ?? operations, ...edition });
  if (named) typed.students = register.answer?.ready ? register.answer.names.length : "";
  const declared = optionsOf(job, typed, {
    rule: [],
    group_size: [["", msg("As the rule suggests")], ...sizes],
    subset: [["", msg("The whole pack")], ...(rule?.subsets ?? [])],
    theme: game.themes,
    lang: languagesOf(game),
    grade: edition.lang === "ja" ? GRADES : [],
    operations: SIGNS,
  });
  const [options, values] = applying(declared, typed);
  sections.show(options, values);
  roll.hidden = job !== "class";
  if (form.students) form.students.readOnly = named;
  const names = named && { students: "", names: register.answer?.ready ? register.answer.kept : "", waits: register.waits(), token: register.token };
  return { game: game.key, ...edition, ...values, ...names, job, rule: rule?.id ?? "" };
}

/** @param {Refusal | null} refused */
function refuse(refused) {
  explain(form, refused?.fields ?? {});
  fill(refusal, faultList(refused?.faults ?? []));
  panel.classList.toggle("refused", Boolean(refused));
  if (!refused) return;
  setText(said, Object.values(refused.fields)[0] ?? msg("This cannot be printed until the error is mended."));
  if (!$("dl", summary)) fill(summary);
}

/** @param {Entries} changes */
function change(changes) {
  choose({ ...state.edition, ...("grade" in changes && { operations: undefined }), ...changes }, state.game.key);
  const edition = Object.entries(changes).filter(([name]) => EDITION.includes(name));
  if (edition.length) go(Object.fromEntries(edition), true);
}

/** @param {number} count */
const readFirst = (count) => count > 0 && make("span.caution", {}, msgn("Read the {n} warning first.", "Read the {n} warnings first.", count));

/** @param {import("./outcome.js").Estimate} estimate */
function showEstimate(estimate) {
  const focused = summary.contains(document.activeElement);
  fill(summary, outcome(estimate, change));
  if (focused) $("#costs")?.focus();
  const words = [msg("The first sheet"), msg("Back of the first sheet")];
  shown.sides = estimate.first.map((page, index) => ({ key: `${index + 1}`, page, words: words[index] }));
  showSpread(firstSheet, shown.sides.slice(0, 1).map((side) => ({ ...side.page, words: side.words })), () => go({ zoom: "1" }));
  showZoom();
  fill(said, msg("Print at actual size (100%), not “fit to page”."), readFirst(estimate.faults.length));
}

const unsettled = () => ({ faults: [], fields: { roll: msg("First settle the pupils’ names.") } });
const fonts = () => (shown.request.names ? register.filesOf("font") : {});

const follow = follower("estimate", () => stampOf(shown.request), async (signal) => {
  const { request } = shown;
  // The names box calls again when it has read the names.
  if (request.waits) return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  if (request.names === "") return refuse(unsettled());
  const estimate = await call("estimate", request, { signal, progress: progressIn(said), files: fonts() });
  refuse(estimate.refused ?? null);
  if (!estimate.refused) showEstimate(estimate);
}, panel);

function refresh() {
  if ($("#print").hidden || !state.opened) return;
  const { game, job } = shown.request;
  shown.request = showForm();
  // What one game or job came to must not stand under another, even faded.
  if (game !== shown.request.game || job !== shown.request.job) {
    shown.sides = [];
    refuse(null);
    for (const stale of [firstSheet, said]) fill(stale);
    fill(summary, make("p.note", {}, msg("Drawing…")));
  }
  follow();
}

/** With no cards on show to start from, the form starts from the edition that it last had. */
function begin() {
  const last = EDITION.map((name) => [name, chosen.shared[name]]).filter(([, value]) => value);
  if (!state.gallery && last.length && !EDITION.some((name) => place[name])) go(Object.fromEntries(last), true);
  register.open(recallSet(REGISTER) ?? { ...newSet(REGISTER), id: REGISTER });
  register.takeDropsOn($("#print"));
  $("#print").addEventListener("drop", () => (roll.open = true));
  register.text.placeholder = msg("One name on each line");
  roll.open = !isEmpty(register.set);
}

async function save() {
  await register.settled();
  if (shown.request.names === "") {
    roll.open = true;
    return register.showQuestion();
  }
  const answer = await fetchFile("download", shown.request, said, fonts());
  if (answer?.refused) {
    refuse(answer.refused);
    $('[aria-invalid="true"]', form)?.focus();
  } else if (answer?.faults?.length) {
    // Writing the files makes a few checks that the estimate does not.
    $(".found", summary)?.remove();
    $("dl", summary)?.after(faultList(answer.faults));
    said.append(readFirst(answer.faults.length));
  }
}

/** @type {View} */
export const printView = {
  name: "print",
  words: msgc("view", "Print"),
  show() {
    const last = shown.game;
    shown.game = state.game.key;
    if (!last) begin();
    if (last !== shown.game) adoptEntries(state.game);
    refresh();
  },
  zoomable: () => shown.sides,
};

fill($("#print"), form, panel);
watch(chosen, ["shared"], refresh);
button.onclick = save;
sections.testSheet.onclick = () => fetchFile("test-sheet", { ...shown.request, names: "" }, said);
form.onsubmit = (/** @type {Event} */ event) => event.preventDefault();
form.oninput = (/** @type {Event} */ event) => (event.target === form.game ? openGame(form.game.value, "print") : change(entered(event)));
