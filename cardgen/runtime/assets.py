"""Where games, templates and fonts are. The bundled ones are inside an installed wheel, else in the checkout."""

from collections.abc import Callable
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

GAMES = _ROOT / "card_data"
TEMPLATES = _ROOT / "templates"
FONTS = _ROOT / "fonts"
PROFILES = _ROOT / "profiles"

GAME_FILE = "game.yaml"
# It lists the files of a write to the game that is under way, or was killed.
JOURNAL = ".cardgen/unfinished/journal"

# In a browser, a bundled font is an empty file until this is called with it.
fetch_font: Callable[[Path], None] | None = None


def font_file(name: str) -> Path:
    """A bundled font that is about to be read."""
    path = FONTS / name
    if fetch_font:
        fetch_font(path)
    return path


def bundled_games() -> list[str]:
    return sorted(path.parent.name for path in GAMES.glob(f"*/{GAME_FILE}"))


def is_game(folder: Path) -> bool:
    """game.yaml is away for the moment that it takes to replace it."""
    return (folder / GAME_FILE).is_file() or (folder / JOURNAL).is_file()


def game_here() -> Path | None:
    """The game whose folder is, or holds, the working folder."""
    here = Path.cwd()
    return next((folder for folder in (here, *here.parents) if is_game(folder)), None)
