"""A game's documents, and the program's own."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from cardgen.build.deck import Deck
from cardgen.model import assets
from cardgen.model.diagnostics import did_you_mean
from cardgen.model.game import Document
from cardgen.model.printer import Printer

if TYPE_CHECKING:
    from cardgen.document.pages import Typeset

# A handout that the program counts from the deck, for a game that has puzzles.
REFEREE = "worksheet/referee"


def set_documents(deck: Deck, printer: Printer) -> "dict[str, Typeset]":
    """By id. One that cannot be set is reported and left out."""
    report, documents = deck.report, {}
    for document in deck.game.documents:
        from cardgen.document.pages import typeset

        with report.catching(document.place):
            documents[document.id] = typeset(deck.shop, document, printer)
    declared = [document.id for document in deck.game.documents]
    for rule in deck.game.rules:
        for handout, place in rule.handouts:
            name, _, section = handout.partition("/")
            if handout == REFEREE and name not in declared:
                continue
            if name not in declared:
                message = f"rule '{rule.id}': there is no document '{name}'"
                report.error("unknown-document", message, did_you_mean(name, declared), place)
            elif section and name in documents and section not in documents[name].sections:
                hint = did_you_mean(section, documents[name].sections, f"start it with {{{{ section('{section}') }}}}")
                report.error("unknown-document", f"rule '{rule.id}': '{name}' has no section '{section}'", hint, place)
    return documents


def set_bundled(deck: Deck, printer: Printer, document: Document, variables: Mapping[str, object]) -> "Typeset":
    """One of the program's own documents, whose `source` is a file among the bundled templates."""
    from cardgen.document.pages import typeset

    text = (assets.TEMPLATES / str(document.source)).read_text(encoding="utf-8")
    return typeset(deck.shop, document, printer, text=text, variables=variables)
