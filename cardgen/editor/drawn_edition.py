"""One edition of a game as last saved. It is made in short steps, so the cards in sight never wait for the rest.

A face or a document is made again only when something that it read has changed.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

from cardgen.check.faces import checked_face
from cardgen.check.scene import Scenes
from cardgen.editor.reading import LoadedProject
from cardgen.editor.thumbnails import Thumbnail
from cardgen.layout.materials import Materials
from cardgen.model.edition import Edition
from cardgen.model.frame import SIDES, Drawing, Frame, Page, Side
from cardgen.model.game import Card, Component, Document, Game
from cardgen.model.printer import Printer
from cardgen.runtime.diagnostics import CardgenError, Diagnostic, Report
from cardgen.runtime.ledger import Read
from cardgen.runtime.messages import msg
from cardgen.runtime.progress import listener, pulse

if TYPE_CHECKING:
    from cardgen.document.pages import Typeset
    from cardgen.jobs.drawn_game import DrawnGame

# Each paper that the print form tries sets the documents anew.
_DOCUMENTS_KEPT = 60
# A passed limit costs time, and mostly lies in a template that many cards share.
_LIMITS_PASSED = 3


class ShownCard(NamedTuple):
    """Its front and any back. `stale` says that they are from before a fault, and `good` that they had none."""

    frames: list[Frame]
    stale: bool = False
    good: bool = True


class ShownFile(NamedTuple):
    pages: list[Page]
    stale: bool = False


class ShownBox(NamedTuple):
    panels: Mapping[str, Frame]
    stale: bool = False


class Faces:
    """For one reading. Until a card is `drawn`, it has the pictures and faults that it had in `last`."""

    def __init__(self, reading: LoadedProject, game: Game, edition: Edition, last: "Faces | None") -> None:
        self.materials: Materials = last._following(game, edition) if last else Materials(game, edition)
        self._drafted: Materials = last._drafted if last else self.materials
        self.drawn: set[str] = set()
        self.shown: dict[str, ShownCard] = last.shown if last else {}
        self.found: dict[str, list[Diagnostic]] = last.found if last else {}
        self._reading = reading
        # Each drawing, with the stamp of what it read.
        self._kept: dict[str, dict[Side, tuple[Drawing, object]]] = last._kept if last else {}
        self._scenes: Scenes = last._scenes if last else Scenes()
        self._limits: list[CardgenError] = []
        for name in self.shown.keys() - reading.cards.keys():
            for table in self._kept, self.shown, self.found:
                table.pop(name, None)

    def draw(self, card: Card) -> None:
        if card.id in self.drawn:
            return
        before, sides = self._kept.get(card.id, {}), {}
        for side in SIDES:
            drawing, stamp = before.get(side, (None, None))
            # A fault says where things were typed and what else there is, which its reads do not cover.
            if not drawing or drawing.diagnostics or stamp != self._stamp(card, drawing):
                drawing = self._attempt(self.materials, card, side)
            if drawing:
                sides[side] = drawing, self._stamp(card, drawing)
        drawings = [drawing for drawing, _ in sides.values()]
        self.shown[card.id] = self._best(card, drawings)
        self._kept[card.id] = sides
        self.found[card.id] = [found for drawing in drawings for found in drawing.diagnostics]
        self.drawn.add(card.id)

    def drawing(self, _materials: Materials, card: Card, side: Side) -> Drawing | None:
        """As `checked_face`."""
        self.draw(card)
        return self._kept[card.id].get(side, (None, None))[0]

    def draft(self, game: Game) -> Materials:
        """Made afresh, since equal faces share one frame, with the origins of whichever came first.

        In a draft, missing art and overflowing text still have a box to take hold of.
        """
        self._drafted = self._following(game, replace(self.materials.edition, draft=True))
        return self._drafted

    def _following(self, game: Game, edition: Edition) -> Materials:
        """With the templates and pictures that these materials and the latest draft have opened."""
        materials = Materials(game, edition, self._drafted if edition.draft else self.materials)
        materials.pictures.reuse((self.materials if edition.draft else self._drafted).pictures)
        return materials

    def reads(self, name: str) -> list[Read]:
        return [read for drawing, _ in self._kept.get(name, {}).values() for read in drawing.reads]

    def _stamp(self, card: Card, drawing: Drawing) -> object:
        """Any read of a card covers its deck and its templates' names."""
        return self._reading.stamps.of([Read("card", card.id, "id"), *drawing.reads])

    def _best(self, card: Card, drawings: list[Drawing]) -> ShownCard:
        """A draft shows missing art and overflowing text. Any other fault leaves the last good picture."""
        if any(drawing.failed for drawing in drawings):
            drawings = [drawing for side in SIDES if (drawing := self._attempt(self._draft, card, side))]
        good, last = not any(drawing.failed for drawing in drawings), self.shown.get(card.id)
        if not good and last and last.good and last.frames[0].size == drawings[0].frame.size:
            return last._replace(stale=True)
        return ShownCard([drawing.frame for drawing in drawings], good=good)

    @cached_property
    def _draft(self) -> Materials:
        return self.draft(self.materials.game)

    def _attempt(self, materials: Materials, card: Card, side: Side) -> Drawing | None:
        if len(self._limits) < _LIMITS_PASSED:
            try:
                return checked_face(materials, card, side, self._scenes)
            except CardgenError as error:
                self._limits.append(error.with_traceback(None))
        if side == "back" and not card.back:
            return None
        return Drawing(Frame(materials.game.deck_of(card).size), self._limits[-1].diagnostics)


