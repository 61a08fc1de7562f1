"""Markup: **bold**, [[icons]] and 振《ふ》り仮名《がな》. A backslash prints the next sign as it is."""

import re
from typing import NamedTuple

from cardgen.model import limits
from cardgen.model.diagnostics import Fault
from cardgen.model.script import KANJI
from cardgen.text.font import INVISIBLE

OBJECT = "\ufffc"
_TOKEN = re.compile(r"\\([!-/:-@\[-`{-~《》｜])|\*\*|\[\[([^\[\]\n]*)\]\]|《([^《》\n]*)》|\[\[|[《》｜]")
_KANJI = f"[{KANJI}ヶ]"


class Ruby(NamedTuple):
    start: int
    end: int
    reading: str


class Marked(NamedTuple):
    """Text with its markup taken out. Each inline picture leaves an OBJECT character at its index."""

    text: str
    bold: tuple[tuple[int, int], ...] = ()
    rubies: tuple[Ruby, ...] = ()
    inlines: tuple[tuple[int, str], ...] = ()


def as_is(source: str) -> Marked:
    """Text with no markup. Only characters that never print are left out."""
    limits.PARAGRAPH.check(len(source))
    return Marked(INVISIBLE.sub("", source).replace("\t", " "))


def parse(source: str) -> Marked:
    source = as_is(source).text
    text, done = "", 0
    bold: list[int] = []
    rubies: list[Ruby] = []
    inlines: list[tuple[int, str]] = []
    base: int | None = None
    for token in _TOKEN.finditer(source):
        text += source[done : token.start()]
        done = token.end()
        if token[1]:
            text += token[1]
        elif token[0] == "**":
            bold.append(len(text))
        elif token[2] and token[2].strip() and base is None:
            inlines.append((len(text), token[2].strip()))
            text += OBJECT
        elif token[3]:
            start = _word_start(text, rubies[-1].end if rubies else 0) if base is None else base
            if start == len(text) or "\n" in text[start:]:
                hint = "mark where the word starts with ｜, or write \\《 and \\》 to print the brackets"
                raise Fault("markup", f"the reading 《{token[3]}》 has no kanji before it", hint)
            rubies.append(Ruby(start, len(text), token[3]))
            base = None
        elif token[0] == "｜" and base is None:
            base = len(text)
        else:
            raise _unclosed(token[0], source[max(token.start() - 8, 0) : done + 8])
    text += source[done:]
    if base is not None:
        raise _unclosed("｜", text[base : base + 16])
    if len(bold) % 2:
        raise _unclosed("**", text[bold[-1] : bold[-1] + 16])
    return Marked(text, tuple(zip(bold[::2], bold[1::2], strict=True)), tuple(rubies), tuple(inlines))


def unmarked(source: str) -> str:
    """The words alone, without readings, pictures or bold. Text that is not valid markup comes back as it is."""
    try:
        return parse(source).text.replace(OBJECT, "")
    except Fault:
        return source


def escape(text: str) -> str:
    """Markup that prints this text as it is."""
    return re.sub(r"([\\*\[《》｜])", r"\\\1", text)


def as_markup(source: str) -> str:
    """Markup for text such as a title, which may or may not be markup already."""
    return escape(source) if unmarked(source) == source else source


def _word_start(text: str, floor: int) -> int:
    start = len(text)
    while start > floor and re.match(_KANJI, text[start - 1]):
        start -= 1
    return start


def _unclosed(sign: str, near: str) -> Fault:
    hint = "write **bold**, [[icon]], 手札《てふだ》 or ｜1人《ひとり》; a backslash before a sign prints it"
    return Fault("markup", f"'{sign}' is not closed or is empty, near '{near.strip()}'", hint)
