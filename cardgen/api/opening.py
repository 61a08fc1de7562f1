"""Reading a game."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from cardgen.api.frontend import is_list
from cardgen.kits.choices import KitChoices
from cardgen.load.game import read_game
from cardgen.load.source import find_game, open_project
from cardgen.model.game import Component, Game
from cardgen.model.project import Memory, Project
from cardgen.model.values import in_language
from cardgen.runtime import limits
from cardgen.runtime.arguments import checked
from cardgen.runtime.assets import JOURNAL
from cardgen.runtime.diagnostics import CardgenError, WrongCall
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option
from cardgen.runtime.requests import takes

Source = Game | Project | str | PathLike[str]


@checked
def project(source: Source | bytes | Mapping[str, bytes | str]) -> Project:
    """A game's files as they are at this moment: from an id, a folder or a zip, a zip's bytes, or files by name."""
    if isinstance(source, Game):
        return source.project
    if isinstance(source, bytes):
        from cardgen.load.archive import Archive

        limits.ZIP_FILE.check(len(source))
        return Archive(source)
    if isinstance(source, Mapping):
        return Memory({}).with_files(source)
    if is_list(source):
        return opened(source).project
    if isinstance(source, Project):
        return source
    path = find_game(Path(source) if isinstance(source, PathLike) else source)
    if (path / JOURNAL).exists():
        from cardgen.disk.game_folder import mend

        mend(path)
    return open_project(path)


@takes(KitChoices)
def load(game: Source, *, partial: bool = False, **options: Any) -> Game:
    """Read a game, and raise if anything in it is wrong.

    With `partial`, read as much as can be read: the next job reports those faults together with its own.
    A table file is read as a list, and the other options are for that.
    """
    read = opened(game, KitChoices(**options))
    if not partial and any(found.severity == "error" for found in read.diagnostics):
        raise CardgenError(read.diagnostics)
    return read


def refuse_without_list(choices: KitChoices) -> None:
    for name in choices.given:
        message = msg("{option} is for a list in a table file, and not for a game", option=Option(name))
        raise WrongCall("option", message, msg("name a file such as words.xlsx or words.csv"))


def opened(game: Source, choices: KitChoices | None = None) -> Game:
    choices = choices or KitChoices()
    if isinstance(game, str | PathLike) and is_list(game):
        from cardgen.kits.listed import from_file

        return from_file(Path(game), choices).game()
    refuse_without_list(choices)
    if isinstance(game, Game):
        return game
    return read_game(project(game))


@checked
def describe(game: Source) -> dict[str, Any]:
    """What `list --json` prints for a game."""
    from cardgen.jobs.versions import version_names
    from cardgen.template.scope import theme_names
    from cardgen.text.glossary import in_print

    read = load(game)

    def words(value: object) -> str:
        return in_print(in_language(value, read.languages[0]), read, read.languages[0])

    rules = [
        {"id": rule.id, "name": words(rule.name), "players": list(rule.players), "packs": rule.packs}
        for rule in read.rules
    ]
    return {
        "id": read.id,
        "title": words(read.title),
        "cards": read.pack_size,
        "decks": [_deck(read, deck) for deck in read.decks],
        "rules": rules,
        "themes": theme_names(read),
        "languages": list(read.languages),
        "documents": [document.id for document in read.documents],
        "versions": version_names(read),
    }


def _deck(game: Game, deck: Component) -> dict[str, object]:
    cards = sum(card.count for card in game.cards_of(deck))
    return {"id": deck.id, "shape": deck.shape, "size": list(deck.size), "cards": cards}
