"""The pages that each group is handed, and the teacher's lesson. None is given out that is false for the pack."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from cardgen.jobs.documents import REFEREE
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.load.source import read_text
from cardgen.model.frame import Page
from cardgen.model.game import Document, Game, Rule
from cardgen.model.printer import Printer
from cardgen.model.values import in_language
from cardgen.runtime.codes import DOUBTS
from cardgen.runtime.messages import msg

if TYPE_CHECKING:
    from cardgen.document.pages import Typeset


class Handouts:
    """For the rules `in_play`, with the cards of `drawn`, which may be cut down from the `whole` game.

    `checked` has the whole game's documents. `notes` gathers what the teacher is told of those that are left out.
    """

    def __init__(
        self, drawn: DrawnGame, whole: Game, printer: Printer, checked: "Mapping[str, Typeset]", in_play: Sequence[str]
    ) -> None:
        self.notes: list[str] = []
        self._drawn = drawn
        self._whole = whole
        self._printer = printer
        self._checked = checked
        self._in_play = in_play
        self._documents = {document.id: document for document in whole.documents}
        self._set: dict[str, Typeset | None] = {}

    def for_group(self, rule: Rule) -> list[Page]:
        """They print one-sided, since score sheets are cut up and rules are read beside them."""
        names = [named.name for named in rule.handouts]
        names = names or [name for name, document in self._documents.items() if not document.teacher]
        pages: list[Page] = []
        for handout in names:
            name, _, section = handout.partition("/")
            if handout == REFEREE and name not in self._documents:
                from cardgen.jobs.worksheet import referee_pages

                pages += referee_pages(self._drawn, self._printer)
            elif name in self._checked:
                pages += self._pages(name, section)
        return [page._replace(bookmarks=()) for page in pages]

    def lesson(self) -> list[Page]:
        """The teacher's documents. Of one with sections named after rules, only those of the rules in play."""
        pages: list[Page] = []
        for name, found in self._checked.items():
            by_rule = [rule.id for rule in self._whole.rules if rule.id in found.sections]
            sections = [section for section in by_rule if section in self._in_play] if by_rule else [""]
            if self._documents[name].teacher and self._in_play:
                pages += [page for section in sections for page in self._pages(name, section)]
        return pages

    def _pages(self, name: str, section: str) -> list[Page]:
        if name not in self._set:
            self._set[name] = self._for_this_class(self._documents[name])
        if (found := self._set[name]) is None:
            return []
        return found.sections.get(section, []) if section else found.pages

    def _for_this_class(self, document: Document) -> "Typeset | None":
        """Set for its cards, and enlarged to fill its paper. None, if it does not hold for the cards."""
        from cardgen.document.page_layout import plan_page
        from cardgen.document.pages import typeset

        is_whole = self._drawn.game is self._whole
        if is_whole and plan_page(document, self._printer, enlarge=True) == plan_page(document, self._printer):
            return self._checked[document.id]
        variables = {} if is_whole else {"in_play": list(self._in_play)}
        found = typeset(self._drawn.materials, document, self._printer, variables=variables, enlarge=True)
        cause = "" if is_whole else self._why_false(document, found)
        if not cause:
            self._drawn.report.add(found.diagnostics)
            return found
        message = msg("'{id}' is not handed out, as it does not hold for these cards: {cause}")
        message = message.given(id=document.id, cause=cause)
        hint = msg("print the whole pack, or explain the game yourself")
        self._drawn.report.warn("cut-down", message, hint, document.place)
        self.notes.append(msg("Note: {what}.", what=message))
        return None

    def _why_false(self, document: Document, found: "Typeset") -> str:
        total = self._whole.pack_size
        if self._drawn.game.pack_size != total:
            # A count that is typed as plain words cannot follow the pack.
            text = read_text(self._whole.project, str(in_language(document.source, self._drawn.materials.language)))
            if re.search(rf"(?<![\d.]){total}[\s*-]*(cards?\b|枚|まい)", text):
                return msg("it says that there are {total} cards", total=total)
        known = self._checked[document.id].diagnostics
        for fault in found.diagnostics:
            if fault.severity == "error" or (fault.code in (*DOUBTS, "author") and fault not in known):
                return fault.message
        return ""
