"""Runs a document's Jinja, with the functions that only documents have, and then draws the figures that it named."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from cardgen.document.blocks import Block, Contents, Figure, FullPage, Switch
from cardgen.document.inline import from_data
from cardgen.document.markdown import CALL, MarkdownReader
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


class _Undrawn(NamedTuple):
    """A figure that is still to be drawn, or with no `figure`, a full page."""

    figure: Figure | None
    template: Named
    arguments: Mapping[str, object]


_Call = Switch | Contents | _Undrawn


class _Functions:
    """What a document's Jinja can call. Each call is only listed, and leaves its number in the text."""

    def __init__(self, text: str, name: str) -> None:
        self.calls: list[_Call] = []
        self._text = text
        self._name = name
        self._sections = 0
        self._tables = 0
        self._place_of = cache(self._search)

    def figure(
        self, template: object, /, caption: object = "", bookmark: object = "", span: object = None, **own: object
    ) -> str:
        named = Named(kinds.NAME.read(template), self._place_of("figure", str(template)))
        wide = None if span is None else bool(span)
        figure = Figure(named.place, caption=kinds.text(caption), bookmark=kinds.text(bookmark), span=wide)
        return self._listed(_Undrawn(figure, named, own))

    def full_page(self, template: object, /, **own: object) -> str:
        named = Named(kinds.NAME.read(template), self._place_of("full_page", str(template)))
        return self._listed(_Undrawn(None, named, own))

    def section(self, section_id: object = "") -> str:
        self._sections += 1
        limits.PAGES.check(self._sections)
        return self._listed(Switch("section", kinds.text(section_id)))

    def columns(self, number: object = None) -> str:
        count = None if number is None else kinds.choice(1, 2, 3).read(number)
        return self._listed(Switch("columns", columns=count))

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

    def _listed(self, call: _Call) -> str:
        self.calls.append(call)
        return CALL.format(len(self.calls) - 1)

    def _search(self, function: str, first: str) -> Place:
        """Where a call was typed, as nearly as its first argument tells."""
        found = re.search(rf"{function}\(\s*['\"]{re.escape(first[:20])}", self._text)
        found = found or re.search(rf"{function}\(", self._text)
        if not found:
            return Place(self._name, 1)
        return Place(self._name, self._text.count("\n", 0, found.start()) + 1)


def read_blocks(
    text: str, name: str, materials: Materials, variables: Mapping[str, object], paper: Size
) -> tuple[list[Block], tuple[Frame, ...]]:
    """The blocks, and each distinct figure that was drawn for them."""
    functions = _Functions(text, name)
    scope = {**materials.scope, "contents": functions.contents, "full_page": functions.full_page, **variables}
    scope |= {name: getattr(functions, name) for name in ("figure", "section", "columns", "warn", "stop")}
    lines = compile_document(text, name, partial(from_data, materials.dialect))(scope)
    called = _drawn(functions.calls, materials, variables, paper)
    figures = dict.fromkeys(block.frame for block in called if isinstance(block, Figure) and block.frame)
    return MarkdownReader(lines, name, called, materials.dialect).read(), tuple(figures)


def _drawn(calls: list[_Call], materials: Materials, variables: Mapping[str, object], paper: Size) -> list[Block]:
    blocks: list[Block] = []
    ledger = current()
    elements = 0
    for call in calls:
        if not isinstance(call, _Undrawn):
            blocks.append(call)
            continue
        names = {**variables, **call.arguments}
        if call.figure:
            drawing = draw_figure(materials, call.template, names)
            blocks.append(replace(call.figure, frame=drawing.frame))
        else:
            drawing = draw_panel(materials, call.template, paper, names)
            blocks.append(FullPage(drawing.frame, call.template.place))
        ledger.found += drawing.diagnostics
        ledger.reads += drawing.reads
        elements += drawing.elements
        limits.DOCUMENT_ELEMENTS.check(elements, call.template.place)
    return blocks
