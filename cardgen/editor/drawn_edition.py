"""One edition of a game as last saved. It is made in short steps, so the cards in sight never wait for the rest."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from cardgen.editor.faces import Faces
from cardgen.editor.reading import LoadedProject
from cardgen.editor.stamps import Stamp
from cardgen.editor.thumbnails import Thumbnail
from cardgen.jobs.cards import lay_out
from cardgen.jobs.documents import set_documents
from cardgen.jobs.drawn_game import DrawnGame, draw_cards
from cardgen.jobs.ink import check_ink
from cardgen.jobs.preflight import preflight
from cardgen.layout.materials import Materials
from cardgen.model.edition import Edition
from cardgen.model.frame import Frame, Page
from cardgen.model.game import Component, Document, Game
from cardgen.model.printer import Printer
from cardgen.runtime.diagnostics import CardgenError, Diagnostic, Report
from cardgen.runtime.messages import msg
from cardgen.runtime.progress import listener, pulse

if TYPE_CHECKING:
    from cardgen.document.pages import Typeset

# Each paper that the print form tries sets the documents anew.
_DOCUMENTS_KEPT = 60


class ShownFile(NamedTuple):
    pages: list[Page]
    stale: bool = False


class ShownBox(NamedTuple):
    """A box has panels in place of cards."""

    panels: Mapping[str, Frame]
    stale: bool = False


class DrawnEdition:
    """`held` keeps alive the pictures that the page has been told of."""

    def __init__(self, reading: LoadedProject, edition: Edition, printer: Printer) -> None:
        self.edition = edition
        self.faces: Faces | None = None
        self.files: dict[str, ShownFile] = {}
        self.boxes: dict[str, ShownBox] = {}
        self.held: dict[object, list[Thumbnail]] = {}
        self._printer = printer
        self._documents: dict[object, tuple[Typeset, Stamp, object]] = {}
        # What only the last steps find. It stays through a save until they are run again, so that it does not blink.
        self._late: tuple[Diagnostic, ...] = ()
        self._begin(reading)

    def follow(self, reading: LoadedProject) -> None:
        if reading is not self.reading:
            self._begin(reading)

    def _begin(self, reading: LoadedProject) -> None:
        if reading.game:
            self.faces = Faces(reading, Materials(reading.game, self.edition), self.faces)
        self.reading = reading
        self._turn = object()
        self._early = reading.failure
        self._drawn: DrawnGame | None = None
        self._cards = list(reading.cards.values())
        self._position = 0
        self._unset: list[Document] = []
        self.finished = reading.game is None
        for gone in self.held.keys() - reading.cards.keys():
            if isinstance(gone, str):
                del self.held[gone]
        if reading.game:
            self._early += reading.game.diagnostics
            self._unset = list(reading.game.documents)

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        of_faces = [each for found in self.faces.found.values() for each in found] if self.faces else []
        report = Report(self.reading.game.allow if self.reading.game else (), final=True)
        report.add([*self._early, *of_faces, *self._late])
        return report.diagnostics

    @property
    def progress(self) -> tuple[int, int]:
        return self._position, len(self._cards)

    def draw(self, names: Iterable[str]) -> None:
        for name in names:
            if self.faces and name in self.reading.cards:
                self.faces.draw(self.reading.cards[name])

    def draw_first_change(self, names: Iterable[str]) -> None:
        """Stops at the first card whose picture changes, so that the page can show it while the next is drawn."""
        for name in names:
            before = self.faces.shown.get(name) if self.faces else None
            self.draw([name])
            if self.faces and before and self.faces.shown[name] != before:
                return

    def step(self) -> None:
        """One card, one document, or the checks on the whole. If it is cancelled, it can be run again."""
        assert self.faces
        if self._position < len(self._cards):
            self.faces.draw(self._cards[self._position])
            self._position += 1
        elif self._unset:
            self._typeset(self.faces.materials, self._unset[-1], self._printer)
            self._unset.pop()
        else:
            self._finish(self.faces)
            self.finished = True

    def drawn(self) -> DrawnGame:
        """Every card drawn and checked, with a report of its own."""
        assert self.faces
        if self._drawn is None:
            self._drawn = draw_cards(self.faces.materials, self.faces.drawing)
        report = Report(self._drawn.game.allow)
        report.add(self._drawn.report.diagnostics)
        return replace(self._drawn, report=report, reads=set(self._drawn.reads))

    def documents(self, drawn: DrawnGame, printer: Printer) -> "dict[str, Typeset]":
        return set_documents(drawn, printer, partial(self._typeset, drawn.materials))

    def _typeset(self, materials: Materials, document: Document, printer: Printer) -> "Typeset":
        from cardgen.document.pages import typeset

        stamps = self.reading.stamps
        key = repr(document), printer.size, printer.margin
        if key in self._documents:
            found, stamp, turn = self._documents[key]
            if turn is self._turn or (not found.diagnostics and stamp == stamps.of(found.reads)):
                return found
        tell = listener.get()
        token = pulse.set(partial(tell, msg("Setting the documents"), 0, 1) if tell else None)
        try:
            found = typeset(materials, document, printer)
        finally:
            pulse.reset(token)
        if len(self._documents) >= _DOCUMENTS_KEPT:
            self._documents.clear()
        self._documents[key] = found, stamps.of(found.reads), self._turn
        return found

    def _finish(self, faces: Faces) -> None:
        """The checks that `build` makes, and the pages that it would write."""
        files = {name: shown._replace(stale=True) for name, shown in self.files.items()}
        try:
            drawn = self.drawn()
        except CardgenError as error:
            found = error.diagnostics
        else:
            self.boxes = _shown_boxes(drawn, self._printer, self.boxes)
            files = self._files(drawn, files)
            found = drawn.report.diagnostics
        known = {*self._early, *(each for of_card in faces.found.values() for each in of_card)}
        self._late = tuple(each for each in found if each not in known)
        self.files = files

    def _files(self, drawn: DrawnGame, last: dict[str, ShownFile]) -> dict[str, ShownFile]:
        documents = self.documents(drawn, self._printer)
        with drawn.report.catching():
            preflight(drawn, self._printer, documents)
        declared = [document.id for document in drawn.game.documents]
        files = {name: shown for name, shown in last.items() if name not in declared}
        spoilt = drawn.faulty or any(box.stale for box in self.boxes.values())
        if not (files and spoilt):
            with drawn.report.catching(drawn.game.decks[0].place):
                files = self._sheets(drawn)
        for name in declared:
            document = documents.get(name)
            sound = document and all(found.severity != "error" for found in document.diagnostics)
            if name in last and not sound:
                files[name] = last[name]
            elif document:
                files[name] = ShownFile(document.pages)
        return files

    def _sheets(self, drawn: DrawnGame) -> dict[str, ShownFile]:
        run = lay_out(drawn, drawn.counts, self._printer)
        if self.edition.mono and not drawn.report.failed:
            check_ink(drawn, run.printer)
        sheets = run.files() | _box_files(drawn, self._printer)
        return {name: ShownFile(pages, self.reading.stale) for name, pages in sheets.items() if pages}


def boxes_of(game: Game | None) -> list[Component]:
    return [deck for deck in game.decks if deck.shape == "box"] if game else []


def _shown_boxes(drawn: DrawnGame, printer: Printer, last: Mapping[str, ShownBox]) -> dict[str, ShownBox]:
    """By id. One with a fault keeps its last good panels; `preflight` is the one to report it."""
    boxes = {}
    for box in boxes_of(drawn.game):
        from cardgen.jobs.boxes import draw_box

        aside = replace(drawn, report=Report())
        boxes[box.id] = ShownBox({})
        with aside.report.catching():
            boxes[box.id] = ShownBox(draw_box(aside, box, printer))
        if aside.report.failed and box.id in last:
            boxes[box.id] = last[box.id]._replace(stale=True)
    return boxes


def _box_files(drawn: DrawnGame, printer: Printer) -> dict[str, list[Page]]:
    """Each box's sheets, by its id. One that cannot be printed is reported and left out."""
    files = {}
    for box in boxes_of(drawn.game):
        from cardgen.jobs.boxes import box_sheets

        with drawn.report.catching(box.place):
            files[box.id] = box_sheets(drawn, box, printer, 1)
    return files
