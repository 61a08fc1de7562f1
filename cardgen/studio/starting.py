"""The request that starts a game, from the starter or from a kit's sample."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cardgen.edit.manuscript import Manuscript
from cardgen.edit.yaml_splices import with_value
from cardgen.model.assets import GAME_FILE
from cardgen.model.diagnostics import Report
from cardgen.model.files import File
from cardgen.model.messages import msg
from cardgen.studio.asked import Asked, Json, WrongEntries
from cardgen.studio.keeping import Step, start_game

if TYPE_CHECKING:
    from cardgen.studio.studio import Studio


def new(studio: "Studio", asked: Asked) -> Json:
    from cardgen.author.scaffold import copied_files, id_from, starter_files
    from cardgen.kits.listed import Recipe, from_sample

    if not asked.text("name").strip():
        raise WrongEntries(name=msg("Type a name for the game."))
    name, language = id_from(asked.text("name")), "ja" if asked.language == "ja" else "en"
    files: Iterable[File]
    if kit := asked.text("kit"):
        sample = from_sample(Recipe(kit), language, name).project
        file = Manuscript.of(sample, GAME_FILE)
        titled = file.saved(with_value(file.text, ["title"], asked.text("name").strip()))
        files = copied_files(sample.with_files({GAME_FILE: titled}), Report())
    else:
        files = starter_files(name, language)
    contents = {file.name: file.data for file in files}
    key = start_game(studio, name, contents)
    studio.histories[key].add(Step(msg("start {name}", name=key), {}, contents))
    return {"edited": key, "folder": studio.keeper.whereabouts(key)}
