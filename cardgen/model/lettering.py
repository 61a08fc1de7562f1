"""What a game says about its type: fonts, how a text is set, named styles and keywords."""

from typing import NamedTuple

from cardgen.model.frame import BLACK, Colour
from cardgen.runtime.diagnostics import NOWHERE, Place

DEFAULT_FONT = "gothic"
REGULAR, BOLD = 400, 700
# From this weight up, a face counts as bold.
HEAVY = 550
Features = tuple[tuple[str, int], ...]


class FontFamily(NamedTuple):
    regular: str
    bold: str = ""
    index: int = 0  # type: ignore[assignment]
    bold_index: int | None = None
    italic: str = ""
    bold_italic: str = ""
    weight: int | None = None
    place: Place = NOWHERE


class Style(NamedTuple):
    """`size` is in pt; `line_height` and `letter_spacing` are in ems. `align` runs along the line."""

    size: float = 10.0
    font: str = DEFAULT_FONT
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
    def heaviness(self) -> int:
        return self.weight or (BOLD if self.bold else REGULAR)


class TextStyle(NamedTuple):
    """What changes in a part of a text. `size` is in pt; `scale` and `rise` are shares of the size around it."""

    font: str = ""
    weight: int | None = None
    italic: bool | None = None
    colour: Colour | None = None
    size: float | None = None
    scale: float = 1.0
    rise: float = 0.0
    underline: bool = False
    struck: bool = False


class Keyword(NamedTuple):
    """An entry of the glossary. `text` and `reminder` are markup, and may be translated."""

    text: object
    style: str
    reminder: object
    reminder_style: str
    place: Place = NOWHERE
