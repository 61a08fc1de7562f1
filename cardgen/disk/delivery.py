"""Writes a batch whole or not at all, and clears away only files that an earlier build wrote."""

import hashlib
import json
import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from cardgen.build.products import Batch, OutputFile, Result
from cardgen.disk.files import STAGE, move_all, uninterrupted, unwritable
from cardgen.disk.lock import locked
from cardgen.disk.staleness import mark_stale
from cardgen.model.diagnostics import Fault
from cardgen.model.progress import tracked

# Lists our files with their digests, so that one which a person made or changed is never taken for ours.
MANIFEST = ".cardgen.json"


def read_manifest(folder: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, RecursionError):
        found = json.loads((folder / MANIFEST).read_bytes())
        if isinstance(found, dict) and isinstance(found.get("files"), dict):
            return found
    return {"files": {}}


def deliver(batch: Batch, out: Path) -> Result:
    folder = out / batch.folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with locked(folder):
            try:
                notes = _replace(batch, folder)
            finally:
                shutil.rmtree(folder / STAGE, ignore_errors=True)
        if batch.sources:
            root = out / batch.folder.partition("/")[0]
            notes += mark_stale(root, batch.sources, lambda other: read_manifest(other).get("sources"))
    except OSError as error:
        raise unwritable(error, folder) from None
    files = tuple(OutputFile(folder / product.name, product.pages, product.how) for product in batch.products)
    return Result(folder, files, (*batch.notes, *notes), tuple(batch.warnings))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def _replace(batch: Batch, folder: Path) -> list[str]:
    stage = folder / STAGE
    shutil.rmtree(stage, ignore_errors=True)
    stage.mkdir()
    earlier = read_manifest(folder)["files"]
    digests = {product.name: _digest(product.data) for product in batch.products}
    spared = {name: earlier[name] for name in batch.spared if name in earlier}
    manifest = json.dumps({**batch.record, "sources": batch.sources, "files": spared | digests}).encode("ascii")

    moves: list[tuple[Path, Path]] = []
    notes = []
    for name in {**earlier, **digests}:
        path = folder / name
        if name in spared or not path.parent.resolve().is_relative_to(folder.resolve()) or not os.path.lexists(path):
            continue
        ours = path.is_file() and _digest(path.read_bytes()) in (earlier.get(name), digests.get(name))
        if name in digests and path.is_dir():
            raise Fault("write", f"cannot write '{path}': it is a folder", "move it, or choose another --out")
        if name in digests and not ours:
            others = (path.with_stem(f"{path.stem} (yours {n})") for n in count(1))
            kept = next(other for other in others if not other.exists())
            moves.append((path, kept))
            notes.append(f"{name} was not as cardgen wrote it, so it is kept as {kept.name}.")
        elif name not in digests and ours:
            moves.append((path, stage / f"stale-{len(moves)}"))
        elif name not in digests:
            notes.append(f"{name} is from an earlier build. It has been changed since, so it is left in place.")
    files = [*((product.name, product.data) for product in batch.products), (MANIFEST, manifest)]
    for index, (name, data) in enumerate(tracked(files, "Saving files", len(files))):
        with (stage / str(index)).open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        moves.append((stage / str(index), folder / name))
    with uninterrupted():
        move_all(moves, stage)
    for emptied in {source.parent for source, _ in moves} - {folder, stage}:
        with suppress(OSError):
            emptied.rmdir()
    return notes
