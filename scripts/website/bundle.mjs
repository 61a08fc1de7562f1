// Prints one script or stylesheet with all that it imports: node bundle.mjs NODE_MODULES ENTRY

import { createRequire } from "node:module";

const [modules, entry] = process.argv.slice(2);
const { outputFiles } = await createRequire(`${modules}/`)("esbuild").build({
  entryPoints: [entry],
  nodePaths: [modules],
  bundle: true,
  minify: true,
  write: false,
  format: "iife",
  logLevel: "error",
  loader: { ".svg": "dataurl", ".woff": "dataurl" },
  // Pyodide imports these only under Node, and jpeg-js wants Node's Buffer only for its result.
  external: ["node:*", "ws"],
  define: { "import.meta.url": '"file:///engine/"', "Buffer.from": "Uint8Array.from" },
});
process.stdout.write(outputFiles[0].contents);
