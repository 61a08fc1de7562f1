"""The engine's files. Three start it, and cardgen/hosts/browser.py asks for each of the others when it is needed."""

import gzip
import json
import lzma
import re
import zipfile
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from .supplies import HERE, PINS, ROOT, Failure, cached, run

# Bytes by path.
Files = dict[str, bytes]

# Of compiled code, only HarfBuzz and PDFium stay. The other libraries work without theirs.
_UNUSED = re.compile(
    r"[^/]*\.(dist-info|data|libs)/|.*(-linux-gnu\.so|-emscripten\.so|_test\.abi3\.so|\.(c|h|pyx|pxd|pyi))$"
    r"|reportlab/(fonts|graphics|platypus)/|pypdfium2_cli/|cardgen/(cli|web)/|.*(__pycache__/|\.po$)"
    r"|(_pyrepl|bdb|cProfile|dbm|doctest|ftplib|http/(server|cookiejar)|imaplib|mailbox|multiprocessing|optparse|pdb"
    r"|pickletools|poplib|profile|pstats|pydoc|pydoc_data|smtplib|sqlite3|ssl|unittest|wsgiref|xmlrpc"
    r"|_pydatetime|_pyio)\b"
)
_DICTIONARY = re.compile(r"pyphen/dictionaries/(?:hyph_)?(.*)\.\w+")
# Each is an archive of its own.
_LARGE = re.compile(r"cardgen/data/fonts/.*|cardgen/data/profiles/.*\.icc")
# No list reads these, so they wait with the modules that no list imports.
_FOR_GAMES = re.compile(r"cardgen/data/card_data/|budoux/models/(?!ja\.json)")
# ReportLab imports Pillow, but is given only pictures that are already packed.
_STAND_INS = {"PIL/__init__.py": b"", "PIL/Image.py": b""}
_HOMES, _LINKED = "parts.json", "linked.json"


def engine_sources(modules: Path, wheels: Mapping[str, Path]) -> dict[str, Files]:
    """What Python can import and read: the libraries' files, which seldom change, and ours."""
    libraries = dict(_STAND_INS)
    for archive in [modules / "pyodide/python_stdlib.zip", *wheels.values()]:
        libraries |= _unzipped(archive)
    ours = _tree("cardgen", "")
    for folder in ("card_data", "templates", "profiles"):
        ours |= _tree(folder, "cardgen/data/")
    ours |= {path: data for path, data in _tree("fonts", "cardgen/data/").items() if path.endswith(".ttf")}
    sources = {"libraries": libraries, "cardgen": ours}
    return {name: {path: data for path, data in files.items() if _is_used(path)} for name, files in sources.items()}


def engine_files(modules: Path, sources: Mapping[str, Files]) -> dict[str, bytes]:
    """By name. A browser unpacks .gz by itself, but .xz is a quarter smaller."""
    pyodide = modules / "pyodide"
    everything: Files = {}
    for name, files in sources.items():
        everything |= _compiled(name, files, pyodide)
    snapshot = _snapshot(everything | {_HOMES: b"{}", _LINKED: b"{}"}, pyodide)
    everything[_LINKED] = (snapshot / _LINKED).read_bytes()
    imported = set(json.loads((snapshot / "imported.json").read_bytes()))
    made = {name: _archive(files) for name, files in _parts(everything, imported).items()}
    made |= {"memory": (snapshot / "memory").read_bytes(), "python": (pyodide / "pyodide.asm.wasm").read_bytes()}
    return {f"{name}.xz": xz_packed(name, data) for name, data in made.items()} | {
        "resvg.gz": gzipped((modules / "@resvg/resvg-wasm/index_bg.wasm").read_bytes()),
        "lcms.gz": gzipped((modules / "lcms-wasm/dist/lcms.wasm").read_bytes()),
    }


def gzipped(data: bytes) -> bytes:
    return gzip.compress(data, 6, mtime=0)


def _parts(everything: Files, imported: set[str]) -> dict[str, Files]:
    """The files of each archive. A module that is in the snapshot needs none."""
    parts: dict[str, Files] = defaultdict(dict)
    # The part that holds each module, by its name, and each other file that comes later, by its path.
    homes = {}
    for path, data in everything.items():
        file = PurePosixPath(path)
        package, module = file.parts[0], path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
        if package == "cardgen" or _FOR_GAMES.match(path):
            # An empty file stands in, so that its folder can be listed.
            parts["start"][path] = b""
        if package.lower() in PINS["on_demand"]:
            if package in imported:
                raise Failure(f"a kit's sample imports {package}", "take it out of on_demand in pins.toml")
            part = homes[package] = package
        elif _LARGE.fullmatch(path):
            part = homes[path] = file.stem
        elif _FOR_GAMES.match(path):
            part = homes[path] = "rest"
        elif file.suffix != ".pyc":
            part = "start"
        elif module in imported:
            continue
        else:
            part = homes[module] = "rest"
        parts[part][path] = data
    parts["start"][_HOMES] = json.dumps({name: f"{part}.xz" for name, part in homes.items()}).encode()
    return parts


def _compiled(name: str, files: Files, pyodide: Path) -> Files:
    """With its modules as the bytecode of Pyodide's Python."""
    compiler = HERE / "compile.mjs"

    def make(folder: Path) -> None:
        with zipfile.ZipFile(folder / "files.zip", "w") as archive:
            for path, data in files.items():
                archive.writestr(path, data)
        run("node", [compiler, pyodide, folder / "files.zip"], "mend the module that is named above")

    recipe = PINS["npm"]["pyodide"].encode() + compiler.read_bytes() + _archive(files)
    return _unzipped(cached(f"{name}.pyc", recipe, make) / "files.zip")


def _snapshot(everything: Files, pyodide: Path) -> Path:
    """The folder that memory.mjs has filled."""
    scripts = [HERE / "memory.mjs", HERE / "rehearsal.py", ROOT / "cardgen/web/site/python.js"]
    archive = _archive(everything)

    def make(folder: Path) -> None:
        (folder / "everything").write_bytes(archive)
        run("node", [scripts[0], pyodide, folder], "mend the module that is named above")
        (folder / "everything").unlink()

    return cached("snapshot", b"".join([archive, *(script.read_bytes() for script in scripts)]), make)


def xz_packed(name: str, data: bytes) -> bytes:
    def make(folder: Path) -> None:
        if name == "memory":
            # It is mostly words of four bytes. A checksum of so many would slow each start, and damage shows without.
            packed = lzma.compress(data, check=lzma.CHECK_NONE, filters=[{"id": lzma.FILTER_LZMA2, "lc": 1, "lp": 2}])
        else:
            packed = lzma.compress(data, check=lzma.CHECK_CRC32)
        (folder / "packed").write_bytes(packed)

    return (cached(f"{name}.packed", data, make) / "packed").read_bytes()


def _archive(files: Files) -> bytes:
    """As cardgen/web/site/python.js reads it."""
    sizes = {path: len(data) for path, data in files.items()}
    return b"".join([json.dumps(sizes).encode(), b"\n", *files.values()])


def _is_used(path: str) -> bool:
    if dictionary := _DICTIONARY.fullmatch(path):
        return dictionary[1] in PINS["hyphenation"]
    return not _UNUSED.match(path)


def _tree(folder: str, prefix: str) -> Files:
    paths = [path for path in sorted((ROOT / folder).rglob("*")) if path.is_file()]
    return {prefix + path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}


def _unzipped(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
