"""One entry of a YAML list on its own, so that an edit need not parse the thousands around it."""

import re
from contextlib import suppress
from typing import NamedTuple

from cardgen.runtime.diagnostics import CardgenError
from cardgen.splices.parts import line_starts, parsed

# Where a line that is neither indented nor a comment starts.
_FLUSH = re.compile(r"^[^\s#]", re.MULTILINE)


class Excerpt(NamedTuple):
    """Its `text` opens with one `blank` line for each that is left out, so that the file's places hold in it."""

    text: str
    blank: int = 0
    before: str = ""
    after: str = ""

    def put_back(self, text: str) -> str:
        return self.before + text[self.blank :] + self.after


def excerpt(text: str, line: int) -> Excerpt:
    """The entry that has this line. It is the whole text, unless that is a list and the entry can stand alone."""
    first = _FLUSH.search(text)
    if first is None or first[0] != "-":
        return Excerpt(text)
    starts, above = line_starts(text), line - 1
    while above > 0 and not _FLUSH.match(text, starts[above]):
        above -= 1
    following = _FLUSH.search(text, starts[above] + 1)
    start, end = starts[above], following.start() if following else len(text)
    alone = Excerpt("\n" * above + text[start:end], above, text[:start], text[end:])
    if text.startswith(("- ", "-\n"), start):
        with suppress(CardgenError):
            if all(part.kind != "alias" for part in parsed(alone.text).walk()):
                return alone
    return Excerpt(text)
