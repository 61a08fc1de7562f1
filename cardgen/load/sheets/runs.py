"""Rich text: a cell whose stretches have different looks, as plain text that means the same."""

from collections.abc import Sequence
from typing import NamedTuple

from cardgen.load.decode import tidied
from cardgen.load.sheets.sheet import Unclear
from cardgen.model.messages import msg

_PLAIN = "0123456789+-−=() "
_SHIFTED = {
    "superscript": dict(zip(_PLAIN + "n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ ⁿ", strict=True)),
    "subscript": dict(zip(_PLAIN, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ ", strict=True)),
}


class Look(NamedTuple):
    """`shift` is superscript or subscript. `stress` is bold, italic and underlined, and the colour is never black."""

    struck: bool = False
    shift: str = ""
    stress: tuple[bool, bool, bool] = (False, False, False)
    colour: str = ""


class Run(NamedTuple):
    text: str
    look: Look


def flattened(runs: Sequence[Run]) -> str:
    """Raised and lowered figures become Unicode's own. Any other look that is lost makes the cell unclear."""
    if len(runs) == 1 and not (runs[0].look.struck or runs[0].look.shift):
        return tidied(runs[0].text)
    text = tidied("".join(map(_spelt, runs)))
    seen = [run for run in runs if run.text.strip()]
    for run in seen:
        if run.look.struck:
            message = msg("'{part}' is struck out in this cell, but prints like the rest", part=run.text[:30])
            return Unclear(text, message, msg("delete the struck-out text, or take the line off it"), "warning")
        if run.look.shift and not _can_shift(run):
            message = msg("'{part}' is raised or lowered in this cell, but prints on the line", part=run.text[:30])
            return Unclear(text, message, msg("type it as it should print"), "warning")
    if len({(run.look.stress, run.look.colour) for run in seen}) > 1:
        message = msg("part of this cell is bold, italic, underlined or coloured, but it all prints alike")
        hint = msg("clear the cell's formatting; for bold, type **words** and give the text `markup: true`")
        return Unclear(text, message, hint, "warning")
    return text


def _can_shift(run: Run) -> bool:
    forms = _SHIFTED.get(run.look.shift, {})
    return all(sign in forms for sign in run.text)


def _spelt(run: Run) -> str:
    if not run.look.shift or not _can_shift(run):
        return run.text
    return "".join(_SHIFTED[run.look.shift][sign] for sign in run.text)
