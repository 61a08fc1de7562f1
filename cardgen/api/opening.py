"""Reading a game."""

from os import PathLike
from pathlib import Path
from typing import Any

from cardgen.load.game import read_game
from cardgen.model.arguments import checked
from cardgen.model.diagnostics import CardgenError
from cardgen.model.game import Game
from cardgen.model.values import in_language

Source = Game | str | PathLike[str]


@checked
def load(game: Source, *, partial: bool = False) -> Game:
    """Read a game, and raise if anything in it is wrong.

    With `partial`, read as much as can be read: the next job reports those faults together with its own.
    """
    read = opened(game)
    if not partial and any(found.severity == "error" for found in read.diagnostics):
        raise CardgenError(read.diagnostics)
    return read


def opened(game: Source) -> Game:
    if isinstance(game, Game):
        return game
    return read_game(game if isinstance(game, str) else Path(game))


@checked
def describe(game: Source) -> dict[str, Any]:
    """What `list --json` prints for a game."""
    from cardgen.template.scope import theme_names
    from cardgen.text.markup import unmarked

    read = load(game)

    def words(value: object) -> str:
        return unmarked(str(in_language(value, read.languages[0])))

    rules = [
        {"id": rule.id, "name": words(rule.name), "players": list(rule.players), "packs": rule.packs}
        for rule in read.rules
    ]
    return {
        "id": read.id,
        "title": words(read.title),
        "cards": read.pack_size,
        "rules": rules,
        "themes": theme_names(read),
        "languages": list(read.languages),
        "documents": [document.id for document in read.documents],
    }
