"""Runs of glyphs as PDF operators, and the font subsets that they use, with the map that lets a viewer copy them."""

import hashlib
from collections.abc import Mapping

from cardgen.export.pdf.objects import POINTS, Objects, colour, number, string
from cardgen.model.frame import ASCENT, Text, Typeface

_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""
MOST_CODES = 0xFFFF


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
        self.widths[glyph] = _thousandths(self.font.advances[glyph])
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
        return f"{-_thousandths(font.depths[glyph])} {_thousandths(font.advances[glyph] / 2)} {_thousandths(ASCENT)}"

    def _unicode_map(self) -> bytes:
        pairs = [f"<{code}> <{chars.encode('utf-16-be').hex()}>" for (_, chars), code in self.items()]
        # A CMap block holds at most 100 entries.
        blocks = [pairs[start : start + 100] for start in range(0, len(pairs), 100)]
        body = "\n".join("\n".join([f"{len(block)} beginbfchar", *block, "endbfchar"]) for block in blocks)
        return _CMAP.format(body).encode("ascii")


def _thousandths(ems: float) -> int:
    """Some viewers drop a fraction, so there is none, and all of them agree."""
    return round(ems * 1000)


def show(text: Text, subset: FontSubset) -> str:
    codes = subset.codes(text)
    if text.vertical:
        shown = _down(text, codes)
    elif text.moves:
        shown = _along(text, codes, subset.widths)
    else:
        shown = f"<{''.join(codes)}> Tj"
    if text.tracking and not text.vertical:
        shown = f"{number(text.tracking * POINTS)} Tc {shown} 0 Tc"
    if text.hidden:
        shown = f"3 Tr {shown} 0 Tr"
    return (
        f"BT {colour(text.colour)} /{subset.name} {text.size:.2f} Tf"
        f" {text.x * POINTS:.2f} {-text.y * POINTS:.2f} Td {shown} ET"
    )


def _along(text: Text, codes: list[str], widths: Mapping[int, int]) -> str:
    """`owed` is how far the next glyph should stand from the viewer's pen, in thousandths of an em."""
    stacks = _stacks(text) if text.spelling else {}
    words = ["[<"]
    owed = rise = 0.0
    stack_end = -1
    for index, ((advance, x, y), glyph, code) in enumerate(zip(text.moves, text.glyphs, codes, strict=True)):
        if index in stacks:
            stack_end = stacks[index]
            spelt = "".join(text.spelling[index : stack_end + 1])
            spelt = spelt[::-1] if text.backward else spelt
            words.append(f">] TJ /Span<</ActualText{string(spelt)}>> BDC [<")
        if y != rise:
            rise = y
            words.append(f">] TJ {number(0 - y * text.size)} Ts [<")
        if not -0.5 <= owed + x * 1000 <= 0.5:
            step = round(owed + x * 1000)
            code, owed = f">{-step}<{code}", owed - step
        words.append(code)
        owed += advance * 1000 - widths[glyph]
        if index == stack_end:
            words.append(">] TJ EMC [<")
    words.append(">] TJ 0 Ts" if rise else ">] TJ")
    return _tidied(words)


def _stacks(text: Text) -> dict[int, int]:
    """The first and last glyph of each part whose words are stated, since viewers sort marks by where they stand.

    That is a whole run, but a letter at a time in a backward one, which viewers turn round for themselves.
    """
    advances = text.font.advances
    marks = set()
    for index, chars in enumerate(text.spelling):
        if not chars or not text.moves[index][0] or not advances[text.glyphs[index]]:
            marks.add(index)
    if not marks:
        return {}
    if not text.backward:
        return {0: len(text.glyphs) - 1}
    stacks = {}
    for first in sorted(marks):
        if first - 1 not in marks:
            last = first
            while last in marks and last < len(text.glyphs) - 1:
                last += 1
            stacks[first] = last
    return stacks


def _down(text: Text, codes: list[str]) -> str:
    """To move sideways, the pen starts again from the last place that was named."""
    words = ["[<"]
    named_x = named_y = pen = at = 0.0
    # Chrome's viewer reads runs that start level from left to right, so each column ends with a short run.
    tail = max(len(codes) - 2, 2)
    for index, (advance, x, y) in enumerate(text.moves):
        if abs(x - named_x) > 0.002 or index == tail:
            words.append(f">] TJ {number((x - named_x) * text.size)} {number((named_y - pen) * text.size)} Td [<")
            named_x, named_y = x, pen
        step = round((at + y - pen) * 1000)
        if step:
            words.append(f">{step}<")
        words.append(codes[index])
        pen += (_thousandths(text.font.depths[text.glyphs[index]]) + step) / 1000
        at += advance + text.tracking * POINTS / text.size
    words.append(">] TJ")
    return _tidied(words)


def _tidied(words: list[str]) -> str:
    return "".join(words).replace("<>", "").replace("[] TJ", "")
