"""Runs a document's Jinja, with the functions that only documents have."""

import re
from collections.abc import Mapping
from functools import cache, partial

from cardgen.document.inline import from_data
from cardgen.document.markdown import CALL, Block, Contents, Figure, FullPage, MarkdownReader, Switch
from cardgen.layout.faces import draw_figure, draw_panel
from cardgen.layout.materials import Materials
from cardgen.load import kinds
from cardgen.model.frame import Frame
from cardgen.model.game import Named
from cardgen.model.units import Size
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Place
from cardgen.runtime.ledger import current, located
from cardgen.template.sandbox import compile_document
from cardgen.template.scope import authors_stop, authors_warning


class DocumentSource:
    """Each call leaves its number in the text. A figure is drawn when it is first set, and then joins `figures`."""

    def __init__(
        self, text: str, name: str, materials: Materials, variables: Mapping[str, object], paper: Size
    ) -> None:
        self._text, self._name, self._materials, self._variables, self._paper = text, name, materials, variables, paper
        self.figures: dict[Frame, None] = {}
        self._calls: list[Block] = []
        self._sections = self._tables = self._elements = 0
        self._place_of = cache(self._search)

    def blocks(self) -> list[Block]:
        # The program's own documents may have variables of these two names.
        scope = {**self._materials.scope, "contents": self.contents, "full_page": self.full_page, **self._variables}
        scope |= {name: getattr(self, name) for name in ("figure", "section", "columns", "warn", "stop")}
        lines = compile_document(self._text, self._name, partial(from_data, self._materials.dialect))(scope)
        return MarkdownReader(lines, self._name, self._calls, self._materials.dialect).read()

    def figure(
        self, template: object, /, caption: object = "", bookmark: object = "", span: object = None, **own: object
    ) -> str:
        named = Named(kinds.NAME.read(template), self._place_of("figure", str(template)))
        drawn, wide = cache(partial(self._draw, named, own, None)), None if span is None else bool(span)
        return self._listed(Figure(named.place, drawn, (), kinds.text(caption), kinds.text(bookmark), wide))

    def full_page(self, template: object, /, **own: object) -> str:
        named = Named(kinds.NAME.read(template), self._place_of("full_page", str(template)))
        return self._listed(FullPage(named.place, partial(self._draw, named, own, self._paper)))

    def section(self, section_id: object = "") -> str:
        self._sections += 1
        limits.PAGES.check(self._sections)
        return self._listed(Switch(Place(self._name), kinds.text(section_id)))

    def columns(self, number: object = None) -> str:
        count = None if number is None else kinds.choice(1, 2, 3).read(number)
        return self._listed(Switch(Place(self._name), columns=count))

    def contents(self, levels: object = 2) -> str:
        self._tables += 1
        limits.CONTENTS.check(self._tables)
        return self._listed(Contents(self._place_of("contents", ""), kinds.choice(1, 2, 3).read(levels)))

    def warn(self, message: object) -> str:
        with located(self._place_of("warn", kinds.text(message))):
            return authors_warning(message)

    def stop(self, message: object, hint: object = "") -> str:
        with located(self._place_of("stop", kinds.text(message))):
            return authors_stop(message, hint)

    def _listed(self, call: Block) -> str:
        self._calls.append(call)
        return CALL.format(len(self._calls) - 1)

    def _search(self, function: str, first: str) -> Place:
        """Where a call was typed, as nearly as its first argument tells."""
        calls = list(re.finditer(rf"{function}\(\s*['\"]?", self._text))
        calls = [call for call in calls if self._text.startswith(first[:20], call.end())] or calls
        start = calls[0].start() if calls else 0
        return Place(self._name, self._text.count("\n", 0, start) + 1)

    def _draw(self, template: Named, own: Mapping[str, object], paper: Size | None) -> Frame:
        names = {**self._variables, **own}
        if paper:
            drawing = draw_panel(self._materials, template, paper, names)
        else:
            drawing = draw_figure(self._materials, template, names)
            self.figures[drawing.frame] = None
        current().found.extend(drawing.diagnostics)
        current().reads.extend(drawing.reads)
        self._elements += drawing.elements
        limits.DOCUMENT_ELEMENTS.check(self._elements, template.place)
        return drawing.frame
