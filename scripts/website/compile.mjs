// Replaces each .py file in a zip with the bytecode of Pyodide's own Python: node compile.mjs PYODIDE ZIP

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, archive] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.FS.writeFile("/in.zip", readFileSync(archive));
python.runPython(`
import importlib.util, marshal, zipfile
with zipfile.ZipFile("/in.zip") as source, zipfile.ZipFile("/out.zip", "w") as target:
    for name in source.namelist():
        data = source.read(name)
        if name.endswith(".py"):
            # Level 2 drops the docstrings and asserts of libraries. Ours stay.
            code = compile(data, name, "exec", dont_inherit=True, optimize=0 if name.startswith("cardgen/") else 2)
            name, data = name + "c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        target.writestr(name, data)
`);
writeFileSync(archive, python.FS.readFile("/out.zip"));
