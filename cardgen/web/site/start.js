// @ts-check
// Where the page starts on the static site and in cardgen.html. What was made ahead of time is answered here, and all else by the worker.

import { $ } from "../dom.js";
import { launch } from "../launch.js";
import { part } from "../store.js";
import { language } from "../words.js";
import { contents, loadBlob, loadText } from "./contents.js";
import { ask, startEarly } from "./link.js";
import { explainFailure } from "./notices.js";
import { startWorkers } from "./parts.js";

const ready = part("ready", { answers: /** @type {Promise<Record<string, unknown>> | null} */ (null) });

/** @type {import("../types.js").Transport["send"]} */
async function send(name, args, options) {
  const { thumbnail, game } = /** @type {Record<string, string>} */ (args);
  // The kits' view is about to be laid out, and the engine can start meanwhile.
  if (name === "kits") startEarly();
  if (["words", "forms", "shelf", "kits"].includes(name)) {
    ready.answers ??= loadText(`${language}.gz`).then(JSON.parse);
    return { answer: (await ready.answers)[name === "kits" ? "shelf" : name] };
  }
  if (name === "picture" && thumbnail in contents) return { answer: {}, file: await loadBlob(thumbnail, "image/webp") };
  if (name === "ready-made") return { answer: { name: `${game}.zip` }, file: await loadBlob(`${game}-${language}.zip`, "application/zip") };
  return ask(name, args, options);
}

if ($("#too-old").hidden) {
  launch({ send, changes() {}, watches: false })
    .then(() => import("./own.js"))
    .catch(explainFailure);
  startWorkers();
}
