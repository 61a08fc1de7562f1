"""What the command line needs beside the jobs, such as which game is meant.

It is quick to import, and is not part of the promise.
"""

from os import PathLike
from pathlib import Path

from cardgen.export.request import TARGETS
from cardgen.runtime.assets import GAMES, bundled_games, game_here
from cardgen.runtime.diagnostics import Fault, did_you_mean
from cardgen.runtime.workers import each, workers_allowed

__all__ = [
    "PRINTER_FILE",
    "TARGETS",
    "Fault",
    "bundled_games",
    "did_you_mean",
    "each",
    "game_here",
    "is_bundled",
    "is_list",
    "locate",
    "workers_allowed",
]

PRINTER_FILE = "cardgen-printer.yaml"


def is_bundled(folder: Path) -> bool:
    return folder.parent == GAMES


def is_list(source: object) -> bool:
    """Whether it names a table file or a ready list, which a kit prints, and not a game."""
    if not isinstance(source, str | PathLike) or Path(source).is_dir():
        return False
    if not Path(source).suffix:
        from cardgen.kits.ready import READY

        return Path(source).name in READY
    from cardgen.tables.book import TABLES

    return Path(source).suffix.lower() in TABLES


def locate(name: str) -> Path:
    """Where the game of this id or path is, or the list."""
    from cardgen.load.source import find_game

    if is_list(name):
        return Path(name).absolute()
    return find_game(name).resolve()
