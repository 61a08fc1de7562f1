"""A version is a zip of the game's files as they were, kept in the game's own folder."""

import io
import json
import re
import unicodedata
from typing import TYPE_CHECKING

from cardgen.load.game import read_game
from cardgen.model import limits
from cardgen.model.assets import GAME_FILE
from cardgen.model.devices import is_device, why_not
from cardgen.model.diagnostics import Fault, Report, WrongCall, did_you_mean
from cardgen.model.files import File
from cardgen.model.game import Game
from cardgen.model.ledger import Read
from cardgen.model.messages import msg
from cardgen.model.project import Project

if TYPE_CHECKING:
    from cardgen.build.drawn_game import DrawnGame

FOLDER = "versions"
_STAMP = Read("game", "game", "version")
_NAME = re.compile(r"\w([\w .+-]{0,58}\w)?")


def version_names(game: Game) -> list[str]:
    return [name.removesuffix(".zip") for name in game.project.names(FOLDER) if name.endswith(".zip")]


def is_stamped(drawn: "DrawnGame") -> bool:
    """Whether any card prints `game.version`."""
    return any(_STAMP in drawing.reads for drawing in drawn.drawings.values())


def open_version(game: Game, name: str) -> Game:
    names = version_names(game)
    if unicodedata.normalize("NFC", name) not in names:
        hint = did_you_mean(name, names) if names else msg("record one with `cardgen version`")
        raise WrongCall("since", msg("{game} has no version '{name}'", game=game.id, name=name), hint)
    return read_game(_recorded(game.project, name))


def version_files(drawn: "DrawnGame", name: str) -> list[File]:
    """The record, after game.yaml with its new stamp if the game has one. Nothing, if it is recorded already."""
    from cardgen.build.splicing import Text

    name = unicodedata.normalize("NFC", name)
    if not _NAME.fullmatch(name):
        hint = msg("use up to 60 letters, digits, dots and hyphens, such as 1.0 or playtest-3")
        raise WrongCall("version", msg("'{name}' cannot be the name of a version", name=name), hint)
    if is_device(name):
        raise WrongCall("version", *why_not(name))
    game, files = drawn.game, []
    if game.version != name and (game.version or is_stamped(drawn)):
        top = Text(game.project, GAME_FILE)
        top.set_key("version", json.dumps(name, ensure_ascii=False), msg("has the new stamp"))
        files.append(File(GAME_FILE, top.edited(), how=top.reasons[0]))
    project = game.project.with_files({file.name: file.data for file in files})
    for taken in version_names(game):
        if taken.casefold() != name.casefold():
            continue
        if _checksums(_recorded(project, taken)) == _checksums(project):
            return files
        message = msg("there is already a version '{name}', and the game has changed since", name=taken)
        file = f"{FOLDER}/{taken}.zip"
        hint = msg("choose another name, or delete {file} first", file=file)
        raise Fault("version", message, hint)
    return [*files, File(f"{FOLDER}/{name}.zip", _zipped(project), how=msg("the game as it is now"))]


def _recorded(project: Project, name: str) -> Project:
    from cardgen.load.archive import Archive

    return Archive(project.read(f"{FOLDER}/{name}.zip", limit=limits.ZIP_FILE))


def _kept(project: Project) -> list[str]:
    from cardgen.build.scaffold import own_files

    return [name for name in own_files(project, Report()) if not re.match(rf"{FOLDER}/[^/]+\.zip$|.*\.pdf$", name)]


def _checksums(project: Project) -> dict[str, str]:
    return {name: project.checksum(name) for name in _kept(project)}


def _zipped(project: Project) -> bytes:
    """It holds no times, so the same game gives the same bytes."""
    import zipfile

    data = io.BytesIO()
    names = _kept(project)
    limits.ZIP_ENTRIES.check(len(names))
    with zipfile.ZipFile(data, "w") as zipped:
        for name in names:
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            zipped.writestr(member, project.read(name), zipfile.ZIP_DEFLATED)
            limits.ZIP_FILE.check(data.tell())
    return data.getvalue()
