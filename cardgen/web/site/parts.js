// @ts-check
// The engine's parts, fetched and unpacked ahead of the moment when it needs them.

import { part } from "../store.js";
import { msg } from "../words.js";
import { contents, load } from "./contents.js";
import { showLoading } from "./notices.js";

export const parts = part("engine's parts", {
  /** @type {Map<string, {came: number, bytes: Promise<ArrayBuffer>}>} */
  coming: new Map(),
  /** The names that the engine is waiting for. @type {string[]} */
  awaited: [],
  spare: /** @type {Promise<Worker> | null} */ (null),
  /** A third would only slow the parts that Python waits for. `load` is the bytes that each has been given. */
  unpackers: [0, 1].map(() => ({ load: 0, free: /** @type {Promise<Worker> | null} */ (null) })),
});

/** Each says when its script has run. @param {ArrayBuffer} script @returns {Promise<Worker>} */
function workerOf(script) {
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  return new Promise((resolve, reject) => {
    worker.onmessage = () => resolve(worker);
    worker.onerror = (event) => reject(new Error(event.message));
  });
}

const newUnpacker = () => load("unpacker.gz").then(workerOf);

/** The workers are small and slow to start, so they start with the page. Whoever needs one hears of its failure. */
export function startWorkers() {
  for (const unpacker of parts.unpackers) (unpacker.free = newUnpacker()).catch(() => {});
  (parts.spare = newWorker()).catch(() => {});
}

/** One that has not yet been given Python. */
export function newWorker() {
  const { spare } = parts;
  parts.spare = null;
  return spare ?? prepare("worker.xz").then(workerOf);
}

/** @param {Promise<ArrayBuffer>} loading @param {number} size @returns {Promise<ArrayBuffer>} */
function unpacked(loading, size) {
  const [unpacker] = parts.unpackers.sort((one, other) => one.load - other.load);
  const before = unpacker.free ?? newUnpacker();
  const done = Promise.all([before, loading]).then(([worker, packed]) => {
    worker.postMessage(packed, [packed]);
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => (data.bytes ? resolve(data.bytes) : reject(new Error(data.failed)));
      worker.onerror = (event) => reject(new Error(event.message));
    });
  });
  unpacker.load += size;
  unpacker.free = done.then(() => before, () => before.catch(newUnpacker));
  // The next part hears of a failure.
  unpacker.free.catch(() => {});
  return done;
}

function showProgress() {
  const total = parts.awaited.reduce((sum, name) => sum + contents[name].size, 0);
  const came = parts.awaited.reduce((sum, name) => sum + (parts.coming.get(name)?.came ?? 0), 0);
  if (total) showLoading(msg("Loading what this needs ({size} MB)…", { size: Math.ceil(total / 1e5) / 10 }), came / total);
}

/** @param {string} name */
export function prepare(name) {
  const known = parts.coming.get(name);
  if (known) return known.bytes;
  const loading = load(name, (size) => ((coming.came += size), showProgress()));
  const coming = { came: 0, bytes: name.endsWith(".xz") ? unpacked(loading, contents[name].size) : loading };
  // Whoever takes it hears of a failure.
  coming.bytes.catch(() => {});
  parts.coming.set(name, coming);
  return coming.bytes;
}

/** Each is given once, since its bytes go to the worker. @param {string[]} names */
export async function take(names) {
  parts.awaited = names;
  showProgress();
  try {
    return await Promise.all(names.map(prepare));
  } finally {
    for (const name of names) parts.coming.delete(name);
    parts.awaited = [];
    showLoading(msg("Getting ready…"));
  }
}
