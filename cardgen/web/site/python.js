// @ts-check
// Starts Python from the memory that it had when the site was built, with its modules already imported.
// scripts/website/memory.mjs makes that memory through this same script, so that every address in it holds.

const FOLDER = "/engine";

/** An archive is a line of JSON with its files' names and sizes, and then their bytes. @param {ArrayBuffer} archive */
export function filesIn(archive) {
  const bytes = new Uint8Array(archive);
  let start = bytes.indexOf(10) + 1;
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  return new Map(Object.entries(sizes).map(([name, size]) => [`${FOLDER}/${name}`, bytes.subarray(start, (start += size))]));
}

/** @param {any} FS @param {Map<string, Uint8Array>} files */
export function writeAll(FS, files) {
  for (const [path, bytes] of files) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes, { canOwn: true });
  }
}

/**
 * Turns a snapshot into its difference from the memory before Python runs, or back.
 * That spares sending the static data twice, and leaves what Pyodide sets for each browser as it is.
 * @param {ArrayBuffer} snapshot @param {Uint8Array} fresh
 */
export function toggleDifference(snapshot, fresh) {
  const start = new Uint32Array(snapshot)[1];
  const [own, other] = [new Uint32Array(snapshot, start), new Uint32Array(fresh.buffer)];
  for (let at = 0; at < other.length; at++) own[at] ^= other[at];
}

/**
 * A snapshot holds no code, only its addresses. So Python and its compiled libraries are linked before all else,
 * and just as they were when the site was built.
 * @param {any} module @param {ArrayBuffer} archive @param {() => void} linkPython
 */
function link(module, archive, linkPython) {
  const files = filesIn(archive);
  const { addresses = {}, count } = JSON.parse(new TextDecoder().decode(files.get(`${FOLDER}/linked.json`)));
  // WebKit does not see that these functions have an address already, and would give each another.
  for (const [name, address] of Object.entries(addresses)) {
    (module.GOT[name] ??= new WebAssembly.Global({ value: "i32", mutable: true })).value = address;
  }
  linkPython();
  for (const [path, bytes] of [...files].filter(([path]) => path.endsWith(".so"))) {
    module.newDSO(path, undefined, module.loadWebAssemblyModule(bytes, { nodelete: true }, path));
    // Importing it would copy the file into Python's memory.
    files.set(path, new Uint8Array());
  }
  writeAll(module.FS, files);
  module.linkedFunctions = module.wasmTable.length;
  if (count && count !== module.linkedFunctions) throw new WebAssembly.LinkError(`${module.linkedFunctions} functions, not ${count}`);
}

/**
 * Options for `loadPyodide`.
 * @param {(module: any) => Promise<any>} createModule @param {ArrayBuffer} archive @param {(module: any) => void} beforeRunning
 */
export function startingWith(createModule, archive, beforeRunning) {
  /** @param {any} module */
  const createPyodideModule = (module) =>
    new Promise((resolve, reject) => {
      const { instantiateWasm } = module;
      module.instantiateWasm = (/** @type {object} */ imports, /** @type {Function} */ done) =>
        instantiateWasm(imports, (/** @type {unknown[]} */ ...made) => {
          // Pyodide would only log a failure here, and then wait for ever.
          try {
            link(module, archive, () => done(...made));
          } catch (error) {
            reject(error);
          }
        });
      module.preRun.unshift(beforeRunning);
      createModule(module).then(resolve, reject);
    });
  return { createPyodideModule, _sysExecutable: "python", env: { LANG: "C.UTF-8", PYTHONHASHSEED: "0", PYTHONPATH: FOLDER } };
}
