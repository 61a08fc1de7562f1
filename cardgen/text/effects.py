"""Letters that are more than a font's plain ink: with an outline or a shadow, or printed as pictures."""

from collections.abc import Iterator
from functools import partial

import uharfbuzz as hb

from cardgen.model.frame import Colour, Frame, Group, Item, Picture, Raster, Shape, Text, Typeface, leaves
from cardgen.model.geometry import Matrix, extent, move
from cardgen.model.lettering import DEFAULT_FONT
from cardgen.model.units import PT, Box
from cardgen.picture.imaging import imaging
from cardgen.picture.pack import pack
from cardgen.picture.path import moved
from cardgen.picture.pixels import Pixels
from cardgen.runtime import ledger
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg
from cardgen.text.font import Font, unusable
from cardgen.text.fonts import Fonts, bundled_face

_DPI = 600
_MOST_PIXELS_AN_EM = 1024


class Outlines(Frame):
    """The shapes under a text's letters. By its type, the checks tell it from an icon."""

    __slots__ = ()

    def __reduce__(self) -> tuple[object, ...]:
        return Outlines, (self.size, self.items)


def underlay(items: list[Item], colour: Colour, width: float, offset: tuple[float, float], fonts: Fonts) -> list[Item]:
    """The letters' shapes, `width` mm fatter, as an outline or a shadow. The text is still in the PDF only once.

    Each letter's shape is a frame, which a PDF stores once.
    """
    texts = list(_texts(items))
    if not texts:
        return []
    box = extent(matrix.box(text.box) for text, matrix in texts).grown(width)
    letters = []
    for text, matrix in texts:
        look = text.font, text.size, matrix[:4], colour, 2 * width
        shapes: dict[int, tuple[Frame, Box] | None] = fonts.painted.get((repr(text.font), *look[1:]), dict)
        for glyph, x, y in text.origins():
            if glyph not in shapes:
                shapes[glyph] = _letter(glyph, *look)
            if shape := shapes[glyph]:
                frame, ink = shape
                x, y = matrix.point(x, y)
                letters.append(Group((frame,), move(x + ink.x - box.x, y + ink.y - box.y)))
    return [Group((Outlines(box.size, letters),), move(box.x + offset[0], box.y + offset[1]))]


def _texts(items: list[Item]) -> Iterator[tuple[Text, Matrix]]:
    """An icon's own lettering is left alone."""
    for item in items:
        if isinstance(item, Text) or (isinstance(item, Group) and isinstance(item.items[-1], Text)):
            yield from ((leaf, matrix) for leaf, matrix in leaves([item]) if isinstance(leaf, Text))


def _letter(
    glyph: int, font: Typeface, size: float, turn: tuple[float, ...], colour: Colour, stroke: float
) -> tuple[Frame, Box] | None:
    """Its frame, and where that lies from the glyph's origin."""
    ink = font.inks[glyph]
    if ink is None:
        return None
    matrix = move(0, 0, size * PT).then(Matrix(*turn))
    box = matrix.box(Box(*ink)).grown(stroke / 2)
    path = moved(font.outlines[glyph], matrix.then(move(-box.x, -box.y)))
    return Frame(box.size, [Shape(path, colour, colour if stroke else None, stroke, "round", "round")]), box


def haloed(item: Item, colour: Colour) -> Item:
    """Tells the checks of the outline that is under its text."""
    if isinstance(item, Text):
        return item._replace(halo=colour)
    if isinstance(item, Group):
        return item._replace(items=tuple(haloed(inner, colour) for inner in item.items))
    return item


