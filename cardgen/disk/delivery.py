"""Writes a batch whole or not at all, and clears away only files that an earlier build wrote."""

import hashlib
import json
import os
import shutil
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from cardgen.disk.files import STAGE, check_name, locked, made, uninterrupted, unwritable
from cardgen.model.files import MANIFEST, Batch, LastBuild, OutputFile, Result
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg, worded
from cardgen.runtime.options import Option

# While files are swapped, the manifest lists the new ones under this key too. If the process is killed just then,
# the next run knows both the old and the new as its own.
_SWAPPING = "swapping"
_NOTICE = "OUT-OF-DATE.txt"
_OUT_OF_DATE = msg(
    "The game has changed since cardgen wrote the files in this folder. Run the same command again to renew them."
)

_Moves = list[tuple[Path, Path]]


def _read_manifest(folder: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, RecursionError):
        found = json.loads((folder / MANIFEST).read_bytes())
        if isinstance(found, dict) and isinstance(found.get("files"), dict):
            return found
    return {"files": {}}


def last_build(folder: Path) -> LastBuild:
    try:
        made = time.localtime((folder / MANIFEST).stat().st_mtime)
    except OSError:
        return LastBuild(str(folder))
    return LastBuild(str(folder), time.strftime("%Y-%m-%d %H:%M", made), _read_manifest(folder))


def deliver(batch: Batch, out: Path) -> Result:
    folder, sources = out / batch.folder, batch.sources()
    try:
        with made(folder), locked(folder), _staging(folder) as stage:
            files, notes = _replace(batch, sources, folder, stage)
        if sources:
            notes += _mark_stale(out / batch.folder.partition("/")[0], sources)
    except OSError as error:
        raise unwritable(error, folder) from None
    return Result(folder, tuple(files), (*batch.notes, *notes), tuple(batch.warnings), batch.figures)


def _replace(batch: Batch, sources: Mapping[str, str], folder: Path, stage: Path) -> tuple[list[OutputFile], list[str]]:
    files: list[OutputFile] = []
    digests: dict[str, str] = {}
    arrivals: _Moves = []
    for product in batch.products:
        path = folder / product.name
        check_name(path)
        staged = stage / str(len(files))
        digests[product.name] = _written(staged, product.parts())
        arrivals.append((staged, path))
        files.append(OutputFile(path, product.pages, product.how, product.name))

    earlier = _read_manifest(folder)
    ours = _our_files(folder, earlier, digests)
    spared = {name: earlier["files"][name] for name in batch.spared if name in earlier["files"]}
    departures, notes = _make_room(folder, stage, ours, digests, spared)
    swapping = {name: [digest for digest in (ours.get(name), digests.get(name)) if digest] for name in ours | digests}
    before, after = stage / "before", stage / "after"
    before.write_text(json.dumps(earlier | {_SWAPPING: swapping}), "ascii")
    after.write_text(json.dumps({**batch.record, "sources": sources, "files": spared | digests}), "ascii")

    for parent in {path.parent for _, path in arrivals}:
        parent.mkdir(parents=True, exist_ok=True)
    _move_all([(before, folder / MANIFEST), *departures, *arrivals, (after, folder / MANIFEST)], stage)
    for emptied in sorted({source.parent for source, _ in departures} - {folder}, reverse=True):
        with suppress(OSError):
            emptied.rmdir()
    return files, notes


def _our_files(folder: Path, earlier: Mapping[str, Any], digests: Mapping[str, str]) -> dict[str, str]:
    """Each file in the folder that a build wrote or is about to: its digest if it is as written, and else ''."""
    swapping = earlier.get(_SWAPPING)
    if not isinstance(swapping, dict):
        swapping = {}
    found = {}
    for name in {**earlier["files"], **swapping, **digests}:
        path = folder / name
        if not os.path.lexists(path) or not path.parent.resolve().is_relative_to(folder.resolve()):
            continue
        known = [earlier["files"].get(name), digests.get(name)]
        if isinstance(swapping.get(name), list):
            known += swapping[name]
        digest = _digest(path) if path.is_file() else ""
        found[name] = digest if digest in known else ""
    return found


