"""Marks a game's other output folders once the game has changed under them."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

NOTICE = "OUT-OF-DATE.txt"
_TEXT = (
    "The game has changed since cardgen wrote the files in this folder. Run the same command again to renew them.\n"
    "このフォルダーのファイルを作ったあとで、ゲームが変更されました。同じコマンドで作り直してください。\n"
).encode()


def mark_stale(root: Path, sources: Mapping[str, str], recorded: Callable[[Path], object]) -> list[str]:
    """`recorded` gives the sources of a folder. Jobs read different files, so only the shared ones count."""
    notes = []
    for folder in [root, *sorted(path for path in root.iterdir() if path.is_dir())]:
        if not isinstance(earlier := recorded(folder), dict):
            continue
        notice = folder / NOTICE
        with suppress(OSError):
            if any(earlier.get(name, digest) != digest for name, digest in sources.items()):
                notes.append(f"The files in {folder} are from before the game was changed.")
                if not notice.exists():
                    notice.write_bytes(_TEXT)
            elif earlier.keys() <= sources.keys() and notice.read_bytes() == _TEXT:
                notice.unlink()
    return notes
