"""A document as pages: sections, columns, footers and bookmarks."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from cardgen.document.galley import Galley
from cardgen.document.look import FOOTER, GUTTER, PageLayout, look_of, plan_page
from cardgen.document.markdown import Block, Contents, Figure, FigureRow, FullPage, Prose, Switch, as_heading
from cardgen.document.pagination import Band, Leaf, paginate, shifted, stacked
from cardgen.document.source import DocumentSource
from cardgen.layout.materials import Materials
from cardgen.load.folder import read_text
from cardgen.model.frame import Bookmark, Frame, Group, Item, Page
from cardgen.model.game import Document
from cardgen.model.geometry import move
from cardgen.model.printer import Printer
from cardgen.model.values import Translated
from cardgen.runtime.diagnostics import CardgenError, Diagnostic, Fault
from cardgen.runtime.ledger import Read, current, located, note, recording, warn
from cardgen.runtime.messages import msg
from cardgen.text.bidi import runs_backward
from cardgen.text.fitting import label
from cardgen.text.markup import as_markup, unmarked

# Shares of a page.
_NEARLY_EMPTY, _WORTH_SAVING = 0.3, 0.5
_SLACK = 0.05


class Typeset(NamedTuple):
    """`sections` has each one's pages, numbered on their own. A document that could not be set at all has none."""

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
    sections: Collection[str] | None = None,
) -> Typeset:
    """Faults are returned, not raised. `text` stands in for the source file.

    With `enlarge`, paper that is larger than A4 takes A4's pages at a larger size.
    With `sections`, the others have no pages, unless a table of contents needs them.
    """
    with recording() as ledger:
        try:
            with located(document.place):
                layout = plan_page(document, printer, enlarge)
                if layout.scale < 0.995:
                    message = msg("document '{id}' is reduced to {scale:.0%} to fit {paper} paper")
                    message = message.given(id=document.id, scale=layout.scale, paper=printer.paper_name)
                    warn("reduced", message, msg("for full-size type, use larger paper or a smaller margin"))
                result = _set(materials, document, layout, text, variables or {}, sections)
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
    text: str | None,
    variables: Mapping[str, object],
    wanted: Collection[str] | None,
) -> Typeset:
    look = look_of(materials, document.size)
    name = str(materials.translator.value(document.source, document.place, translated=True))
    title = str(materials.translator.value(document.title or materials.game.title, document.place))
    page = {"width": layout.area.width, "height": layout.area.height, "column": layout.measure(layout.columns)}
    text = _source(materials, document, name) if text is None else text
    source = DocumentSource(text, name, materials, {**variables, "page": page}, layout.paper)
    blocks = source.blocks()
    prose = [block.text for block in blocks if isinstance(block, Prose)]
    # It reads from the right if most of its headings and paragraphs do.
    look = look._replace(backward=2 * sum(map(runs_backward, prose)) > len(prose))
    galley = Galley(materials, look, layout.area.height)
    has_contents = any(isinstance(block, Contents) for block in blocks)
    leaves: list[Leaf] = []
    by_section: dict[str, list[Leaf]] = {}
    for section, part in _parts(blocks):
        is_wanted = wanted is None or section in wanted or has_contents
        own = [leaf for leaf in _section(galley, layout, part) if leaf.positions or leaf.face] if is_wanted else []
        if own or (part and not is_wanted):
            by_section.setdefault(section, []).extend(own)
        leaves += own
    if not by_section and not any(found.severity == "error" for found in current().found):
        hint = msg("write its text, or remove the document")
        raise Fault("document", msg("'{name}' has nothing to print", name=name), hint)
    _check_depth(leaves, layout)
    if has_contents:
        _number_contents(leaves, galley, layout)
    footer = _footer(galley, layout, title) if document.footer else None
    pages = _pages(leaves, galley, layout, footer)
    sections = {key: pages if own == leaves else _pages(own, galley, layout, footer) for key, own in by_section.items()}
    full_pages = tuple(dict.fromkeys(leaf.face for leaf in leaves if leaf.face))
    return Typeset(unmarked(title, materials.dialect), pages, sections, tuple(source.figures), full_pages)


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


