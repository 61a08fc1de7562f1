// @ts-check
// The site's transport. What was made ahead of time is answered here, and all else by the worker.

import { language } from "../words.js";
import { contents, load } from "./contents.js";
import { ask } from "./link.js";

/** @import { Transport } from "../types.js" */

/** @type {Promise<Record<string, unknown>> | undefined} */
let answers;
let tellChanged = () => {};

/** Has the page read the list of games again. */
export const gamesChanged = () => tellChanged();

/** @type {Transport["send"]} */
async function send(name, args, options) {
  const { thumbnail, game } = /** @type {Record<string, string>} */ (args);
  if (name === "words" || name === "shelf") {
    answers ??= load(`${language}.gz`).then(async (blob) => JSON.parse(await blob.text()));
    return { answer: (await answers)[name] };
  }
  if (name === "picture" && thumbnail in contents) return { answer: {}, file: new Blob([await load(thumbnail)], { type: "image/webp" }) };
  if (name === "ready-made") {
    const file = new Blob([await load(`${game}-${language}.zip`)], { type: "application/zip" });
    return { answer: { name: `${game}.zip` }, file };
  }
  return ask(name, args, options);
}

/** @returns {Transport} */
export const workerTransport = () => ({ send, changes: (changed) => (tellChanged = changed), watches: false });
