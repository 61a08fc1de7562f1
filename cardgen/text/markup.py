"""Markup: **bold**, [[icons]] and 振《ふ》り仮名《がな》. A backslash prints the next sign as it is.

Format 2 adds *italic*, <named>styles</named>, <sup> and <sub>, bullets, and [[keywords]] from a glossary.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from cardgen.model.lettering import TextStyle
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Fault, did_you_mean
from cardgen.runtime.messages import msg
from cardgen.runtime.script import KANJI
from cardgen.text.style import BOLD

OBJECT = "\ufffc"
# Marks that only guide line breaks and direction. As a table for `str.translate`, it takes them out.
UNSEEN = dict.fromkeys(
    [0xAD, 0x61C, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF, *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
)
# Those, and the joiners, selectors and tags that change a neighbour's glyph. A font needs none of them.
IGNORABLE = frozenset(
    map(
        chr,
        [*UNSEEN, 0x34F, 0x200C, 0x200D, *range(0xFE00, 0xFE10), *range(0xE0020, 0xE0080), *range(0xE0100, 0xE01F0)],
    )
)
# Where Jinja's scope holds the game's dialect. No template can spell this name.
DIALECT = "(dialect)"
TAG = r"</?[^\W\d][\w-]{0,39}>"
BUILT_IN = {
    "b": TextStyle(weight=BOLD),
    "i": TextStyle(italic=True),
    "sup": TextStyle(scale=0.65, rise=0.36),
    "sub": TextStyle(scale=0.65, rise=-0.14),
}
_SIGNS = (
    r"\\(?P<escaped>[!-/:-@\[-`{-~《》｜])|\*\*|\[\[(?P<name>[^\[\]\n]*)\]\]|《(?P<reading>[^《》\n]*)》|\[\[|[《》｜]"
)
_TOKEN = re.compile(_SIGNS)
_LINE_START = "(?:^|(?<=<br>)|(?<=<br/>)|(?<=<br />))"
_RICH_TOKEN = (
    rf"(?m)(?P<bullet>{_LINE_START} *(?:[-*•] +|・|[0-9]{{1,2}}[.)] +))|{_SIGNS}|\*|(?P<br><br ?/?>)|(?P<tag>{TAG})"
)
_CLOSING_STAR = r"(?:\\.|\*\*|[^*\n\\]|(?<=\d)\*(?=\d)|(?<=\s)\*(?=\s))*?(?<!\s)\*(?!\*(?!\*))"
_WORD = f"[{KANJI}ヶ\ufe00-\ufe02\U000e0100-\U000e01ef]"


class Ruby(NamedTuple):
    start: int
    end: int
    reading: str


class StyledSpan(NamedTuple):
    start: int
    end: int
    style: TextStyle


class Marked(NamedTuple):
    """Text with its markup taken out. Each inline picture leaves an OBJECT character at its index.

    `spans` has the outer before the inner. `bullets` has the start and end of each marker that a line hangs from.
    """

    text: str
    spans: tuple[StyledSpan, ...] = ()
    rubies: tuple[Ruby, ...] = ()
    inlines: tuple[tuple[int, str], ...] = ()
    bullets: tuple[tuple[int, int], ...] = ()


class Term(NamedTuple):
    """A keyword in one language. Both are markup, and `{}` in the reminder is the value that follows the keyword."""

    word: str
    reminder: str


class Dialect(NamedTuple):
    """What a format 2 game's markup knows."""

    styles: Mapping[str, TextStyle]
    glossary: Mapping[str, Term]
    reminders: bool = True


def as_is(source: str) -> Marked:
    """Text with no markup."""
    limits.PARAGRAPH.check(len(source))
    return Marked(source.replace("\t", " ").replace("\ufeff", ""))


def parse(source: str, dialect: Dialect | None = None) -> Marked:
    """With no dialect, the markup is format 1's."""
    reader = _Reader(dialect)
    reader.read(as_is(source).text)
    spans = tuple(span for span in reader.spans if span.end > span.start)
    return Marked(reader.text, spans, tuple(reader.rubies), tuple(reader.inlines), tuple(reader.bullets))


