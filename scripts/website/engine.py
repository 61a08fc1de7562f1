"""The engine's files: Python itself, then archives that cardgen/hosts/browser/parts.py unpacks as they are needed."""

import gzip
import io
import json
import lzma
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from .supplies import HERE, PINS, ROOT, cached, run

_UNUSED = re.compile(
    r"[^/]*\.(dist-info|data|libs)/|.*(-linux-gnu\.so|_test\.abi3\.so|\.(c|h|pyx|pxd|pyi))$"
    r"|reportlab/(fonts|graphics|platypus)/|pypdfium2_cli/|cardgen/(cli|web)/|.*(__pycache__/|\.po$)"
)
_UNUSED_STANDARD = re.compile(
    r"(_pyrepl|bdb|cProfile|dbm|doctest|ftplib|http/(server|cookiejar)|imaplib|mailbox|multiprocessing|optparse|pdb"
    r"|pickletools|poplib|profile|pstats|pydoc|pydoc_data|smtplib|sqlite3|unittest|wsgiref|xmlrpc|_pydatetime|_pyio)\b"
)
_DICTIONARY = re.compile(r"pyphen/dictionaries/(?:hyph_)?(.*)\.\w+")
# Each is an archive of its own.
_LARGE = re.compile(r"cardgen/data/fonts/.*|cardgen/data/profiles/.*\.icc")
_DATA = ["card_data", "templates", "profiles"]
# ReportLab imports Pillow, but is given only pictures that are already packed.
_STAND_INS = {"PIL/__init__.py": b"", "PIL/Image.py": b""}


def engine_parts(wheels: Mapping[str, Path]) -> dict[str, dict[str, bytes]]:
    """The files of each archive, by their paths."""
    parts: dict[str, dict[str, bytes]] = {"libraries": dict(_STAND_INS)}
    # The archive that holds each module or file which is fetched on demand.
    homes: dict[str, str] = {}
    for name, wheel in wheels.items():
        files = {path: data for path, data in _unzipped(wheel).items() if _is_used(path)}
        if name in PINS["on_demand"]:
            parts[name] = files
            homes |= {path.partition("/")[0]: f"{name}.xz" for path in files}
        else:
            parts["libraries"] |= files
    parts["cardgen"] = _tree("cardgen", "")
    for folder in _DATA:
        parts["cardgen"] |= _tree(folder, "cardgen/data/")
    parts["cardgen"] |= {name: data for name, data in _tree("fonts", "cardgen/data/").items() if name.endswith(".ttf")}
    for files in list(parts.values()):
        for path in filter(_LARGE.fullmatch, list(files)):
            # An empty file stands in until it is read, so that its folder can be listed.
            file = PurePosixPath(path)
            parts[file.stem], files[path] = {path: files[path]}, b""
            homes[file.name] = f"{file.stem}.xz"
    parts["cardgen"]["cardgen/data/parts.json"] = json.dumps(homes).encode()
    return parts


def engine_files(modules: Path, parts: dict[str, dict[str, bytes]]) -> dict[str, bytes]:
    """By name. A browser unpacks .gz by itself, but .xz is a fifth smaller."""
    pyodide = modules / "pyodide"
    stdlib = _unzipped(pyodide / "python_stdlib.zip")
    parts = parts | {"stdlib": {path: data for path, data in stdlib.items() if not _UNUSED_STANDARD.match(path)}}
    made = {f"{name}.xz": _xz(name, _zip(files), pyodide) for name, files in parts.items()}
    made["python.xz"] = _xz("python", (pyodide / "pyodide.asm.wasm").read_bytes())
    made["resvg.gz"] = gzipped((modules / "@resvg/resvg-wasm/index_bg.wasm").read_bytes())
    made["lcms.gz"] = gzipped((modules / "lcms-wasm/dist/lcms.wasm").read_bytes())
    return made


def gzipped(data: bytes) -> bytes:
    return gzip.compress(data, 6, mtime=0)


def _xz(name: str, data: bytes, pyodide: Path | None = None) -> bytes:
    """With `pyodide`, a zip's modules become bytecode, since compiling would take most of each start."""
    compiler = HERE / "compile.mjs"

    def make(folder: Path) -> None:
        file = folder / f"{name}.xz"
        file.write_bytes(data)
        if pyodide and any(path.endswith(".py") for path in _unzipped(file)):
            run("node", [compiler, pyodide, file], "mend the module that is named above")
        file.write_bytes(lzma.compress(file.read_bytes(), check=lzma.CHECK_CRC32))

    recipe = PINS["npm"]["pyodide"].encode() + compiler.read_bytes() + data
    return (cached(f"{name}.xz", recipe, make) / f"{name}.xz").read_bytes()


def _is_used(path: str) -> bool:
    if dictionary := _DICTIONARY.fullmatch(path):
        return dictionary[1] in PINS["hyphenation"]
    return not _UNUSED.match(path)


def _tree(folder: str, prefix: str) -> dict[str, bytes]:
    paths = {path.relative_to(ROOT).as_posix(): path for path in sorted((ROOT / folder).rglob("*")) if path.is_file()}
    return {prefix + name: path.read_bytes() for name, path in paths.items() if _is_used(name)}


def _unzipped(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _zip(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return file.getvalue()