class DrawnEdition:
    """`held` keeps alive the pictures that the page has been told of. `position` counts the cards that `step` drew."""

    def __init__(self, reading: LoadedProject, edition: Edition, printer: Printer) -> None:
        self.edition = edition
        self.faces: Faces | None = None
        self.files: dict[str, ShownFile] = {}
        self.boxes: dict[str, ShownBox] = {}
        self.held: dict[object, list[Thumbnail]] = {}
        self._printer = printer
        self._documents: dict[object, tuple[Typeset, object]] = {}
        # What only the last steps find. It stays through a save until they are run again, so that it does not blink.
        self._late: list[Diagnostic] = []
        self.follow(reading)

    def follow(self, reading: LoadedProject) -> None:
        if reading.game:
            self.faces = Faces(reading, reading.game, self.edition, self.faces)
        self.reading = reading
        self.finished = reading.game is None
        self.position = 0
        self._cards = list(reading.cards.values())
        self._unset = list(reading.game.documents if reading.game else ())
        self._drawn: DrawnGame | None = None
        self._documents = {key: kept for key, kept in self._documents.items() if not kept[0].diagnostics}
        self.held = {key: held for key, held in self.held.items() if key in reading.cards or not isinstance(key, str)}

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        report = Report(self.reading.game.allow if self.reading.game else (), final=True)
        report.add([*self._early, *self._late])
        return report.diagnostics

    @property
    def _early(self) -> list[Diagnostic]:
        of_faces = [each for found in self.faces.found.values() for each in found] if self.faces else []
        return [*self.reading.failure, *(self.reading.game.diagnostics if self.reading.game else ()), *of_faces]

    def undrawn(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if self.faces and name in self.reading.cards and name not in self.faces.drawn]

    def draw(self, names: Iterable[str]) -> bool:
        """Gives whether a picture that was on show has changed."""
        changed = False
        for name in self.undrawn(names):
            assert self.faces
            before = self.faces.shown.get(name)
            self.faces.draw(self.reading.cards[name])
            changed |= before not in (None, self.faces.shown[name])
        return changed

    def step(self) -> None:
        """One card, one document, or the checks on the whole. If it is cancelled, it can be run again."""
        assert self.faces
        if self.position < len(self._cards):
            self.faces.draw(self._cards[self.position])
            self.position += 1
        elif self._unset:
            self._typeset(self.faces.materials, self._unset[-1], self._printer)
            self._unset.pop()
        else:
            self._finish()
            self.finished = True

    def drawn(self) -> "DrawnGame":
        """Every card drawn and checked, with a report of its own."""
        from cardgen.jobs.drawn_game import draw_cards

        assert self.faces
        if self._drawn is None:
            self._drawn = draw_cards(self.faces.materials, self.faces.drawing)
        report = Report(self._drawn.game.allow)
        report.add(self._drawn.report.diagnostics)
        return replace(self._drawn, report=report, reads=set(self._drawn.reads))

    def documents(self, drawn: "DrawnGame", printer: Printer) -> "dict[str, Typeset]":
        from cardgen.jobs.documents import set_documents

        return set_documents(drawn, printer, partial(self._typeset, drawn.materials))

    def _typeset(self, materials: Materials, document: Document, printer: Printer) -> "Typeset":
        from cardgen.document.pages import typeset

        stamps, key = self.reading.stamps, (repr(document), printer.size, printer.margin)
        found, stamp = self._documents.get(key, (None, None))
        if found and stamp == stamps.of(found.reads):
            return found
        tell = listener.get()
        token = pulse.set(partial(tell, msg("Setting the documents"), 0, 1) if tell else None)
        try:
            found = typeset(materials, document, printer)
        finally:
            pulse.reset(token)
        if len(self._documents) >= _DOCUMENTS_KEPT:
            self._documents.clear()
        self._documents[key] = found, stamps.of(found.reads)
        return found

    def _finish(self) -> None:
        """The checks that `build` makes, and the pages that it would write."""
        files = {name: shown._replace(stale=True) for name, shown in self.files.items()}
        try:
            drawn = self.drawn()
        except CardgenError as error:
            found = error.diagnostics
        else:
            self.boxes = {box.id: self._box(drawn, box) for box in boxes_of(drawn.game)}
            files = self._files(drawn, files)
            found = drawn.report.diagnostics
        known = set(self._early)
        self._late, self.files = [each for each in found if each not in known], files

    def _box(self, drawn: "DrawnGame", box: Component) -> ShownBox:
        """One with a fault keeps its last good panels. `preflight` is the one to report it."""
        from cardgen.jobs.boxes import draw_box

        aside, shown = drawn.aside(), ShownBox({})
        with aside.report.catching():
            shown = ShownBox(draw_box(aside, box, self._printer))
        return self.boxes[box.id]._replace(stale=True) if aside.report.failed and box.id in self.boxes else shown

    def _files(self, drawn: "DrawnGame", last: dict[str, ShownFile]) -> dict[str, ShownFile]:
        from cardgen.jobs.preflight import preflight

        documents = self.documents(drawn, self._printer)
        with drawn.report.catching():
            preflight(drawn, self._printer, documents)
        declared = [document.id for document in drawn.game.documents]
        files = {name: shown for name, shown in last.items() if name not in declared}
        spoilt = drawn.faulty or any(box.stale for box in self.boxes.values())
        if not (files and spoilt):
            with drawn.report.catching(drawn.game.decks[0].place):
                files = {name: ShownFile(pages, self.reading.stale) for name, pages in self._sheets(drawn) if pages}
        for name in declared:
            document = documents.get(name)
            sound = document and all(found.severity != "error" for found in document.diagnostics)
            if name in last and not sound:
                files[name] = last[name]
            elif document:
                files[name] = ShownFile(document.pages)
        return files

    def _sheets(self, drawn: "DrawnGame") -> Iterable[tuple[str, list[Page]]]:
        """A box that cannot be printed is reported and left out."""
        from cardgen.jobs.boxes import box_sheets
        from cardgen.jobs.cards import lay_out
        from cardgen.jobs.ink import check_ink

        run = lay_out(drawn, drawn.counts, self._printer)
        if self.edition.mono and not drawn.report.failed:
            check_ink(drawn, run.printer)
        sheets = run.files()
        for box in boxes_of(drawn.game):
            with drawn.report.catching(box.place):
                sheets[box.id] = box_sheets(drawn, box, self._printer, 1)
        return sheets.items()


def boxes_of(game: Game | None) -> list[Component]:
    return [deck for deck in game.decks if deck.shape == "box"] if game else []
