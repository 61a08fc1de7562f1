"""Rich text: a cell whose stretches have different looks, as plain text that means the same."""

from collections.abc import Sequence
from typing import NamedTuple

from cardgen.runtime.messages import msg
from cardgen.tables.decode import tidied
from cardgen.tables.sheet import Unclear

_PLAIN = "0123456789+-−=() "
_SHIFTED = {
    "superscript": dict(zip(_PLAIN + "n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ ⁿ", strict=True)),
    "subscript": dict(zip(_PLAIN, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ ", strict=True)),
}


class CellFont(NamedTuple):
    """`shift` is superscript or subscript. `stress` is bold, italic and underlined, and the colour is never black."""

    struck: bool = False
    shift: str = ""
    stress: tuple[bool, bool, bool] = (False, False, False)
    colour: str = ""


class CellRun(NamedTuple):
    """With no look of its own, it has the cell's."""

    text: str
    look: CellFont | None = None


def flattened(runs: Sequence[CellRun], cell_look: CellFont) -> str:
    """Raised and lowered figures become Unicode's own. Any other look that is lost makes the cell unclear."""
    if len(runs) == 1 and not (runs[0].look or cell_look.struck or cell_look.shift):
        return tidied(runs[0].text)
    parts = [(run.text, run.look or cell_look) for run in runs]
    text = tidied("".join([_shifted(part, look.shift) or part for part, look in parts]))
    seen = [(part, look) for part, look in parts if part.strip()]
    for part, look in seen:
        if look.struck:
            message = msg("'{part}' is struck out in this cell, but prints like the rest", part=part[:30])
            return Unclear(text, message, msg("delete the struck-out text, or take the line off it"), "warning")
        if look.shift and not _shifted(part, look.shift):
            message = msg("'{part}' is raised or lowered in this cell, but prints on the line", part=part[:30])
            return Unclear(text, message, msg("type it as it should print"), "warning")
    if len({(look.stress, look.colour) for _, look in seen}) > 1:
        message = msg("part of this cell is bold, italic, underlined or coloured, but it all prints alike")
        hint = msg("clear the cell's formatting; for bold, type **words** and give the text `markup: true`")
        return Unclear(text, message, hint, "warning")
    return text


def _shifted(text: str, shift: str) -> str | None:
    """None unless Unicode has every sign."""
    forms = _SHIFTED.get(shift)
    if not forms or not forms.keys() >= set(text):
        return None
    return "".join(forms[sign] for sign in text)
