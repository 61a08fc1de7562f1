"""The request that starts a game, from the starter or from a kit's sample."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cardgen.editor.keeping import Step, start_game
from cardgen.editor.page_request import Json, PageRequest, WrongEntries
from cardgen.model.files import File
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import Report
from cardgen.runtime.messages import msg
from cardgen.splices.source_file import SourceFile
from cardgen.splices.yaml_splices import with_value

if TYPE_CHECKING:
    from cardgen.editor.studio import Studio


def new(studio: "Studio", asked: PageRequest) -> Json:
    from cardgen.jobs.author.scaffold import copied_files, id_from, starter_files
    from cardgen.kits.listed import KitChoices, from_sample

    if not asked.text("name").strip():
        raise WrongEntries(name=msg("Type a name for the game."))
    name, language = id_from(asked.text("name")), "ja" if asked.language == "ja" else "en"
    files: Iterable[File]
    if kit := asked.text("kit"):
        sample = from_sample(KitChoices(kit), language, name).project
        file = SourceFile.of(sample, GAME_FILE)
        titled = file.saved(with_value(file.text, ["title"], asked.text("name").strip()))
        files = copied_files(sample.with_files({GAME_FILE: titled}), Report())
    else:
        files = starter_files(name, language)
    contents = {file.name: file.data for file in files}
    key = start_game(studio, name, contents)
    studio.histories[key].add(Step(msg("start {name}", name=key), {}, contents))
    return {"edited": key, "folder": studio.keeper.whereabouts(key)}
