"""Runs a document's Jinja, with the functions that only documents have."""

import re
from collections.abc import Mapping
from functools import cache
from itertools import count

from cardgen.document.blocks import Block, Figure, Switch
from cardgen.document.inline import from_data
from cardgen.document.markdown import CALL, MarkdownReader
from cardgen.layout.compositor import Compositor
from cardgen.load import kinds
from cardgen.model import limits
from cardgen.model.diagnostics import Place
from cardgen.model.game import Named
from cardgen.template.sandbox import compile_document


def read_blocks(text: str, name: str, shop: Compositor, variables: Mapping[str, object]) -> list[Block]:
    calls: list[Block] = []
    spent, sections = shop.spent, count(1)

    @cache
    def place_of(function: str, first: str) -> Place:
        """Where a call was typed, as nearly as its first argument tells."""
        found = re.search(rf"{function}\(\s*['\"]{re.escape(first[:20])}", text) or re.search(rf"{function}\(", text)
        return Place(name, text.count("\n", 0, found.start()) + 1 if found else 1)

    def warn(message: object) -> str:
        with shop.on(place_of("warn", kinds.text(message))):
            return shop.authors_warning(message)

    def call(block: Block) -> str:
        calls.append(block)
        return CALL.format(len(calls) - 1)

    def figure(
        template: object, /, caption: object = "", bookmark: object = "", span: object = None, **own: object
    ) -> str:
        named = Named(kinds.NAME.read(template), place_of("figure", str(template)))
        frame = shop.figure(named, {**variables, **own})
        limits.DOCUMENT_ELEMENTS.check(shop.spent - spent)
        wide = None if span is None else bool(span)
        return call(Figure(named.place, frame, caption=kinds.text(caption), bookmark=kinds.text(bookmark), span=wide))

    def section(section_id: object = "") -> str:
        limits.PAGES.check(next(sections))
        return call(Switch("section", kinds.text(section_id)))

    def columns(number: object = None) -> str:
        return call(Switch("columns", columns=None if number is None else kinds.choice(1, 2, 3).read(number)))

    scope = {**shop.scope, **variables, "figure": figure, "section": section, "columns": columns, "warn": warn}
    lines = compile_document(text, name, from_data)(scope)
    return MarkdownReader(lines, name, calls, shop.report).read()
