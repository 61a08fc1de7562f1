// @ts-check
// The engine's side of the transport: Python, asked one thing at a time by link.js.

import { handed } from "./sealed.js";
import * as imaging from "./imaging.js";
import { filesIn, startingWith, toggleDifference, writeAll } from "./python.js";
import { createPyodideModule, loadPyodide, pyodideBuild } from "./vendor.js";

/** @import { Files, Request } from "./link.js" */

const MS_BETWEEN_LOOKS = 100;

/** @type {any} */
let python;
/** @type {any} */
let host;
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

/** @param {string[]} names */
async function start(names) {
  const [memory, wasm, archive] = await fromPage({ needs: names });
  handed.set("pyodide.asm.wasm", new Response(wasm, { headers: { "Content-Type": "application/wasm" } }));
  handed.set("python_stdlib.zip", new Response());
  const options = startingWith(createPyodideModule, archive, (module) => {
    toggleDifference(memory, module.HEAPU8);
    module.growMemory(memory.byteLength);
  });
  const lockFileContents = { info: pyodideBuild, packages: {} };
  python = await loadPyodide({ ...options, indexURL: "file:///engine/", lockFileContents, _loadSnapshot: memory });
  host = python.pyimport("cardgen.hosts.worker").WorkerHost(imaging);
}

/** @param {[string, Files][]} games */
function restore(games) {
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
      const { part, bitmaps, side, ...reply } = result.toJs({ dict_converter: Object.fromEntries });
      result.destroy();
      if (part) await install(part);
      else if (bitmaps) await imaging.open(bitmaps, side, (done) => goesOn("", done, bitmaps.length), (picture) => fromPage({ picture }));
      else return packed(reply);
    }
    return { answer: { cancelled: true }, changes: [] };
  } finally {
    dict.destroy();
    imaging.release();
  }
}

/** @param {string} name */
async function install(name) {
  const [buffer] = await fromPage({ needs: [name] });
  if (name === "resvg.gz") return imaging.startResvg(buffer);
  if (name === "lcms.gz") return imaging.startLcms(buffer);
  writeAll(python.FS, filesIn(buffer));
  host.parts.came(name);
}

/** @param {{answer: string, file?: Uint8Array, changes: [string, string, Uint8Array?][]}} reply */
function packed({ answer, file, changes }) {
  return { answer: JSON.parse(answer), file, changes: changes.map(([game, name, bytes]) => ({ game, name, blob: bytes?.buffer ?? null })) };
}

self.onmessage = async ({ data }) => {
  if ("given" in data) return given(data.given);
  if (data.cancel) return void (wanted = false);
  try {
    if (data.parts) await start(data.parts);
    if (data.part) await install(data.part);
    if (data.games) restore(data.games);
    postMessage({ reply: data.name ? await answer(data) : {} });
  } catch (error) {
    postMessage({ failed: `${error}` });
  }
};
postMessage("ready");
