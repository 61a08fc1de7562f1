"""A text file as it is saved, and as the loader reads it. Whatever an edit does not touch keeps its bytes."""

import codecs
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import accumulate

from cardgen.load.folder import Folder
from cardgen.model.game import BUNDLED
from cardgen.model.project import Project, checksum, tidy_name
from cardgen.runtime import assets, limits
from cardgen.runtime.diagnostics import CardgenError, Fault, Place
from cardgen.runtime.messages import msg
from cardgen.tables.decode import decode, encoding_of, tidied

_LINE_END = re.compile(r"\r\n?|\n")
# Past this many lines between the first change and the last, they are not matched up one by one.
_MOST_COMPARED = 5000


class SourceFile:
    """`text` has plain line ends and composed characters, as places count them. `mark` changes when the file does."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self.data = data
        self.mark = checksum(data)
        self.text = decode(data, name)
        self._codec = _codec(data)
        self._raw = data.decode(self._codec)
        line_ends = list(_LINE_END.finditer(self._raw))
        self._line_end = line_ends[0][0] if line_ends else "\n"
        first = len(self._raw) - len(self._raw.lstrip("\ufeff"))
        self._starts = [first, *(found.end() for found in line_ends), len(self._raw)]

    @classmethod
    def of(cls, project: Project, label: str) -> "SourceFile":
        """A bundled template is saved among the game's own, where it then takes precedence."""
        if not label.startswith(BUNDLED):
            return cls(project.read(label, limit=limits.TEXT_FILE), tidy_name(label))
        name = tidy_name(label.removeprefix(BUNDLED))
        if project.has_file(f"templates/{name}"):
            return cls.of(project, f"templates/{name}")
        return cls(Folder(assets.TEMPLATES).read(name), f"templates/{name}")

    def saved(self, text: str) -> bytes:
        """The file's bytes, changed only where this text differs from its own."""
        text = tidied(text)
        parts, reached = [], 0
        with suppress(UnicodeError, CardgenError):
            for start, end, new in _differences(self.text, text):
                parts.append(self.data[reached : self._byte_at(start)])
                parts.append(new.replace("\n", self._line_end).encode(self._codec))
                reached = self._byte_at(end)
            data = b"".join([*parts, self.data[reached:]])
            limits.TEXT_FILE.check(len(data))
            if decode(data, self.name) == text:
                return data
        message = msg("this file's encoding cannot hold the new text, so nothing was changed")
        hint = msg("save the file as UTF-8 (in Excel, choose 'CSV UTF-8')")
        raise Fault("encoding", message, hint, Place(self.name))

    def _byte_at(self, offset: int) -> int:
        line = self.text.count("\n", 0, offset)
        before = self.text[self.text.rfind("\n", 0, offset) + 1 : offset]
        start = self._starts[line]
        raw = self._raw[start : self._starts[line + 1]].rstrip("\r\n")
        length = len(before)
        if tidied(raw) != raw:
            # A decomposed character is longer in the file than in the text.
            lengths = range(len(raw), -1, -1)
            length = next((each for each in lengths if tidied(raw[:each]) == before), length)
        return len(self._raw[: start + length].encode(self._codec))


def _codec(data: bytes) -> str:
    """One that leaves a byte-order mark in the text, so that offsets count it."""
    encoding = encoding_of(data) or "utf-8"
    if encoding in ("utf-16", "utf-32"):
        return f"{encoding}-le" if data.startswith(codecs.BOM_UTF16_LE) else f"{encoding}-be"
    return "utf-8" if encoding in ("ascii", "utf-8-sig") else encoding


def _differences(old: str, new: str) -> Iterator[tuple[int, int, str]]:
    """Each stretch of the old text that differs, and what takes its place."""
    olds, news = old.splitlines(keepends=True), new.splitlines(keepends=True)
    starts = [0, *accumulate(map(len, olds))]
    head = _in_common(olds, news)
    olds, news = olds[head:], news[head:]
    while olds and news and olds[-1] == news[-1]:
        del olds[-1], news[-1]
    if len(olds) + len(news) > _MOST_COMPARED:
        yield _narrowed(starts[head], "".join(olds), "".join(news))
        return
    for kind, first, last, new_first, new_last in SequenceMatcher(None, olds, news).get_opcodes():
        if kind != "equal":
            yield _narrowed(starts[head + first], "".join(olds[first:last]), "".join(news[new_first:new_last]))


def _narrowed(start: int, old: str, new: str) -> tuple[int, int, str]:
    head = _in_common(old, new)
    tail = _in_common(old[head:][::-1], new[head:][::-1])
    return start + head, start + len(old) - tail, new[head : len(new) - tail]


def _in_common(one: Sequence[str], other: Sequence[str]) -> int:
    """How many they start with alike."""
    for count, (mine, theirs) in enumerate(zip(one, other, strict=False)):
        if mine != theirs:
            return count
    return min(len(one), len(other))


def unspliceable() -> Fault:
    message = msg("this is typed in a way that cannot be changed safely from here")
    return Fault("edit", message, msg("change it in the file's text"))
