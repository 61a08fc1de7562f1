"""A run of glyphs as PDF operators."""

from collections.abc import Mapping

from cardgen.export.pdf.fonts import FontSubset, thousandths
from cardgen.export.pdf.objects import number, string
from cardgen.export.pdf.operators import POINTS, colour
from cardgen.model.frame import Text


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
        pen += (thousandths(text.font.depths[text.glyphs[index]]) + step) / 1000
        at += advance + text.tracking * POINTS / text.size
    words.append(">] TJ")
    return _tidied(words)


def _tidied(words: list[str]) -> str:
    return "".join(words).replace("<>", "").replace("[] TJ", "")
