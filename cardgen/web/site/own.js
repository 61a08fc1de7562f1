// @ts-check
// What the site adds to the first screen: ready-made PDFs, a person's own games, and what is kept on this computer.

import { $, fill, make, setText } from "../dom.js";
import { call, download } from "../engine.js";
import { faultList } from "../form.js";
import { job } from "../jobs.js";
import { openGame } from "../place.js";
import { saved, watch } from "../store.js";
import { language, msg } from "../words.js";
import { chosenFiles, droppedFiles } from "./chosen.js";
import { contents, isOneFile, loadText } from "./contents.js";
import { own } from "./games.js";
import { startEarly } from "./link.js";
import { explainFailure, notify } from "./notices.js";
import { keepOffline } from "./offline.js";

const MOST_BYTES = 500_000_000;

const list = make("ul", { id: "own-games" });
const refusal = make("div", { id: "own-refusal", role: "alert" });
const offline = make("span", { id: "offline" });
const licences = make("pre", { tabIndex: 0 });

/** A failure of the engine has had its notice by then. @param {string} words @param {Parameters<typeof job>[1]} work */
async function attempt(words, work) {
  /** @type {any} */
  const answer = await job(words, work).catch(() => null);
  fill(refusal, faultList(answer?.refused?.faults ?? []));
  if (answer?.refused) refusal.scrollIntoView({ block: "nearest" });
  return answer?.refused ? null : answer;
}

/** @param {Record<string, File>} files */
async function open(files) {
  if (Object.values(files).reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) {
    return notify(msg("These files come to more than {size} MB, which is too much to open here.", { size: MOST_BYTES / 1e6 }));
  }
  const answer = await attempt(msg("Opening the game…"), (options) => call("open", {}, { ...options, files }));
  if (!answer) return;
  saved(answer.key);
  openGame(answer.key, "cards");
}

/** @param {string} id @param {string} words @param {object} properties */
function chooser(id, words, properties) {
  const input = make("input", { id, type: "file", hidden: true, ...properties });
  input.onchange = () => {
    if (input.files.length) open(chosenFiles(input.files));
    input.value = "";
  };
  return [input, make("button", { onclick: () => input.click() }, words)];
}

/** @param {string} game */
function gameRow(game) {
  const save = () => attempt(msg("Making the files…"), (options) => download("game-zip", { game }, options));
  const remove = async () => {
    if (!confirm(msg("Remove {name} from this browser? What you have not saved as a zip will be lost.", { name: game }))) return;
    await attempt(msg("Getting ready…"), (options) => call("close", { game }, options));
    saved("");
  };
  return make(
    "li",
    { "data-key": game },
    make("button.link", { onclick: () => openGame(game, "cards") }, game),
    make("button", { onclick: save }, msg("Save as a zip")),
    make("button", { onclick: remove }, msg("Remove")),
  );
}

const showGames = () => fill(list, [...own.games.keys()].map(gameRow));

/** Each time the shelf is filled. */
function addToShelf() {
  $("#home .scroll").append(...additions);
  for (const tile of $("#shelf-games").children) {
    const game = tile.dataset.key;
    if (!(`${game}-${language}.zip` in contents) || $(".ready-made", tile)) continue;
    const onclick = () => download("ready-made", { game }).catch(explainFailure);
    const button = make("button.link", { onclick }, msg("Ready-made PDFs (one pack, A4, two-sided)"));
    tile.append(make("p.ready-made", {}, button));
  }
}

async function showLicences() {
  if (!licences.textContent) setText(licences, await loadText("licences.gz"));
}

const additions = [
  make(
    "div",
    { id: "own" },
    make("h2", {}, msg("Your own games")),
    make("p", {}, msg("Open a game's folder or zip, or drop it here. Your changes are kept in this browser.")),
    list,
    make("div.openers", {}, chooser("open-folder", msg("Open a folder"), { webkitdirectory: true }), chooser("open-zip", msg("Open a zip"), { accept: ".zip" })),
    refusal,
  ),
  make(
    "footer",
    {},
    make("p", {}, msg("Names, lists and pictures never leave this computer."), " ", offline),
    !isOneFile && make("a", { href: "cardgen.html", download: "cardgen.html" }, msg("Get cardgen as one file, for a USB stick")),
    make("details", { ontoggle: () => showLicences().catch(explainFailure) }, make("summary", {}, msg("Licences")), licences),
  ),
];
$("#home").addEventListener("dragover", (/** @type {DragEvent} */ event) => event.preventDefault());
$("#home").addEventListener("drop", (/** @type {DragEvent} */ event) => {
  if (event.defaultPrevented || !event.dataTransfer?.files.length) return;
  event.preventDefault();
  droppedFiles(event.dataTransfer).then(open, explainFailure);
});
// Whoever reaches for a kit will need the engine, so it starts before the click.
$("#shelf-kits").addEventListener("pointerover", startEarly, { once: true });
new MutationObserver(addToShelf).observe($("#shelf-games"), { childList: true });
addToShelf();
watch(own, ["games"], showGames);
showGames();
if (!isOneFile) {
  keepOffline((share) => setText(offline, msg("Preparing to work offline: {percent}%.", { percent: Math.floor(100 * share) }))).then(
    () => setText(offline, msg("This page now works offline.")),
    () => setText(offline, msg("This browser could not keep the page for use offline.")),
  );
}
