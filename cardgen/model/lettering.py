"""What a game says about its type: fonts, named styles and keywords."""

from dataclasses import dataclass
from typing import NamedTuple

from cardgen.model.frame import Colour
from cardgen.runtime.diagnostics import NOWHERE, Place


@dataclass(frozen=True)
class FontFamily:
    regular: str
    bold: str = ""
    index: int = 0
    bold_index: int | None = None
    italic: str = ""
    bold_italic: str = ""
    weight: int | None = None
    place: Place = NOWHERE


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
