// @ts-check
// The page's side of the worker. It starts one when first asked, and another after that one has failed.

import { forget } from "../store.js";
import { msg } from "../words.js";
import { contents, load } from "./contents.js";
import { keep, own, recalled } from "./games.js";
import { explainFailure, showLoading } from "./notices.js";

/** @import { Options, Progress, Reply } from "../types.js" */
/**
 * Bytes cross as ArrayBuffers, since under file:// Safari lets a worker read no Blob.
 * @typedef {[name: string, bytes: ArrayBuffer][]} Files
 * @typedef {{name: string, args: string, files: Files, pauses: boolean}} Request
 */

// A cancelled request that has not ended by then is stuck in something that counts no steps.
const MS_TO_STOP = 15_000;
// Without this the worker hears no cancellation, and only a restart stops it.
const CAN_PAUSE = "Suspending" in WebAssembly;

/** @type {Worker | null} */
let worker = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;
let loading = false;
/** Ends the message that the worker is on. @type {(error: unknown) => void} */
let abandon = () => {};

export const isBusy = () => waiting > 0;

/** @param {string[]} names */
async function parts(names) {
  const total = names.reduce((sum, name) => sum + contents[name].size, 0);
  const words = msg("Loading what this needs ({size} MB)…", { size: Math.ceil(total / 1e5) / 10 });
  let done = 0;
  loading = true;
  showLoading(words, 0);
  try {
    const came = (/** @type {number} */ bytes) => showLoading(words, (done += bytes) / total);
    return await Promise.all(names.map(async (name) => (await load(name, came)).arrayBuffer()));
  } finally {
    loading = false;
    showLoading(msg("Getting ready…"));
  }
}

/** @param {Worker} to @param {object} message @param {(told: Progress) => void} [progress] @returns {Promise<any>} */
function exchange(to, message, progress) {
  return new Promise((resolve, reject) => {
    abandon = reject;
    to.onerror = (event) => reject(new Error(event.message));
    to.onmessage = ({ data }) => {
      if (data.needs) {
        parts(data.needs).then((given) => to.postMessage({ given }, given), reject);
      } else if (data.picture) {
        const opening = createImageBitmap(new Blob([data.picture]));
        opening.then((given) => to.postMessage({ given }, [given]), () => to.postMessage({ given: null }));
      } else if (data.progress) {
        showLoading("");
        progress?.({ ...data.progress, doing: data.progress.doing || msg("Opening the pictures") });
      } else if (data.reply) {
        resolve(data.reply);
      } else {
        reject(new Error(data.failed));
      }
    };
    to.postMessage(message);
  });
}

/** @param {[string, Blob | ArrayBuffer][]} files */
const inBuffers = (files) => Promise.all(files.map(async ([name, data]) => [name, data instanceof Blob ? await data.arrayBuffer() : data]));

async function started() {
  if (worker) return worker;
  const [script] = await parts(["worker.gz"]);
  await recalled;
  worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  const games = await Promise.all([...own.games].map(async ([key, files]) => [key, await inBuffers([...files])]));
  await exchange(worker, { games });
  return worker;
}

/** @param {string} name @param {object} args @param {Options} options @returns {Promise<Reply>} */
async function run(name, args, { files = {}, signal, long, progress }) {
  const patience = long && !CAN_PAUSE ? 500 : MS_TO_STOP;
  const ended = new AbortController();
  const stopIfStuck = () => {
    if (ended.signal.aborted) return;
    if (loading) setTimeout(stopIfStuck, patience);
    else abandon(signal?.reason);
  };
  const cancel = () => {
    worker?.postMessage({ cancel: true });
    setTimeout(stopIfStuck, patience);
  };
  try {
    const engine = await started();
    if (signal?.aborted) return { answer: { cancelled: true } };
    signal?.addEventListener("abort", cancel, { signal: ended.signal });
    const request = { name, args: JSON.stringify(args), files: await inBuffers(Object.entries(files)), pauses: CAN_PAUSE && Boolean(signal) };
    const { answer, file, changes } = await exchange(engine, request, (told) => signal?.aborted || progress?.(told));
    if (changes.length) await keep(changes);
    return { answer, file: file && new Blob([file], { type: answer.type }) };
  } catch (error) {
    worker?.terminate();
    worker = null;
    if (error === signal?.reason) forget();
    else explainFailure(error);
    throw error;
  } finally {
    ended.abort();
    showLoading("");
  }
}

/** A cancelled request rejects at once, while the worker winds it up. @type {typeof run} */
export function ask(name, args, options) {
  const { signal } = options;
  const turn = queue.then(() => (signal?.throwIfAborted(), run(name, args, options)));
  waiting += 1;
  queue = turn.catch(() => {}).then(() => (waiting -= 1));
  return new Promise((resolve, reject) => {
    const cancel = () => reject(signal?.reason);
    signal?.addEventListener("abort", cancel);
    turn.then(resolve, reject).finally(() => signal?.removeEventListener("abort", cancel));
  });
}
