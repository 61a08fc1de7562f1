"""A new game's folder: the starter game, or a copy of another."""

import json
import os
import posixpath
import re
import shutil
import tempfile
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from cardgen.build.schema import FOLDER, schema_files, schema_line
from cardgen.disk.delivery import MANIFEST
from cardgen.disk.files import write_whole
from cardgen.load.decode import decode
from cardgen.load.folder import Folder
from cardgen.load.game import find_game
from cardgen.load.nodes import parse_yaml
from cardgen.model import assets
from cardgen.model.assets import GAME_FILE
from cardgen.model.diagnostics import CardgenError, Diagnostic, Fault, Place, Report
from cardgen.model.script import has_japanese

STARTER = assets.TEMPLATES / "starter"
# A folder that holds only these is empty to its owner.
_UNSEEN = {".git", ".DS_Store", "Thumbs.db", "desktop.ini"}


def start_game(target: Path, language: str) -> str:
    """Write the starter game, with its comments and default language in `language`. Returns its id."""
    name = unicodedata.normalize("NFC", Path(os.path.normpath(target.absolute())).name)
    game_id = re.sub(r"[^\w-]+", "-", name).strip("-")[:60] or "game"
    settings = {"id": game_id, "languages": list(dict.fromkeys([language, "en", "ja"]))}

    def localised(name: str, data: bytes) -> tuple[str, bytes]:
        if not name.endswith(".yaml"):
            return name, data
        lines = decode(data, name).splitlines(keepends=True)
        text = "".join(
            line for line in lines if not line.lstrip().startswith("#") or has_japanese(line) == (language == "ja")
        )
        if name == GAME_FILE:
            for key, value in settings.items():
                text = re.sub(rf"(?m)^{key}: .*", f"{key}: {json.dumps(value, ensure_ascii=False)}", text)
        return name, text.encode()

    _write(target, (localised(*file) for file in _files(STARTER, Report())))
    return game_id


def copy_game(target: Path, source: str | Path) -> tuple[Diagnostic, ...]:
    """Copy a game as it is, faults and all. Returns a warning for each thing that was left out."""
    report = Report()
    _write(target, _files(find_game(source), report))
    return report.diagnostics


def write_schemas(game: Path) -> list[Path]:
    # This refuses a link that leads out of the game's folder.
    Folder(game).find(FOLDER)
    files = {game / name: data for name, data in schema_files().items()}
    try:
        (game / FOLDER).mkdir(exist_ok=True)
        for path, data in files.items():
            write_whole(path, data)
    except OSError as error:
        message = f"cannot write '{game / FOLDER}': {error.strerror}"
        raise Fault("write", message, "name a game's folder that you can write to") from None
    return list(files)


def _files(source: Path, report: Report) -> Iterator[tuple[str, bytes]]:
    """The game's files and its schemas. The names are listed at once, since the copy may go inside its source."""
    folder, fresh = Folder(source), schema_files()
    kinds = _kinds(folder)
    names = [name for name in _names(folder, "", report, linked=False) if name not in fresh]

    def read(name: str) -> bytes:
        data = fresh.get(name) or folder.read(name)
        kind = kinds.get(name) or ("template" if re.fullmatch(r"templates/.+\.yaml", name) else "")
        with suppress(CardgenError):
            if kind:
                text = re.sub(r"\A# yaml-language-server:.*\n", "", decode(data, name))
                return f"{schema_line(kind, name)}\n{text}".encode()
        return data

    return ((name, read(name)) for name in [*names, *fresh])


def _kinds(folder: Folder) -> dict[str, str]:
    """The schema of game.yaml, and of each YAML file that it names."""
    kinds, text = {GAME_FILE: "game"}, folder.text(GAME_FILE)
    with suppress(CardgenError):
        entries = parse_yaml(text, GAME_FILE, Report()).data()
        for key in "cards", "rules":
            name = entries.get(key) if isinstance(entries, dict) else None
            if isinstance(name, str) and name.lower().endswith((".yaml", ".yml")):
                kinds[posixpath.normpath(name)] = key
    return kinds


def _names(folder: Folder, parent: str, report: Report, *, linked: bool) -> Iterator[str]:
    """Hidden files and built output stay behind. No link is followed out of the game, or round in a circle."""
    for name in (posixpath.join(parent, entry) for entry in folder.names(parent) if not entry.startswith(".")):
        try:
            path = folder.find(name)
        except CardgenError:
            path = None
        if path and path.is_file():
            yield name
        elif path and path.is_dir() and not (path.is_symlink() and (linked or path.resolve() in path.parents)):
            if not (path / MANIFEST).exists():
                yield from _names(folder, name, report, linked=linked or path.is_symlink())
        else:
            message = "this was not copied: it is not a plain file or folder inside the game"
            report.warn("not-copied", message, "if the game needs it, copy in the real file", Place(name))


def _write(target: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Whole or not at all. An empty folder is filled and not replaced, since a shell may be standing in it."""
    absent = [path for path in (target, *target.parents) if not os.path.lexists(path)]
    moved: list[Path] = []
    try:
        if target not in absent and not (target.is_dir() and _UNSEEN.issuperset(p.name for p in target.iterdir())):
            message = f"'{target}' already exists and is not an empty folder, so nothing was written"
            raise Fault("exists", message, "name a new or empty folder")
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".cardgen-", dir=target.parent if absent else target) as scratch:
            stage = Path(scratch, "game")
            for name, data in files:
                (stage / name).parent.mkdir(parents=True, exist_ok=True)
                (stage / name).write_bytes(data)
            if absent:
                stage.rename(target)
            else:
                for path in sorted(stage.iterdir(), key=lambda path: path.name == GAME_FILE):
                    if not os.path.lexists(target / path.name):
                        moved.append(path.rename(target / path.name))
    except BaseException as error:
        for path in moved:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
        for path in absent:
            with suppress(OSError):
                path.rmdir()
        if isinstance(error, OSError):
            message = f"cannot write '{target}': {error.strerror}. Nothing was written"
            raise Fault("write", message, "name a folder that you can write to, on a disk with free space") from None
        raise