def _parts(blocks: Sequence[Block]) -> list[tuple[str, list[Block]]]:
    """The stretches that start on a new page, each with its section's name."""
    parts: list[tuple[str, list[Block]]] = [("", [])]
    for index, block in enumerate(blocks):
        if isinstance(block, Switch) and block.section is not None:
            parts.append((block.section, []))
        elif isinstance(block, FullPage):
            parts += [(parts[-1][0], [block]), (parts[-1][0], [])]
        elif isinstance(block, Contents):
            # It lists the headings after it, or at the end of a document, all of them.
            headings = _headings(blocks[index:], block.levels) or _headings(blocks, block.levels)
            parts[-1][1].append(block._replace(headings=headings))
        else:
            parts[-1][1].append(block)
    return parts


def _headings(blocks: Sequence[Block], levels: int) -> tuple[Block, ...]:
    return tuple(block for block in blocks if 0 < as_heading(block)[1] <= levels)


def _section(galley: Galley, layout: PageLayout, blocks: Sequence[Block]) -> list[Leaf]:
    """Where the last page would be nearly empty, the rest tightens to take it in, or else gives it more."""
    if blocks and isinstance(blocks[0], FullPage):
        return [Leaf(blocks[0].drawn())]
    depth = layout.area.height
    runs = _runs(blocks, layout)

    def bands(squeeze: float) -> list[Band]:
        galley.squeeze = squeeze
        return [Band(columns, galley.blocks(run, layout.measure(columns))) for columns, run in runs]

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
    for index in reversed(range(len(blocks) - 1)):
        # A heading is as wide as the figure that it introduces.
        block = blocks[index]
        if isinstance(block, Prose) and block.level and counts[index + 1] == 1:
            counts[index] = 1
    runs: list[tuple[int, list[Block]]] = []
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
    return block.drawn().size.width > 1.4 * measure if block.drawn else (block.width or 0) > measure


def _check_depth(leaves: Sequence[Leaf], layout: PageLayout) -> None:
    """Whatever has lines breaks between them, so only a single line can be taller than the page."""
    for piece, _, _, y in (position for leaf in leaves for position in leaf.positions):
        over = y + piece.height - layout.area.height
        # Its foot may be empty, so it may reach into the margin.
        if over > layout.area.y + _SLACK and piece.source:
            message = msg("this runs {over:.1f} mm past the foot of the page", over=over)
            raise Fault("off-card", message, msg("make it smaller, or use larger paper"), piece.source.place)


def _number_contents(leaves: Sequence[Leaf], galley: Galley, layout: PageLayout) -> None:
    page_of: dict[int, int] = {}
    for number, leaf in enumerate(leaves, 1):
        for position in leaf.positions:
            page_of.setdefault(id(position.piece.source), number)
    style = galley.look.body._replace(align="left" if galley.look.backward else "right")
    for leaf in leaves:
        for index, position in enumerate(leaf.positions):
            line = position.piece
            if line.cites and id(line.cites) in page_of:
                folio = stacked(galley.lines(str(page_of[id(line.cites)]), style, layout.measure(position.columns)))
                line = line._replace(items=(*line.items, shifted(folio.items, 0, line.height - folio.height)))
                leaf.positions[index] = position._replace(piece=line)


def _footer(galley: Galley, layout: PageLayout, title: str) -> Item:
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


def _pages(leaves: Sequence[Leaf], galley: Galley, layout: PageLayout, footer: Item | None) -> list[Page]:
    area, pages = layout.area, []
    for number, leaf in enumerate(leaves, 1):
        items: list[Item] = []
        bookmarks = []
        for piece, column, columns, y in leaf.positions:
            from_left = columns - 1 - column if galley.look.backward else column
            items.append(shifted(piece.items, area.x + from_left * (layout.measure(columns) + GUTTER), area.y + y))
            if piece.bookmark and piece.bookmark[1] < 3:
                bookmarks.append(Bookmark(*piece.bookmark, (area.y + y) * layout.scale))
        if footer:
            folio = label(f"{number} / {len(leaves)}", 8, colour=galley.look.accent)
            corner = area.right - folio.size.width, area.bottom + FOOTER - folio.size.height
            items += [footer, shifted(folio.items, *corner)]
        frame = leaf.face or Frame(layout.paper, [Group(tuple(items), move(0, 0, layout.scale))])
        pages.append(Page(frame, tuple(bookmarks)))
    return pages
