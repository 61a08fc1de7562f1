"""A document as pages: sections, columns, footers and bookmarks."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeGuard

from cardgen.document.blocks import Block, Figure, FigureRow, FullPage, Prose, Switch
from cardgen.document.contents import numbered, with_entries
from cardgen.document.galley import Galley
from cardgen.document.look import DocumentStyle, look_of
from cardgen.document.page_layout import FOOTER, GUTTER, PageLayout, plan_page
from cardgen.document.pagination import Band, Leaf, paginate
from cardgen.document.slices import shifted, stacked
from cardgen.document.source import read_blocks
from cardgen.layout.materials import Materials
from cardgen.load.source import read_text
from cardgen.model.frame import Bookmark, Frame, Group, Item, Page
from cardgen.model.game import Document
from cardgen.model.geometry import move
from cardgen.model.printer import Printer
from cardgen.model.values import Translated
from cardgen.runtime.diagnostics import NOWHERE, CardgenError, Diagnostic, Fault
from cardgen.runtime.ledger import Read, current, located, note, recording, warn
from cardgen.runtime.messages import msg
from cardgen.text.bidi import runs_backward
from cardgen.text.label import label
from cardgen.text.markup import as_markup, unmarked

# Shares of a page.
_NEARLY_EMPTY, _WORTH_SAVING = 0.3, 0.5
_SLACK = 0.05


class Typeset(NamedTuple):
    """A document that could not be set at all has no pages. `sections` has each one's pages, numbered on their own."""

    title: str
    pages: list[Page]
    sections: dict[str, list[Page]]
    figures: tuple[Frame, ...] = ()
    full_pages: tuple[Frame, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    reads: tuple[Read, ...] = ()


def typeset(
    materials: Materials,
    document: Document,
    printer: Printer,
    *,
    text: str | None = None,
    variables: Mapping[str, object] | None = None,
    enlarge: bool = False,
) -> Typeset:
    """Faults are returned, not raised.

    `text` stands in for the source file.
    With `enlarge`, paper that is larger than A4 takes A4's pages at a larger size.
    """
    with recording() as ledger:
        try:
            with located(document.place):
                layout = plan_page(document, printer, enlarge)
                result = _set(materials, document, layout, printer, text, variables or {})
        except CardgenError as error:
            note(error.diagnostics)
            result = Typeset("", [], {})
    # A teacher needs no furigana.
    found = [one for one in ledger.found if not (document.teacher and one.code == "furigana")]
    return result._replace(diagnostics=tuple(dict.fromkeys(found)), reads=tuple(dict.fromkeys(ledger.reads)))


def _set(
    materials: Materials,
    document: Document,
    layout: PageLayout,
    printer: Printer,
    text: str | None,
    variables: Mapping[str, object],
) -> Typeset:
    look = look_of(materials, document.size)
    if layout.scale < 0.995:
        message = msg("document '{id}' is reduced to {scale:.0%} to fit {paper} paper")
        message = message.given(id=document.id, scale=layout.scale, paper=printer.paper_name)
        warn("reduced", message, msg("for full-size type, use larger paper or a smaller margin"))
    name = str(materials.translator.value(document.source, document.place, translated=True))
    title = str(materials.translator.value(document.title or materials.game.title, document.place))
    if text is None:
        text = _source(materials, document, name)
    page = {"width": layout.area.width, "height": layout.area.height, "column": layout.measure(layout.columns)}
    blocks, figures = read_blocks(text, name, materials, {**variables, "page": page}, layout.paper)
    look = replace(look, backward=_reads_backward(blocks))
    galley = Galley(materials, look, layout.area.height)
    leaves = []
    for section, part in _parts(with_entries(blocks)):
        leaves += [(section, leaf) for leaf in _section(galley, layout, part) if leaf.positions or leaf.face]
    if not leaves and not any(found.severity == "error" for found in current().found):
        hint = msg("write its text, or remove the document")
        raise Fault("document", msg("'{name}' has nothing to print", name=name), hint)
    for _, leaf in leaves:
        _check_depth(leaf, layout)
    _number_contents([leaf for _, leaf in leaves], galley, layout)
    full_pages = tuple(dict.fromkeys(leaf.face for _, leaf in leaves if leaf.face))
    result = Typeset(unmarked(title, materials.dialect), [], {}, figures, full_pages)
    running_title = _footer(galley, layout, title) if document.footer else ()

    def numbered_pages(part: Sequence[Leaf]) -> Iterator[Page]:
        for number, leaf in enumerate(part, 1):
            folio = _folio(f"{number} / {len(part)}", look, layout) if document.footer else ()
            yield _page(leaf, layout, (*running_title, *folio), look.backward)

    by_section: dict[str, list[Leaf]] = {}
    for section, leaf in leaves:
        by_section.setdefault(section, []).append(leaf)
    result.pages.extend(numbered_pages([leaf for _, leaf in leaves]))
    for section, own in by_section.items():
        result.sections[section] = list(numbered_pages(own)) if len(by_section) > 1 else result.pages
    return result


def _source(materials: Materials, document: Document, name: str) -> str:
    try:
        text = read_text(materials.game.project, name)
    except CardgenError as error:
        raise error.about(msg("document '{id}'", id=document.id), document.place) from None
    # One file can serve several languages, if its Jinja tests `lang`.
    tags = re.findall(r"\{[{%]((?:[^{}]|\{(?![{%])|\}(?!\}))*?)[%}]\}", text)
    code = re.sub(r"'[^']*'|\"[^\"]*\"", "", " ".join(tags))
    translated = isinstance(document.source, Translated) or re.search(r"(?<![\w.])lang\b", code)
    if not translated and materials.language != materials.game.languages[0]:
        message = msg(
            "document '{id}' has no translation into '{language}'", id=document.id, language=materials.language
        )
        warn("untranslated", message, msg("give `source` a file for each language"))
    return text


def _reads_backward(blocks: Sequence[Block]) -> bool:
    """Whether most of its headings and paragraphs start at the right."""
    texts = [block.text for block in blocks if isinstance(block, Prose)]
    backward = [text for text in texts if runs_backward(text)]
    return 2 * len(backward) > len(texts)


def _starts_section(block: Block) -> TypeGuard[Switch]:
    return isinstance(block, Switch) and block.kind == "section"


def _parts(blocks: Sequence[Block]) -> list[tuple[str, list[Block]]]:
    """The stretches that start on a new page, each with its section's name."""
    parts: list[tuple[str, list[Block]]] = [("", [])]
    for block in blocks:
        if _starts_section(block):
            parts.append((block.name, []))
        elif isinstance(block, FullPage):
            parts += [(parts[-1][0], [block]), (parts[-1][0], [])]
        else:
            parts[-1][1].append(block)
    return parts


def _section(galley: Galley, layout: PageLayout, blocks: Sequence[Block]) -> list[Leaf]:
    """Where the last page would be nearly empty, the rest tightens to take it in, or else gives it more."""
    if blocks and isinstance(blocks[0], FullPage):
        return [Leaf(face=blocks[0].frame)]
    depth = layout.area.height
    runs = _runs(blocks, layout)

    def bands(squeeze: float) -> list[Band]:
        return [Band(columns, galley.squeezed(squeeze).blocks(run, layout.measure(columns))) for columns, run in runs]

    loose = bands(1)
    leaves = paginate(loose, depth)
    if len(leaves) == 1 or leaves[-1].used >= _WORTH_SAVING * depth:
        return leaves
    for squeeze in 0.94, 0.87, 0.8:
        tight = paginate(bands(squeeze), depth)
        if len(tight) < len(leaves):
            return tight
    if leaves[-1].used >= _NEARLY_EMPTY * depth:
        return leaves
    for percent in range(97, 55, -3):
        shorter = paginate(loose, depth * percent / 100)
        if len(shorter) == len(leaves) and shorter[-1].used >= _NEARLY_EMPTY * depth:
            return shorter
    return leaves


def _runs(blocks: Sequence[Block], layout: PageLayout) -> list[tuple[int, list[Block]]]:
    """Blocks, grouped by their number of columns."""
    counts: list[int] = []
    columns = layout.columns
    for block in blocks:
        if isinstance(block, Switch):
            columns = block.columns or layout.columns
        counts.append(1 if _spans(block, layout.measure(columns)) else columns)
    runs: list[tuple[int, list[Block]]] = []
    for index in reversed(range(len(blocks) - 1)):
        # A heading is as wide as the figure that it introduces.
        block = blocks[index]
        if isinstance(block, Prose) and block.level and counts[index + 1] == 1:
            counts[index] = 1
    for block, count in zip(blocks, counts, strict=True):
        if not runs or runs[-1][0] != count or isinstance(block, Switch):
            runs.append((count, []))
        runs[-1][1].append(block)
    return runs


def _spans(block: Block, measure: float) -> bool:
    if isinstance(block, FigureRow):
        return sum(figure.width or 0 for figure in block.figures) > measure
    if not isinstance(block, Figure):
        return isinstance(block, Prose) and block.level == 1
    if block.span is not None:
        return block.span
    if block.frame:
        return block.frame.size.width > 1.4 * measure
    return (block.width or 0) > measure


def _check_depth(leaf: Leaf, layout: PageLayout) -> None:
    """Whatever has lines breaks between them, so only a single line can be taller than the page."""
    for piece, _, _, y in leaf.positions:
        over = y + piece.height - layout.area.height
        # Its foot may be empty, so it may reach into the margin.
        if over > layout.area.y + _SLACK:
            message = msg("this runs {over:.1f} mm past the foot of the page", over=over)
            hint = msg("make it smaller, or use larger paper")
            raise Fault("off-card", message, hint, getattr(piece.source, "place", NOWHERE))


def _number_contents(leaves: Sequence[Leaf], galley: Galley, layout: PageLayout) -> None:
    page_of: dict[int, int] = {}
    for number, leaf in enumerate(leaves, 1):
        for position in leaf.positions:
            page_of.setdefault(id(position.piece.source), number)
    style = galley.look.body._replace(align="left" if galley.look.backward else "right")
    for leaf in leaves:
        for index, position in enumerate(leaf.positions):
            heading = position.piece.cites
            if heading and id(heading) in page_of:
                folio = galley.lines(str(page_of[id(heading)]), style, layout.measure(position.columns))
                leaf.positions[index] = position._replace(piece=numbered(position.piece, folio))


def _footer(galley: Galley, layout: PageLayout, title: str) -> tuple[Item, ...]:
    """A long title shrinks, and at its smallest may take two lines."""
    look, dialect = galley.look, galley.materials.dialect
    for size, most in (8, 1), (7, 1), (6, 1), (5, 2):
        style = look.body._replace(size=size, colour=look.accent, align="left", line_height=1.1)
        lines = galley.lines(as_markup(title, dialect), style, layout.area.width - 15)
        if len(lines) <= most:
            whole = stacked(lines)
            return shifted(whole.items, layout.area.x, layout.area.bottom + FOOTER - whole.height)
    message = msg("the footer has room for only the start of '{title}'", title=unmarked(title, dialect)[:30])
    raise Fault("overflow", message, msg("give the document a shorter `title`"))


def _folio(number: str, look: DocumentStyle, layout: PageLayout) -> tuple[Item, ...]:
    folio = label(number, 8, colour=look.accent)
    return shifted(folio.items, layout.area.right - folio.size.width, layout.area.bottom + FOOTER - folio.size.height)


def _page(leaf: Leaf, layout: PageLayout, footer: Sequence[Item], backward: bool) -> Page:
    if leaf.face:
        return Page(leaf.face)
    items: list[Item] = []
    bookmarks = []
    for piece, column, columns, y in leaf.positions:
        from_left = columns - 1 - column if backward else column
        items += shifted(piece.items, layout.area.x + from_left * (layout.measure(columns) + GUTTER), layout.area.y + y)
        if piece.bookmark and piece.bookmark[1] < 3:
            bookmarks.append(Bookmark(*piece.bookmark, (layout.area.y + y) * layout.scale))
    return Page(Frame(layout.paper, [Group((*items, *footer), move(0, 0, layout.scale))]), tuple(bookmarks))
