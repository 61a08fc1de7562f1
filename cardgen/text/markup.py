"""Markup: **bold**, [[icons]] and 振《ふ》り仮名《がな》. A backslash prints the next sign as it is.

Full markup adds *italic*, <named>styles</named>, fractions, bullets, and [[keywords]] from a glossary.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import islice
from types import MappingProxyType
from typing import NamedTuple

from cardgen.model.colours import as_hex, css_colour
from cardgen.model.frame import Colour
from cardgen.model.lettering import BOLD, TextStyle
from cardgen.runtime import ledger, limits
from cardgen.runtime.diagnostics import Fault, did_you_mean
from cardgen.runtime.messages import msg
from cardgen.runtime.script import has_japanese

OBJECT = "\ufffc"
# Marks that only guide line breaks and direction. As a table for `str.translate`, it takes them out.
UNSEEN = dict.fromkeys(
    [0xAD, 0x61C, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF, *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
)
# Those, and the joiners, tags and selectors that change a neighbour's glyph. A font needs none of them.
_SELECTORS = frozenset(map(chr, [*range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)]))
IGNORABLE = _SELECTORS.union(map(chr, [*UNSEEN, 0x34F, 0x200C, 0x200D, *range(0xE0020, 0xE0080)]))
# Where Jinja's scope holds the game's dialect. No template can spell this name.
DIALECT = "(dialect)"
TAG = r"</?[^\W\d][\w-]{0,39}>"
COLOUR_TAG = r"<color=[^<>\n]{1,40}>"
# Between these noncharacters is a sign that counts even where markup is off, such as one for a cell's own bold.
ALWAYS = "\ufdd2[^\ufdd2\ufdd3]*\ufdd3"
BUILT_IN = {
    "b": TextStyle(weight=BOLD),
    "i": TextStyle(italic=True),
    "sup": TextStyle(scale=0.65, rise=0.36),
    "sub": TextStyle(scale=0.65, rise=-0.14),
    "u": TextStyle(underline=True),
    "s": TextStyle(struck=True),
}
BUILT_IN |= {"strong": BUILT_IN["b"], "em": BUILT_IN["i"], "del": BUILT_IN["s"]}
# With nothing to close them, these are text, as <s> is on a card about keys.
_TEXT_IF_ALONE = ("u", "s", "color", "strong", "em", "del")
_ALWAYS = f"(?P<always>{ALWAYS})"
_SIGNS = (
    r"\\(?P<escaped>[!-/:-@\[-`{-~《》｜])|\*\*|\[\[(?P<name>[^\[\]\n]*)\]\]|《(?P<reading>[^《》\n]*)》|\[\[|[《》｜]"
    rf"|{_ALWAYS}"
)
_LINE_START = "(?:^|(?<=<br>)|(?<=<br/>)|(?<=<br />))"
_FULL_SIGNS = (
    # A look at the first character spares trying each sign at every place.
    r"(?m)(?=[- *•・0-9\\\[《》｜<\ufdd2])"
    rf"(?:(?P<bullet>{_LINE_START} *(?:[-*•] +|・|[0-9]{{1,2}}[.)] +))|{_SIGNS}|\*|(?P<br><br ?/?>)"
    rf"|<frac>(?P<fraction>[^\n]{{0,200}}?)</frac>|(?P<tag>{TAG}|{COLOUR_TAG}))"
)
# Beside kanji, these are a part of the word that a reading covers.
_IN_A_WORD = _SELECTORS - {"\ufe0e", "\ufe0f"} | {"ヶ"}
_LOOKS = {"bold": "b", "italic": "i", "underline": "u", "struck": "s", "raised": "sup", "lowered": "sub"}
# A star with something to multiply on each side, as in X*Y, (a+b)*2 and 攻撃力*2.
_INFIX_STAR = r"(?<=[0-9A-Za-zÀ-ӿ)\]%])\*[0-9A-Za-zÀ-ӿ(\[]|(?<=[^\W_])\*\d"
# One that can only be a sign: between digits or between spaces.
_PLAIN_STAR = r"(?<=\d)\*\d|(?<!\S)\*(?!\S)"
# A footnote's, or a value's as in */*, which starts nothing.
_TRAILING_STAR = r"\*(?:[\s/,;)\]、。]|$)|(?<=[0-9A-Za-z])\*[.:!?]"
# Two stars before an exponent, as in x**2 + y**2, unless they start bold that ends with its word.
_POWER = r"(?<=[0-9A-Za-z)])\*\*(?:\d|[A-Za-z]\b)(?!\w{0,99}\*\*|[^*\n]{0,500}[^\s*]\*\*(?![0-9A-Za-z]))"
_NUMBER = "(?:[0-9０-９]{1,4}|[□?？])"


class Ruby(NamedTuple):
    start: int
    end: int
    reading: str


class StyledSpan(NamedTuple):
    start: int
    end: int
    style: TextStyle


class Marked(NamedTuple):
    """Text with its markup taken out. Each inline picture and each fraction leaves an OBJECT character at its index.

    `spans` has the outer before the inner. `bullets` has the start and end of each marker that a line hangs from.
    `fractions` has what stands over and under each bar.
    """

    text: str
    spans: tuple[StyledSpan, ...] = ()
    rubies: tuple[Ruby, ...] = ()
    inlines: tuple[tuple[int, str], ...] = ()
    bullets: tuple[tuple[int, int], ...] = ()
    fractions: "tuple[tuple[int, Marked, Marked], ...]" = ()


class Term(NamedTuple):
    """A keyword in one language. Both are markup, and `{}` in the reminder is the value that follows the keyword."""

    word: str
    reminder: str


class Dialect(NamedTuple):
    """What a game's full markup knows. `with_icons` turns the game's own marks for icons into ours."""

    styles: Mapping[str, TextStyle] = MappingProxyType({})
    glossary: Mapping[str, Term] = MappingProxyType({})
    reminders: bool = True
    with_icons: Callable[[str], str] = str


FULL = Dialect()


@cache
def is_kanji(char: str) -> bool:
    # A pattern of its own would be slow to compile.
    return has_japanese(char) and not "ぁ" <= char <= "ー"


def as_is(source: str) -> Marked:
    """Text with no markup, but for the signs that always count."""
    if "\ufdd2" in source:
        return _Reader(None, _ALWAYS).marked(source)
    return Marked(_tidied(source))


def parse(source: str, dialect: Dialect | None = None) -> Marked:
    """With no dialect, the markup is basic."""
    return _Reader(dialect, _FULL_SIGNS if dialect else _SIGNS).marked(source)


def _tidied(source: str) -> str:
    limits.PARAGRAPH.check(len(source))
    return source.replace("\t", " ").replace("\ufeff", "")


class _Reader:
    def __init__(self, dialect: Dialect | None, signs: str) -> None:
        self.text = ""
        self.spans: list[StyledSpan] = []
        self.rubies: list[Ruby] = []
        self.inlines: list[tuple[int, str]] = []
        self.bullets: list[tuple[int, int]] = []
        self.fractions: list[tuple[int, Marked, Marked]] = []
        self._dialect, self._signs = dialect, signs
        self._base: int | None = None
        # The signs that are open, each with the index of its span.
        self._open: list[tuple[str, int]] = []
        # Where the star is that closes the open one.
        self._closing_star = -1
        self._dashes_are_bullets: bool | None = None
        self._reminded: set[str] = set()
        self._in_term = self._in_always = False
        # How much of the glossary's wording has been read. Tags alone take time, yet add no text.
        self._expanded = 0

    def marked(self, source: str) -> Marked:
        self._read(_tidied(source))
        spans = tuple([span for span in self.spans if span.end > span.start])
        parts = tuple(self.rubies), tuple(self.inlines), tuple(self.bullets), tuple(self.fractions)
        return Marked(self.text, spans, *parts)

    def _read(self, source: str) -> None:
        self._scan(self._dialect.with_icons(source) if self._dialect else source, self._signs)
        if self._base is not None:
            raise _unclosed("｜", self.text[self._base : self._base + 16])
        if self._open:
            sign, index = self._open[-1]
            start = self.spans[index].start
            raise _unclosed(sign, self.text[start : start + 16])

    def _scan(self, source: str, signs: str) -> None:
        done = 0
        for token in re.finditer(signs, source):
            self.text += source[done : token.start()]
            done = token.end()
            self._token(token)
        self.text += source[done:]

    def _token(self, token: re.Match[str]) -> None:
        kind, sign = token.lastgroup, token[0]
        if kind == "reading" and token[kind]:
            self._reading(token[kind])
        elif kind == "escaped":
            self.text += token[kind]
        elif sign == "**":
            self._stars(token.string, token.start())
        elif sign == "*":
            self._star(token.string, token.start())
        elif kind == "name" and token[kind].strip() and self._base is None:
            self._named(token[kind].strip())
        elif sign == "｜" and self._base is None:
            self._base = len(self.text)
        elif kind == "br":
            self.text += "\n"
        elif kind == "tag":
            self._tag(token)
        elif kind == "bullet":
            self._bullet(token)
        elif kind == "fraction":
            self._fraction(token[kind])
        elif kind == "always":
            dialect, self._dialect, self._in_always = self._dialect, FULL, True
            self._scan(sign[1:-1], _FULL_SIGNS)
            self._dialect, self._in_always = dialect, False
        else:
            raise _unclosed(sign, token.string[max(token.start() - 8, 0) : token.end() + 8])

    def _start(self, sign: str, style: TextStyle) -> None:
        limits.NESTING.check(len(self._open) + 1)
        self._open.append((sign, len(self.spans)))
        self.spans.append(StyledSpan(len(self.text), len(self.text), style))

    def _close(self, sign: str) -> bool:
        for opened, index in reversed(self._open):
            if opened == sign:
                self._open.remove((opened, index))
                self.spans[index] = self.spans[index]._replace(end=len(self.text))
                return True
        return False

    def _bullet(self, token: re.Match[str]) -> None:
        """Dashes that all stand before numbers may be minus signs, so they print as they were typed."""
        if self._dashes_are_bullets is None:
            self._dashes_are_bullets = bool(re.search(rf"(?m){_LINE_START} *- +(?!\**\d)\S", token.string))
        start = len(self.text)
        self.text += re.sub("[-*]" if self._dashes_are_bullets else "[*]", "•", token[0])
        self.bullets.append((start, len(self.text)))

    def _stars(self, source: str, at: int) -> None:
        if self._close("**"):
            return
        if source[at - 1 : at].strip() and re.compile(_POWER).match(source, at):
            self.text += "**"
        else:
            self._start("**", BUILT_IN["b"])

    def _star(self, source: str, at: int) -> None:
        if not any(sign == "*" for sign, _ in self._open):
            if closing := _closing_star(source, at):
                self._closing_star = closing
                self._start("*", BUILT_IN["i"])
                return
        elif at == self._closing_star:
            self._close("*")
            return
        self.text += "*"

    def _tag(self, token: re.Match[str]) -> None:
        assert self._dialect
        name, _, colour = token[0].strip("</>").partition("=")
        styles, rest = self._dialect.styles, token.string[token.end() :]
        known = name in styles or name in BUILT_IN or name == "color"
        if token[0].startswith("</"):
            if not known:
                otherwise = msg("add it under `styles` in game.yaml, or write \\< to print the sign")
                hint = did_you_mean(name, [*BUILT_IN, *styles], otherwise)
                if css_colour(name):
                    hint = msg("for a colour, write <color={name}> and </color>", name=name)
                raise Fault("markup", msg("there is no style '{name}'", name=name), hint)
            if not self._close(f"<{name}>"):
                message = msg("'{tag}' closes a style that is not open", tag=token[0])
                raise Fault("markup", message, msg("write <{name}> before it, or take it out", name=name))
        elif name in styles and not colour:
            self._start(token[0], styles[name])
        elif not known or (name in _TEXT_IF_ALONE and not self._in_always and f"</{name}>" not in rest):
            self.text += token[0]
        else:
            self._start(f"<{name}>", BUILT_IN.get(name) or TextStyle(colour=_colour(colour)))

    def _fraction(self, source: str) -> None:
        assert self._dialect
        if own := self._dialect.styles.get("frac"):
            self._start("<frac>", own)
            self._scan(source, self._signs)
            self._close("<frac>")
            return
        sides = [parse(side.strip(), self._dialect) for side in re.split(r"(?<![\\<])[/／]", source)]
        if len(sides) != 2 or not all(side.text and not side.rubies and OBJECT not in side.text for side in sides):
            hint = msg("write it as <frac>2/3</frac>, with no picture or furigana inside")
            raise Fault("markup", msg("'{text}' is not a fraction", text=source[:30]), hint)
        self.fractions.append((len(self.text), sides[0], sides[1]))
        self.text += OBJECT

    def _named(self, name: str) -> None:
        glossary = self._dialect.glossary if self._dialect else {}
        keyword, _, value = name.rpartition(" ")
        if name in glossary:
            self._term(name, glossary[name], "")
        elif keyword in glossary:
            self._term(keyword, glossary[keyword], value)
        else:
            self.inlines.append((len(self.text), name))
            self.text += OBJECT

    def _term(self, keyword: str, term: Term, value: str) -> None:
        """The reminder follows a keyword's first use in a text, but not its use in another's reminder."""
        assert self._dialect
        outer, was_in_term, dialect, star = self._open, self._in_term, self._dialect, self._closing_star
        self._open, self._in_term = [], True
        # A keyword's own wording cannot call on the glossary, which could go round for ever.
        self._dialect = dialect._replace(glossary={})
        self._expand(term.word, f" {escape(value)}" if value else "")
        self._dialect = dialect
        if term.reminder and dialect.reminders and not was_in_term and keyword not in self._reminded:
            self._reminded.add(keyword)
            self._expand(term.reminder, escape(value))
        self._open, self._in_term, self._closing_star = outer, was_in_term, star
        limits.PARAGRAPH.check(len(self.text))

    def _expand(self, wording: str, value: str) -> None:
        self._expanded += len(wording) + wording.count("{}") * len(value)
        limits.PARAGRAPH.check(self._expanded)
        self._read(wording.replace("{}", value))

    def _reading(self, reading: str) -> None:
        start = self._base
        if start is None:
            start = len(self.text)
            floor = self.rubies[-1].end if self.rubies else 0
            while start > floor and (is_kanji(self.text[start - 1]) or self.text[start - 1] in _IN_A_WORD):
                start -= 1
        if start == len(self.text) or "\n" in self.text[start:]:
            hint = msg("mark where the word starts with ｜, or write \\《 and \\》 to print the brackets")
            raise Fault("markup", msg("the reading 《{reading}》 has no kanji before it", reading=reading), hint)
        self.rubies.append(Ruby(start, len(self.text), reading))
        self._base = None


def _closing_star(source: str, at: int) -> int:
    """Where the italics end that the star at `at` starts, or 0 if it is a times sign or a footnote's."""
    infix = re.compile(_INFIX_STAR).match
    if re.compile(f"{_PLAIN_STAR}|{_TRAILING_STAR}").match(source, at):
        return 0
    stars = list(islice(_stars_that_may_close(source, at + 1), 20))
    if not stars:
        return 0
    one_word = " " not in source[at : stars[0]]
    if not infix(source, at):
        if one_word and re.compile(r"(?<=[a-z]{2})\*[a-z]{2}").match(source, stars[0]):
            return stars[0]
        return next((star for star in stars if not infix(source, star)), stars[0] if one_word else 0)
    if not infix(source, stars[0]):
        return stars[0] if one_word or source[at - 1] > "\u2e80" else 0
    if found := re.compile(r"(?<=[a-z]{2})\*[a-z]+\*[a-z]").match(source, at):
        message = msg("the stars in '{text}' could be italics or times signs", text=source[at - 2 : found.end() + 4])
        ledger.warn("swallowed", message, msg("write <i> and </i> for italics, or \\* for a star"))
        return stars[0]
    return 0


