// @ts-check
// Starts Python from the memory that it had when the site was built, with its modules already imported.
// scripts/website/memory.mjs makes that memory through this same script, so that every address in it holds.

const FOLDER = "/engine";

/**
 * Writes an archive's files, and gives their paths. It is a line of JSON with their names and sizes, and then their bytes.
 * @param {any} FS @param {ArrayBuffer} archive
 */
export function unpack(FS, archive) {
  const bytes = new Uint8Array(archive);
  let start = bytes.indexOf(10) + 1;
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  return Object.entries(sizes).map(([name, size]) => {
    const path = `${FOLDER}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(start, (start += size)), { canOwn: true });
    return path;
  });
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
 * Options for `loadPyodide`. A snapshot holds no code, so the archive's compiled libraries are linked before all else,
 * where they get the same addresses every time.
 * @param {(module: any) => Promise<any>} createModule @param {ArrayBuffer} archive
 * @param {(module: any) => void} beforeRunning
 */
export function startingWith(createModule, archive, beforeRunning) {
  /** @param {any} module */
  function link(module) {
    for (const path of unpack(module.FS, archive).filter((path) => path.endsWith(".so"))) {
      module.newDSO(path, undefined, module.loadWebAssemblyModule(module.FS.readFile(path), { nodelete: true }, path));
      // Importing it would copy the file into Python's memory.
      module.FS.writeFile(path, "");
    }
  }
  /** @param {any} module */
  const createPyodideModule = (module) =>
    new Promise((resolve, reject) => {
      const { instantiateWasm } = module;
      module.instantiateWasm = (/** @type {object} */ imports, /** @type {Function} */ done) =>
        instantiateWasm(imports, (/** @type {unknown[]} */ ...made) => {
          // Pyodide would only log a failure here, and then wait for ever.
          try {
            done(...made);
            link(module);
          } catch (error) {
            reject(error);
          }
        });
      module.preRun.unshift(beforeRunning);
      createModule(module).then(resolve, reject);
    });
  return { createPyodideModule, _sysExecutable: "python", env: { LANG: "C.UTF-8", PYTHONHASHSEED: "0", PYTHONPATH: FOLDER } };
}
