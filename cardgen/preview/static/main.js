// Keeps the page in step with the reader's place and with the files.

import { ask, follow, inTurn, pause } from "./api.js";
import { showCards } from "./cards.js";
import { $, offer, setText } from "./dom.js";
import { showEdition } from "./edition.js";
import { showFaults } from "./faults.js";
import { prefill } from "./order.js";
import { sizeFaces } from "./pictures.js";
import { go, place, position } from "./place.js";
import { showPrint } from "./print.js";
import { showRules } from "./rules.js";
import { showSheets } from "./sheets.js";
import { language, say, translate } from "./words.js";
import { showZoom } from "./zoom.js";

const tabs = [...$("#views").children];
const view = () => tabs.find((tab) => tab.value === place.view)?.value ?? "cards";
let opened = null;
let saves = 0;
// What is on show, and the game, edition and save that it was drawn from.
let shown = { number: -1, proof: null, files: null, stamp: "" };

function status(state) {
  $("#status").className = state;
  setText($("#status"), say.status[state]);
}

function wanted() {
  const number = position("game", opened.games.length);
  const edition = showEdition(opened.games[number], opened.saved);
  return { number, edition, stamp: JSON.stringify([number, edition, saves]) };
}

function show() {
  const { number } = wanted();
  const game = opened.games[number];
  if (shown.number !== number) shown = { number, proof: null, files: null, stamp: "" };
  document.title = `${game.title} · cardgen`;
  document.body.dataset.view = view();
  offer($("#game"), opened.games.map(({ title }, index) => [`${index}`, title]), `${number}`);
  for (const tab of tabs) {
    tab.setAttribute("aria-current", tab.value === view());
    $(`#${tab.value}`).hidden = tab.value !== view();
  }
  if (shown.proof?.size) sizeFaces(shown.proof);
  if (view() === "cards") showCards(shown.proof);
  if (view() === "sheets") showSheets(shown.files);
  if (view() === "rules") showRules(game, shown.proof);
  showFaults(shown.proof?.faults ?? []);
  showZoom();
}

const loading = (image) => !image.complete && image.getBoundingClientRect().top < innerHeight;

/** Sheets and documents, and their faults, wait until the cards in sight have their pictures. */
const completeProof = inTurn(async () => {
  const { number, edition, stamp } = wanted();
  for (let tries = 0; tries < 40 && view() === "cards"; tries++) {
    await pause(100);
    if (![...$("#gallery").querySelectorAll("img")].some(loading)) break;
  }
  if (shown.stamp !== stamp || wanted().stamp !== stamp) return;
  const found = await ask(`${number}/files`, edition).catch(() => null);
  if (!found || shown.stamp !== stamp) return;
  shown.files = found.files;
  shown.proof.faults = found.faults;
  // These are carried over the next save, so that they do not blink while the documents are set again.
  shown.late = found.faults.filter((fault) => !shown.early.has(JSON.stringify(fault)));
  show();
});

async function catchUp() {
  if (opened?.saves !== saves) {
    const latest = { saves, ...(await ask("games", { language })) };
    if (!opened) prefill(latest.papers, latest.saved);
    opened = latest;
  }
  show();
  const { number, edition, stamp } = wanted();
  if (view() === "print") showPrint(opened.games, number);
  else if (shown.stamp !== stamp && opened.saves === saves) {
    status("drawing");
    const proof = await ask(`${number}/cards`, edition);
    if (!proof || shown.number !== number) return;
    const early = new Set(proof.faults.map((fault) => JSON.stringify(fault)));
    proof.faults.push(...(shown.late ?? []).filter((fault) => !early.has(JSON.stringify(fault))));
    shown = { ...shown, proof, stamp, early };
    show();
    completeProof();
  }
  status("live");
}

const refresh = inTurn(() => catchUp().catch((error) => (status("lost"), console.warn(error))));

function redraw({ target }) {
  if (!(target instanceof HTMLImageElement)) return;
  shown.stamp = "";
  refresh();
}

translate();
status("drawing");
for (const tab of tabs) tab.onclick = () => go({ view: tab.value });
$("#game").onchange = ({ target }) => go({ game: target.value, tag: "", from: 0, spread: 0 });
addEventListener("moved", () => {
  if (opened) show();
  refresh();
});
// The program keeps only a few editions, and forgets the pictures of the others.
addEventListener("error", redraw, { capture: true });
follow(
  () => {
    saves += 1;
    refresh();
  },
  () => status("lost"),
);
