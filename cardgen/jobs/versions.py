"""A version is a zip of the game's files as they were, kept in the game's own folder."""

import unicodedata

from cardgen.load.game import read_game
from cardgen.model.game import Game
from cardgen.model.project import Project
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import WrongCall, did_you_mean
from cardgen.runtime.messages import msg

FOLDER = "versions"


def version_names(game: Game) -> list[str]:
    return [name.removesuffix(".zip") for name in game.project.names(FOLDER) if name.endswith(".zip")]


def open_version(game: Game, name: str) -> Game:
    names = version_names(game)
    if unicodedata.normalize("NFC", name) not in names:
        hint = did_you_mean(name, names) if names else msg("record one with `cardgen version`")
        raise WrongCall("since", msg("{game} has no version '{name}'", game=game.id, name=name), hint)
    return read_game(recorded_project(game.project, name))


def recorded_project(project: Project, name: str) -> Project:
    from cardgen.load.archive import Archive

    return Archive(project.read(f"{FOLDER}/{name}.zip", limit=limits.ZIP_FILE))
