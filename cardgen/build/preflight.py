"""The last checks before a game's files are made. Every job makes the same ones."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from cardgen.build.deck import Deck
from cardgen.build.documents import set_documents
from cardgen.impose.plan import plan_layout
from cardgen.model.diagnostics import Fault, Report
from cardgen.model.printer import Printer

if TYPE_CHECKING:
    from cardgen.document.pages import Typeset


def preflight(
    deck: Deck, printer: Printer | None, documents: "Mapping[str, Typeset] | None" = None
) -> "Mapping[str, Typeset]":
    """Raises every error found so far. Returns the documents, which it sets unless they are given.

    A job that prints neither the cards on paper nor the game's documents, such as an export, has no `printer`.
    """
    if printer and not _fits(deck, printer):
        # Paper that is too small for a card would only add the same fault for each document.
        documents = {}
    elif documents is None:
        documents = set_documents(deck, printer) if printer else _unprinted_documents(deck)
    _check_boxes(deck, printer or Printer())
    deck.check_unused()
    deck.report.stop_on_errors()
    return documents


def _check_boxes(deck: Deck, printer: Printer) -> None:
    for component in deck.game.decks:
        if component.shape == "box":
            from cardgen.build.boxes import draw_box

            with deck.report.catching(component.place):
                draw_box(deck, component, printer)


def _fits(deck: Deck, printer: Printer) -> bool:
    fits = True
    for deck_id in dict.fromkeys(card.deck for card in deck.game.cards if card.count):
        component = deck.game.deck(deck_id)
        try:
            plan_layout(component.size, printer, component.shape)
        except Fault as fault:
            deck.report.add(fault.diagnostics, component.places["card_size"])
            fits = False
    return fits


def _unprinted_documents(deck: Deck) -> "Mapping[str, Typeset]":
    """A fault in a document is told, but does not stop a job that prints none."""
    aside = replace(deck, report=Report())
    documents = set_documents(aside, Printer())
    deck.report.add(replace(found, severity="warning") for found in aside.report.diagnostics)
    return documents
