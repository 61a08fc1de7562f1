"""Records a game as it is now, as one of its versions."""

import io
import re
import unicodedata
import zipfile

from cardgen.export.files import add_file
from cardgen.jobs.author.own_files import OwnFiles, own_files
from cardgen.jobs.documents import set_documents
from cardgen.jobs.drawn_game import DrawnGame, draw_game
from cardgen.jobs.preflight import preflight
from cardgen.jobs.versions import FOLDER, recorded_project, version_names
from cardgen.model.edition import Edition
from cardgen.model.files import Batch, File
from cardgen.model.game import Game
from cardgen.model.printer import Printer
from cardgen.model.project import Project
from cardgen.runtime import limits
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.devices import is_device, why_not
from cardgen.runtime.diagnostics import Fault, WrongCall
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option
from cardgen.splices.source_file import SourceFile
from cardgen.splices.yaml_splices import with_value

_NAME = re.compile(r"\w([\w .+-]{0,58}\w)?")


def version_batch(game: Game, name: str) -> Batch:
    drawn = draw_game(game, Edition())
    # A version must print, though on no paper in particular.
    preflight(drawn, None, set_documents(drawn, Printer()))
    own = own_files(game.project)
    own = own._replace(left_out=[file for file in own.left_out if not file.startswith(f"{FOLDER}/")])
    note = msg("Version {name} is recorded. To print what changes from now on, build with {since}.")
    notes = [*own.notes, note.given(name=name, since=Option("since", name))]
    return Batch("", _files(drawn, name, own), notes, drawn.report.diagnostics)


def _files(drawn: DrawnGame, name: str, own: OwnFiles) -> list[File]:
    """The record, after game.yaml with its new stamp if the game has one. Nothing, if it is recorded already."""
    name = unicodedata.normalize("NFC", name)
    if not _NAME.fullmatch(name):
        hint = msg("use up to 60 letters, digits, dots and hyphens, such as 1.0 or playtest-3")
        raise WrongCall("version", msg("'{name}' cannot be the name of a version", name=name), hint)
    if is_device(name):
        raise WrongCall("version", *why_not(name))
    game, files = drawn.game, []
    if game.version != name and (game.version or drawn.is_stamped):
        files.append(_stamped(game.project, name))
    project = game.project.with_files({file.name: file.data for file in files})
    for taken in version_names(game):
        if taken.casefold() != name.casefold():
            continue
        recorded = recorded_project(project, taken)
        if _checksums(recorded, own_files(recorded)) == _checksums(project, own):
            return files
        message = msg("there is already a version '{name}', and the game has changed since", name=taken)
        file = f"{FOLDER}/{taken}.zip"
        hint = msg("choose another name, or delete {file} first", file=file)
        raise Fault("version", message, hint)
    return [*files, File(f"{FOLDER}/{name}.zip", _zipped(project, own.names), how=msg("the game as it is now"))]


def _stamped(project: Project, name: str) -> File:
    top = SourceFile(project.read(GAME_FILE), GAME_FILE)
    # It goes between quotes, since an editor would take 1.10 for a number.
    emptied = with_value(top.text, ["version"], "", after="id")
    return File(GAME_FILE, top.saved(with_value(emptied, ["version"], name)), how=msg("has the new stamp"))


def _checksums(project: Project, own: OwnFiles) -> dict[str, str]:
    return {name: project.checksum(name) for name in own.names}


def _zipped(project: Project, names: list[str]) -> bytes:
    """It holds no times, so the same game gives the same bytes."""
    data = io.BytesIO()
    limits.ZIP_ENTRIES.check(len(names))
    with zipfile.ZipFile(data, "w") as zipped:
        for name in names:
            add_file(zipped, name, project.read(name), compress=True)
            limits.ZIP_FILE.check(data.tell())
    return data.getvalue()
