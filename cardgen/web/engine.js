// @ts-check
// The page's one door to the engine, wherever that runs.

/** @import { Options, Reply, Transport } from "./types.js" */

const MOST_PICTURES = 600;

/** @type {Transport} */
let transport;
let spoken = "en";
/** Blob URLs by thumbnail and size, the least recently used first. @type {Map<string, Promise<string | null>>} */
const pictures = new Map();

/** @param {Transport} chosen @param {string} language The one that the engine answers in. */
export function connect(chosen, language) {
  transport = chosen;
  spoken = language;
}

export const watches = () => transport.watches;
export const edits = () => transport.edits !== false;

/** @type {Transport["changes"]} */
export const changes = (changed, lost) => transport.changes(changed, lost);

/** @param {string} name @param {object} args @param {Options} options @returns {Promise<Reply>} */
async function send(name, args, options) {
  const reply = await transport.send(name, { ...args, language: spoken }, options);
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
 * @param {string} thumbnail @param {number} pixels Along the longer side.
 */
export function picture(thumbnail, pixels) {
  const key = `${thumbnail} ${pixels}`;
  let coming = pictures.get(key);
  pictures.delete(key);
  if (!coming) {
    coming = send("picture", { thumbnail, pixels }, {}).then(({ file }) => (file ? URL.createObjectURL(file) : null));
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
