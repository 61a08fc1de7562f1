"""Blocks set to a measure, as slices."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import partial

from cardgen.document.blocks import Block, Contents, Divider, Figure, FigureRow, ItemList, Panel, Prose, TableBlock
from cardgen.document.contents import set_contents
from cardgen.document.look import DocumentStyle
from cardgen.document.slices import Slice, held, shifted, spaced, stacked
from cardgen.document.tables import set_table
from cardgen.layout.faces import loose_spot
from cardgen.layout.images import artwork_frame
from cardgen.layout.materials import Materials
from cardgen.layout.wording import card_picture, measure_text, read_text
from cardgen.model.frame import ASCENT, BLACK, WHITE, Frame, Group, Item, Shape, placed
from cardgen.model.geometry import centre_on, ellipse, move, polyline, rectangle
from cardgen.model.units import PT, Box, Size
from cardgen.runtime.diagnostics import NOWHERE, CardgenError
from cardgen.runtime.ledger import Memo, located, note, warn
from cardgen.runtime.messages import msg
from cardgen.text.bidi import runs_backward
from cardgen.text.fitting import break_block, does_not_fit
from cardgen.text.label import label
from cardgen.text.markup import unmarked
from cardgen.text.paragraph import FRACTION_HEIGHT, Paragraph
from cardgen.text.setting import RUBY_ROOM, set_line
from cardgen.text.style import Style

# A figure that is reduced further than this has lettering and lines much finer than were drawn.
_LEAST_SCALE = 0.7
# In mm. Each strip of a long panel laps under the next, so that no seam shows.
_LAP = 0.15


class Galley:
    """`depth` is the height of a full column, which no figure may pass."""

    def __init__(self, materials: Materials, look: DocumentStyle, depth: float) -> None:
        self.materials, self.look, self.depth = materials, look, depth
        self._spot = loose_spot(materials, Box(0, 0, 0, 0))
        self._set = Memo()

    def squeezed(self, squeeze: float) -> "Galley":
        """With tighter gaps and figures. It shares the lines that are set already."""
        galley = copy(self)
        galley.look = replace(self.look, squeeze=squeeze)
        return galley

    def blocks(self, blocks: Sequence[Block], width: float) -> list[Slice]:
        slices: list[Slice] = []
        for index, block in enumerate(blocks):
            try:
                with located(getattr(block, "place", NOWHERE)):
                    made = self._block(block, width)
            except CardgenError as error:
                if any(found.code == "limit" for found in error.diagnostics):
                    raise
                note(error.diagnostics)
                continue
            before = blocks[index - 1] if index else None
            if made and isinstance(before, Prose) and before.level:
                made = spaced(made, min(made[0].space, self.look.gap(0.5)))
            slices += [piece if piece.source else replace(piece, source=block) for piece in made]
        return slices

    def _block(self, block: Block, width: float) -> list[Slice]:
        look = self.look
        match block:
            case Prose(level=0):
                return spaced(held(self.lines(block.text, look.body, width), 2), look.gap(0.45))
            case Prose():
                return self._heading(block, width)
            case ItemList():
                return self._listing(block, width)
            case TableBlock():
                return spaced(set_table(block, width, self.depth, look, self.paragraph, self.lines), look.gap(0.7))
            case Panel():
                return self._panel(block, width)
            case Figure():
                return self._figure(block, width)
            case FigureRow():
                return self._figure_row(block, width)
            case Contents():
                return set_contents(block, width, look, self.lines)
            case Divider():
                line = Shape(polyline((0, look.gap(0.3)), (width, look.gap(0.3))), None, look.accent, 0.2)
                return [Slice(look.gap(0.6), (line,), look.gap(0.5))]
        return []

    def paragraph(self, text: str, style: Style) -> Paragraph:
        return self._set.get((text, style), lambda: measure_text(read_text(text, True, self._spot), style, self._spot))

    def _words(self, markup: str) -> str:
        return unmarked(markup, self.materials.dialect)

    def lines(self, text: str, style: Style, width: float) -> list[Slice]:
        """One slice a line, all of one height, but for those with a fraction."""
        return list(self._set.get((text, style, width), lambda: self._lines(text, style, width)))

    def _lines(self, text: str, style: Style, width: float) -> list[Slice]:
        paragraph, em = self.paragraph(text, style), style.size * PT
        block = break_block(paragraph, style, width)
        if block.width > width + 1e-3 and self.materials.game.meanings.shrink_when_kerned:
            style = style._replace(size=style.size * max(width / block.width - 1e-4, 0.9))
            block = break_block(paragraph, style, width)
        if block.width > width + 1e-3:
            raise does_not_fit(block, Box(0, 0, width, block.height), msg("add a space or <br>, or use fewer columns"))
        ruby = RUBY_ROOM if paragraph.readings or self.look.ruby_room else 0
        larger = max([run.voice.scale - 1 for run in paragraph.runs] + [0])
        pitch = max(style.line_height, 1.05 + ruby + larger) * em
        top = max((ruby + larger * ASCENT) * em, (pitch - em) / 2)
        slices = []
        for line in block.lines:
            more = 0.0
            if any(line.start <= index < line.end for index in paragraph.fractions):
                more = (FRACTION_HEIGHT - 1) / 2 * em
            items, readings = set_line(paragraph, line, style, 0, top + more / 2, width)
            slices.append(Slice(pitch + 1.5 * more, (*items, *readings)))
        return slices

    def _heading(self, block: Prose, width: float) -> list[Slice]:
        look, level = self.look, block.level
        lines = [replace(line, keep=True) for line in self.lines(block.text, look.heading(level), width)]
        if level < 3:
            last = lines[-1]
            y = last.height + 0.25 * look.em
            weight = 0.8 if level == 1 else 0.3
            rule = Shape(polyline((0, y), (width, y)), None, look.accent, weight, "round")
            lines[-1] = replace(last, height=y + weight, items=(*last.items, rule))
        lines[0] = replace(lines[0], bookmark=(self._words(block.text), level))
        return spaced(lines, look.gap((1.2, 0.9, 0.6)[level - 1]))

    def _listing(self, block: ItemList, width: float) -> list[Slice]:
        look = self.look
        indent = look.em * (1.75 if block.numbers else 1.1)
        middle = look.em * (RUBY_ROOM + 0.5 if look.ruby_room else look.leading / 2)
        slices: list[Slice] = []
        openings = [blocks[0].text for blocks in block.items if blocks and isinstance(blocks[0], Prose)]
        backward = runs_backward(self._words(" ".join(openings)))
        for index, blocks in enumerate(block.items):
            inner = self.blocks(blocks, width - indent) or [Slice(look.leading * look.em, ())]
            if not backward:
                inner = [piece.indented(indent) for piece in inner]
            number = block.numbers[index] if block.numbers else None
            inset = look.em * (0.45 if number is None else 0.66)
            at = number, width - inset if backward else inset, middle
            marker = self._set.get(at, partial(self._marker, *at))
            inner[0] = replace(inner[0], items=(*marker, *inner[0].items))
            slices += spaced(inner, look.gap(0.15 if index else 0.35))
        return slices

    def _marker(self, number: int | None, x: float, middle: float) -> tuple[Item, ...]:
        look = self.look
        if number is None:
            return (Shape(ellipse(Box(x, middle, 0, 0).grown(0.19 * look.em)), look.accent),)
        disc = Box(x, middle, 0, 0).grown(0.64 * look.em)
        digits = label(str(number), look.size * 0.85, bold=True, colour=BLACK if look.mono else WHITE)
        scale = min(1, 0.8 * disc.width / digits.size.width)
        at = centre_on(digits.size, disc.centre[0], middle, scale)
        ground = Shape(ellipse(disc), None, BLACK, 0.25) if look.mono else Shape(ellipse(disc), look.accent)
        return ground, Group(digits.items, at)

    def _panel(self, block: Panel, width: float) -> list[Slice]:
        look = self.look
        pad = 0.7 * look.em
        inner = self.blocks(block.blocks, width - 2 * pad)
        whole = stacked(inner)
        if whole.height > 0.6 * self.depth:
            return self._long_panel([piece.indented(pad) for piece in inner], width)
        above = 0.25 * look.em if look.ruby_room else 0.45 * look.em
        box = Box(0, 0, width, above + whole.height + 0.5 * look.em)
        ground = Shape(rectangle(box, 2), look.tint, BLACK if look.mono else None, 0.2)
        return [Slice(box.height, (ground, *shifted(whole.items, pad, above)), look.gap(0.7))]

    def _long_panel(self, inner: list[Slice], width: float) -> list[Slice]:
        """It may break between any two slices, so each has its own strip of ground, which takes in the space below."""
        strips = []
        for piece, following in zip(inner, [*inner[1:], Slice(0, ())], strict=True):
            strips.append(self._on_ground(replace(piece, height=piece.height + following.space, space=0), width))
        return spaced(strips, inner[0].space)

    def _on_ground(self, piece: Slice, width: float) -> Slice:
        bottom = piece.height + _LAP
        ground = Shape(rectangle(Box(0, 0, width, bottom)), self.look.tint)
        if self.look.mono:
            ground = Shape(polyline((0, 0), (0, bottom)) + polyline((width, 0), (width, bottom)), None, BLACK, 0.2)
        header = piece.header and self._on_ground(piece.header, width)
        return replace(piece, items=(ground, *piece.items), header=header)

    def _figure(self, block: Figure, width: float) -> list[Slice]:
        look = self.look
        style = look.body._replace(size=max(look.size * 0.9, min(look.size, 7)), align="center", wrap="phrase")
        caption = self.lines(block.caption, style, width) if block.caption else []
        # A very long caption goes on overleaf, and does not crush its figure.
        room = Size(width, max(self.depth - stacked(caption).height - 1, self.depth / 3))
        frame, wanted = self._drawing(block, room)
        scale = min(room.width / frame.size.width, room.height / frame.size.height, wanted)
        if scale < _LEAST_SCALE * wanted:
            message = msg("this figure is reduced to {scale:.0%} to fit the page", scale=scale / wanted)
            hint = msg("use larger paper, make it smaller, or print a board as a deck with `shape: board`")
            warn("reduced", message, hint)
        if not (block.bookmark or block.width or block.share):
            scale *= look.squeeze
        at = move((width - frame.size.width * scale) / 2, 0, scale)
        height = frame.size.height * scale + (0.8 if caption else 0)
        drawn = placed(frame, at) if frame.background else Group((frame,), at)
        bookmark = (self._words(block.bookmark), 1) if block.bookmark else None
        pieces = [Slice(height, (drawn,), look.gap(0.7), bookmark=bookmark), *caption]
        return [*(replace(piece, keep=True) for piece in pieces[:-1]), replace(pieces[-1], keep=bool(bookmark))]

    def _figure_row(self, block: FigureRow, width: float) -> list[Slice]:
        """As many to a line as fit, in the middle of the column."""
        gap = 0.6 * self.look.em
        lines: list[list[tuple[float, Slice]]] = []
        for figure in block.figures:
            own = min(max(figure.share * (width + gap) - gap, 1) if figure.share else figure.width or width, width)
            if not lines or sum(taken + gap for taken, _ in lines[-1]) + own > width + 1e-6:
                lines.append([])
            lines[-1].append((own, stacked(self._figure(replace(figure, width=own, share=None), own))))
        slices = []
        for line in lines:
            x = (width + gap - sum(own + gap for own, _ in line)) / 2
            items: list[Item] = []
            for own, piece in reversed(line) if self.look.backward else line:
                items += shifted(piece.items, x, 0)
                x += own + gap
            slices.append(Slice(max(piece.height for _, piece in line), tuple(items), self.look.gap(0.7)))
        return slices

    def _drawing(self, block: Figure, room: Size) -> tuple[Frame, float]:
        """A figure's frame, and the scale that its author means it to have."""
        if block.frame:
            return block.frame, 1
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
