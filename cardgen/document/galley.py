"""Blocks set to a measure, as slices."""

import math
from collections.abc import Sequence
from itertools import zip_longest

from cardgen.document.look import DocumentStyle
from cardgen.document.markdown import (
    Block,
    Contents,
    Divider,
    Figure,
    FigureRow,
    ItemList,
    Panel,
    Prose,
    TableBlock,
    as_heading,
)
from cardgen.document.pagination import Slice, held, shifted, spaced, stacked
from cardgen.layout.faces import loose_spot
from cardgen.layout.images import artwork_frame
from cardgen.layout.materials import Materials
from cardgen.layout.wording import card_picture, measure_text, read_text
from cardgen.model.frame import ASCENT, BLACK, WHITE, Frame, Group, Item, Shape, Text, extent_of, leaves, placed
from cardgen.model.geometry import centre_on, ellipse, move, polyline, rectangle
from cardgen.model.lettering import Style
from cardgen.model.units import PT, Box, Size
from cardgen.runtime.diagnostics import CardgenError
from cardgen.runtime.ledger import Memo, located, note, warn
from cardgen.runtime.messages import msg
from cardgen.text.bidi import runs_backward
from cardgen.text.fitting import break_block, check_fits, label
from cardgen.text.markup import unmarked
from cardgen.text.paragraph import FRACTION_HEIGHT, RUBY_ROOM, Fraction, Paragraph
from cardgen.text.setting import Compositor

# A figure that is reduced further than this has lettering and lines much finer than were drawn.
_LEAST_SCALE = 0.7
# In mm. Each strip of a long panel laps under the next, so that no seam shows.
_LAP = 0.15
# In ems: beside each cell of a table, and above and below it.
_CELL_SIDE, _CELL_END = 0.45, 0.175
# A header over this share of a column is not repeated, since it would crowd out the rows.
_TALLEST_REPEATED = 0.5
# A table of up to this many rows stays in one piece.
_SHORT_TABLE = 9
# In ems, in a table of contents: the room for a page's number, each level's indent, and the pitch of the dots.
_NUMBER, _INDENT, _DOTS = 2.2, 1.2, 0.4


