"""Rewrites a format 1 game for format 2, and proves by drawing both that no page changes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cardgen.jobs.author.old_meanings import keep_columns, keep_stress, keep_text
from cardgen.jobs.author.revision import Revision
from cardgen.jobs.changes import Digests
from cardgen.jobs.documents import set_documents
from cardgen.jobs.drawn_game import draw_game
from cardgen.load.game import read_game
from cardgen.load.keys import FORMAT
from cardgen.model.edition import Edition
from cardgen.model.files import File
from cardgen.model.frame import Frame, Group, Item, Text, leaves
from cardgen.model.game import Game, Meanings
from cardgen.model.printer import Printer
from cardgen.model.values import in_language
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import CardgenError, Diagnostic, Place, Report
from cardgen.runtime.messages import msg
from cardgen.splices.yaml_splices import with_value
from cardgen.template.scope import theme_names


class Upgrade(NamedTuple):
    files: list[File]
    notes: list[str]


class _Appearance:
    """How each card, document and text element looks, in every edition."""

    def __init__(self, game: Game) -> None:
        self.cards: dict[str, list[object]] = {}
        self.documents: dict[str, list[str]] = {}
        self.elements: dict[Place, dict[str, Group]] = {}
        self.report = Report()
        self._looks = Digests()
        for language in game.languages:
            for theme in theme_names(game):
                for ink in "color", "mono":
                    # In draft, a picture that is not yet drawn does not stand in the way.
                    self._draw(game, Edition(lang=language, theme=theme, ink=ink, draft=True))

    def _draw(self, game: Game, edition: Edition) -> None:
        drawn, looks = draw_game(game, edition), self._looks
        frames: list[Frame] = []
        for name, piece in drawn.pieces.items():
            self.cards.setdefault(name, []).append((drawn.materials.cards[name].count, *map(looks.of, piece)))
            frames += filter(None, piece)
        for name, document in set_documents(drawn, Printer()).items():
            self.documents.setdefault(name, []).extend(looks.of(page.frame) for page in document.pages)
            frames += [page.frame for page in document.pages]
        for place, group in _text_elements(frames, set()):
            self.elements.setdefault(place, {})[looks.of(group)] = group
        self.report.add(drawn.report.diagnostics)


def upgraded(game: Game) -> Upgrade:
    """The files to replace. Raises if the game has an error, or if any page would change."""
    if game.meanings == Meanings():
        return Upgrade([], [msg("The game is in format {format} already.", format=FORMAT)])
    before = _Appearance(game)
    _stop_on_errors(before.report.diagnostics)
    top = Revision(game.project, GAME_FILE)
    top.change(with_value(top.text, ["format"], "2", after="id"), msg("says format 2"))
    keep_columns(top, game)
    revisions = {GAME_FILE: top}
    after = _Appearance(_with(game, revisions.values()))
    _keep_meanings(game, before, after, revisions)
    if len(revisions) > 1:
        after = _Appearance(_with(game, revisions.values()))
    _stop_on_errors([*after.report.diagnostics, *_differences(game, before, after)])
    files = [revision.file() for revision in revisions.values() if revision.reasons]
    note = msg("Every card and document looks as it did, in each language, theme and ink.")
    return Upgrade(files, [note])


def _with(game: Game, revisions: Iterable[Revision]) -> Game:
    files = [revision.file() for revision in revisions]
    return read_game(game.project.with_files({file.name: file.data for file in files}))


def _keep_meanings(game: Game, before: _Appearance, after: _Appearance, revisions: dict[str, Revision]) -> None:
    """Only what came out differently is touched."""

    def revision_of(name: str) -> Revision:
        if name not in revisions:
            revisions[name] = Revision(game.project, name)
        return revisions[name]

    for place, drawn in before.elements.items():
        if drawn.keys() != after.elements.get(place, {}).keys() and game.project.has_file(place.file):
            runs = [item.string for item, _ in leaves(drawn.values()) if isinstance(item, Text)]
            keep_text(revision_of(place.file), place, runs)
    for document in game.documents:
        if before.documents.get(document.id) != after.documents.get(document.id):
            for language in game.languages:
                keep_stress(revision_of(str(in_language(document.source, language))))


def _differences(game: Game, before: _Appearance, after: _Appearance) -> Iterator[Diagnostic]:
    hint = msg(
        "put a backslash before any sign that format 2 reads as markup, or stay with format 1, which always works"
    )
    for card in game.cards:
        if before.cards.get(card.id) != after.cards.get(card.id):
            message = msg("it would print differently in format 2, so no file was changed")
            yield Diagnostic("upgrade", message, hint, card.place, card=card.id)
    for document in game.documents:
        if before.documents.get(document.id) != after.documents.get(document.id):
            message = msg("'{name}' would print differently in format 2, so no file was changed", name=document.id)
            yield Diagnostic("upgrade", message, hint, document.place)


def _stop_on_errors(diagnostics: Iterable[Diagnostic]) -> None:
    errors = [found for found in diagnostics if found.severity == "error"]
    if errors:
        raise CardgenError(errors)


def _text_elements(items: Iterable[Item], seen: set[int]) -> Iterator[tuple[Place, Group]]:
    for item in items:
        if isinstance(item, Group) and item.origin and item.origin.traits.words:
            yield item.origin.place, item
        if isinstance(item, Group | Frame) and id(item) not in seen:
            seen.add(id(item))
            yield from _text_elements(item.items, seen)