def _make_room(
    folder: Path, stage: Path, ours: Mapping[str, str], digests: Mapping[str, str], spared: Mapping[str, str]
) -> tuple[_Moves, list[str]]:
    """Our stale files go, and a person's own are moved out of the way."""
    moves: _Moves = []
    notes: list[str] = []
    for name, digest in ours.items():
        path = folder / name
        if name in digests and path.is_dir():
            hint = msg("move it, or choose another {out}", out=Option("out"))
            raise Fault("write", msg("cannot write '{path}': it is a folder", path=path), hint)
        if name in digests and not digest:
            others = (path.with_stem(f"{path.stem} (yours {n})") for n in count(1))
            kept = next(other for other in others if not other.exists())
            moves.append((path, kept))
            notes.append(msg("{name} was not as cardgen wrote it, so it is kept as {kept}.", name=name, kept=kept.name))
        elif name in digests or (name in spared and digest in ("", spared[name])):
            continue
        elif digest:
            moves.append((path, stage / f"stale-{len(moves)}"))
        else:
            note = msg("{name} is from an earlier build. It has been changed since, so it is left in place.", name=name)
            notes.append(note)
    return moves, notes


@contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    """Each run has a folder of its own, so that what an earlier one could not clear away is never in the way."""
    shutil.rmtree(folder / STAGE, ignore_errors=True)
    stage = folder / STAGE / os.urandom(4).hex()
    try:
        stage.parent.mkdir(exist_ok=True)
        stage.mkdir()
        yield stage
    finally:
        shutil.rmtree(folder / STAGE, ignore_errors=True)


def _move_all(moves: _Moves, stage: Path) -> None:
    """If one fails, as on a file that a viewer holds, those before it are undone."""
    backups: dict[Path, Path] = {}
    for _, target in moves:
        if target.exists() and target not in backups:
            # A copy, since Windows cannot delete a hard link to a file that a viewer holds.
            backups[target] = stage / f"previous-{len(backups)}"
            shutil.copy2(target, backups[target])
    undo: _Moves = []
    with uninterrupted():
        try:
            for source, target in moves:
                source.replace(target)
                undo.append((backups[target], target) if target in backups else (target, source))
        except BaseException:
            for source, target in reversed(undo):
                with suppress(OSError):
                    source.replace(target)
            raise


def _mark_stale(root: Path, sources: Mapping[str, str]) -> list[str]:
    """Marks the game's other folders once it has changed. Jobs read different files, so only the shared ones count."""
    notes: list[str] = []
    for folder in [root, *sorted(path for path in root.iterdir() if path.is_dir())]:
        if not isinstance(earlier := _read_manifest(folder).get("sources"), dict):
            continue
        notice = folder / _NOTICE
        with suppress(OSError):
            if any(earlier.get(name, digest) != digest for name, digest in sources.items()):
                notes.append(msg("The files in {folder} are from before the game was changed.", folder=folder))
                if not notice.exists():
                    notice.write_bytes(_notice())
            elif earlier.keys() <= sources.keys() and notice.read_bytes() == _notice():
                notice.unlink()
    return notes


def _notice() -> bytes:
    """Whoever opens the folder may not be who built it, so it is in both languages."""
    return f"{_OUT_OF_DATE}\n{worded(_OUT_OF_DATE, 'ja')}\n".encode()


def _written(path: Path, parts: Iterable[bytes]) -> str:
    """Gives its digest. Unlike a game's own file it can be made again, so it does not wait for the disk."""
    digest = hashlib.sha256()
    with path.open("xb") as file:
        for part in parts:
            digest.update(part)
            file.write(part)
    return digest.hexdigest()[:32]


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]
