"""From Markdown with Jinja to blocks."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from cardgen.document.blocks import Block, Figure, Listing, Panel, Prose, Rule, Switch, Table
from cardgen.document.inline import from_data, to_markup
from cardgen.layout.compositor import Compositor
from cardgen.load import kinds
from cardgen.model import limits
from cardgen.model.diagnostics import NOWHERE, Fault, Place
from cardgen.model.game import Named
from cardgen.template.sandbox import compile_document
from cardgen.text.markup import escape

# A call such as figure() leaves this in the text. They are noncharacters, which no document has of its own.
_CALL = re.compile("\ufdd0([0-9]+)\ufdd1")
_PICTURE = re.compile(r"!\[([^\[\]]*)\]\(<?([^()<>]+)>?\)")
# The inline rules are off because cards' markup, with furigana, takes their place.
_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "maxNesting": 4 * limits.NESTING.most})
    .enable("table")
    .disable(["inline", "text_join", "reference"])
)


def read_blocks(text: str, name: str, shop: Compositor, variables: Mapping[str, object]) -> list[Block]:
    calls: list[Block] = []
    spent = shop.spent

    def call(block: Block) -> str:
        calls.append(block)
        return f"\ufdd0{len(calls) - 1}\ufdd1"

    def figure(
        template: object, /, caption: object = "", bookmark: object = "", span: object = None, **own: object
    ) -> str:
        named = Named(kinds.NAME.read(template), Place(name, _line_of(text, str(template))))
        frame = shop.figure(named, {**variables, **own})
        limits.DOCUMENT_ELEMENTS.check(shop.spent - spent)
        wide = None if span is None else bool(span)
        return call(Figure(named.place, frame, caption=kinds.text(caption), bookmark=kinds.text(bookmark), span=wide))

    def section(section_id: object = "") -> str:
        return call(Switch("section", NOWHERE, kinds.text(section_id)))

    def columns(count: object = None) -> str:
        return call(Switch("columns", NOWHERE, columns=None if count is None else kinds.choice(1, 2, 3).read(count)))

    scope = {**shop.scope, **variables, "figure": figure, "section": section, "columns": columns}
    lines = compile_document(text, name, from_data)(scope)
    return _Reader(lines, name, calls).blocks(SyntaxTreeNode(_MARKDOWN.parse("\n".join(line for _, line in lines))), 0)


def _line_of(text: str, template: str) -> int:
    found = re.search(rf"figure\(\s*['\"]{re.escape(template)}['\"]", text) or re.search(r"figure\(", text)
    return text.count("\n", 0, found.start()) + 1 if found else 1


class _Reader:
    def __init__(self, lines: list[tuple[int, str]], name: str, calls: list[Block]) -> None:
        self.lines, self.name, self.calls = lines, name, calls

    def blocks(self, parent: SyntaxTreeNode, depth: int) -> list[Block]:
        return [block for node in parent.children for block in self.block(node, depth)]

    def block(self, node: SyntaxTreeNode, depth: int) -> Iterator[Block]:
        place = Place(self.name, self.lines[min(node.map[0], len(self.lines) - 1)][0] if node.map else 1)
        limits.NESTING.check(depth * 4, place)
        match node.type:
            case "heading":
                yield Prose(self.inline(node, place), place, min(int(node.tag[1]), 3))
            case "paragraph":
                yield from self.paragraph(node.children[0].content, place, depth)
            case "bullet_list" | "ordered_list":
                start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                yield Listing([self.blocks(item, depth + 1) for item in node.children], start)
            case "blockquote":
                yield Panel(self.blocks(node, depth + 1))
            case "table":
                yield self.table(node, place)
            case "hr":
                yield Rule()
            case _:
                yield from self.paragraph(escape(node.content).replace("\n", "<br>"), place, depth)

    def paragraph(self, source: str, place: Place, depth: int) -> Iterator[Block]:
        for index, part in enumerate(_CALL.split(source)):
            if index % 2 and int(part) < len(self.calls):
                if depth and isinstance(self.calls[int(part)], Switch):
                    hint = "put it on a line of its own, with an empty line before it"
                    raise Fault("document", "section() or columns() is inside a list or a panel", hint, place)
                yield self.calls[int(part)]
            elif picture := _PICTURE.fullmatch(part.strip()):
                yield Figure(place, src=unquote(picture[2]), caption=to_markup(picture[1]))
            elif text := to_markup(part.strip()):
                yield Prose(text, place)

    def inline(self, node: SyntaxTreeNode, place: Place) -> str:
        if _CALL.search(source := node.children[0].content):
            hint = "put it on a line of its own, between empty lines; [[card:ID]] shows a card inside text"
            raise Fault("document", "a figure or section is inside a heading or a table", hint, place)
        return to_markup(source)

    def table(self, node: SyntaxTreeNode, place: Place) -> Table:
        rows = [row for part in node.children for row in part.children]
        for row in rows[1:]:
            number, line = self.lines[row.map[0] if row.map else 0]
            # Markdown drops extra cells without a word.
            if len(re.split(r"(?<!\\)\|", line.strip().strip(">| "))) > len(rows[0].children):
                hint = "add a column to the header, or write \\| for a bar inside a cell"
                raise Fault(
                    "document", "this row has more cells than the table's header", hint, Place(self.name, number)
                )
        aligns = [str(cell.attrs.get("style", "left")).rpartition(":")[2] for cell in rows[0].children]
        return Table([[self.inline(cell, place) for cell in row.children] for row in rows], aligns, place)
