"""The last checks before a game's files are made. Every job makes the same ones."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from cardgen.impose.sheets import plan_layout
from cardgen.jobs.documents import set_documents
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.model.game import Document
from cardgen.model.printer import Printer
from cardgen.runtime.codes import DOUBTS
from cardgen.runtime.diagnostics import Fault, Report

if TYPE_CHECKING:
    from cardgen.document.pages import Typeset


def preflight(
    drawn: DrawnGame,
    printer: Printer | None,
    documents: "Mapping[str, Typeset] | None" = None,
    set_part: "Callable[[Document, Printer], Typeset] | None" = None,
) -> "Mapping[str, Typeset]":
    """Raises every error found so far. Returns the documents, which it sets unless they are given.

    A job that prints neither the cards on paper nor the game's documents, such as an export, has no `printer`.
    One that prints only parts of the documents gives the function that sets a document's part.
    """
    if printer and not _fits(drawn, printer):
        # Paper that is too small for a card would only add the same fault for each document.
        documents = {}
    elif documents is None and printer and not drawn.is_partial:
        documents = set_documents(drawn, printer, set_part)
        if set_part and _has_unused(drawn):
            # The parts that were left out may be the ones that use it.
            set_documents(drawn, printer)
    elif documents is None:
        documents = _sound_documents(drawn, printer or Printer())
    _check_boxes(drawn, printer or Printer())
    drawn.check_unused()
    drawn.report.stop_on_errors()
    if drawn.materials.edition.draft:
        drawn.mark_doubted()
    return documents


def _has_unused(drawn: DrawnGame) -> bool:
    aside = drawn.aside()
    aside.check_unused()
    return bool(aside.report.diagnostics)


def _check_boxes(drawn: DrawnGame, printer: Printer) -> None:
    for box in drawn.game.boxes:
        from cardgen.jobs.boxes import draw_box

        can_spare = drawn.is_partial and box.id not in drawn.only
        own = drawn.aside() if can_spare else drawn
        with own.report.catching(box.place):
            draw_box(own, box, printer)
        if can_spare and _told_as_advice(own.report, drawn):
            drawn.faulty_boxes.add(box.id)


def _fits(drawn: DrawnGame, printer: Printer) -> bool:
    fits = True
    for deck_id in dict.fromkeys(card.deck for card in drawn.game.cards if card.count):
        component = drawn.game.deck(deck_id)
        try:
            plan_layout(component.size, printer, component.shape)
        except Fault as fault:
            drawn.report.add(fault.diagnostics, component.places["card_size"])
            fits = False
    return fits


def _sound_documents(drawn: DrawnGame, printer: Printer) -> "Mapping[str, Typeset]":
    """For a job that is about cards alone. A document's fault is told, and leaves only that document out."""
    aside = drawn.aside()
    documents = set_documents(aside, printer)
    faults = _told_as_advice(aside.report, drawn)
    return {
        name: document
        for name, document in documents.items()
        if faults.isdisjoint((found.code, found.message) for found in document.diagnostics)
    }


def _told_as_advice(aside: Report, drawn: DrawnGame) -> set[tuple[str, str]]:
    """Hands its findings on to the job. Returns the code and message of each that would have stopped it."""
    faults = set()
    for found in aside.diagnostics:
        if found.severity == "error" or (found.code in DOUBTS and not drawn.materials.edition.draft):
            faults.add((found.code, found.message))
            found = replace(found, code="unprinted", severity="warning")
        drawn.report.add([found])
    return faults
