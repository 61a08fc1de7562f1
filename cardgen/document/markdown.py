"""Markdown's blocks as ours."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from cardgen.document import swallowed
from cardgen.document.blocks import (
    Block,
    Contents,
    Divider,
    Figure,
    FigureRow,
    FullPage,
    ItemList,
    Panel,
    Prose,
    Switch,
    TableBlock,
)
from cardgen.document.inline import BREAK, COMMENT, MARKDOWN, shielded, to_markup, unshielded, unsupported
from cardgen.load import kinds
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, Fault, Place
from cardgen.runtime.ledger import warn
from cardgen.runtime.messages import msg
from cardgen.text.markup import Dialect, escape

# A call such as figure() leaves its number between these. They are noncharacters, which no document has of its own.
CALL = "\ufdd0{}\ufdd1"
_CALL = re.compile(CALL.format("([0-9]+)"))
_FRONT_MATTER = re.compile(r"---\n[\w-]+:.*?\n---\n", re.DOTALL)
# As pandoc has it, straight after a picture.
_WIDTH = re.compile(r"""\{ *width *[=:] *["']?([^{}]*?)["']? *\}""")
_SHARE = kinds.number(1, 100)
_LENGTH = kinds.length(1, 2000)
# What was meant as a heading or a table, and how to make it one. A single # may also start a number.
_NOT_TAKEN = {
    r"(?m)^ *((?:#{2,6}[^\s#]|#{1,6}\u3000|＃{1,6}\D).*)$|\A(#[^\W\d][^#\n]*)\Z": msg(
        "for a heading, type a half-width # and a half-width space"
    ),
    r"(?m)^ *(\|? *:?-+:? *(?:\| *:?-+:? *)+\|?|\| *:?-+:? *\|)$": msg(
        "give a table's header and the line under it the same number of cells"
    ),
    r"(?m)^ *(\|[^|\n]*\|.*\|) *\n *\|.*\| *$": msg("for a table, put a line such as |---|---| under its header"),
    r"""(?<![\\`])(!\[[^\]\n]*\]\([^<()"'\s]+ +[^"'()\s][^"'()\n]*\))""": msg(
        "put a path that has spaces between < and >, and a size after the brackets, as in {width=60mm}"
    ),
    r"\A(\\(?:newpage|pagebreak))\Z": msg("to start a new page, write {{ section() }}"),
}
_NESTED: dict[type, str] = {
    Switch: msg("section() or columns() is inside a list or a panel"),
    FullPage: msg("full_page() is inside a list or a panel"),
    Contents: msg("contents() is inside a list or a panel"),
}


class MarkdownReader:
    """`lines` pairs each line with its line in the file `name`. `calls` holds the blocks that Jinja made."""

    def __init__(self, lines: list[tuple[int, str]], name: str, calls: list[Block], dialect: Dialect | None) -> None:
        self.lines, self.name, self.calls, self.rich = lines, name, calls, dialect is not None
        self.icons = dialect and dialect.icons

    def read(self) -> list[Block]:
        text = "\n".join(line for _, line in self.lines)
        if front := _FRONT_MATTER.match(text):
            self.report(swallowed.in_front_matter(front[0]))
            text = "\n" * front[0].count("\n") + text[front.end() :]
        text = shielded(self.icons.replaced(text) if self.icons else text)
        env = {"rich": self.rich}
        tokens = MARKDOWN.parse(text, env)
        self.report(swallowed.in_markdown(tokens, env, re.split(r"\r\n?|\n", text)))
        return self.blocks(SyntaxTreeNode(tokens), 0)

    def place_of(self, line: int) -> Place:
        """Where a line of the Markdown, counted from 0, was typed."""
        return Place(self.name, self.lines[min(line, len(self.lines) - 1)][0])

    def report(self, losses: Iterable[swallowed.Loss]) -> None:
        for line, message, hint in losses:
            warn("swallowed", message, hint, self.place_of(line))

    def blocks(self, parent: SyntaxTreeNode, depth: int) -> list[Block]:
        return [block for node in parent.children for block in self.block(node, depth)]

    def block(self, node: SyntaxTreeNode, depth: int) -> Iterator[Block]:
        place = self.place_of(node.map[0] if node.map else 0)
        limits.NESTING.check(depth * 4, place)
        match node.type:
            case "heading":
                yield Prose(self.one_line(node, place), place, min(int(node.tag[1]), 3))
            case "paragraph":
                self.check_taken(node)
                yield from self.paragraph(self.inline(node, place), place, depth)
            case "bullet_list" if _are_signs(node):
                for item in node.children:
                    first, *others = self.blocks(item, depth + 1)
                    assert isinstance(first, Prose)
                    yield from [replace(first, text=f"\\{node.markup} {first.text}"), *others]
            case "bullet_list" | "ordered_list":
                yield ItemList([self.blocks(item, depth + 1) for item in node.children], _numbers(node))
            case "blockquote":
                yield Panel(self.blocks(node, depth + 1))
            case "table":
                yield self.table(node, place)
            case "hr":
                yield Divider()
            case "html_block":
                if rest := BREAK.sub("", COMMENT.sub("", node.content)).strip():
                    hint = msg("use Markdown; leave an empty line after a comment, and write \\< to print the sign")
                    raise Fault("document", msg("HTML cannot be printed: '{text}'", text=rest[:30]), hint, place)
            case _:
                yield from self.prose(unshielded(escape(node.content)).strip("\n"), place, depth)

    def check_taken(self, node: SyntaxTreeNode) -> None:
        typed = node.children[0].content
        for pattern, hint in _NOT_TAKEN.items():
            if node.map and (found := re.search(pattern, typed)):
                place = self.place_of(node.map[0] + typed.count("\n", 0, found.start()))
                warn("markup-off", msg("'{text}' prints as it is typed", text=(found[1] or found[2])[:30]), hint, place)
                return

    def inline(self, node: SyntaxTreeNode, place: Place) -> list[Token]:
        tokens = node.children[0].to_tokens()[0].children or []
        if typed := unsupported(tokens, self.rich):
            hint = msg("it is not part of the markup; a backslash before the sign silences this")
            warn("markup-off", msg("'{text}' prints as it is typed", text=typed), hint, place)
        return tokens

    def paragraph(self, tokens: Sequence[Token], place: Place, depth: int) -> Iterator[Block]:
        """A picture with a line to itself is a figure, and any other is an icon."""
        tokens = self.with_widths(tokens, place)

        pictures = [token for token in tokens if token.type == "image" or token.content.strip()]
        if len(pictures) > 1 and all("width" in token.meta for token in pictures) and not any(map(_is_break, tokens)):
            yield FigureRow([self.figure(token, place) for token in pictures], place)
            return

        def alone(index: int) -> bool:
            beside = [*tokens[max(index - 1, 0) : index], *tokens[index + 1 : index + 2]]
            return tokens[index].type == "image" and all(map(_is_break, beside))

        for is_figure, indices in groupby(range(len(tokens)), alone):
            run = [tokens[index] for index in indices]
            if is_figure:
                yield self.figure(run[0], place)
            elif any("width" in token.meta for token in run):
                hint = msg("put the picture on a line of its own")
                raise Fault("document", msg("a picture inside text is an icon, and takes no width"), hint, place)
            else:
                yield from self.prose(to_markup(run, self.rich), place, depth)

    def figure(self, picture: Token, place: Place) -> Figure:
        src = MARKDOWN.normalizeLinkText(str(picture.attrs["src"]))
        beside = posixpath.join(posixpath.dirname(self.name), src) if ":" not in src else src
        parts = to_markup(picture.children or [], self.rich), escape(str(picture.attrs.get("title", "")))
        figure = Figure(place, sources=(beside, src), caption="\n".join(dict.fromkeys(filter(None, parts))))
        return _at_width(figure, picture.meta.get("width"))

    def with_widths(self, tokens: Sequence[Token], place: Place) -> list[Token]:
        """The tokens, with each `{width=…}` moved into the picture before it."""
        kept: list[Token] = []
        for token in tokens:
            follows_picture = bool(kept) and kept[-1].type == "image" and token.type == "text"
            found = _WIDTH.match(token.content.lstrip()) if follows_picture else None
            if found and self.rich:
                kept[-1].meta["width"] = found[1]
                token = token.copy(content=token.content.lstrip()[found.end() :])
                if not token.content:
                    continue
            elif found:
                hint = msg("a picture's width needs `format: 2`")
                warn("markup-off", msg("'{text}' prints as it is typed", text=found[0]), hint, place)
            kept.append(token)
        return kept

    def prose(self, markup: str, place: Place, depth: int) -> Iterator[Block]:
        for index, part in enumerate(_CALL.split(markup)):
            if index % 2 and int(part) < len(self.calls):
                call = self.calls[int(part)]
                if depth and type(call) in _NESTED:
                    hint = msg("put it on a line of its own, with an empty line before it")
                    raise Fault("document", _NESTED[type(call)], hint, place)
                yield call
            elif part.strip():
                yield Prose(part.strip(), place)

    def one_line(self, node: SyntaxTreeNode, place: Place) -> str:
        markup = to_markup(self.inline(node, place), self.rich)
        if _CALL.search(markup):
            hint = msg("put it on a line of its own, between empty lines; [[card:ID]] shows a card inside text")
            raise Fault("document", msg("a figure or section is inside a heading or a table"), hint, place)
        return markup

    def table(self, node: SyntaxTreeNode, place: Place) -> TableBlock:
        rows = [row for part in node.children for row in part.children]
        for row in rows[1:]:
            number, line = self.lines[row.map[0] if row.map else 0]
            # Markdown drops extra cells without a word.
            if len(re.split(r"(?<!\\)\|", line.strip().strip(">| "))) > len(rows[0].children):
                hint = msg("add a column, or write \\| for a bar in a cell")
                raise Fault("document", msg("this row has more cells than the header"), hint, Place(self.name, number))
        aligns = [str(cell.attrs.get("style", "start")).rpartition(":")[2] for cell in rows[0].children]
        cells = []
        for row in rows:
            typed = self.place_of(row.map[0]) if row.map else place
            cells.append([self.one_line(cell, typed) for cell in row.children])
        return TableBlock(cells, aligns, place)


def _is_break(token: Token) -> bool:
    return token.type.endswith("break")


def _numbers(node: SyntaxTreeNode) -> list[int]:
    """As they were typed. To type one number throughout is to ask for them to be counted."""
    typed = [int(item.info) for item in node.children if item.info]
    return [number + index for index, number in enumerate(typed)] if len(set(typed)) == 1 else typed


def _are_signs(node: SyntaxTreeNode) -> bool:
    """Whether a list's markers are the signs of its numbers, as in `- 3 for each curse`, and no bullets.

    Several dashes alone are bullets, as in a list of a game's contents.
    """
    if not _counts(node, "+-"):
        return False
    beside = node.previous_sibling, node.next_sibling
    return (
        node.markup == "+"
        or (len(node.children) == 1 and not node.level)
        or any(other and _counts(other, "+") for other in beside)
    )


def _counts(node: SyntaxTreeNode, markers: str) -> bool:
    """Whether it is a list with one of these markers, and a number straight after each."""
    if node.type != "bullet_list" or node.markup not in markers:
        return False
    firsts = [item.children[0] if item.children else item for item in node.children]
    return all(first.type == "paragraph" and re.match(r"\**\d", first.children[0].content) for first in firsts)


def _at_width(figure: Figure, typed: str | None) -> Figure:
    if typed is None:
        return figure
    try:
        if typed.endswith("%"):
            return replace(figure, share=_SHARE.read(typed[:-1]) / 100)
        return replace(figure, width=_LENGTH.read(typed))
    except CardgenError as error:
        raise error.about("width", figure.place) from None
