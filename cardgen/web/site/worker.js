// @ts-check
// The engine's side of the transport: Python, asked one thing at a time by link.js.

import { handed, lookLikeAWorker } from "./sealed.js";
import * as imaging from "./imaging.js";
import { createPyodideModule, loadPyodide, pyodideBuild } from "./vendor.js";

/** @import { Files, Request } from "./link.js" */

const MS_BETWEEN_LOOKS = 100;
const UNPACK = `
import importlib, io, site, zipfile
def unpack(packed):
    with zipfile.ZipFile(io.BytesIO(packed.to_bytes())) as archive:
        archive.extractall(site.getsitepackages()[0])
    importlib.invalidate_caches()
unpack`;

/** @type {any} */
let python;
/** @type {any} */
let host;
/** @type {(packed: ArrayBuffer) => void} */
let unpack;
/** @type {(thing: any) => void} */
let given;
let wanted = true;

/** @param {{needs: string[]} | {picture: Uint8Array}} message @returns {Promise<any>} */
function fromPage(message) {
  postMessage(message);
  return new Promise((resolve) => (given = resolve));
}

/** A Python dict of bytes. @param {Files} files */
function inPython(files) {
  const dict = python.runPython("dict()");
  const asBytes = python.runPython("lambda buffer: buffer.to_bytes()");
  for (const [name, buffer] of files) {
    const bytes = asBytes(buffer);
    dict.set(name, bytes);
    bytes.destroy();
  }
  return dict;
}

/** @param {[string, Files][]} games */
async function start(games) {
  const [wasm, stdlib] = await fromPage({ needs: ["python.xz", "stdlib.xz"] });
  handed.set("pyodide.asm.wasm", new Response(wasm, { headers: { "Content-Type": "application/wasm" } }));
  handed.set("python_stdlib.zip", new Response(stdlib));
  const lockFileContents = { info: pyodideBuild, packages: {} };
  python = await loadPyodide({ indexURL: "file:///engine/", createPyodideModule, lockFileContents });
  lookLikeAWorker();
  unpack = python.runPython(UNPACK);
  await install(["libraries.xz", "cardgen.xz"]);
  host = python.pyimport("cardgen.hosts.browser.host").WorkerHost(imaging);
  for (const [key, files] of games) {
    const dict = inPython(files);
    host.restore(key, dict);
    dict.destroy();
  }
}

/** @param {Request} request */
async function answer({ name, args, files, pauses }) {
  let looked = 0;
  wanted = true;
  /** Now and then it gives a promise, and awaiting that lets a cancellation in. @param {string} doing @param {number} done @param {number} total */
  const goesOn = (doing, done, total) => {
    if (!wanted || performance.now() - looked < MS_BETWEEN_LOOKS) return wanted;
    looked = performance.now();
    postMessage({ progress: { doing, done, total } });
    return pauses ? new Promise((resolve) => setTimeout(() => resolve(wanted))) : wanted;
  };
  const dict = inPython(files);
  try {
    while (wanted) {
      const asked = [name, args, dict, goesOn];
      const result = pauses ? await host.answer.callPromising(...asked) : host.answer(...asked);
      const { parts, bitmaps, side, ...reply } = result.toJs({ dict_converter: Object.fromEntries });
      result.destroy();
      if (parts) await install(parts);
      else if (bitmaps) await imaging.open(bitmaps, side, (done) => goesOn("", done, bitmaps.length), (picture) => fromPage({ picture }));
      else return packed(reply);
    }
    return { answer: { cancelled: true }, changes: [] };
  } finally {
    dict.destroy();
    imaging.release();
  }
}

/** @param {string[]} names */
async function install(names) {
  for (const [index, buffer] of (await fromPage({ needs: names })).entries()) {
    if (names[index] === "resvg.gz") await imaging.startResvg(buffer);
    else if (names[index] === "lcms.gz") await imaging.startLcms(buffer);
    else unpack(buffer);
  }
}

/** @param {{answer: string, file?: Uint8Array, changes: [string, string, Uint8Array?][]}} reply */
function packed({ answer, file, changes }) {
  return { answer: JSON.parse(answer), file, changes: changes.map(([game, name, bytes]) => ({ game, name, blob: bytes?.buffer ?? null })) };
}

self.onmessage = async ({ data }) => {
  if ("given" in data) return given(data.given);
  if (data.cancel) return void (wanted = false);
  try {
    postMessage({ reply: await (data.games ? start(data.games).then(() => ({})) : answer(data)) });
  } catch (error) {
    postMessage({ failed: `${error}` });
  }
};
