"""The request that starts a game, from the starter or from a kit's sample."""

from collections.abc import Iterable

from cardgen.editor.history import Step
from cardgen.editor.page_request import Json, PageRequest, WrongEntries
from cardgen.editor.workspace import Requests, Workspace
from cardgen.model.files import File
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.messages import msg
from cardgen.splices.source_file import SourceFile
from cardgen.splices.yaml_splices import with_value


def new(workspace: Workspace, asked: PageRequest) -> Json:
    from cardgen.jobs.author.scaffold import copied_files, id_from, starter_files
    from cardgen.kits.choices import KitChoices
    from cardgen.kits.listed import from_sample

    if not asked.text("name").strip():
        raise WrongEntries(name=msg("Type a name for the game."))
    name, language = id_from(asked.text("name")), "ja" if asked.language == "ja" else "en"
    files: Iterable[File]
    if kit := asked.text("kit"):
        sample = from_sample(KitChoices(kit=kit), language, name).project
        file = SourceFile.of(sample, GAME_FILE)
        titled = file.saved(with_value(file.text, ["title"], asked.text("name").strip()))
        files = copied_files(sample.with_files({GAME_FILE: titled}))
    else:
        files = starter_files(name, language)
    contents = {file.name: file.data for file in files}
    key = workspace.start_game(name, contents)
    workspace.histories[key].add(Step(msg("start {name}", name=key), {}, contents))
    return {"edited": key, "folder": workspace.keeper.whereabouts(key)}


EDITS: Requests = {"new": new}
