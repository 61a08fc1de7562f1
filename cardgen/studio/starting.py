"""The request that starts a game, from the starter or from a kit's sample."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cardgen.model.diagnostics import Report
from cardgen.model.files import File
from cardgen.model.messages import msg
from cardgen.studio.asked import Asked, Json, WrongEntries
from cardgen.studio.keeping import start_game

if TYPE_CHECKING:
    from cardgen.studio.studio import Studio


def new(studio: "Studio", asked: Asked) -> Json:
    from cardgen.build.scaffold import copied_files, id_from, starter_files
    from cardgen.kits.listed import Recipe, from_sample

    if not asked.text("name").strip():
        raise WrongEntries(name=msg("Type a name for the game."))
    name, language = id_from(asked.text("name")), "ja" if asked.language == "ja" else "en"
    files: Iterable[File]
    if kit := asked.text("kit"):
        files = copied_files(from_sample(Recipe(kit), language, name).project, Report())
    else:
        files = starter_files(name, language)
    key = start_game(studio, name, {file.name: file.data for file in files})
    return {"edited": key, "folder": studio.keeper.whereabouts(key)}
