"""Embedded font subsets, with the map that lets a viewer copy the text."""

import hashlib

from cardgen.export.pdf.objects import Objects, number
from cardgen.model.frame import Typeface

_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


class Subset(dict[int, str]):
    """A table for `str.translate`, which gives each character a code on first use."""

    def __init__(self, font: Typeface, name: str, reference: str) -> None:
        self.font, self.name, self.reference = font, name, reference

    def __missing__(self, char: int) -> str:
        code = self[char] = f"{len(self) + 1:04x}"
        return code

    def embed(self, objects: Objects) -> None:
        font, chars = self.font, "".join(map(chr, self))
        data, glyphs = font.subset(chars)
        tag = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(data).digest()[:6])
        name = f"/{tag}+{font.name}"
        ascent, descent = round(font.ascent * 1000), round(font.descent * 1000)
        descriptor = objects.add(
            f"<</Type/FontDescriptor/FontName{name}/Flags 4/FontBBox[-500 {descent} 2000 {ascent}]/ItalicAngle 0"
            f"/Ascent {ascent}/Descent {descent}/CapHeight 700/StemV 80"
            f"/FontFile2 {objects.stream(data, f'/Length1 {len(data)}')}>>"
        )
        widths = " ".join(number(font.advance(char) * 1000) for char in chars)
        glyph_map = objects.stream(b"".join(glyph.to_bytes(2) for glyph in [0, *glyphs]))
        descendant = objects.add(
            f"<</Type/Font/Subtype/CIDFontType2/BaseFont{name}/FontDescriptor {descriptor}/W[1[{widths}]]"
            f"/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>/CIDToGIDMap {glyph_map}>>"
        )
        objects.put(
            self.reference,
            f"<</Type/Font/Subtype/Type0/BaseFont{name}/Encoding/Identity-H/DescendantFonts[{descendant}]"
            f"/ToUnicode {objects.stream(self._unicode_map())}>>",
        )

    def _unicode_map(self) -> bytes:
        pairs = [f"<{code}> <{chr(char).encode('utf-16-be').hex()}>" for char, code in self.items()]
        # A CMap block holds at most 100 entries.
        blocks = [pairs[start : start + 100] for start in range(0, len(pairs), 100)]
        body = "\n".join("\n".join([f"{len(block)} beginbfchar", *block, "endbfchar"]) for block in blocks)
        return _CMAP.format(body).encode("ascii")
