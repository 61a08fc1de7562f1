"""Markdown's blocks as ours."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from cardgen.document.blocks import Block, Figure, Listing, Panel, Prose, Rule, Switch, Table
from cardgen.document.inline import BREAK, COMMENT, MARKDOWN, to_markup, unsupported
from cardgen.model import limits
from cardgen.model.diagnostics import Fault, Place
from cardgen.model.ledger import warn
from cardgen.model.messages import msg
from cardgen.text.markup import escape

# A call such as figure() leaves its number between these. They are noncharacters, which no document has of its own.
CALL = "\ufdd0{}\ufdd1"
_CALL = re.compile(CALL.format("([0-9]+)"))
_FRONT_MATTER = re.compile(r"---\n[\w-]+:.*?\n---\n", re.DOTALL)


class MarkdownReader:
    """`lines` pairs each line with its line in the file `name`. `calls` holds the blocks that Jinja made.

    `rich` markup is that of format 2.
    """

    def __init__(self, lines: list[tuple[int, str]], name: str, calls: list[Block], rich: bool) -> None:
        self.lines, self.name, self.calls, self.rich = lines, name, calls, rich

    def read(self) -> list[Block]:
        text = "\n".join(line for _, line in self.lines)
        if front := _FRONT_MATTER.match(text):
            text = "\n" * front[0].count("\n") + text[front.end() :]
        return self.blocks(SyntaxTreeNode(MARKDOWN.parse(text, {"rich": self.rich})), 0)

    def blocks(self, parent: SyntaxTreeNode, depth: int) -> list[Block]:
        return [block for node in parent.children for block in self.block(node, depth)]

    def block(self, node: SyntaxTreeNode, depth: int) -> Iterator[Block]:
        place = Place(self.name, self.lines[min(node.map[0], len(self.lines) - 1)][0] if node.map else 1)
        limits.NESTING.check(depth * 4, place)
        match node.type:
            case "heading":
                yield Prose(self.one_line(node, place), place, min(int(node.tag[1]), 3))
            case "paragraph":
                yield from self.paragraph(self.inline(node, place), place, depth)
            case "bullet_list" | "ordered_list":
                start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                yield Listing([self.blocks(item, depth + 1) for item in node.children], start)
            case "blockquote":
                yield Panel(self.blocks(node, depth + 1))
            case "table":
                yield self.table(node, place)
            case "hr":
                yield Rule()
            case "html_block":
                if rest := BREAK.sub("", COMMENT.sub("", node.content)).strip():
                    hint = msg("use Markdown; leave an empty line after a comment, and write \\< to print the sign")
                    raise Fault("document", msg("HTML cannot be printed: '{text}'", text=rest[:30]), hint, place)
            case _:
                yield from self.prose(escape(node.content).strip("\n"), place, depth)

    def inline(self, node: SyntaxTreeNode, place: Place) -> list[Token]:
        tokens = node.children[0].to_tokens()[0].children or []
        if typed := unsupported(tokens):
            hint = msg("it is not part of the markup; a backslash before the sign silences this")
            warn("markdown", msg("'{text}' prints as it is typed", text=typed), hint, place)
        return tokens

    def paragraph(self, tokens: Sequence[Token], place: Place, depth: int) -> Iterator[Block]:
        """A picture with a line to itself is a figure, and any other is an icon."""

        def alone(index: int) -> bool:
            beside = [*tokens[max(index - 1, 0) : index], *tokens[index + 1 : index + 2]]
            return tokens[index].type == "image" and all(token.type.endswith("break") for token in beside)

        for is_figure, indices in groupby(range(len(tokens)), alone):
            run = [tokens[index] for index in indices]
            if is_figure:
                src = MARKDOWN.normalizeLinkText(str(run[0].attrs["src"]))
                beside = posixpath.join(posixpath.dirname(self.name), src) if "://" not in src else src
                yield Figure(place, sources=(beside, src), caption=to_markup(run[0].children or [], self.rich))
            else:
                yield from self.prose(to_markup(run, self.rich), place, depth)

    def prose(self, markup: str, place: Place, depth: int) -> Iterator[Block]:
        for index, part in enumerate(_CALL.split(markup)):
            if index % 2 and int(part) < len(self.calls):
                if depth and isinstance(self.calls[int(part)], Switch):
                    hint = msg("put it on a line of its own, with an empty line before it")
                    raise Fault("document", msg("section() or columns() is inside a list or a panel"), hint, place)
                yield self.calls[int(part)]
            elif part.strip():
                yield Prose(part.strip(), place)

    def one_line(self, node: SyntaxTreeNode, place: Place) -> str:
        if _CALL.search(markup := to_markup(self.inline(node, place), self.rich)):
            hint = msg("put it on a line of its own, between empty lines; [[card:ID]] shows a card inside text")
            raise Fault("document", msg("a figure or section is inside a heading or a table"), hint, place)
        return markup

    def table(self, node: SyntaxTreeNode, place: Place) -> Table:
        rows = [row for part in node.children for row in part.children]
        for row in rows[1:]:
            number, line = self.lines[row.map[0] if row.map else 0]
            # Markdown drops extra cells without a word.
            if len(re.split(r"(?<!\\)\|", line.strip().strip(">| "))) > len(rows[0].children):
                hint = msg("add a column, or write \\| for a bar in a cell")
                raise Fault("document", msg("this row has more cells than the header"), hint, Place(self.name, number))
        aligns = [str(cell.attrs.get("style", "start")).rpartition(":")[2] for cell in rows[0].children]
        return Table([[self.one_line(cell, place) for cell in row.children] for row in rows], aligns, place)