def as_pictures(text: Text, font: Font, fonts: Fonts) -> list[Item]:
    """For a colour font, or one whose outlines may not be embedded.

    A hidden run spells the words, so that they can still be found and copied.
    """
    if not font.embeddable:
        message = msg("the licence of '{file}' forbids embedding, so its letters print as pictures", file=font.file)
        ledger.warn("substitute", message, msg("use a whole TTF, TTC or OTF file whose licence allows embedding"))
    elif not any(_is_coloured(font, glyph) for glyph in text.glyphs) and "glyf" in font.tables:
        return [text]
    em = text.size * PT
    pixels = min(64 * (int(text.size * _DPI / 72 / 64) + 1), _MOST_PIXELS_AN_EM)
    items: list[Item] = []
    for glyph, x, y in text.origins():
        look = font, glyph, pixels, text.colour, fonts.grey
        if drawn := fonts.painted.get(look, partial(_picture, *look)):
            raster, box = drawn
            items.append(Picture(raster, Box(x + box.x * em, y + box.y * em, box.width * em, box.height * em)))
    plain = bundled_face(DEFAULT_FONT)
    squares = (plain.glyphs["■"],) * len(text.glyphs)
    moves = text.moves or tuple(font.own_moves[glyph] for glyph in text.glyphs)
    return [*items, text._replace(font=plain, glyphs=squares, moves=moves, hidden=True)]


def _is_coloured(font: Font, glyph: int) -> bool:
    face, png = font.face, font.shaper.get_glyph_color_png(glyph)
    if png.data or face.glyph_has_color_paint(glyph) or face.get_glyph_color_layers(glyph):
        return True
    if face.get_glyph_color_svg(glyph).data:
        message = msg("the font '{file}' has its colours as SVG, which cannot be printed", file=font.file)
        hint = msg("use the font's COLR or bitmap version, or a picture")
        if not font.outlines[glyph]:
            raise Fault("font", message, hint)
        ledger.warn("substitute", message, hint)
    return False


def _picture(font: Font, glyph: int, pixels: int, colour: Colour, grey: bool) -> Picture | None:
    """Its box is in ems from the glyph's origin."""
    ink = font.inks[glyph]
    if ink is None:
        return None
    if png := font.shaper.get_glyph_color_png(glyph).data:
        width, height, *_ = imaging().inspect(png, "png")
        if max(width, height) > 4 * _MOST_PIXELS_AN_EM:
            raise _damaged(font)
        return Picture(_packed(imaging().decode(png, "png", (width, height)), grey), Box(*ink))
    if max(ink[2:]) > 8:
        raise _damaged(font)
    painter = hb.RasterPaint()
    scale = pixels / font.em
    painter.transform = (scale, 0, 0, scale, 0, 0)
    painter.foreground = hb.Color(*colour, 255)
    painter.set_glyph_extents(font.shaper.get_glyph_extents(glyph))
    painter.paint_glyph(font.shaper, glyph)
    image = painter.render()
    if image is None:
        raise _damaged(font)
    left, bottom, width, height, stride = image.extents
    data = image.buffer
    rows = [data[row * stride : row * stride + 4 * width] for row in reversed(range(height))]
    box = Box(left / pixels, -(bottom + height) / pixels, width / pixels, height / pixels)
    return Picture(_packed(Pixels((width, height), "RGBA", _straight(b"".join(rows))), grey), box)


def _straight(premultiplied: bytes) -> bytes:
    """RGBA from HarfBuzz's premultiplied BGRA."""
    rgba = bytearray(premultiplied)
    rgba[0::4], rgba[2::4] = premultiplied[2::4], premultiplied[0::4]
    for pixel, alpha in enumerate(premultiplied[3::4]):
        if 0 < alpha < 255:
            for index in range(4 * pixel, 4 * pixel + 3):
                rgba[index] = min(rgba[index] * 255 // alpha, 255)
    return bytes(rgba)


def _packed(pixels: Pixels, grey: bool) -> Raster:
    if grey:
        pixels = Pixels(pixels.size, "L", pixels.grey()).with_alpha(pixels.alpha())
    return pack(pixels)


def _damaged(font: Font) -> Fault:
    return unusable(font.file, msg("its outlines are damaged"))
