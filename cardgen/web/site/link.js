// @ts-check
// The page's side of the worker. It starts one when first asked, and another after that one has failed.

import { forget, part } from "../store.js";
import { msg } from "../words.js";
import { keep, own, recalled } from "./games.js";
import { explainFailure, showLoading } from "./notices.js";
import { newWorker, parts, prepare, take } from "./parts.js";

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
const FIRST_PARTS = ["memory.xz", "python.xz", "start.xz"];
// The first parts are enough for these requests. Every other one waits for the rest, and for the person's own games.
const OF_LISTS = ["list-table", "list", "picture"];
const THE_REST = "rest.xz";
// Every kit sets its words in this font.
const FOR_LISTS = "KleeOne-SemiBold.xz";

const link = part("link", {
  worker: /** @type {Worker | null} */ (null),
  isWhole: false,
  queue: /** @type {Promise<unknown>} */ (Promise.resolve()),
  waiting: 0,
  /** Ends the message that the worker is on. @type {(error: unknown) => void} */
  abandon: () => {},
});

export const isBusy = () => link.waiting > 0;

/** @param {Worker} to @param {object} message @param {(told: Progress) => void} [progress] @returns {Promise<any>} */
function exchange(to, message, progress) {
  return new Promise((resolve, reject) => {
    link.abandon = reject;
    to.onerror = (event) => reject(new Error(event.message));
    to.onmessage = ({ data }) => {
      if (data.needs) {
        take(data.needs).then((given) => to.postMessage({ given }, given), reject);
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

/** The worker, with all that this request is sure to need. @param {string} request */
async function readyFor(request) {
  const isOfLists = OF_LISTS.includes(request);
  if (!link.worker) {
    [...FIRST_PARTS, isOfLists ? FOR_LISTS : THE_REST].forEach(prepare);
    link.worker = await newWorker();
    link.isWhole = false;
    await exchange(link.worker, { parts: FIRST_PARTS });
  }
  const { worker } = link;
  if (!isOfLists && !link.isWhole) {
    await recalled;
    const games = await Promise.all([...own.games].map(async ([key, files]) => [key, await inBuffers([...files])]));
    await exchange(worker, { part: THE_REST, games });
    link.isWhole = true;
  }
  return worker;
}

/** @param {string} name @param {object} args @param {Options} options @returns {Promise<Reply>} */
async function run(name, args, { files = {}, signal, long, progress }) {
  const patience = long && !CAN_PAUSE ? 500 : MS_TO_STOP;
  const ended = new AbortController();
  const stopIfStuck = () => {
    if (ended.signal.aborted) return;
    if (parts.awaited.length) setTimeout(stopIfStuck, patience);
    else link.abandon(signal?.reason);
  };
  const cancel = () => {
    link.worker?.postMessage({ cancel: true });
    setTimeout(stopIfStuck, patience);
  };
  try {
    const engine = await readyFor(name);
    if (signal?.aborted) return { answer: { cancelled: true } };
    signal?.addEventListener("abort", cancel, { signal: ended.signal });
    const request = { name, args: JSON.stringify(args), files: await inBuffers(Object.entries(files)), pauses: CAN_PAUSE && Boolean(signal) };
    const { answer, file, changes } = await exchange(engine, request, (told) => signal?.aborted || progress?.(told));
    if (changes.length) await keep(changes);
    return { answer, file: file && new Blob([file], { type: answer.type }) };
  } catch (error) {
    link.worker?.terminate();
    link.worker = null;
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
  const turn = link.queue.then(() => (signal?.throwIfAborted(), run(name, args, options)));
  link.waiting += 1;
  link.queue = turn.catch(() => {}).then(() => (link.waiting -= 1));
  return new Promise((resolve, reject) => {
    const cancel = () => reject(signal?.reason);
    signal?.addEventListener("abort", cancel);
    turn.then(resolve, reject).finally(() => signal?.removeEventListener("abort", cancel));
  });
}

/** For a list that will soon be asked about. Its own request then hears of any failure. */
export const startEarly = () => ask("list-table", {}, {}).catch(() => {});
