// @ts-check
// The site's transport. What was made ahead of time is answered here, and all else by the worker.

import { part } from "../store.js";
import { language } from "../words.js";
import { contents, load } from "./contents.js";
import { ask } from "./link.js";

/** @import { Transport } from "../types.js" */

const ready = part("ready", { answers: /** @type {Promise<Record<string, unknown>> | null} */ (null) });

/** @type {Transport["send"]} */
async function send(name, args, options) {
  const { thumbnail, game } = /** @type {Record<string, string>} */ (args);
  if (["words", "forms", "shelf", "kits"].includes(name)) {
    ready.answers ??= load(`${language}.gz`).then(async (blob) => JSON.parse(await blob.text()));
    return { answer: (await ready.answers)[name === "kits" ? "shelf" : name] };
  }
  if (name === "picture" && thumbnail in contents) return { answer: {}, file: new Blob([await load(thumbnail)], { type: "image/webp" }) };
  if (name === "ready-made") {
    const file = new Blob([await load(`${game}-${language}.zip`)], { type: "application/zip" });
    return { answer: { name: `${game}.zip` }, file };
  }
  return ask(name, args, options);
}

/** @returns {Transport} */
export const workerTransport = () => ({ send, changes() {}, watches: false });
