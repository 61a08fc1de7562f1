// Prints one script or stylesheet with all that it imports: node bundle.mjs NODE_MODULES ENTRY

import { createRequire } from "node:module";

// xz-decompress asks for Node's streams even where the browser has its own.
const withoutNodeStreams = {
  name: "empty",
  setup(build) {
    build.onResolve({ filter: /^stream\/web$/ }, ({ path }) => ({ path, namespace: "empty" }));
    build.onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "" }));
  },
};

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
  external: ["node:*", "ws", "module"],
  plugins: [withoutNodeStreams],
  define: { "import.meta.url": '"file:///engine/"', "Buffer.from": "Uint8Array.from" },
});
process.stdout.write(outputFiles[0].contents);
