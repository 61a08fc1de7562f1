"""Embedded font subsets, with the map that lets a viewer copy the text."""

import hashlib

from cardgen.export.pdf.objects import Objects
from cardgen.model.frame import ASCENT, Text, Typeface

_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""
_MOST_CODES = 0xFFFF


class FontSubset(dict[tuple[int, str], str]):
    """Gives a code to each glyph and the characters that it stands for, on first use.

    One glyph has two codes where it stands for two spellings, so that each copies out as it was typed.
    """

    def __init__(self, font: Typeface, vertical: bool, name: str, reference: str) -> None:
        self.font, self.vertical, self.name, self.reference = font, vertical, name, reference
        # Each glyph's first character and its code. A glyph's number is far quicker to look up than a pair.
        self._usual_chars: dict[int, str] = {}
        self._usual_codes: dict[int, str] = {}
        self.widths: dict[int, int] = {}

    def __missing__(self, spelt: tuple[int, str]) -> str:
        code = self[spelt] = f"{len(self) + 1:04x}"
        glyph, chars = spelt
        self.widths[glyph] = thousandths(self.font.advances[glyph])
        if len(chars) == 1 and glyph not in self._usual_codes:
            self._usual_chars[glyph], self._usual_codes[glyph] = chars, code
        return code

    def codes(self, text: Text) -> list[str]:
        try:
            if not text.spelling and "".join(map(self._usual_chars.__getitem__, text.glyphs)) == text.string:
                return list(map(self._usual_codes.__getitem__, text.glyphs))
        except KeyError:
            pass
        return list(map(self.__getitem__, zip(text.glyphs, text.spelling or text.string, strict=True)))

    def has_room(self, glyphs: int) -> bool:
        return len(self) + glyphs < _MOST_CODES

    def embed(self, objects: Objects) -> None:
        font = self.font
        glyphs = [glyph for glyph, _ in self]
        data, numbers, whole = font.subset(glyphs)
        tag = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(data).digest()[:6])
        name = f"/{font.name}" if whole else f"/{tag}+{font.name}"
        ascent, descent = round(font.ascent * 1000), round(font.descent * 1000)
        descriptor = objects.add(
            f"<</Type/FontDescriptor/FontName{name}/Flags 4/FontBBox[-500 {descent} 2000 {ascent}]/ItalicAngle 0"
            f"/Ascent {ascent}/Descent {descent}/CapHeight 700/StemV 80"
            f"/FontFile2 {objects.stream(data, f'/Length1 {len(data)}')}>>"
        )
        widths = " ".join(str(self.widths[glyph]) for glyph in glyphs)
        down = f"/W2[1[{' '.join(map(self._vertical_measures, glyphs))}]]" if self.vertical else ""
        glyph_map = objects.stream(b"".join(glyph.to_bytes(2) for glyph in [0, *numbers]))
        descendant = objects.add(
            f"<</Type/Font/Subtype/CIDFontType2/BaseFont{name}/FontDescriptor {descriptor}/W[1[{widths}]]{down}"
            f"/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>/CIDToGIDMap {glyph_map}>>"
        )
        encoding = "Identity-V" if self.vertical else "Identity-H"
        objects.put(
            self.reference,
            f"<</Type/Font/Subtype/Type0/BaseFont{name}/Encoding/{encoding}/DescendantFonts[{descendant}]"
            f"/ToUnicode {objects.stream(self._unicode_map())}>>",
        )

    def _vertical_measures(self, glyph: int) -> str:
        """Its advance, and the middle of the top of its em."""
        font = self.font
        return f"{-thousandths(font.depths[glyph])} {thousandths(font.advances[glyph] / 2)} {thousandths(ASCENT)}"

    def _unicode_map(self) -> bytes:
        pairs = [f"<{code}> <{chars.encode('utf-16-be').hex()}>" for (_, chars), code in self.items()]
        # A CMap block holds at most 100 entries.
        blocks = [pairs[start : start + 100] for start in range(0, len(pairs), 100)]
        body = "\n".join("\n".join([f"{len(block)} beginbfchar", *block, "endbfchar"]) for block in blocks)
        return _CMAP.format(body).encode("ascii")


def thousandths(ems: float) -> int:
    """Some viewers drop a fraction, so there is none, and all of them agree."""
    return round(ems * 1000)
