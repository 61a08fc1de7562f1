"""What an order from the form comes to, and its files."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from cardgen.build.cards import lay_out
from cardgen.build.class_plan import plan_class
from cardgen.build.class_set import ClassRequest, class_batch, lay_out_class
from cardgen.build.deck import draw_deck
from cardgen.build.pack import pack_batch
from cardgen.impose.grid import fits, plan_grid
from cardgen.model import limits
from cardgen.model.diagnostics import CardgenError, Report
from cardgen.model.frame import Frame
from cardgen.model.game import Game
from cardgen.model.units import PAPERS
from cardgen.preview.describe import Json
from cardgen.preview.form import Order, WrongEntries
from cardgen.preview.proof import Proof

FAULTY = {"game": {"why": "faulty"}}


def estimate(proof: Proof, order: Order) -> tuple[Json, list[Frame]]:
    """The figures, and the sides of the first sheet."""
    if not proof.deck:
        raise WrongEntries(FAULTY)
    with _explained(proof.deck.game, order):
        plan_grid(proof.deck.game.card_size, order.printer)
        documents = proof.documents(proof.deck)
        if proof.deck.report.failed and not proof.documents_failed:
            raise WrongEntries(FAULTY)
        # A document may fail on this paper alone, where the gallery would not show it.
        proof.deck.report.stop_on_errors()
        # What is wrong with this order must not stay in the proof's report.
        deck = replace(proof.deck, report=Report())
        if order.request:
            laid = lay_out_class(deck, order.printer, order.request, documents)
            run, figures = laid.cards, laid.figures
        else:
            run = lay_out(deck, deck.counts, order.printer, packs=order.copies, save_paper=order.save_paper)
            files = [
                {"name": f"{name}.pdf", "kind": "cards", "pages": len(pages)} for name, pages in run.files().items()
            ]
            files += [
                {"name": f"{name}.pdf", "kind": "document", "pages": len(d.pages)} for name, d in documents.items()
            ]
            figures = {"packs": order.copies, "sheets": len(run.sheets), "files": files, "rules": []}
        deck.report.stop_on_errors()
    notes = {
        "paper": run.printer.paper_name,
        "sides": run.printer.sides,
        "loose_sides": run.loose_sides,
        "near_edge": any(found.code == "back-offset" for found in deck.report.diagnostics),
    }
    return figures | notes, [page.frame for sheet in run.sheets[:1] for page in sheet if page]


def archive(game: Game, order: Order) -> tuple[str, bytes, int]:
    """A zip of what the command line would write and warn of: its name, its contents and the number of warnings."""
    with _explained(game, order):
        deck = draw_deck(game, order.edition)
        if order.request:
            batch = class_batch(lay_out_class(deck, order.printer, order.request))
        else:
            batch = pack_batch(deck, order.printer, copies=order.copies, save_paper=order.save_paper)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as zipped:
        for product in batch.products:
            zipped.writestr(product.name, product.data)
        if batch.warnings:
            zipped.writestr("warnings.txt", "".join(f"{found}\n" for found in batch.warnings))
    return f"{batch.folder.replace('/', '-')}.zip", file.getvalue(), len(batch.warnings)


@contextmanager
def _explained(game: Game, order: Order) -> Iterator[None]:
    """Lays the engine's refusals to the fields that caused them."""
    try:
        yield
    except CardgenError as error:
        first = next(found for found in error.diagnostics if found.severity == "error")
        code, request = first.code, order.request
        if code == "students" and request:
            fields: dict[str, Json] = {"students": {"why": "groups", "near": _nearest_classes(game, request)}}
        elif code == "group-size":
            fields = {"group_size": {"why": "group_size"}}
        elif code == "paper":
            papers = [name.capitalize() for name in PAPERS if fits(game.card_size, order.printer, paper=name)]
            fields = {"paper": {"why": "paper", "papers": [p for p in papers if p != order.printer.paper_name]}}
        elif code == "back-offset":
            right, down = map(abs, order.printer.back_offset)
            fields = {"right" if right >= down else "down": {"why": "offPaper"}}
        elif code == "limit" and not first.file:
            fields = {"students" if request else "copies": {"why": "tooMuch"}}
        else:
            fields = {"game": {"why": "refused", "message": str(first)[:400]}}
        raise WrongEntries(fields) from None


def _nearest_classes(game: Game, request: ClassRequest) -> list[int]:
    def works(students: int) -> bool:
        try:
            return bool(plan_class(game, students, request.rule, request.group_size))
        except CardgenError:
            return False

    fewer, more = range(request.students, 0, -1), range(request.students, limits.STUDENTS.most + 1)
    return [found for sizes in (fewer, more) if (found := next(filter(works, sizes), None))]
