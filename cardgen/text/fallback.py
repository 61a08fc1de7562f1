"""Which font sets each part of a text. A word that its own font cannot set goes whole to the nearest that can."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, cached_property

from cardgen.runtime import ledger
from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.messages import joined, msg
from cardgen.runtime.script import has_japanese
from cardgen.text.font import Font
from cardgen.text.fonts import BUNDLED, LATIN, Fonts, bundled_face
from cardgen.text.markup import IGNORABLE
from cardgen.text.vertical import has_upright_form

_SELECTOR = "[\ufe00-\ufe0d\U000e0100-\U000e01ef]"
# Over the letters of `_kind`: a word, a number, a flag, or one character with whatever hangs on it.
_PIECE = re.compile(r"L(?:[LMJ]|'(?=L))*|D(?:[DM]|P(?=D))*|FF|.(?:M|JE|J)*")
_CLUSTER = re.compile(r"FF|.(?:M|JE|J)*")
# Cyrillic or Greek words. One Greek letter is more likely a symbol, as π is.
_ALPHABETIC = "[Ѐ-ӿ]|[Ά-ώ]{2}"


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
    if _kind(char) != "L" and not char.isalpha():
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
    return True


def family_for(text: str, fonts: Fonts, family: str) -> str:
    """Russian or Greek in a font that is not made for it moves whole, with its digits and stops."""
    if text.isascii() or not re.search(_ALPHABETIC, text) or has_japanese(text):
        return family
    return LATIN if fonts.face(family).has_wide_alphabets else family


class Chooser:
    """Fonts for text in one family, weight and slant."""

    def __init__(self, fonts: Fonts, family: str, weight: int, italic: bool, vertical: bool) -> None:
        self._fonts, self._family, self._weight, self._italic, self._vertical = fonts, family, weight, italic, vertical
        self.first = fonts.face(family, weight, italic)
        self._broken: CardgenError | None = None
        # The bundled Japanese families borrow their italics.
        self._borrows = italic and family not in fonts.own
        if self._borrows:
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
            raise self._broken or _missing_glyphs(self._lacking(missing))
        return changes

    def _pieces(self, text: str) -> Iterator[tuple[int, str, Font | None]]:
        kinds = "".join(map(_kind, text))
        previous = None
        # A digit that is the start of a keycap emoji is no part of a number.
        for keycap in re.finditer("[0-9]\ufe0f", text):
            kinds = f"{kinds[: keycap.start()]}.{kinds[keycap.start() + 1 :]}"
        for found in _PIECE.finditer(kinds):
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
            for cluster in _CLUSTER.finditer(kinds, found.start(), found.end()):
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
            ledger.warn(
                "substitute", message, msg("if the form matters, add a font that has it, or use a picture of it")
            )
        return font

    def _sets_well(self, font: Font, piece: str) -> bool:
        if self._vertical and not has_upright_form(font, piece[0]):
            return False
        if font.easy.issuperset(piece):
            return True
        if not _has(font, _composed(piece)) or (re.search(_ALPHABETIC, piece) and font.has_wide_alphabets):
            return False
        return all(font.has_variant(*pair) for pair in re.findall(f"(.)({_SELECTOR})", piece))

    def _in_order(self, piece: str) -> list[Font]:
        own, bundled = self._others
        if _kind(piece[0]) in "LD":
            bundled = [bundled[-1], *bundled[:-1]]
        groups = [bundled + own] if script_of(piece[0]) in ("", "common") else [own, bundled]
        fonts = [self.first]
        if self._borrows:
            fonts.append(self._fonts.face(self._family, self._weight))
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

    def _lacking(self, text: str) -> str:
        fonts = self._in_order(text)
        lacking = [char for char in text if not any(_has(font, char) for font in fonts)]
        return "".join(lacking) or text


def _composed(piece: str) -> str:
    """Letters and their marks as HarfBuzz will join them. Other text is left, since NFC swaps some kanji."""
    if any(map(unicodedata.combining, piece)) and script_of(piece[0]) in ("", "common"):
        return unicodedata.normalize("NFC", piece)
    return piece


def _has(font: Font, text: str) -> bool:
    return all(font.glyphs[char] or char in IGNORABLE for char in text)


def _missing_glyphs(chars: str) -> Fault:
    names = []
    for char in list(dict.fromkeys(chars))[:8]:
        if char.isprintable():
            names.append(f"'{char}' (U+{ord(char):04X})")
        else:
            names.append(f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip())
    hint = msg("use another character or a picture, or add a font that has it under `fonts` in game.yaml")
    return Fault("missing-glyph", msg("no font has {characters}", characters=joined(names)), hint)
