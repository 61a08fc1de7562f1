"""How a text is set, and how a part of it differs."""

from typing import NamedTuple

from cardgen.model.frame import BLACK, Colour

DEFAULT = "gothic"
REGULAR, BOLD = 400, 700
# From this weight up, a face counts as bold.
HEAVY = 550
Features = tuple[tuple[str, int], ...]


class Style(NamedTuple):
    """`size` is in pt; `line_height` and `letter_spacing` are in ems. `align` runs along the line."""

    size: float = 10.0
    font: str = DEFAULT
    bold: bool = False
    colour: Colour = BLACK
    line_height: float = 1.3
    wrap: str = "auto"
    weight: int | None = None
    italic: bool = False
    direction: str = "auto"
    letter_spacing: float = 0.0
    features: Features = ()
    align: str = "start"
    language: str = "ja"
    hyphenate: bool = False

    @property
    def vertical(self) -> bool:
        return self.direction == "vertical"

    @property
    def heaviness(self) -> int:
        if self.weight:
            return self.weight
        return BOLD if self.bold else REGULAR
