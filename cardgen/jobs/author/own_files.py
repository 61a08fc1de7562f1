"""Which of a folder's files are the game's. The others may be private, and go into no copy or version."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from cardgen.jobs.documents import set_documents
from cardgen.jobs.drawn_game import draw_cards
from cardgen.layout.faces import draw_face
from cardgen.layout.materials import Materials
from cardgen.load.game import read_game
from cardgen.model.edition import INKS, Edition
from cardgen.model.files import MANIFEST
from cardgen.model.frame import SIDES
from cardgen.model.game import Game
from cardgen.model.printer import Printer
from cardgen.model.project import Entry, Project, tidy_name
from cardgen.picture.read import ENDINGS
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, abridged
from cardgen.runtime.messages import msg
from cardgen.template.scope import theme_names

_ART = ("art/", "icons/", "themes/")
_LICENCE = re.compile(r"(.*[-_. ])?(licen[cs]es?|ofl|copying|copyright)([-_ ][^/]*)?(\.txt|\.md)?", re.IGNORECASE)
# What cardgen, or a version control system, keeps in a folder.
_NEVER_READ = {".git", ".gitignore", ".cardgen", ".cardgen.lock", ".replaced", ".DS_Store"}


class OwnFiles(NamedTuple):
    names: list[str]
    left_out: list[str]

    @property
    def notes(self) -> list[str]:
        if not self.left_out:
            return []
        return [msg("Left out, since the game does not use them: {names}.", names=abridged(self.left_out, 30))]


class _Watched(Project):
    def __init__(self, project: Project) -> None:
        self._project = project
        self.folder, self.on_disk = project.folder, project.on_disk
        self.opened: set[str] = set()

    def _listing(self, folder: str) -> Mapping[str, Entry]:
        return self._project._listing(folder)

    def _contents(self, name: str, limit: limits.Limit) -> bytes:
        self.opened.add(name)
        return self._project._contents(name, limit)


def own_files(project: Project) -> OwnFiles:
    """What some edition reads, with the templates, the art and the fonts' licences. The game may have faults."""
    watched, entries = _Watched(project), dict(_entries(project))
    own = {name for name, kind in entries.items() if kind == "file" and _is_art_or_template(name)}
    rest = {name for name in entries if not name.startswith("schemas/")} - own
    with suppress(CardgenError):
        game = read_game(watched)
        own.update(_fonts_and_licences(game))
        for edition in product(game.languages, theme_names(game), INKS):
            # Drawing takes time, and most folders hold nothing that is in doubt.
            if rest - own - watched.opened:
                _draw(game, *edition)
    own |= watched.opened
    return OwnFiles(sorted(own), sorted(name for name in rest - own if entries[name] != "unseen"))


def visible_files(project: Project) -> list[str]:
    """All but hidden files and built output."""
    return [name for name, kind in _entries(project) if kind == "file"]


def _entries(project: Project, parent: str = "") -> Iterator[tuple[str, str]]:
    """Each is a file, unseen or other. No link is followed out of the game, or round in a circle."""
    for entry in project.names(parent):
        name, kind = posixpath.join(parent, entry), "other"
        with suppress(CardgenError):
            if project.has_file(name):
                kind = "file"
            elif project.has_folder(name) and name.count("/") < limits.NESTING.most - 1:
                kind = "folder"
        if entry.startswith(".") or (kind == "folder" and MANIFEST in project.names(name)):
            kind = "unseen"
        if kind == "folder":
            yield from _entries(project, name)
        elif entry not in _NEVER_READ:
            yield name, kind


def _is_art_or_template(name: str) -> bool:
    if name.startswith(_ART):
        return posixpath.splitext(name)[1].lower() in ENDINGS and not name.lower().endswith(".pdf")
    return name.startswith("templates/") and name.endswith(".yaml")


def _fonts_and_licences(game: Game) -> Iterator[str]:
    for family in game.fonts.values():
        for file in filter(None, (family.regular, family.bold, family.italic, family.bold_italic)):
            with suppress(CardgenError):
                folder = posixpath.dirname(tidy_name(file))
                beside = [
                    posixpath.join(folder, name) for name in game.project.names(folder) if _LICENCE.fullmatch(name)
                ]
                yield from filter(game.project.has_file, [tidy_name(file), *beside])


def _draw(game: Game, language: str, theme: str, ink: str) -> None:
    from cardgen.jobs.boxes import draw_box

    with suppress(CardgenError):
        materials = Materials(game, Edition(lang=language, theme=theme, ink=ink, draft=True))
        drawn = draw_cards(materials, draw_face)
        set_documents(drawn, Printer())
        # A card with no copies is still the game's.
        for card, side in product([card for card in game.cards if not card.count], SIDES):
            draw_face(materials, card, side)
        for box in game.boxes:
            draw_box(drawn, box, Printer())
