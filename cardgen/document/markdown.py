"""A document's blocks, read from Markdown. Words that Markdown would take as its own are reported."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from cardgen.document.inline import BREAK, COMMENT, MARKDOWN, shielded, to_markup, unshielded
from cardgen.layout.wording import warn_of_raw
from cardgen.load import kinds
from cardgen.model.frame import Frame
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, Fault, Place
from cardgen.runtime.ledger import warn
from cardgen.runtime.messages import msg
from cardgen.text.markup import Dialect, escape

# A call such as figure() leaves its number between these. They are noncharacters, which no document has of its own.
CALL = "\ufdd0{}\ufdd1"
_CALL = CALL.format("([0-9]+)")
# Front matter that has none of these is more likely a few lines of the text between two rules.
_ABOUT_THE_FILE = (
    "(?mi)^((sub)?title|authors?|date|created|updated|version|lang(uage)?|description|tags|aliases|keywords|layout):"
)
_YAML_LINE = r"[\w-]+:( .*)?|[ \t].*|- .*|#.*|"
# As pandoc has it, straight after a picture.
_WIDTH = r"""\s*(\{ *width *[=:] *["']?([^{}]*?)["']? *\})"""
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


class Prose(NamedTuple):
    """A paragraph in markup, or with a `level` a heading."""

    place: Place
    text: str
    level: int = 0


class ItemList(NamedTuple):
    """Each item has its number in `numbers`, which is empty for bullets."""

    place: Place
    items: "list[list[Block]]"
    numbers: list[int]


class TableBlock(NamedTuple):
    place: Place
    rows: list[list[str]]
    aligns: list[str]


class Panel(NamedTuple):
    place: Place
    blocks: "list[Block]"


class Figure(NamedTuple):
    """A template that is `drawn` on demand, or the first picture in `sources` that exists.

    A source may be `card:ID` or `back:ID`. A picture may have a `width` in mm, or a `share` of the column.
    """

    place: Place
    drawn: Callable[[], Frame] | None = None
    sources: tuple[str, ...] = ()
    caption: str = ""
    bookmark: str = ""
    span: bool | None = None
    width: float | None = None
    share: float | None = None


class FigureRow(NamedTuple):
    """Pictures side by side, each with its width."""

    place: Place
    figures: list[Figure]


class FullPage(NamedTuple):
    """A template drawn over the whole paper, with bleed."""

    place: Place
    drawn: Callable[[], Frame]


class Contents(NamedTuple):
    """A table of the `headings` down to so many `levels`."""

    place: Place
    levels: int
    headings: "tuple[Block, ...]" = ()


class Divider(NamedTuple):
    place: Place


class Switch(NamedTuple):
    """Starts a `section` on a new page, or else changes the number of columns."""

    place: Place
    section: str | None = None
    columns: int | None = None


Block: TypeAlias = Prose | ItemList | TableBlock | Panel | Figure | FigureRow | FullPage | Contents | Divider | Switch


def as_heading(block: Block) -> tuple[str, int]:
    """Its text and its level, which is 0 if it is no heading. A figure with a bookmark counts as one."""
    if isinstance(block, Prose):
        return block.text, block.level
    return (block.bookmark, 1) if isinstance(block, Figure) and block.bookmark else ("", 0)


class MarkdownReader:
    """`lines` pairs each line with its line in the file `name`. `calls` holds the blocks that Jinja made."""

    def __init__(self, lines: list[tuple[int, str]], name: str, calls: list[Block], dialect: Dialect | None) -> None:
        self.lines, self.name, self.calls, self.rich = lines, name, calls, dialect is not None
        self.with_icons = dialect.with_icons if dialect else str

    def read(self) -> list[Block]:
        text = "\n".join(line for _, line in self.lines)
        if front := re.match(r"(?s)---\n[\w-]+:.*?\n---\n", text):
            self.check_front_matter(front[0])
            text = "\n" * front[0].count("\n") + text[front.end() :]
        # The parser keeps the addresses of links here.
        env: dict[str, Any] = {"rich": self.rich}
        tokens = MARKDOWN.parse(shielded(self.with_icons(text)), env)
        self.check_definitions(tokens, [*env.get("references", {}).values(), *env.get("duplicate_refs", ())])
        return self.blocks(SyntaxTreeNode(tokens), 0)

    def typed(self, line: int) -> tuple[Place, str]:
        """Where a line of the Markdown, counted from 0, was typed, and what it came to."""
        number, text = self.lines[min(line, len(self.lines) - 1)]
        return Place(self.name, number), text.strip()

    def check_front_matter(self, front: str) -> None:
        lines = front.splitlines()[1:-1]
        if not re.search(_ABOUT_THE_FILE, front) or not all(re.fullmatch(_YAML_LINE, line) for line in lines):
            message = msg("Markdown reads '{text}' as front matter, so nothing prints up to the next ---")
            hint = msg("put an empty line after the first ---, and one before the second")
            warn("swallowed", message.given(text=lines[0][:30]), hint, self.typed(1)[0])

    def check_definitions(self, tokens: Sequence[Token], definitions: list[Any]) -> None:
        """`[Type]: fire/ice` names a link's address. `[//]: # (…)` is the usual way to make a comment of that."""
        used = {child.attrs.get("href") or child.attrs.get("src") for token in tokens for child in token.children or ()}
        for found in definitions:
            if found["href"] not in ("#", "") and found["href"] not in used and "://" not in found["href"]:
                place, text = self.typed(found["map"][0])
                message = msg("Markdown reads '{text}' as a link's address, so it does not print", text=text[:30])
                warn("swallowed", message, msg("put a backslash before its [, or remove the line"), place)

    def check_fence(self, node: SyntaxTreeNode, place: Place) -> None:
        first, end = node.map or (0, 0)
        hint = msg("put a backslash before the first sign; for a line across the column, write ---")
        if not re.fullmatch(r"[\w+#.-]*", node.info.strip(), re.ASCII):
            message = msg("'{text}' does not print, since {sign} starts a block of code")
            warn("swallowed", message.given(text=node.info.strip()[:30], sign=node.markup[:3]), hint, place)
        elif end - first < 2 or node.markup not in self.typed(end - 1)[1]:
            warn("swallowed", msg("{sign} starts a block of code that never ends", sign=node.markup[:3]), hint, place)

    def check_comments(self, html: str, line: int) -> None:
        for found in COMMENT.finditer(html):
            if "<!--" in found[0][4:]:
                message = msg("this comment has no end, so nothing prints up to the end of the next one")
                place, _ = self.typed(line + html.count("\n", 0, found.start()))
                warn("swallowed", message, msg("end it with -->"), place)

    def blocks(self, parent: SyntaxTreeNode, depth: int) -> list[Block]:
        return [block for node in parent.children for block in self.block(node, depth)]

    def block(self, node: SyntaxTreeNode, depth: int) -> Iterator[Block]:
        place, _ = self.typed(_line_of(node))
        limits.NESTING.check(depth * 4, place)
        match node.type:
            case "heading":
                yield Prose(place, self.one_line(node, place), min(int(node.tag[1]), 3))
            case "paragraph":
                self.check_taken(node)
                yield from self.paragraph(self.inline(node, place), place, depth)
            case "bullet_list" if _are_signs(node):
                for item in node.children:
                    first, *others = self.blocks(item, depth + 1)
                    assert isinstance(first, Prose)
                    yield from [first._replace(text=f"\\{node.markup} {first.text}"), *others]
            case "bullet_list" | "ordered_list":
                yield ItemList(place, [self.blocks(item, depth + 1) for item in node.children], _numbers(node))
            case "blockquote":
                yield Panel(place, self.blocks(node, depth + 1))
            case "table":
                yield self.table(node, place)
            case "hr":
                yield Divider(place)
            case "html_block":
                self.check_comments(node.content, _line_of(node))
                if rest := BREAK.sub("", COMMENT.sub("", node.content)).strip():
                    hint = msg("use Markdown; leave an empty line after a comment, and write \\< to print the sign")
                    raise Fault("document", msg("HTML cannot be printed: '{text}'", text=rest[:30]), hint, place)
            case _:
                if node.type == "fence":
                    self.check_fence(node, place)
                yield from self.prose(unshielded(escape(node.content)).strip("\n"), place, depth)

    def check_taken(self, node: SyntaxTreeNode) -> None:
        typed = node.children[0].content
        for pattern, hint in _NOT_TAKEN.items():
            if found := re.search(pattern, typed):
                place, _ = self.typed(_line_of(node) + typed.count("\n", 0, found.start()))
                warn_of_raw(found[1] or found[2], hint, place)
                return

    def inline(self, node: SyntaxTreeNode, place: Place) -> list[Token]:
        tokens = node.children[0].to_tokens()[0].children or []
        line = _line_of(node.children[0])
        for token in tokens:
            is_html = token.type == "html_inline"
            if (token.type == "s_open" and not self.rich) or (is_html and token.content.startswith("</")):
                hint = msg("it is not part of the markup; a backslash before the sign silences this")
                warn_of_raw(token.content or token.markup, hint, place)
            elif is_html:
                self.check_comments(token.content, line)
            line += _is_break(token) + token.content.count("\n")
        return tokens

    def paragraph(self, tokens: Sequence[Token], place: Place, depth: int) -> Iterator[Block]:
        """A picture with a line to itself is a figure, and any other is an icon."""
        tokens = self.with_widths(tokens, place)
        pictures = [token for token in tokens if token.type == "image" or token.content.strip()]
        if len(pictures) > 1 and all("width" in token.meta for token in pictures) and not any(map(_is_break, tokens)):
            yield FigureRow(place, [self.figure(token, place) for token in pictures])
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
        width = picture.meta.get("width")
        try:
            if width and width.endswith("%"):
                return figure._replace(share=kinds.number(1, 100).read(width[:-1]) / 100)
            return figure if width is None else figure._replace(width=kinds.length(1, 2000).read(width))
        except CardgenError as error:
            raise error.about("width", place) from None

    def with_widths(self, tokens: Sequence[Token], place: Place) -> list[Token]:
        """The tokens, with each `{width=…}` moved into the picture before it."""
        kept: list[Token] = []
        for token in tokens:
            follows_picture = bool(kept) and kept[-1].type == "image" and token.type == "text"
            found = re.match(_WIDTH, token.content) if follows_picture else None
            if found and self.rich:
                kept[-1].meta["width"] = found[2]
                token = token.copy(content=token.content[found.end() :])
                if not token.content:
                    continue
            elif found:
                warn_of_raw(found[1], msg("a picture's width needs `format: 2`"), place)
            kept.append(token)
        return kept

    def prose(self, markup: str, place: Place, depth: int) -> Iterator[Block]:
        for index, part in enumerate(re.split(_CALL, markup)):
            if index % 2 and int(part) < len(self.calls):
                call = self.calls[int(part)]
                if depth and not isinstance(call, Figure):
                    message = msg("section(), columns(), contents() or full_page() is inside a list or a panel")
                    hint = msg("put it on a line of its own, with an empty line before it")
                    raise Fault("document", message, hint, place)
                yield call
            elif part.strip():
                yield Prose(place, part.strip())

    def one_line(self, node: SyntaxTreeNode, place: Place) -> str:
        markup = to_markup(self.inline(node, place), self.rich)
        if re.search(_CALL, markup):
            hint = msg("put it on a line of its own, between empty lines; [[card:ID]] shows a card inside text")
            raise Fault("document", msg("a figure or section is inside a heading or a table"), hint, place)
        return markup

    def table(self, node: SyntaxTreeNode, place: Place) -> TableBlock:
        rows = [row for part in node.children for row in part.children]
        cells: list[list[str]] = []
        for row in rows:
            at, line = self.typed(_line_of(row))
            # Markdown drops extra cells without a word.
            typed = re.split(r"(?<!\\)\|", line.lstrip("> \t").removeprefix("|"))
            if cells and any(map(str.strip, typed[len(cells[0]) :])):
                hint = msg("add a column, or write \\| for a bar in a cell")
                raise Fault("document", msg("this row has more cells than the header"), hint, at)
            cells.append([self.one_line(cell, at) for cell in row.children])
        aligns = [str(cell.attrs.get("style", "start")).rpartition(":")[2] for cell in rows[0].children]
        return TableBlock(place, cells, aligns)


def _line_of(node: SyntaxTreeNode) -> int:
    return node.map[0] if node.map else 0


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
