"""Where the bundled games, templates and fonts are: inside an installed wheel, else in the checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

GAMES = _ROOT / "card_data"
TEMPLATES = _ROOT / "templates"
FONTS = _ROOT / "fonts"


def bundled_games() -> list[str]:
    return sorted(path.parent.name for path in GAMES.glob("*/game.yaml"))
