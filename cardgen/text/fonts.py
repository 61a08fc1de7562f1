"""Font families by name, and fallback between them."""

import unicodedata
from collections.abc import Callable, Mapping
from functools import cache, lru_cache

from cardgen.model import assets
from cardgen.model.diagnostics import CardgenError, Fault, did_you_mean
from cardgen.model.game import FontFamily
from cardgen.text.font import NEEDS_SHAPING, Font

DEFAULT = "gothic"
# In fallback order.
BUNDLED = {
    "gothic": FontFamily("BIZUDPGothic-Regular.ttf", "BIZUDPGothic-Bold.ttf"),
    "textbook": FontFamily("KleeOne-SemiBold.ttf"),
    "rounded": FontFamily("MPLUSRounded1c-ExtraBold.ttf"),
}


@cache
def _bundled(file: str) -> Font:
    font = Font((assets.FONTS / file).read_bytes(), file)
    # BIZ UDPGothic spaces ’ as a Japanese closing quote, which opens a gap inside an English word.
    font.advances["’"] = font.advances["'"]
    return font


# Kept between builds, so that a watched game's unchanged text stays equal.
_own = lru_cache(maxsize=8)(Font)


class Fonts:
    """The bundled families and a game's own. A file is opened when it is first needed."""

    def __init__(self, own: Mapping[str, FontFamily] | None = None, read: Callable[[str], bytes] | None = None) -> None:
        self._own = own or {}
        self._read = read
        self._opened: dict[tuple[str, int], Font] = {}

    def face(self, name: str, bold: bool = False) -> Font:
        if (family := self._own.get(name) or BUNDLED.get(name)) is None:
            names = [*BUNDLED, *self._own]
            hint = f"use {', '.join(names)}, or add a file under `fonts` in game.yaml"
            raise Fault("unknown-font", f"there is no font '{name}'", did_you_mean(name, names, hint))
        file = family.bold if bold and family.bold else family.regular
        if name not in self._own or self._read is None:
            return _bundled(file)
        index = family.bold_index if bold and family.bold_index is not None else family.index
        if (file, index) not in self._opened:
            try:
                self._opened[file, index] = _own(self._read(file), file, index)
            except CardgenError as error:
                raise error.about(f"font '{name}'", family.place) from None
        return self._opened[file, index]

    def covering(self, char: str, name: str, bold: bool) -> Font | None:
        for family in (name, *BUNDLED, *self._own):
            if (font := self.face(family, bold)).advances[char] is not None:
                return font
        return None


def missing_glyphs(chars: str) -> Fault:
    listed = ", ".join(
        f"'{char}' (U+{ord(char):04X})"
        if char.isprintable()
        else f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip()
        for char in list(dict.fromkeys(chars))[:8]
    )
    if NEEDS_SHAPING.search(chars):
        hint = "scripts that join or run right to left are not supported: use a picture of the text"
        return Fault("missing-glyph", f"cannot set {listed}", hint)
    hint = "use another character or a picture, or add a font that has it under `fonts` in game.yaml"
    return Fault("missing-glyph", f"no font has {listed}", hint)
