"""A document as pages: sections, columns, footers and bookmarks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardgen.document.blocks import Block, Figure, Prose, Switch
from cardgen.document.forme import FOOTER, GUTTER, Forme, plan_forme
from cardgen.document.galley import Galley
from cardgen.document.look import Look, look_of
from cardgen.document.pagination import Band, Leaf, paginate
from cardgen.document.slices import shifted, stacked
from cardgen.document.source import read_blocks
from cardgen.layout.compositor import Compositor
from cardgen.load.source import read_text
from cardgen.model.diagnostics import CardgenError, Fault
from cardgen.model.frame import Bookmark, Frame, Group, Item, Page
from cardgen.model.game import Document
from cardgen.model.geometry import move
from cardgen.model.printer import Printer
from cardgen.model.values import Translated
from cardgen.text.label import label
from cardgen.text.markup import as_markup, unmarked

# Shares of a page.
_NEARLY_EMPTY, _WORTH_SAVING = 0.3, 0.5


class Typeset(NamedTuple):
    title: str
    pages: list[Page]
    sections: dict[str, list[Page]]


def typeset(
    shop: Compositor,
    document: Document,
    printer: Printer,
    *,
    text: str | None = None,
    variables: Mapping[str, object] | None = None,
) -> Typeset:
    """`text` stands in for the source file. Faults inside a block go to the report, and others are raised."""
    look = look_of(shop, document.size)
    if (forme := plan_forme(document, printer)).scale < 0.995:
        message = f"document '{document.id}' is reduced to {forme.scale:.0%} to fit {printer.paper_name} paper"
        shop.report.warn("reduced", message, "for full-size type, use larger paper or a smaller margin", document.place)
    name = str(shop.translator.value(document.source, document.place, translated=True))
    title = str(shop.translator.value(document.title or shop.game.title, document.place))
    if text is None:
        try:
            text = read_text(shop.folder, name)
        except CardgenError as error:
            raise error.about(f"document '{document.id}'", document.place) from None
        # One file can serve several languages, if it tests `lang`.
        translated = isinstance(document.source, Translated) or "lang" in text
        if not translated and shop.language != shop.game.languages[0]:
            message = f"document '{document.id}' has no translation into '{shop.language}'"
            shop.report.warn("missing-translation", message, "give `source` a file for each language", document.place)
    page = {"width": forme.area.width, "height": forme.area.height, "column": forme.measure(forme.columns)}
    sections: list[tuple[str, list[Block]]] = [("", [])]
    for block in read_blocks(text, name, shop, {**(variables or {}), "page": page}):
        if isinstance(block, Switch) and block.kind == "section":
            sections.append((block.name, []))
        else:
            sections[-1][1].append(block)
    leaves = [
        (section, leaf)
        for section, blocks in sections
        for leaf in _section(shop, look, forme, blocks)
        if leaf.positions
    ]
    if not leaves and not shop.report.failed:
        raise Fault(
            "document", f"'{name}' has nothing to print", "write its text, or remove the document", document.place
        )
    result = Typeset(unmarked(title), [], {})
    footer = _footer(shop, look, forme, document, title) if document.footer else ()
    for number, (section, leaf) in enumerate(leaves, 1):
        folio = label(f"{number} / {len(leaves)}", 8, colour=look.accent)
        corner = shifted(
            folio.items, forme.area.right - folio.size.width, forme.area.bottom + FOOTER - folio.size.height
        )
        result.pages.append(_page(leaf, forme, (*footer, *corner) if document.footer else ()))
        result.sections.setdefault(section, []).append(result.pages[-1])
    return result


def _section(shop: Compositor, look: Look, forme: Forme, blocks: Sequence[Block]) -> list[Leaf]:
    """Where the last page would be nearly empty, the rest tightens to take it in, or else gives it more."""
    depth = forme.area.height
    runs = _runs(blocks, forme)

    def bands(squeeze: float) -> list[Band]:
        galley = Galley(shop, replace(look, squeeze=squeeze), depth)
        return [Band(columns, galley.blocks(run, forme.measure(columns))) for columns, run in runs]

    leaves = paginate(loose := bands(1), depth)
    if len(leaves) == 1 or leaves[-1].used >= _WORTH_SAVING * depth:
        return leaves
    for squeeze in 0.94, 0.87, 0.8:
        if len(tight := paginate(bands(squeeze), depth)) < len(leaves):
            return tight
    if leaves[-1].used >= _NEARLY_EMPTY * depth:
        return leaves
    for percent in range(97, 55, -3):
        shorter = paginate(loose, depth * percent / 100)
        if len(shorter) == len(leaves) and shorter[-1].used >= _NEARLY_EMPTY * depth:
            return shorter
    return leaves


def _runs(blocks: Sequence[Block], forme: Forme) -> list[tuple[int, list[Block]]]:
    """Blocks, grouped by their number of columns."""
    counts: list[int] = []
    columns = forme.columns
    for block in blocks:
        if isinstance(block, Switch):
            columns = block.columns or forme.columns
        counts.append(1 if _spans(block, forme.measure(columns)) else columns)
    runs: list[tuple[int, list[Block]]] = []
    for index in reversed(range(len(blocks) - 1)):
        # A heading is as wide as the figure that it introduces.
        if isinstance(block := blocks[index], Prose) and block.level and counts[index + 1] == 1:
            counts[index] = 1
    for block, count in zip(blocks, counts, strict=True):
        if not runs or runs[-1][0] != count or isinstance(block, Switch):
            runs.append((count, []))
        runs[-1][1].append(block)
    return runs


def _spans(block: Block, measure: float) -> bool:
    if isinstance(block, Figure):
        return bool(block.frame and block.frame.size.width > 1.4 * measure) if block.span is None else block.span
    return isinstance(block, Prose) and block.level == 1


def _footer(shop: Compositor, look: Look, forme: Forme, document: Document, title: str) -> tuple[Item, ...]:
    style = look.body._replace(size=8, colour=look.accent, align="left", line_height=1.1)
    with shop.on(document.place):
        line = stacked(Galley(shop, look, 0).lines(as_markup(title), style, forme.area.width - 15)[:1])
    return shifted(line.items, forme.area.x, forme.area.bottom + FOOTER - line.height)


def _page(leaf: Leaf, forme: Forme, footer: Sequence[Item]) -> Page:
    items: list[Item] = []
    bookmarks = []
    for piece, column, columns, y in leaf.positions:
        items += shifted(piece.items, forme.area.x + column * (forme.measure(columns) + GUTTER), forme.area.y + y)
        if piece.bookmark and piece.bookmark[1] < 3:
            bookmarks.append(Bookmark(*piece.bookmark, (forme.area.y + y) * forme.scale))
    return Page(Frame(forme.paper, [Group((*items, *footer), move(0, 0, forme.scale))]), tuple(bookmarks))
