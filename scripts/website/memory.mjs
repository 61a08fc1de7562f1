// Takes a snapshot of Python with all that a list's first cards import: node memory.mjs PYODIDE FOLDER
// FOLDER holds the archive `everything`, and gets `memory`, `imported.json` and `linked.json`.

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

// Pyodide notes at its start whether it can pause. The worker asks it to only in a browser that can.
WebAssembly.Suspending ??= function (given) { return given; };
WebAssembly.promising ??= (given) => given;

const [pyodide, folder] = process.argv.slice(2);
const beside = (path) => readFileSync(new URL(path, import.meta.url));
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`).href);
const { default: createModule } = await import(pathToFileURL(`${pyodide}/pyodide.asm.mjs`).href);
const { startingWith, toggleDifference } = await import(`data:text/javascript;base64,${beside("../../cardgen/web/site/python.js").toString("base64")}`);

const functionsIn = (module) => module.wasmTable.length - module.freeTableIndexes.length;

// The linker makes room for one function at a time, where it has no address yet.
const added = new Set();
const { grow } = WebAssembly.Table.prototype;
WebAssembly.Table.prototype.grow = function (count) {
  if (count === 1) added.add(this.length);
  return grow.call(this, count);
};

/** Each exported function that had an address from the start. */
function addressesIn({ GOT, LDSO }) {
  const isFunction = (name) => Object.values(LDSO.loadedLibsByName).some(({ exports }) => typeof exports[name] === "function");
  const all = Object.entries(GOT).map(([name, { value }]) => [name, value]);
  return Object.fromEntries(all.filter(([name, address]) => address > 0 && isFunction(name) && !added.has(address)));
}

async function started() {
  const before = {};
  const note = (module) => Object.assign(before, { memory: module.HEAPU8.slice(), functions: functionsIn(module) });
  const everything = new Uint8Array(readFileSync(`${folder}/everything`)).buffer;
  const options = startingWith(createModule, everything, note);
  return [await loadPyodide({ ...options, stdLibURL: `${folder}/empty`, _makeSnapshot: true }), before];
}

try {
  writeFileSync(`${folder}/empty`, "");
  // A rehearsal leaves its fonts and cards in memory, so a second Python only imports what the first one did.
  const [rehearsal] = await started();
  const imported = rehearsal.runPython(`${beside("rehearsal.py")}\nrehearse()`);
  const [python, before] = await started();
  writeFileSync(`${folder}/imported.json`, python.runPython(`${beside("rehearsal.py")}\nprepare(${imported})`));
  if (functionsIn(python._module) !== before.functions) throw new Error("an import has linked code, which a snapshot cannot hold");
  writeFileSync(`${folder}/linked.json`, JSON.stringify({ addresses: addressesIn(python._module), count: python._module.linkedFunctions }));
  const snapshot = python.makeMemorySnapshot();
  toggleDifference(snapshot.buffer, before.memory);
  writeFileSync(`${folder}/memory`, snapshot);
} catch (error) {
  // Node would also print the line that threw, which is all of Pyodide.
  console.error(error.message);
  process.exit(1);
}
