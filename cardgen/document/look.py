"""A document's colours and fonts, and its page's geometry on a given paper."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from cardgen.layout.materials import Materials
from cardgen.load import kinds
from cardgen.model.frame import BLACK, WHITE, Colour
from cardgen.model.game import Document
from cardgen.model.lettering import DEFAULT_FONT, Style
from cardgen.model.printer import Printer
from cardgen.model.units import PT, Box, Size
from cardgen.runtime.diagnostics import NOWHERE, CardgenError, Fault, did_you_mean
from cardgen.runtime.messages import joined, msg
from cardgen.text.fonts import LATIN

GUTTER, FOOTER = 7.0, 6.0
_LONGEST_LINE = 40
_LEAST_SCALE = 0.4
_A4 = Size(210, 297)
_KEYS = dict.fromkeys(["accent", "tint", "color"], kinds.COLOUR) | dict.fromkeys(["font", "heading_font"], kinds.NAME)
# Written in Cyrillic or Greek, which the default font is not made for.
_ALPHABETIC = ("be", "bg", "el", "kk", "ky", "mk", "mn", "ru", "sr", "tg", "uk")


class DocumentStyle(NamedTuple):
    """A `backward` document reads from the right."""

    size: float
    language: str
    mono: bool
    accent: Colour = (40, 84, 128)
    tint: Colour = (234, 241, 248)
    color: Colour = BLACK
    font: str = DEFAULT_FONT
    heading_font: str = "rounded"
    backward: bool = False

    @property
    def japanese(self) -> bool:
        """Such lines leave room for furigana whether they have any or not, so that they are evenly spaced."""
        return self.language == "ja"

    @property
    def leading(self) -> float:
        return 1.8 if self.japanese else 1.45

    @property
    def body(self) -> Style:
        # Spaces alone cannot even out Latin lines as short as a column's.
        align = "justify" if self.japanese else "start"
        size, language = self.size, self.language
        return Style(size, self.font, False, self.color, self.leading, "anywhere", align=align, language=language)

    def heading(self, level: int) -> Style:
        size = self.size * (2.0, 1.35, 1.1)[level - 1]
        leading = min(self.leading, 1.65)
        return Style(size, self.heading_font, True, self.accent, leading, "phrase", language=self.language)


def look_of(materials: Materials, size: float) -> DocumentStyle:
    """From the theme's `document` values."""
    theme = materials.scope["theme"]
    own = theme.get("document", {}) if isinstance(theme, Mapping) else {}
    values: dict[str, Any] = {"font": LATIN} if materials.language.partition("-")[0] in _ALPHABETIC else {}
    try:
        if not isinstance(own, Mapping):
            raise kinds.wrong(own, msg("keys and values"), msg("write any of {keys}", keys=joined(_KEYS)))
        for key, value in own.items():
            if key not in _KEYS:
                raise Fault("unknown-key", msg("unknown key '{key}'", key=key), did_you_mean(key, _KEYS))
            values[key] = _KEYS[key].read(value) or WHITE
    except CardgenError as error:
        raise error.about(msg("the theme's `document`"), materials.game.places.get("themes", NOWHERE)) from None
    if materials.edition.mono:
        values |= {"accent": BLACK, "tint": WHITE, "color": BLACK}
    return DocumentStyle(size, materials.language, materials.edition.mono, **values)


class PageLayout(NamedTuple):
    """`area` is as set. It is then scaled by `scale` to lie on `paper`."""

    paper: Size
    area: Box
    columns: int
    scale: float

    def measure(self, columns: int) -> float:
        return (self.area.width - GUTTER * (columns - 1)) / columns


def plan_page(document: Document, printer: Printer, enlarge: bool = False) -> PageLayout:
    """With `enlarge`, paper that is larger than A4 takes the same pages at a larger size."""

    def inside(size: Size, least_margin: float) -> Box:
        margin = max(document.margin * min(1, min(size) / 180), least_margin)
        return Box(0, 0, *sorted(size, reverse=document.landscape)).grown(-margin)

    em = document.size * PT
    zoom = 1.0
    if enlarge:
        usual = max(_A4, document.min_paper or _A4, key=min)
        zoom = max(1, min(min(printer.size) / min(usual), max(printer.size) / max(usual)))
    area = inside(Size(printer.size.width / zoom, printer.size.height / zoom), printer.margin / zoom)
    needed = inside(document.min_paper, 0) if document.min_paper else area
    scale = min(1, area.width / needed.width, area.height / needed.height) if min(needed.size) > 0 else 0
    if scale < _LEAST_SCALE or min(area.size) / scale - FOOTER < 8 * em:
        message = msg("{paper} paper leaves no room for the document '{id}'", paper=printer.paper_name, id=document.id)
        raise Fault("paper", message, msg("use larger paper, such as a4, or a smaller margin"), document.place)
    area = Box(area.x / scale, area.y / scale, area.width / scale, area.height / scale - FOOTER * document.footer)
    columns = document.columns or math.ceil((area.width + GUTTER) / (_LONGEST_LINE * em + GUTTER))
    return PageLayout(Size(*sorted(printer.size, reverse=document.landscape)), area, columns, scale * zoom)
