"""Font families by name, and which font sets each part of a text.

A word that its own font cannot set goes whole to the nearest that can.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property, lru_cache

from cardgen.model.lettering import BOLD, HEAVY, REGULAR, FontFamily
from cardgen.runtime import ledger
from cardgen.runtime.diagnostics import CardgenError, Fault, did_you_mean
from cardgen.runtime.messages import joined, msg
from cardgen.text.font import Font, open_bundled, open_font, unusable
from cardgen.text.markup import IGNORABLE
from cardgen.text.shaping import Manner, Shaped, shape

LATIN = "sans"
BUNDLED = {
    "gothic": FontFamily("BIZUDPGothic-Regular.ttf", "BIZUDPGothic-Bold.ttf"),
    "textbook": FontFamily("KleeOne-SemiBold.ttf"),
    "rounded": FontFamily("MPLUSRounded1c-ExtraBold.ttf"),
    LATIN: FontFamily(
        "FiraSans-Regular.ttf", "FiraSans-Bold.ttf", italic="FiraSans-Italic.ttf", bold_italic="FiraSans-BoldItalic.ttf"
    ),
}
_SELECTOR = "[\ufe00-\ufe0d\U000e0100-\U000e01ef]"
# Over the letters of `_kind`: a flag, or one character with whatever hangs on it. A piece may also be a word or number.
_CLUSTER = "FF|.(?:M|JE|J)*"
_PIECE = f"L(?:[LMJ]|'(?=L))*|D(?:[DM]|P(?=D))*|{_CLUSTER}"
# Cyrillic or Greek words. One Greek letter is more likely a symbol, as π is.
ALPHABETIC = "[Ѐ-ӿ]|[Ά-ώ]{2}"
# These are wrong in a column unless the font has a form for it.
_NEED_A_FORM = "、。ー〜～（）〔〕［］｛｝〈〉《》「」『』【】"
_bundled = cache(open_bundled)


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
        self.own, self.grey, self._read, self._strict = own or {}, grey, read, strict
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
            if self._strict and not font.embeddable:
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


@cache
def _kind(char: str) -> str:
    """Letter, Digit, Point, Mark, Joiner, Flag half, Emoji, apostrophe, or other. Japanese goes by the character."""
    category = unicodedata.category(char)
    if char == "\u200d":
        return "J"
    if category[0] == "M" or char in IGNORABLE or "\U0001f3fb" <= char <= "\U0001f3ff":
        return "M"
    if "\U0001f1e6" <= char <= "\U0001f1ff":
        return "F"
    if category == "So" or "\U0001f000" <= char <= "\U0001faff":
        return "E"
    if category[0] == "L" and unicodedata.east_asian_width(char) not in "WFH":
        return "L"
    if "0" <= char <= "9":
        return "D"
    return {"'": "'", "’": "'", ".": "P", ",": "P"}.get(char, ".")


@cache
def script_of(char: str) -> str:
    """The name of a script that needs a run of its own, `common` for those that share one, or "" for a sign."""
    if not char.isalpha():
        return ""
    if char < "\u0590" or "\u1d00" <= char <= "\ua7ff" or unicodedata.east_asian_width(char) in "WFH":
        return "common"
    return unicodedata.name(char, "common").partition(" ")[0]


def is_easy(font: Font, text: str) -> bool:
    """Whether the font has it all, with no marks and no script that joins, stacks or runs right to left."""
    if font.easy.issuperset(text):
        return True
    for char in set(text) - font.easy:
        if not font.glyphs[char] or _kind(char) in "MJF" or script_of(char) not in ("", "common"):
            return False
        if (char >= "\U0001f000" and _kind(char) == "E") or ("Ά" <= char <= "ӿ" and font.has_wide_alphabets):
            return False
        font.easy.add(char)
        if font.shapes_only and char not in font.shapes_only:
            font.inert[char] = font.glyphs[char]
    return True


def has_column_form(font: Font, char: str) -> bool:
    if char not in font.turns:
        font.turns[char] = shape(font, char, Manner("ja", direction="ttb")).glyphs != (font.glyphs[char],)
    return font.turns[char]


class Chooser:
    """Fonts for text in one family, weight and slant."""

    def __init__(self, fonts: Fonts, family: str, weight: int, italic: bool, vertical: bool) -> None:
        self._fonts, self._weight, self._italic, self._vertical = fonts, weight, italic, vertical
        self._broken: CardgenError | None = None
        # The bundled Japanese families borrow their italics.
        borrows = italic and family not in fonts.own
        self.first = self._own = fonts.face(family, weight, italic and not borrows)
        if borrows:
            self.first = fonts.face(LATIN, max(weight, self.first.weight), True)

    def split(self, text: str) -> list[tuple[int, Font]]:
        """Where each font takes over."""
        if not self._vertical and is_easy(self.first, text):
            return [(0, self.first)]
        changes: list[tuple[int, Font]] = []
        missing = ""
        for start, piece, font in self._pieces(text):
            if font is None:
                missing += piece
            elif not changes or changes[-1][1] is not font:
                changes.append((start, font))
        if missing:
            raise self._broken or self._missing_glyphs(missing)
        return changes

    def _pieces(self, text: str) -> Iterator[tuple[int, str, Font | None]]:
        kinds = "".join(map(_kind, text))
        previous = None
        # A digit that is the start of a keycap emoji is no part of a number.
        for keycap in re.finditer("[0-9]\ufe0f", text):
            kinds = f"{kinds[: keycap.start()]}.{kinds[keycap.start() + 1 :]}"
        for found in re.finditer(_PIECE, kinds):
            piece = text[found.start() : found.end()]
            # A space stays in the font of a script that has its own, so that a sentence is one run.
            if piece == " " and previous and previous.glyphs[" "]:
                yield found.start(), piece, previous
                continue
            font = self._choose(piece)
            previous = font if script_of(piece[0]) not in ("", "common") else None
            if font:
                yield found.start(), piece, font
                continue
            for cluster in re.compile(_CLUSTER).finditer(kinds, found.start(), found.end()):
                piece = text[cluster.start() : cluster.end()]
                yield cluster.start(), piece, self._choose(piece) or self._make_do(piece)

    def _choose(self, piece: str) -> Font | None:
        emoji = "\ufe0f" in piece or (piece[0] >= "\U0001f000" and _kind(piece[0]) in "EF")
        if not emoji and self._sets_well(self.first, piece):
            return self.first
        fonts = self._in_order(piece)
        if emoji:
            fonts.sort(key=lambda font: not font.coloured)
        return next((font for font in fonts if self._sets_well(font, piece)), None)

    def _make_do(self, cluster: str) -> Font | None:
        """A font that has the characters, though not the form that they ask for."""
        # HarfBuzz makes any width of space, and a hyphen that does not break, from the plain ones.
        plain = " " if unicodedata.category(cluster[0]) == "Zs" else cluster.replace("\u2011", "\u2010")
        font = next((font for font in self._in_order(cluster) if _has(font, plain)), None)
        if font and re.search(_SELECTOR, cluster):
            message = msg("'{char}' prints in its standard form, not the variant that was typed", char=cluster[0])
            hint = msg("if the form matters, add a font that has it, or use a picture of it")
            ledger.warn("substitute", message, hint)
        return font

    def _sets_well(self, font: Font, piece: str) -> bool:
        if self._vertical and piece[0] in _NEED_A_FORM and not has_column_form(font, piece[0]):
            return False
        if font.easy.issuperset(piece):
            return True
        if not _has(font, _composed(piece)) or (re.search(ALPHABETIC, piece) and font.has_wide_alphabets):
            return False
        variants = re.findall(f"(.)({_SELECTOR})", piece)
        return all(font.shaper.get_variation_glyph(ord(char), ord(selector)) for char, selector in variants)

    def _in_order(self, piece: str) -> list[Font]:
        own, bundled = self._others
        if _kind(piece[0]) in "LD":
            bundled = [bundled[-1], *bundled[:-1]]
        groups = [bundled + own] if script_of(piece[0]) in ("", "common") else [own, bundled]
        fonts = [self.first, self._own]
        for group in groups:
            fonts += sorted(group, key=lambda font: (font.coloured, abs(font.weight - self._wanted)))
        return fonts

    @cached_property
    def _wanted(self) -> int:
        """The weight of the letters around, which may be heavier than was asked for. An emoji font has none."""
        return max(self._weight, self.first.weight) if self._weight > 400 else self.first.weight

    @cached_property
    def _others(self) -> tuple[list[Font], list[Font]]:
        own = []
        for family in self._fonts.own:
            try:
                own.append(self._fonts.face(family, self._wanted, self._italic))
            except CardgenError as error:
                # It matters only if no other font will do.
                self._broken = error
        return own, [bundled_face(family, self._wanted, self._italic) for family in BUNDLED]

    def _missing_glyphs(self, text: str) -> Fault:
        fonts = self._in_order(text)
        lacking = [char for char in text if not any(_has(font, char) for font in fonts)]
        names = []
        for char in list(dict.fromkeys(lacking or text))[:8]:
            if char.isprintable():
                names.append(f"'{char}' (U+{ord(char):04X})")
            else:
                names.append(f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip())
        hint = msg("use another character or a picture, or add a font that has it under `fonts` in game.yaml")
        return Fault("missing-glyph", msg("no font has {characters}", characters=joined(names)), hint)


def _composed(piece: str) -> str:
    """Letters and their marks as HarfBuzz will join them. Other text is left, since NFC swaps some kanji."""
    if any(map(unicodedata.combining, piece)) and script_of(piece[0]) in ("", "common"):
        return unicodedata.normalize("NFC", piece)
    return piece


def _has(font: Font, text: str) -> bool:
    return all(font.glyphs[char] or char in IGNORABLE for char in text)
