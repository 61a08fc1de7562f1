// Replaces each .py file in a zip with the bytecode of Pyodide's own Python: node compile.mjs PYODIDE ZIP

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, archive] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
python.FS.writeFile("/in.zip", readFileSync(archive));
python.runPython(`
import ast, importlib.util, marshal, zipfile

def drop_annotations(tree):
    """Each annotated function costs a second one in memory. Only a decorator might read them."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and not node.decorator_list:
            node.returns = None
            for argument in ast.walk(node.args):
                argument.annotation = None

with zipfile.ZipFile("/in.zip") as source, zipfile.ZipFile("/out.zip", "w") as target:
    for name in source.namelist():
        data = source.read(name)
        if name.endswith(".py"):
            tree = ast.parse(data, name)
            # Pyodide converts some arguments by their annotations.
            if "pyodide/" not in name:
                drop_annotations(tree)
            # Level 2 drops the docstrings and asserts of libraries. Ours stay.
            code = compile(tree, name, "exec", dont_inherit=True, optimize=0 if name.startswith("cardgen/") else 2)
            name, data = name + "c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        target.writestr(name, data)
`);
writeFileSync(archive, python.FS.readFile("/out.zip"));
