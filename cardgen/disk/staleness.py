"""Marks a game's other output folders once the game has changed under them."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from cardgen.runtime.messages import msg, worded

NOTICE = "OUT-OF-DATE.txt"
_WORDS = msg(
    "The game has changed since cardgen wrote the files in this folder. Run the same command again to renew them."
)


def mark_stale(root: Path, sources: Mapping[str, str], recorded: Callable[[Path], object]) -> list[str]:
    """`recorded` gives the sources of a folder. Jobs read different files, so only the shared ones count."""
    notes: list[str] = []
    for folder in [root, *sorted(path for path in root.iterdir() if path.is_dir())]:
        if not isinstance(earlier := recorded(folder), dict):
            continue
        notice = folder / NOTICE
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
    return f"{_WORDS}\n{worded(_WORDS, 'ja')}\n".encode()
