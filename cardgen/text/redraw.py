"""PostScript and variable outlines, redrawn as plain TrueType so that the PDF embeds every font in one way."""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

if TYPE_CHECKING:
    from cardgen.text.font import Font


def as_truetype(font: "Font", kept: Sequence[int]) -> tuple[bytes, dict[int, int]]:
    """The file, and each glyph's number in it."""
    glyphs, metrics = {}, {}
    for glyph in kept:
        name = f"g{glyph}" if glyph else ".notdef"
        pen = TTGlyphPen(None)
        curves = Cu2QuPen(pen, max_err=font.em / 2000, reverse_direction="glyf" not in font.tables)
        font.shaper.draw_glyph_with_pen(glyph, curves)
        glyphs[name] = drawn = pen.glyph()
        drawn.recalcBounds(None)
        metrics[name] = (max(font.shaper.get_glyph_h_advance(glyph), 0), drawn.xMin)
    builder = FontBuilder(font.em, isTTF=True)
    builder.updateHead(created=0, modified=0)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=round(font.ascent * font.em), descent=round(font.descent * font.em))
    builder.setupNameTable({"familyName": font.name, "styleName": "Regular", "psName": font.name})
    builder.setupOS2(fsType=font.rights, usWeightClass=font.weight)
    builder.setupPost(keepGlyphNames=False)
    builder.font.recalcTimestamp = False
    out = io.BytesIO()
    builder.save(out)
    return out.getvalue(), {glyph: number for number, glyph in enumerate(kept)}
