"""What the command line and the page need beside the jobs: the values that options take, and which game is meant.

It is quick to import, and is not part of the promise.
"""

from os import PathLike
from pathlib import Path

from cardgen.export.request import DPI, TARGETS
from cardgen.model.edition import INKS
from cardgen.model.printer import MOST_MARGIN, SIDES
from cardgen.model.units import PAPERS, parse_size
from cardgen.runtime.assets import GAMES, TEMPLATES, bundled_games, game_here
from cardgen.runtime.diagnostics import Fault, did_you_mean
from cardgen.runtime.workers import each, workers_allowed

__all__ = [
    "DPI",
    "INKS",
    "MOST_MARGIN",
    "PAPERS",
    "PLAYTEST_GAMES",
    "PRINTER_FILE",
    "SIDES",
    "TARGETS",
    "Fault",
    "bundled_games",
    "did_you_mean",
    "each",
    "game_here",
    "is_bundled",
    "is_list",
    "kit_names",
    "locate",
    "parse_size",
    "workers_allowed",
]

PRINTER_FILE = "cardgen-printer.yaml"
# The deck check is set for this many games.
PLAYTEST_GAMES = 2000


def is_bundled(folder: Path) -> bool:
    return folder.parent == GAMES


def is_list(source: object) -> bool:
    """Whether it names a table file, which a kit prints, and not a game."""
    if not isinstance(source, str | PathLike) or Path(source).is_dir() or not Path(source).suffix:
        return False
    from cardgen.tables.book import TABLES

    return Path(source).suffix.lower() in TABLES


def kit_names() -> list[str]:
    return sorted(path.parent.name for path in TEMPLATES.glob("kits/*/kit.yaml"))


def locate(name: str) -> Path:
    """Where the game of this id or path is, or the list."""
    from cardgen.load.source import find_game

    if is_list(name):
        return Path(name).absolute()
    return find_game(name).resolve()
