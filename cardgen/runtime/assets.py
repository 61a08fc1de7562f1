"""Where games, templates and fonts are. The bundled ones are inside an installed wheel, else in the checkout."""

from collections.abc import Callable
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

GAMES = _ROOT / "card_data"
TEMPLATES = _ROOT / "templates"
FONTS = _ROOT / "fonts"

GAME_FILE = "game.yaml"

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


def game_here() -> Path | None:
    """The game whose folder is, or holds, the working folder."""
    here = Path.cwd()
    return next((folder for folder in (here, *here.parents) if (folder / GAME_FILE).is_file()), None)