class _Reader:
    def __init__(self, dialect: Dialect | None) -> None:
        self.text = ""
        self.spans: list[StyledSpan] = []
        self.rubies: list[Ruby] = []
        self.inlines: list[tuple[int, str]] = []
        self.bullets: list[tuple[int, int]] = []
        self._dialect = dialect
        self._base: int | None = None
        # The signs that are open, each with the index of its span.
        self._open: list[tuple[str, int]] = []
        self._reminded: set[str] = set()
        self._in_term = False
        # How much of the glossary's wording has been read. Tags alone take time, yet add no text.
        self._expanded = 0

    def read(self, source: str) -> None:
        done = 0
        tokens = re.finditer(_RICH_TOKEN, source) if self._dialect else _TOKEN.finditer(source)
        for token in tokens:
            self.text += source[done : token.start()]
            done = token.end()
            self._token(token)
        self.text += source[done:]
        if self._base is not None:
            raise _unclosed("｜", self.text[self._base : self._base + 16])
        if self._open:
            sign, index = self._open[-1]
            start = self.spans[index].start
            raise _unclosed(sign, self.text[start : start + 16])

    def _token(self, token: re.Match[str]) -> None:
        kind, sign = token.lastgroup, token[0]
        if kind == "escaped":
            self.text += token[kind]
        elif sign == "**":
            if not self._close(sign):
                self._start(sign, BUILT_IN["b"])
        elif sign == "*":
            self._star(token)
        elif kind == "name" and token[kind].strip() and self._base is None:
            self._named(token[kind].strip())
        elif kind == "reading" and token[kind]:
            self._reading(token[kind])
        elif sign == "｜" and self._base is None:
            self._base = len(self.text)
        elif kind == "br":
            self.text += "\n"
        elif kind == "tag":
            self._tag(token)
        elif kind == "bullet":
            start = len(self.text)
            self.text += re.sub("[-*]", "•", sign)
            self.bullets.append((start, len(self.text)))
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

    def _star(self, token: re.Match[str]) -> None:
        """A star between digits or spaces is a times sign, and one that nothing closes is a footnote's."""
        source = token.string
        before, after = source[max(token.start() - 1, 0) : token.start()], source[token.end() : token.end() + 1]
        times = before.isdecimal() and after.isdecimal()
        if not times and before.strip() and self._close("*"):
            return
        closed = re.compile(_CLOSING_STAR).match(source, token.end(), token.end() + 2000)
        if not times and after.strip() and closed:
            self._start("*", BUILT_IN["i"])
        else:
            self.text += "*"

    def _tag(self, token: re.Match[str]) -> None:
        assert self._dialect
        name = token[0].strip("</>")
        closing = token[0].startswith("</")
        style = self._dialect.styles.get(name, BUILT_IN.get(name))
        if style is not None and not closing:
            self._start(token[0], style)
        elif style is not None:
            if not self._close(f"<{name}>"):
                message = msg("'{tag}' closes a style that is not open", tag=token[0])
                raise Fault("markup", message, msg("write <{name}> before it, or take it out", name=name))
        elif closing:
            styles = {**BUILT_IN, **self._dialect.styles}
            hint = did_you_mean(name, styles, msg("add it under `styles` in game.yaml, or write \\< to print the sign"))
            raise Fault("markup", msg("there is no style '{name}'", name=name), hint)
        else:
            self.text += token[0]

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
        outer, was_in_term, dialect = self._open, self._in_term, self._dialect
        self._open, self._in_term = [], True
        # A keyword's own wording cannot call on the glossary, which could go round for ever.
        self._dialect = dialect._replace(glossary={})
        self._expand(term.word, f" {escape(value)}" if value else "")
        self._dialect = dialect
        if term.reminder and dialect.reminders and not was_in_term and keyword not in self._reminded:
            self._reminded.add(keyword)
            self._expand(term.reminder, escape(value))
        self._open, self._in_term = outer, was_in_term
        limits.PARAGRAPH.check(len(self.text))

    def _expand(self, wording: str, value: str) -> None:
        self._expanded += len(wording) + wording.count("{}") * len(value)
        limits.PARAGRAPH.check(self._expanded)
        self.read(wording.replace("{}", value))

    def _reading(self, reading: str) -> None:
        start = self._base
        if start is None:
            start = len(self.text)
            floor = self.rubies[-1].end if self.rubies else 0
            while start > floor and re.match(_WORD, self.text[start - 1]):
                start -= 1
        if start == len(self.text) or "\n" in self.text[start:]:
            hint = msg("mark where the word starts with ｜, or write \\《 and \\》 to print the brackets")
            raise Fault("markup", msg("the reading 《{reading}》 has no kanji before it", reading=reading), hint)
        self.rubies.append(Ruby(start, len(self.text), reading))
        self._base = None


def unmarked(source: str, dialect: Dialect | None = None) -> str:
    """The words alone, without readings, pictures or styles. Text that is not valid markup comes back as it is."""
    try:
        marked = parse(source, dialect and dialect._replace(reminders=False))
    except Fault:
        return source
    return marked.text.replace(OBJECT, "").translate(UNSEEN)


def escape(text: str) -> str:
    """Markup that prints this text as it is, in either format."""
    return re.sub(rf"(?m)[\\*\[《》｜]|^-(?= )|(?={TAG}|<br ?/>)<", r"\\\g<0>", text)


def as_markup(source: str, dialect: Dialect | None = None) -> str:
    """Markup for text such as a title, which may or may not be markup already."""
    return escape(source) if unmarked(source, dialect) == source else source


def _unclosed(sign: str, near: str) -> Fault:
    hint = msg("write **bold**, [[icon]], 手札《てふだ》 or ｜1人《ひとり》; a backslash before a sign prints it")
    return Fault("markup", msg("'{sign}' is not closed or is empty, near '{near}'", sign=sign, near=near.strip()), hint)
