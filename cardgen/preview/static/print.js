// What the print form comes to, and the download.

import { address, ask, inTurn } from "./api.js";
import { $, fill, make, setText } from "./dom.js";
import { entries, explain, form } from "./order.js";
import { showSpread } from "./pictures.js";
import { go } from "./place.js";
import { language, say } from "./words.js";
import { showZoom, zoom } from "./zoom.js";

const MOST_DRAWN = 24;
const button = $("#download");
let games = [];
let number = 0;
let first = [];
let downloading = false;

function groups(plan) {
  const joined = plan.sizes.filter(({ how }) => how === "teacher").map(({ pupils }) => pupils);
  const table = (pupils) =>
    make("li", {}, Array.from({ length: pupils }, () => make("i")), joined.includes(pupils) && make("i.adult"));
  const drawn = plan.groups.length <= MOST_DRAWN && plan.groups[0] <= 8;
  const words = ({ pupils, how }) =>
    how === "teacher" ? say.teacherJoins(pupils, plan.adults) : say.ruling(pupils, plan.ruling);
  const short = plan.sizes.filter(({ how }) => how !== "full");
  return [
    make("p.sizes", {}, say.sizes(plan.sizes)),
    drawn && make("ul.tables", { "aria-hidden": true }, plan.groups.map(table)),
    ...short.map((size) => make("p.note", {}, words(size))),
  ];
}

function showFigures(figures) {
  const [plan] = figures.rules;
  const stat = (id, words, amount, unit) =>
    make("div", { id }, make("dt", {}, words), make("dd", {}, make("b", {}, `${amount}`), unit));
  const file = ({ name, kind, pages }) =>
    make("li", {}, make("span", {}, say.kinds[kind], make("code", {}, name)), say.pages(pages));
  fill(
    $("#summary"),
    make(
      "dl",
      { role: "status" },
      plan && stat("groups", say.groups, plan.groups.length, say.groupUnit),
      stat("packs", say.packs, figures.packs, say.packUnit),
      stat("card-sheets", say.cardSheets(figures.paper), figures.sheets, say.sheetUnit),
      figures.total_sheets > figures.sheets && stat("all-sheets", say.allSheets, figures.total_sheets, say.sheetUnit),
    ),
    make(
      "div.details",
      {},
      figures.loose_sides > 0 && make("p.note.caution", {}, say.looseSides),
      figures.near_edge && make("p.note.caution", {}, say.nearEdge),
      plan && make("h2", {}, figures.rules.length > 1 ? say.groupsFor(plan.name) : say.grouping),
      plan && groups(plan),
      make("h2", {}, say.contents),
      make("ul.contents", {}, plan && file({ name: "plan.pdf", kind: "plan", pages: 1 }), figures.files.map(file)),
    ),
  );
  first = figures.first.map((page, key) => ({ key, page, words: say.firstSheet(key) }));
  showSpread($("#first"), [{ ...first[0].page, words: first[0].words }], (key) => zoom(() => first, key));
  showZoom();
  setText($("#how"), say.how(figures.sides));
}

function refuse({ wrong, message }) {
  explain(wrong ?? { game: { why: "refused", message } });
  $("#outcome").classList.add("refused");
  setText($("#how"), say.correctFirst);
}

const update = inTurn(async () => {
  const query = entries(games, number);
  const { paper, sides, right = 0, down = 0, split } = query;
  $("#test-sheet").href = address("test-sheet", { paper, sides, right, down, language, ...(split && { split }) });
  $("#outcome").setAttribute("aria-busy", true);
  // The status line tells of a program that has stopped.
  const figures = await ask(`${number}/estimate`, query).catch(() => null);
  if (!figures) return;
  $("#outcome").setAttribute("aria-busy", false);
  if (!figures.first) return refuse(figures);
  explain({});
  $("#outcome").classList.remove("refused");
  showFigures(figures);
});

export function showPrint(opened, chosen) {
  [games, number] = [opened, chosen];
  update();
}

async function download() {
  const response = await fetch(address(`${number}/download`, entries(games, number)));
  if (!response.ok) {
    refuse(await response.json());
    return $('[aria-invalid="true"]', form)?.focus();
  }
  const href = URL.createObjectURL(await response.blob());
  const name = response.headers.get("Content-Disposition").match(/.*filename(?:\*=UTF-8''|="?)([^";]+)/)[1];
  make("a", { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  const warnings = Number(response.headers.get("Cardgen-Warnings"));
  const caution = warnings > 0 && make("span.caution", {}, say.warned(warnings));
  fill($("#how"), say.downloaded(decodeURIComponent(name)), caution);
}

button.onclick = async () => {
  if (downloading) return;
  downloading = true;
  setText(button, say.making);
  await download().catch(() => setText($("#how"), say.downloadFailed));
  setText(button, say.download);
  downloading = false;
};
$("#test-sheet").onclick = (event) => {
  const wrong = $('.offset [aria-invalid="true"]', form);
  if (!wrong) return;
  event.preventDefault();
  wrong.focus();
};
form.oninput = ({ target }) => (target.name === "game" ? go({ game: target.value }) : update());
form.onsubmit = (event) => event.preventDefault();
