// @ts-check
// The libraries that scripts/website/ bundles into the worker. They are not in the checkout, so they have no types.

// @ts-ignore
export { Resvg, initWasm } from "@resvg/resvg-wasm";
// @ts-ignore
export { default as encodeJpeg } from "jpeg-js/lib/encoder.js";
// @ts-ignore
export { loadPyodide } from "pyodide/pyodide.mjs";
// @ts-ignore
export { default as createPyodideModule } from "pyodide/pyodide.asm.mjs";
// @ts-ignore
export { info as pyodideBuild } from "pyodide/pyodide-lock.json";
// @ts-ignore
export { instantiate as initLcms } from "lcms-wasm";
