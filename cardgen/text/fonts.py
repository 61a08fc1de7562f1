"""Font families by name, and the face of each that is nearest to a weight."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property, lru_cache

from cardgen.model.lettering import FontFamily
from cardgen.runtime import assets, ledger
from cardgen.runtime.diagnostics import CardgenError, Fault, did_you_mean
from cardgen.runtime.messages import joined, msg
from cardgen.text.font import Font, open_bundled, open_font, unusable
from cardgen.text.shaping import Manner, Shaped, shape
from cardgen.text.style import BOLD, HEAVY, REGULAR

LATIN = "sans"
BUNDLED = {
    "gothic": FontFamily("BIZUDPGothic-Regular.ttf", "BIZUDPGothic-Bold.ttf"),
    "textbook": FontFamily("KleeOne-SemiBold.ttf"),
    "rounded": FontFamily("MPLUSRounded1c-ExtraBold.ttf"),
    LATIN: FontFamily(
        "FiraSans-Regular.ttf", "FiraSans-Bold.ttf", italic="FiraSans-Italic.ttf", bold_italic="FiraSans-BoldItalic.ttf"
    ),
}


@cache
def _bundled(file: str) -> Font:
    font = open_bundled(assets.font_file(file))
    if file.startswith("BIZ"):
        # BIZ UDPGothic spaces ’ as a Japanese closing quote, which opens a gap inside an English word.
        quote = font.glyphs["’"]
        font.advances[quote] = font.advances[font.glyphs["'"]]
        font.narrowed.add(quote)
    if file.startswith("Klee"):
        # Its strokes are those of a regular face, whatever its name.
        font.weight = 450
    return font


def bundled_face(name: str, weight: int = REGULAR, italic: bool = False) -> Font:
    return _bundled(_file(BUNDLED[name], weight, italic)[0])


class Fonts:
    """The bundled families and a game's own. A file is opened when it is first needed.

    A font whose licence allows no outlines in a PDF is an error if `strict`. Else it prints as pictures.
    `grey` takes the colour out of colour fonts. It remembers the words that it shaped, and the glyphs that it painted.
    """

    def __init__(
        self,
        own: Mapping[str, FontFamily] | None = None,
        read: Callable[[str], bytes] | None = None,
        *,
        strict: bool = False,
        grey: bool = False,
    ) -> None:
        self.own = own or {}
        self.grey = grey
        self._read = read
        self.strict = strict
        self._bundled: dict[tuple[str, int, bool], Font] = {}
        self._opened = ledger.Memo()
        self._files: dict[tuple[str, int], Font] = {}
        self.readings = ledger.Memo(4096)
        self.painted = ledger.Memo(1024)

    @cached_property
    def shape(self) -> Callable[[Font, str, Manner], Shaped]:
        return lru_cache(maxsize=1024)(shape)

    def face(self, name: str, weight: int = REGULAR, italic: bool = False) -> Font:
        if known := self._bundled.get((name, weight, italic)):
            return known
        if name in self.own and self._read:
            return self._opened.get((name, weight, italic), lambda: self._open(name, weight, italic))
        if name not in BUNDLED:
            names = [*BUNDLED, *self.own]
            hint = msg("use {names}, or name a file in game.yaml, as in `{example}`", names=joined(names))
            hint = hint.given(example="fonts: {title: fonts/Title.ttf}")
            raise Fault("unknown-font", msg("there is no font '{name}'", name=name), did_you_mean(name, names, hint))
        font = self._bundled[name, weight, italic] = bundled_face(name, weight, italic)
        return font

    def _open(self, name: str, weight: int, italic: bool) -> Font:
        assert self._read
        family = self.own[name]
        file, index = _file(family, weight, italic)
        try:
            data = self._read(file)
            font = self._files[file, index] = self._files.get((file, index)) or open_font(data, file, index)
            if self.strict and not font.embeddable:
                raise unusable(file, msg("its licence forbids embedding"))
        except CardgenError as error:
            raise error.about(msg("font '{name}'", name=name), family.place) from None
        # A file is what the game says that it is, whatever it says of itself.
        if (file, index) != (family.regular, family.index):
            font.slanted |= file in (family.italic, family.bold_italic)
            if file in (family.bold, family.bold_italic) and font.weight < HEAVY:
                font.weight = BOLD
        if weight == REGULAR and family.weight:
            weight = family.weight
        return font.at(weight, italic)


def _file(family: FontFamily, weight: int, italic: bool) -> tuple[str, int]:
    heavy = weight >= HEAVY
    if italic and heavy and family.bold_italic:
        return family.bold_italic, 0
    if italic and family.italic:
        return family.italic, 0
    if heavy and family.bold:
        return family.bold, family.index if family.bold_index is None else family.bold_index
    return family.regular, family.index