def _stars_that_may_close(source: str, start: int) -> Iterator[int]:
    for found in re.compile(rf"{_SIGNS}|\*|\n").finditer(source, start, start + 2000):
        at = found.start()
        if found[0] == "*" and not re.compile(_PLAIN_STAR).match(source, at):
            if source[at - 1].isspace():
                return
            yield at
        elif found[0] == "\n":
            return


def _colour(typed: str) -> Colour:
    found = css_colour(typed.strip("\"' ").lower())
    if not found or not found[0]:
        raise Fault("markup", msg("'{text}' is not a colour", text=typed), msg("write <color=#c0392b> or <color=red>"))
    return found[0]


def unmarked(source: str, dialect: Dialect | None = None) -> str:
    """The words alone, without readings, pictures or styles. Text that is not valid markup comes back as it is."""
    try:
        marked = parse(source, dialect and dialect._replace(reminders=False))
    except Fault:
        return source
    text = marked.text
    for index, over, under in reversed(marked.fractions):
        gap = " " if text[:index][-1:].isdecimal() else ""
        text = f"{text[:index]}{gap}{over.text}/{under.text}{text[index + 1 :]}"
    return text.replace(OBJECT, "").translate(UNSEEN)


def escape(text: str) -> str:
    """Markup that prints this text as it is, whether it is read as basic or full."""
    return re.sub(rf"[\\*\[《》｜]|(?<![^ \n])(?<!\S )-(?= )|(?={TAG}|{COLOUR_TAG}|<br ?/>)<", r"\\\g<0>", text)


