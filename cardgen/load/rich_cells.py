"""A cell whose parts have looks of their own, as markup."""

from cardgen.model.colours import css_colour
from cardgen.tables.runs import PLAIN, CellFont, Rich
from cardgen.text.markup import styled, with_reading


def in_look(markup: str, look: CellFont, *, always: bool = False) -> str:
    if look == PLAIN or not markup.strip():
        return markup
    colour = css_colour(f"#{look.colour}") if look.colour else None
    return styled(
        markup,
        bold=look.bold,
        italic=look.italic,
        underline=look.underlined,
        struck=look.struck,
        raised=look.shift == "superscript",
        lowered=look.shift == "subscript",
        colour=colour[0] if colour else None,
        always=always,
    )


def as_shown(cell: Rich) -> str:
    """For a game's text, with or without markup of its own. The words between the signs stay as they were typed."""
    parts = []
    for text, look, reading in cell.runs:
        words = with_reading(text, reading, always=True) if reading else text
        parts.append(in_look(words, look or PLAIN, always=True))
    return "".join(parts)