class Galley:
    """`depth` is the height of a full column. `squeeze` below 1 tightens gaps and figures, but never the type."""

    def __init__(self, materials: Materials, look: DocumentStyle, depth: float) -> None:
        self.materials, self.look, self.depth = materials, look, depth
        self.squeeze = 1.0
        self._em = look.size * PT
        self._spot = loose_spot(materials, Box(0, 0, 0, 0))
        self._set = Memo()

    def blocks(self, blocks: Sequence[Block], width: float) -> list[Slice]:
        slices: list[Slice] = []
        for index, block in enumerate(blocks):
            try:
                with located(block.place):
                    made = self._block(block, width)
            except CardgenError as error:
                if any(found.code == "limit" for found in error.diagnostics):
                    raise
                note(error.diagnostics)
                continue
            if made and index and isinstance(before := blocks[index - 1], Prose) and before.level:
                made = spaced(made, min(made[0].space, self._gap(0.5)))
            text, level = as_heading(block)
            if level:
                made[0] = made[0]._replace(bookmark=(self._words(text), level))
            slices += [piece if piece.source else piece._replace(source=block) for piece in made]
        return slices

    def _block(self, block: Block, width: float) -> list[Slice]:
        match block:
            case Prose(level=0):
                return spaced(held(self.lines(block.text, self.look.body, width), 2), self._gap(0.45))
            case Prose():
                return self._heading(block, width)
            case ItemList():
                return self._listing(block, width)
            case TableBlock():
                return self._table(block, width)
            case Panel():
                return self._panel(block, width)
            case Figure():
                return self._figure(block, width)
            case FigureRow():
                return self._figure_row(block, width)
            case Contents():
                return self._contents(block, width)
            case Divider():
                return [Slice(self._gap(0.6), (self._rule(self._gap(0.3), width, 0.2),), self._gap(0.5))]
        return []

    def _gap(self, ems: float) -> float:
        return ems * self._em * self.squeeze**3

    def _rule(self, y: float, width: float, weight: float) -> Shape:
        return Shape(polyline((0, y), (width, y)), None, self.look.accent, weight)

    def _words(self, markup: str) -> str:
        return self._set.get(markup, lambda: unmarked(markup, self.materials.dialect))

    def _paragraph(self, text: str, style: Style) -> Paragraph:
        spot = self._spot
        return self._set.get((text, style), lambda: measure_text(read_text(text, True, spot), style, spot, style.size))

    def lines(self, text: str, style: Style, width: float) -> list[Slice]:
        """One slice a line, all of one height, but for those with a fraction."""
        return list(self._set.get((text, style, width), lambda: self._lines(text, style, width)))

    def _lines(self, text: str, style: Style, width: float) -> list[Slice]:
        paragraph, em = self._paragraph(text, style), style.size * PT
        block = break_block(paragraph, style.size, width)
        if block.width > width + 1e-3 and self.materials.game.meanings.shrink_when_kerned:
            block = break_block(paragraph, style.size * max(width / block.width - 1e-4, 0.9), width)
        check_fits(block, Box(0, 0, width, block.height), msg("add a space or <br>, or use fewer columns"))
        ruby = RUBY_ROOM if paragraph.readings or self.look.japanese else 0
        larger = max([run.voice.scale - 1 for run in paragraph.runs] + [0])
        pitch = max(style.line_height, 1.05 + ruby + larger) * em
        top = max((ruby + larger * ASCENT) * em, (pitch - em) / 2)
        fractions = [index for index, found in paragraph.objects.items() if isinstance(found, Fraction)]
        slices = []
        for line in block.lines:
            more = (FRACTION_HEIGHT - 1) / 2 * em if any(line.start <= at < line.end for at in fractions) else 0
            compositor = Compositor(paragraph, block.size)
            compositor.set_line(line, 0, top + more / 2, width)
            slices.append(Slice(pitch + 1.5 * more, (*compositor.items, *compositor.readings)))
        return slices

    def _heading(self, block: Prose, width: float) -> list[Slice]:
        lines = [line._replace(keep=True) for line in self.lines(block.text, self.look.heading(block.level), width)]
        if block.level < 3:
            last, weight = lines[-1], 0.8 if block.level == 1 else 0.3
            y = last.height + 0.25 * self._em
            rule = self._rule(y, width, weight)._replace(cap="round")
            lines[-1] = last._replace(height=y + weight, items=(*last.items, rule))
        return spaced(lines, self._gap((1.2, 0.9, 0.6)[block.level - 1]))

    def _listing(self, block: ItemList, width: float) -> list[Slice]:
        indent, inset = (ems * self._em for ems in ((1.75, 0.66) if block.numbers else (1.1, 0.45)))
        openings = [blocks[0].text for blocks in block.items if blocks and isinstance(blocks[0], Prose)]
        backward = runs_backward(self._words(" ".join(openings)))
        slices: list[Slice] = []
        for blocks, number in zip_longest(block.items, block.numbers):
            inner = self.blocks(blocks, width - indent) or [Slice(self.look.leading * self._em, ())]
            if not backward:
                inner = [piece.indented(indent) for piece in inner]
            marker = self._marker(number, width - inset if backward else inset)
            inner[0] = inner[0]._replace(items=(*marker, *inner[0].items))
            slices += spaced(inner, self._gap(0.15 if slices else 0.35))
        return slices

    def _marker(self, number: int | None, x: float) -> tuple[Item, ...]:
        look = self.look
        middle = self._em * (RUBY_ROOM + 0.5 if look.japanese else look.leading / 2)
        if number is None:
            return (Shape(ellipse(Box(x, middle, 0, 0).grown(0.19 * self._em)), look.accent),)
        disc = Box(x, middle, 0, 0).grown(0.64 * self._em)
        colour = BLACK if look.mono else WHITE
        digits = self._set.get(number, lambda: label(str(number), look.size * 0.85, bold=True, colour=colour))
        at = centre_on(digits.size, x, middle, min(1, 0.8 * disc.width / digits.size.width))
        ground = Shape(ellipse(disc), None, BLACK, 0.25) if look.mono else Shape(ellipse(disc), look.accent)
        return ground, Group(digits.items, at)

    def _panel(self, block: Panel, width: float) -> list[Slice]:
        look, pad = self.look, 0.7 * self._em
        inner = self.blocks(block.blocks, width - 2 * pad)
        whole = stacked(inner)
        if whole.height <= 0.6 * self.depth:
            above = (0.25 if look.japanese else 0.45) * self._em
            box = Box(0, 0, width, above + whole.height + 0.5 * self._em)
            ground = Shape(rectangle(box, 2), look.tint, BLACK if look.mono else None, 0.2)
            return [Slice(box.height, (ground, shifted(whole.items, pad, above)), self._gap(0.7))]
        # It may break between any two slices, so each has its own strip of ground, which takes in the space below.
        strips = []
        for piece, following in zip_longest(inner, inner[1:], fillvalue=Slice(0, ())):
            strip = piece.indented(pad)._replace(height=piece.height + following.space, space=0)
            strips.append(self._on_ground(strip, width))
        return spaced(strips, inner[0].space)

    def _on_ground(self, piece: Slice, width: float) -> Slice:
        bottom = piece.height + _LAP
        ground = Shape(rectangle(Box(0, 0, width, bottom)), self.look.tint)
        if self.look.mono:
            ground = Shape(polyline((0, 0), (0, bottom)) + polyline((width, 0), (width, bottom)), None, BLACK, 0.2)
        header = piece.header and self._on_ground(piece.header, width)
        return piece._replace(items=(ground, *piece.items), header=header)

    def _figure(self, block: Figure, width: float) -> list[Slice]:
        look = self.look
        style = look.body._replace(size=max(look.size * 0.9, min(look.size, 7)), align="center", wrap="phrase")
        caption = self.lines(block.caption, style, width) if block.caption else []
        # A very long caption goes on overleaf, and does not crush its figure.
        room = Size(width, max(self.depth - stacked(caption).height - 1, self.depth / 3))
        frame, wanted = (block.drawn(), 1.0) if block.drawn else self._picture(block, room)
        scale = min(room.width / frame.size.width, room.height / frame.size.height, wanted)
        if scale < _LEAST_SCALE * wanted:
            message = msg("this figure is reduced to {scale:.0%} to fit the page", scale=scale / wanted)
            hint = msg("use larger paper, make it smaller, or print a board as a deck with `shape: board`")
            warn("reduced", message, hint)
        if not (block.bookmark or block.width or block.share):
            scale *= self.squeeze
        at = move((width - frame.size.width * scale) / 2, 0, scale)
        drawn = placed(frame, at) if frame.background else Group((frame,), at)
        *first, last = Slice(frame.size.height * scale + (0.8 if caption else 0), (drawn,), self._gap(0.7)), *caption
        return [*(piece._replace(keep=True) for piece in first), last._replace(keep=bool(block.bookmark))]

    def _picture(self, block: Figure, room: Size) -> tuple[Frame, float]:
        """Its frame, and the scale that its author means it to have."""
        width = block.share * room.width if block.share else block.width
        if card := card_picture(block.sources[0], self._spot, lambda size: width or min(size.width, room.width)):
            return card, (width or min(card.size.width, room.width)) / card.size.width
        src = next(filter(self.materials.pictures.find, block.sources), block.sources[0])
        if width:
            height = room.height if self.materials.pictures.find(src) else min(room.height, width)
            frame = artwork_frame(src, Size(min(width, room.width), height), False, self._spot)
            return frame, width / frame.size.width
        size = Size(room.width, min(room.height, self.depth / 3))
        frame = artwork_frame(src, size, False, self._spot)
        return frame, min(size.width / frame.size.width, size.height / frame.size.height)

    def _figure_row(self, block: FigureRow, width: float) -> list[Slice]:
        """As many to a line as fit, in the middle of the column."""
        gap = 0.6 * self._em
        lines: list[list[tuple[float, Slice]]] = []
        for figure in block.figures:
            own = min(max(figure.share * (width + gap) - gap, 1) if figure.share else figure.width or width, width)
            if not lines or sum(taken + gap for taken, _ in lines[-1]) + own > width + 1e-6:
                lines.append([])
            lines[-1].append((own, stacked(self._figure(figure._replace(width=own, share=None), own))))
        slices = []
        for line in lines:
            x = (width + gap - sum(own + gap for own, _ in line)) / 2
            items = []
            for own, piece in reversed(line) if self.look.backward else line:
                items.append(shifted(piece.items, x, 0))
                x += own + gap
            slices.append(Slice(max(piece.height for _, piece in line), tuple(items), self._gap(0.7)))
        return slices

    def _table(self, table: TableBlock, width: float) -> list[Slice]:
        rows, aligns, pad = table.rows, table.aligns, 2 * _CELL_SIDE * self._em
        if self.look.backward:
            # The first column goes on the right, and numbers stand under their headers.
            rows, aligns = [row[::-1] for row in rows], [align.replace("start", "right") for align in aligns[::-1]]
        plain = [self.look.body._replace(align=align, wrap="auto") for align in aligns]
        styles = [[style._replace(bold=True) for style in plain], *[plain] * (len(rows) - 1)]
        columns = list(zip(*(map(self._paragraph, *row) for row in zip(rows, styles, strict=True)), strict=True))

        def widest(cells: Sequence[Paragraph], measure: float) -> float:
            return max(1, *(line.width for cell in cells for line in cell.lines(measure, True))) * self._em + pad + 0.01

        widths = _shared([widest(cells, 0) for cells in columns], [widest(cells, 1e6) for cells in columns], width)
        slices: list[Slice] = []
        header = None
        for number, texts in enumerate(rows):
            if number or any(texts):
                cells = list(map(self.lines, texts, styles[number], [own - pad for own in widths]))
                pieces = self._row(cells, widths, self.depth - (header.height if header else 0), number == 0)
                slices += [piece._replace(header=header) for piece in pieces]
                if number == 0 and len(pieces) == 1 and pieces[0].height <= _TALLEST_REPEATED * self.depth:
                    header = pieces[0]
        return spaced(held(slices, len(slices) if len(slices) <= _SHORT_TABLE else 3), self._gap(0.7))

    def _row(self, cells: list[list[Slice]], widths: list[float], room: float, is_header: bool) -> list[Slice]:
        """One slice, or if it is taller than the `room`, one for each line. A cell is in the middle of the height."""
        look, end = self.look, _CELL_END * self._em
        levels: list[Sequence[Slice]] = [list(map(stacked, cells))]
        if max(cell.height for cell in levels[0]) + 2 * end > room:
            levels = list(zip_longest(*cells, fillvalue=Slice(0, ())))
        rise = 0.12 * self._em if look.japanese else 0
        pieces = []
        for index, level in enumerate(levels):
            is_last = index == len(levels) - 1
            above, tallest = 0 if index else end, max(cell.height for cell in level)
            box = Box(0, 0, sum(widths), above + tallest + (end if is_last else 0))
            items: list[Item] = [Shape(rectangle(box), look.tint)] if is_header and not look.mono else []
            for column, cell in enumerate(level):
                left = sum(widths[:column]) + _CELL_SIDE * self._em
                items.append(shifted(cell.items, left, above + (tallest - cell.height) / 2 - rise))
            if is_last:
                items.append(self._rule(box.height, box.width, 0.3 if is_header else 0.12))
            pieces.append(Slice(box.height, tuple(items)))
        return held(pieces, 2)

    def _contents(self, contents: Contents, width: float) -> list[Slice]:
        """It is set before the pages are known, with room for the numbers that are added after."""
        look, end = self.look, width - _NUMBER * self._em
        levels = sorted({as_heading(block)[1] for block in contents.headings})
        slices = []
        seen = set()
        for block in contents.headings:
            text, level = as_heading(block)
            seen.add(level)
            indent = sorted(seen).index(level) * _INDENT * self._em
            leads = len(levels) > 1 and level == levels[0]
            style = look.body._replace(bold=leads, align="right" if look.backward else "left", wrap="auto")
            left = width - end if look.backward else indent
            lines = [line.indented(left)._replace(keep=True) for line in self.lines(text, style, end - indent)]
            last = lines[-1]
            lines[-1] = last._replace(items=(*last.items, *self._leader(last, width)), keep=False, cites=block)
            slices += spaced(lines, self._gap(0.4 if leads else 0))
        return spaced(slices, self._gap(0.7))

    def _leader(self, line: Slice, width: float) -> list[Shape]:
        """Dots from the end of a line, spaced from the number so that those of all lines stand in columns."""
        em, backward = self._em, self.look.backward
        baselines = [at.point(item.x, item.y)[1] for item, at in leaves(line.items) if isinstance(item, Text)]
        ink = extent_of(line.items)
        if not ink or not baselines:
            return []
        start, end = (width - ink.x if backward else ink.right) + 0.5 * em, width - (_NUMBER - 0.7) * em
        if start > end - em:
            return []
        path = polyline(*((width - x if backward else x, max(baselines)) for x in (end, start)))
        return [Shape(path, None, self.look.accent, 0.08 * em, "round", dash=(0.01, _DOTS * em))]


def _shared(least: list[float], natural: list[float], width: float) -> list[float]:
    """A table's columns. Short ones keep their natural width. Of those that must wrap, the wordier get more."""
    if sum(natural) <= width:
        return [own + (width - sum(natural)) / len(natural) for own in natural]

    def by_weight(floors: list[float], weights: list[float]) -> list[float]:
        """As far as each column's floor and natural width allow."""

        def at(unit: float) -> list[float]:
            return [max(floors[index], min(own, unit * weights[index])) for index, own in enumerate(natural)]

        low, high = 0.0, max(natural)
        for _ in range(30):
            middle = (low + high) / 2
            low, high = (middle, high) if sum(at(middle)) <= width else (low, middle)
        return at(low)

    even = by_weight(least, [1.0] * len(natural))
    floors = [own if share >= own else floor for floor, own, share in zip(least, natural, even, strict=True)]
    widths = by_weight(floors, list(map(math.sqrt, natural)))
    # What still does not fit is narrowed, so that setting it reports the fault.
    return [own * min(1, width / sum(widths)) for own in widths]
