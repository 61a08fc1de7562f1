"""The last checks before a deck goes on paper, which `build` and `class` share."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from cardgen.build.deck import Deck
from cardgen.build.documents import set_documents
from cardgen.impose.grid import plan_grid
from cardgen.model.diagnostics import Fault
from cardgen.model.printer import Printer

if TYPE_CHECKING:
    from cardgen.document.pages import Typeset


def preflight(
    deck: Deck, printer: Printer, documents: "Mapping[str, Typeset] | None" = None
) -> "Mapping[str, Typeset]":
    """Raises every error found so far. Returns the documents, which it sets unless they are given."""
    try:
        plan_grid(deck.game.card_size, printer)
    except Fault as fault:
        deck.report.add(fault.diagnostics, deck.game.places["card_size"])
        # Paper that is too small for a card would only add the same fault for each document.
        documents = {}
    if documents is None:
        documents = set_documents(deck, printer)
    deck.check_themes()
    deck.report.stop_on_errors()
    return documents
