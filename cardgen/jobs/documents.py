"""A game's documents, and the program's own."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from cardgen.check.faces import check_figure, check_panel
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.model.game import Document, Named
from cardgen.model.printer import Printer
from cardgen.runtime import assets
from cardgen.runtime.diagnostics import did_you_mean
from cardgen.runtime.ledger import current, note
from cardgen.runtime.messages import msg
from cardgen.text.markup import as_markup

if TYPE_CHECKING:
    from cardgen.document.pages import Typeset

# A handout that the program counts from the deck, for a game that has puzzles.
REFEREE = "worksheet/referee"


def set_documents(
    drawn: DrawnGame, printer: Printer, remembered: "Callable[[Document, Printer], Typeset] | None" = None
) -> "dict[str, Typeset]":
    """By id. One that cannot be set is reported and left out. `remembered` stands in for setting each anew."""
    report, documents = drawn.report, {}
    for document in drawn.game.documents:
        found = _noted(drawn, remembered(document, printer)) if remembered else _typeset(drawn, document, printer)
        if found.sections:
            documents[document.id] = found
    declared = [document.id for document in drawn.game.documents]
    for rule in drawn.game.rules:
        for handout, place in rule.handouts:
            name, _, section = handout.partition("/")
            if handout == REFEREE and name not in declared:
                continue
            if name not in declared:
                message = msg("rule '{rule}': there is no document '{name}'", rule=rule.id, name=name)
                report.error("unknown-document", message, did_you_mean(name, declared), place)
            elif section and name in documents and section not in documents[name].sections:
                otherwise = msg("start it with {{ section('{section}') }}", section=section)
                hint = did_you_mean(section, documents[name].sections, otherwise)
                message = msg("rule '{rule}': '{name}' has no section '{section}'")
                message = message.given(rule=rule.id, name=name, section=section)
                report.error("unknown-document", message, hint, place)
    return documents


def set_bundled(drawn: DrawnGame, printer: Printer, document: Document, variables: Mapping[str, object]) -> "Typeset":
    """One of the program's own documents, whose `source` is a file among the bundled templates."""
    text = (assets.TEMPLATES / str(document.source)).read_text(encoding="utf-8")
    found = _typeset(drawn, document, printer, text=text, variables=variables, enlarge=document.teacher)
    if not found.pages:
        drawn.report.stop_on_errors()
    return found


def markup_of(drawn: DrawnGame, words: object) -> str:
    """A title or a name of the game's, in the edition's language, for one of the program's own templates."""
    materials = drawn.materials
    return as_markup(str(materials.translator.value(words, drawn.game.places["title"])), materials.dialect)


def _typeset(drawn: DrawnGame, document: Document, printer: Printer, **own: Any) -> "Typeset":
    from cardgen.document.pages import typeset

    return _noted(drawn, typeset(drawn.materials, document, printer, **own))


def _noted(drawn: DrawnGame, found: "Typeset") -> "Typeset":
    from cardgen.check.document_colours import check_document_colours

    with drawn.recording():
        note(found.diagnostics)
        for figure in found.figures:
            note(check_figure(figure))
        for page in found.full_pages:
            note(check_panel(drawn.materials, Named(""), page, notch=None))
        if found.pages:
            check_document_colours(drawn.materials, found.pages)
        current().reads.extend(found.reads)
    return found
