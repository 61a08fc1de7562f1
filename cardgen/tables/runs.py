"""Rich text: a cell whose stretches have different looks, or furigana."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Self

from cardgen.model.colours import css_colour
from cardgen.tables.decode import tidied
from cardgen.text.markup import styled, with_reading

HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_PLAIN = "0123456789+-−=() "
_SHIFTED = {
    "superscript": dict(zip(_PLAIN + "n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ ⁿ", strict=True)),
    "subscript": dict(zip(_PLAIN, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ ", strict=True)),
}


class CellFont(NamedTuple):
    """`shift` is superscript or subscript. `colour` is six hexadecimal digits, or empty for the usual ink."""

    struck: bool = False
    shift: str = ""
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    colour: str = ""

    def around(self, markup: str, *, always: bool = False) -> str:
        """With `always`, the look shows in a text that has no markup too."""
        if self == PLAIN or not markup.strip():
            return markup
        colour = css_colour(f"#{self.colour}") if self.colour else None
        return styled(
            markup,
            bold=self.bold,
            italic=self.italic,
            underline=self.underlined,
            struck=self.struck,
            raised=self.shift == "superscript",
            lowered=self.shift == "subscript",
            colour=colour[0] if colour else None,
            always=always,
        )


PLAIN = CellFont()


class CellRun(NamedTuple):
    """With no look of its own, it has the cell's."""

    text: str
    look: CellFont | None = None
    reading: str = ""


class Rich(str):
    """As a string it is the words that stand: a part that is struck out is only among its `runs`."""

    runs: tuple[CellRun, ...]

    def __new__(cls, runs: Sequence[CellRun]) -> Self:
        standing = "".join(run.text for run in runs if not (run.look and run.look.struck))
        cell = super().__new__(cls, standing if standing.strip() else "".join(run.text for run in runs))
        cell.runs = tuple(runs)
        return cell

    def __getnewargs__(self) -> tuple[tuple[CellRun, ...]]:  # type: ignore[override]
        return (self.runs,)

    def marked(self) -> str:
        """For a game's text, with or without markup of its own. The words between the signs stay as they were typed."""
        return "".join(
            (look or PLAIN).around(with_reading(text, reading, always=True) if reading else text, always=True)
            for text, look, reading in self.runs
        )


def flattened(runs: Sequence[CellRun], cell_look: CellFont) -> str:
    """The weight and colour that a whole cell has are the spreadsheet's design, so only those of its parts are kept."""
    if len(runs) == 1 and not (runs[0].look or runs[0].reading or cell_look.struck or cell_look.shift):
        return tidied(runs[0].text)
    looks = {run.look or cell_look for run in runs if run.text.strip()}
    shared = {
        name: getattr(PLAIN, name)
        for name in ("bold", "italic", "underlined", "colour")
        if len({getattr(look, name) for look in looks}) < 2
    }
    return rich([run._replace(look=(run.look or cell_look)._replace(**shared)) for run in runs])


def ink_of(digits: str) -> str:
    """A look's colour. Black is the usual ink."""
    return digits.lower() if re.fullmatch("(?!0{6})[0-9A-Fa-f]{6}", digits) else ""


def rich(runs: Sequence[CellRun]) -> str:
    """Plain text where that says it all. Raised and lowered figures become Unicode's own."""
    kept = []
    for text, own_look, reading in runs:
        look = own_look or PLAIN
        forms = _SHIFTED.get(look.shift, {})
        if forms and forms.keys() >= set(text):
            kept.append(CellRun("".join(forms[sign] for sign in text), look._replace(shift=""), reading))
        elif text:
            kept.append(CellRun(tidied(text), look, reading))
    if any(run.reading or (run.look != PLAIN and run.text.strip()) for run in kept):
        return Rich(kept)
    return tidied("".join(run.text for run in kept))