def always(sign: str) -> str:
    """A sign that counts in any text, whether or not that has markup."""
    return f"\ufdd2{sign}\ufdd3"


def styled(markup: str, *, colour: Colour | None = None, always: bool = False, **looks: bool) -> str:
    """Full markup for a colour and any of `_LOOKS`. With `always`, they show in a text that has no markup too."""
    tags = [(f"<{_LOOKS[look]}>", f"</{_LOOKS[look]}>") for look, wanted in looks.items() if wanted]
    if colour:
        tags.append((f"<color={as_hex(colour)}>", "</color>"))
    for opening, closing in tags:
        markup = _between(opening, markup, closing, always)
    return markup


def with_reading(markup: str, reading: str, *, always: bool = False) -> str:
    return _between("｜", markup, f"《{re.sub('[《》]', '', ' '.join(reading.split()))}》", always)


def _between(opening: str, markup: str, closing: str, counts_always: bool) -> str:
    return always(opening) + markup + always(closing) if counts_always else opening + markup + closing


def with_fractions(markup: str) -> str:
    """3/4 and 1 2/3 as stacked fractions. A date such as 2024/1/2, and a decimal, are left."""
    pattern = rf"(?:(?<=\d)[ \u3000]|(?<![\d/／])(?<!\d[.,]))({_NUMBER})[/／]({_NUMBER})(?![\d/／]|[.,]\d|</frac>)"
    return re.sub(pattern, r"<frac>\1/\2</frac>", markup)


def as_markup(source: str, dialect: Dialect | None = None) -> str:
    """Markup for text such as a title, which may or may not be markup already."""
    return escape(source) if unmarked(source, dialect) == source else source


def _unclosed(sign: str, near: str) -> Fault:
    hint = msg("write **bold**, [[icon]], 手札《てふだ》 or ｜1人《ひとり》; a backslash before a sign prints it")
    if sign.startswith("<"):
        hint = msg("end it with {tag}", tag=f"</{sign[1:]}")
    return Fault("markup", msg("'{sign}' is not closed or is empty, near '{near}'", sign=sign, near=near.strip()), hint)
