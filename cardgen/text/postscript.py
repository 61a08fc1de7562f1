"""Fonts with PostScript outlines, which ReportLab cannot embed: the glyphs in use are redrawn as TrueType."""

import io
from collections.abc import Sequence

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont


class PostScriptFont:
    """Offers the attributes of ReportLab's TTFontFile that `Font` reads."""

    def __init__(self, data: bytes, index: int) -> None:
        self._font = font = TTFont(io.BytesIO(data), fontNumber=index)
        self.rights = font["OS/2"].fsType if "OS/2" in font else 0
        self._em = font["head"].unitsPerEm
        self.name = (font["name"].getDebugName(6) or "").encode("ascii", "ignore")
        self.ascent = font["hhea"].ascent * 1000 / self._em
        self.descent = font["hhea"].descent * 1000 / self._em
        self.charToGlyph = {code: glyph for code, glyph in font.getBestCmap().items() if glyph != ".notdef"}
        metrics = font["hmtx"].metrics
        self.charWidths = {code: metrics[glyph][0] * 1000 / self._em for code, glyph in self.charToGlyph.items()}

    def as_truetype(self, codes: Sequence[int]) -> bytes:
        cmap = {code: self.charToGlyph[code] for code in codes}
        source = self._font.getGlyphSet()
        glyphs = {}
        for name in dict.fromkeys([".notdef", *cmap.values()]):
            pen = TTGlyphPen(None)
            source[name].draw(Cu2QuPen(pen, max_err=self._em / 2000, reverse_direction=True))
            glyphs[name] = pen.glyph()
        builder = FontBuilder(self._em, isTTF=True)
        builder.updateHead(created=0, modified=0)
        builder.setupGlyphOrder(list(glyphs))
        builder.setupCharacterMap(cmap)
        builder.setupGlyf(glyphs)
        builder.setupHorizontalMetrics(
            {name: (source[name].width, getattr(glyphs[name], "xMin", 0)) for name in glyphs}
        )
        builder.setupHorizontalHeader(ascent=self._font["hhea"].ascent, descent=self._font["hhea"].descent)
        builder.setupNameTable({"familyName": "Subset", "styleName": "Regular", "psName": "Subset"})
        builder.setupOS2(fsType=0)
        builder.setupPost()
        builder.font.recalcTimestamp = False
        builder.save(out := io.BytesIO())
        return out.getvalue()
