// @ts-check
// The page's one door to the engine, wherever that runs.

import { part, update } from "./store.js";
import { language } from "./words.js";

/** @import { Options, Progress, Reply, Transport } from "./types.js" */

const MOST_PICTURES = 600;

export const engine = part("engine", {
  transport: /** @type {Transport} */ ({}),
  /** How many requests are unanswered, and how far the latest has said that it is. */
  waiting: 0,
  progress: /** @type {Progress | null} */ (null),
  /** Blob URLs by thumbnail and size, the least recently used first. @type {Map<string, Promise<string | null>>} */
  pictures: new Map(),
});
const { pictures } = engine;

export const watches = () => engine.transport.watches;
export const edits = () => engine.transport.edits !== false;

/** @type {Transport["changes"]} */
export const changes = (changed, lost) => engine.transport.changes(changed, lost);

/** @param {string} name @param {object} args @param {Options} options @returns {Promise<Reply>} */
async function send(name, args, options) {
  /** @param {Progress} told */
  const progress = (told) => (update(engine, { progress: told }), options.progress?.(told));
  update(engine, { waiting: engine.waiting + 1 });
  const sending = engine.transport.send(name, { ...args, language }, { ...options, progress });
  const reply = await sending.finally(() => update(engine, { waiting: engine.waiting - 1, progress: null }));
  if (reply.answer.cancelled) throw new DOMException(name, "AbortError");
  options.signal?.throwIfAborted();
  return reply;
}

/** @param {unknown} error */
export const cancelled = (error) => error instanceof DOMException && error.name === "AbortError";

/**
 * A fault of the user's is an answer too, with `refused`.
 * @param {string} name @param {object} [args] @param {Options} [options]
 */
export async function call(name, args = {}, options = {}) {
  return (await send(name, args, options)).answer;
}

/**
 * As `call`, and saves the file that comes with the answer.
 * @param {string} name @param {object} [args] @param {Options} [options]
 */
export async function download(name, args = {}, options = {}) {
  const { answer, file } = await send(name, args, options);
  if (file) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(file);
    link.download = answer.name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
  return answer;
}

/**
 * A blob URL, or null if the engine has forgotten the thumbnail.
 * @param {string} thumbnail @param {number} pixels Along the longer side. @param {boolean} press Whether as a press prints it.
 */
export function picture(thumbnail, pixels, press = false) {
  const key = `${thumbnail} ${pixels} ${press}`;
  let coming = pictures.get(key);
  pictures.delete(key);
  if (!coming) {
    coming = send("picture", { thumbnail, pixels, press }, {}).then(({ file }) => (file ? URL.createObjectURL(file) : null));
    coming.catch(() => pictures.delete(key));
  }
  pictures.set(key, coming);
  if (pictures.size > MOST_PICTURES) {
    const [[oldest, forgotten]] = pictures;
    pictures.delete(oldest);
    forgotten.then((url) => url && URL.revokeObjectURL(url), () => {});
  }
  return coming;
}
