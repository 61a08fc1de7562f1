"""Blocks set to a measure, as slices."""

from collections.abc import Sequence
from dataclasses import replace

from cardgen.document.blocks import Block, Figure, Listing, Panel, Prose, Rule, Table
from cardgen.document.look import Look
from cardgen.document.slices import Slice, held, shifted, spaced, stacked
from cardgen.document.tables import set_table
from cardgen.layout.faces import loose_spot
from cardgen.layout.images import artwork_frame
from cardgen.layout.materials import Materials
from cardgen.layout.wording import measure_text, read_text
from cardgen.model.diagnostics import NOWHERE, CardgenError
from cardgen.model.frame import ASCENT, BLACK, WHITE, Group, Item, Shape, placed
from cardgen.model.geometry import centre_on, ellipse, move, polyline, rectangle
from cardgen.model.ledger import located, note
from cardgen.model.messages import msg
from cardgen.model.units import PT, Box, Size
from cardgen.text.fitting import break_block, does_not_fit
from cardgen.text.label import label
from cardgen.text.markup import unmarked
from cardgen.text.paragraph import Paragraph
from cardgen.text.setting import RUBY_ROOM, set_line
from cardgen.text.style import Style


class Galley:
    """`depth` is the height of a full column, which no figure may pass."""

    def __init__(self, materials: Materials, look: Look, depth: float) -> None:
        self.materials, self.look, self.depth = materials, look, depth
        self._spot = loose_spot(materials, Box(0, 0, 0, 0))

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
            slices += made
        return slices

    def _block(self, block: Block, width: float) -> list[Slice]:
        look = self.look
        match block:
            case Prose(level=0):
                return spaced(held(self.lines(block.text, look.body, width), 2), look.gap(0.45))
            case Prose():
                return [self._heading(block, width)]
            case Listing():
                return self._listing(block, width)
            case Table():
                return spaced(set_table(block, width, look, self.paragraph, self.lines), look.gap(0.7))
            case Panel():
                return self._panel(block, width)
            case Figure():
                return [self._figure(block, width)]
            case Rule():
                line = Shape(polyline((0, look.gap(0.3)), (width, look.gap(0.3))), None, look.accent, 0.2)
                return [Slice(look.gap(0.6), (line,), look.gap(0.5))]
        return []

    def paragraph(self, text: str, style: Style) -> Paragraph:
        return measure_text(read_text(text, True, self._spot), style, self._spot)

    def _words(self, markup: str) -> str:
        return unmarked(markup, self.materials.dialect)

    def lines(self, text: str, style: Style, width: float) -> list[Slice]:
        """One slice a line, all of one height."""
        paragraph, em = self.paragraph(text, style), style.size * PT
        block = break_block(paragraph, style, width)
        if block.width > width + 1e-3 and self.materials.game.format == 1:
            block = break_block(paragraph := paragraph.unshaped(), style, width)
        if block.width > width + 1e-3:
            raise does_not_fit(block, Box(0, 0, width, block.height), msg("add a space or <br>, or use fewer columns"))
        ruby = RUBY_ROOM if paragraph.readings or self.look.ruby_room else 0
        larger = max([run.voice.scale - 1 for run in paragraph.runs] + [0])
        pitch = max(style.line_height, 1.05 + ruby + larger) * em
        top = max((ruby + larger * ASCENT) * em, (pitch - em) / 2)
        slices = []
        for line in block.lines:
            items, readings = set_line(paragraph, line, style, 0, top, width)
            slices.append(Slice(pitch, (*items, *readings)))
        return slices

    def _heading(self, block: Prose, width: float) -> Slice:
        look, level = self.look, block.level
        text = stacked(self.lines(block.text, look.heading(level), width))
        items, height = text.items, text.height
        if level < 3:
            height += 0.25 * look.em
            weight = 0.8 if level == 1 else 0.3
            items += (Shape(polyline((0, height), (width, height)), None, look.accent, weight, "round"),)
            height += weight
        return Slice(height, items, look.gap((1.2, 0.9, 0.6)[level - 1]), True, (self._words(block.text), level))

    def _listing(self, block: Listing, width: float) -> list[Slice]:
        look = self.look
        indent = look.em * (1.1 if block.start is None else 1.75)
        middle = look.em * (RUBY_ROOM + 0.5 if look.ruby_room else look.leading / 2)
        slices: list[Slice] = []
        for index, blocks in enumerate(block.items):
            inner = self.blocks(blocks, width - indent) or [Slice(look.leading * look.em, ())]
            inner = [_indented(piece, indent) for piece in inner]
            marker = self._marker(None if block.start is None else block.start + index, middle)
            inner[0] = replace(inner[0], items=(*marker, *inner[0].items))
            slices += spaced(inner, look.gap(0.15 if index else 0.35))
        return slices

    def _marker(self, number: int | None, middle: float) -> tuple[Item, ...]:
        look = self.look
        if number is None:
            return (Shape(ellipse(Box(0.45 * look.em, middle, 0, 0).grown(0.19 * look.em)), look.accent),)
        disc = Box(0.66 * look.em, middle, 0, 0).grown(0.64 * look.em)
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
            return [_indented(piece, pad) for piece in inner]
        above = 0.25 * look.em if look.ruby_room else 0.45 * look.em
        box = Box(0, 0, width, above + whole.height + 0.5 * look.em)
        ground = Shape(rectangle(box, 2), look.tint, BLACK if look.mono else None, 0.2)
        return [Slice(box.height, (ground, *shifted(whole.items, pad, above)), look.gap(0.7))]

    def _figure(self, block: Figure, width: float) -> Slice:
        look = self.look
        style = look.body._replace(size=max(look.size * 0.9, min(look.size, 7)), align="center", wrap="phrase")
        caption = stacked(self.lines(block.caption, style, width) if block.caption else [])
        room = Size(width, max(self.depth - caption.height - 1, 1))
        if (frame := block.frame) is None:
            room = Size(width, min(room.height, self.depth / 3))
            src = next(filter(self.materials.pictures.find, block.sources), block.sources[0])
            frame = artwork_frame(src, room, False, self._spot)
        scale = min(room.width / frame.size.width, room.height / frame.size.height, 1 if block.frame else 1e9)
        scale *= 1 if block.bookmark else look.squeeze
        at = move((width - frame.size.width * scale) / 2, 0, scale)
        height = frame.size.height * scale + (0.8 if block.caption else 0)
        drawn = placed(frame, at) if frame.background else Group((frame,), at)
        bookmark = (self._words(block.bookmark), 1) if block.bookmark else None
        items = (drawn, *shifted(caption.items, 0, height))
        return Slice(height + caption.height, items, look.gap(0.7), bool(bookmark), bookmark)


def _indented(piece: Slice, indent: float) -> Slice:
    header = _indented(piece.header, indent) if piece.header else None
    return replace(piece, items=shifted(piece.items, indent, 0), header=header)
