"""A document's colours, fonts and spacing."""

from collections.abc import Mapping
from dataclasses import dataclass

from cardgen.layout.materials import Materials
from cardgen.load import kinds
from cardgen.model.frame import BLACK, WHITE, Colour
from cardgen.model.units import PT
from cardgen.runtime.diagnostics import NOWHERE, CardgenError, Fault, did_you_mean
from cardgen.runtime.messages import joined, msg
from cardgen.text.fonts import LATIN
from cardgen.text.style import DEFAULT, Style

_KEYS = {
    "accent": kinds.COLOUR,
    "tint": kinds.COLOUR,
    "color": kinds.COLOUR,
    "font": kinds.NAME,
    "heading_font": kinds.NAME,
}
# Written in Cyrillic or Greek, which the default font is not made for.
_ALPHABETIC = ("be", "bg", "el", "kk", "ky", "mk", "mn", "ru", "sr", "tg", "uk")


@dataclass(frozen=True)
class DocumentStyle:
    """`squeeze` below 1 tightens gaps and figures, but never the type, to save a page.

    A `backward` document reads from the right.
    """

    size: float
    language: str
    mono: bool
    accent: Colour = (40, 84, 128)
    tint: Colour = (234, 241, 248)
    color: Colour = BLACK
    font: str = DEFAULT
    heading_font: str = "rounded"
    squeeze: float = 1.0
    backward: bool = False

    @property
    def japanese(self) -> bool:
        return self.language == "ja"

    @property
    def em(self) -> float:
        return self.size * PT

    @property
    def ruby_room(self) -> bool:
        """Japanese lines leave room for furigana whether they have any or not, so that they are evenly spaced."""
        return self.japanese

    @property
    def leading(self) -> float:
        return 1.8 if self.japanese else 1.45

    def gap(self, ems: float) -> float:
        return ems * self.em * self.squeeze**3

    @property
    def body(self) -> Style:
        # Spaces alone cannot even out Latin lines as short as a column's.
        align = "justify" if self.japanese else "start"
        return Style(
            self.size, self.font, False, self.color, self.leading, "anywhere", align=align, language=self.language
        )

    def heading(self, level: int) -> Style:
        size = self.size * (2.0, 1.35, 1.1)[level - 1]
        leading = min(self.leading, 1.65)
        return Style(size, self.heading_font, True, self.accent, leading, "phrase", language=self.language)


def look_of(materials: Materials, size: float) -> DocumentStyle:
    """From the theme's `document` values."""
    theme = materials.scope["theme"]
    own = theme.get("document", {}) if isinstance(theme, Mapping) else {}
    values: dict[str, object] = {"font": LATIN} if materials.language.partition("-")[0] in _ALPHABETIC else {}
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
    return DocumentStyle(size, materials.language, materials.edition.mono, **values)  # type: ignore[arg-type]
