"""How a text is set, and how a part of it differs."""

from typing import NamedTuple

from cardgen.model.frame import BLACK, Colour

DEFAULT = "gothic"
REGULAR, BOLD = 400, 700
Features = tuple[tuple[str, int], ...]


class Style(NamedTuple):
    """`size` is in pt; `line_height` and `letter_spacing` are in ems. `align` runs along the line.

    `unshaped` measures a character at a time, which is the measure that a format 1 game was written to.
    """

    size: float = 10.0
    font: str = DEFAULT
    bold: bool = False
    colour: Colour = BLACK
    align: str = "start"
    line_height: float = 1.3
    wrap: str = "auto"
    weight: int | None = None
    italic: bool = False
    direction: str = "auto"
    letter_spacing: float = 0.0
    features: Features = ()
    language: str = "ja"
    hyphenate: bool = False
    unshaped: bool = False

    @property
    def vertical(self) -> bool:
        return self.direction == "vertical"

    @property
    def heaviness(self) -> int:
        if self.weight:
            return self.weight
        return BOLD if self.bold else REGULAR
