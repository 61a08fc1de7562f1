"""A text file as it is saved, and as the loader reads it. Whatever an edit does not touch keeps its bytes."""

import codecs
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import accumulate, count

from cardgen.load.folder import Folder
from cardgen.model.game import BUNDLED
from cardgen.model.project import Project, tidy_name
from cardgen.runtime import assets, limits
from cardgen.runtime.diagnostics import CardgenError, Fault, Place
from cardgen.runtime.messages import msg
from cardgen.splices.merging import hunks, in_common
from cardgen.splices.parts import YamlText
from cardgen.splices.table_splices import TableText
from cardgen.tables.decode import decoded, tidied

TEXT_FILES = (".yaml", ".yml", ".md", ".csv", ".tsv", ".txt")
_LINE_END = re.compile(r"\r\n?|\n")
# Files by name. None stands for no file.
Files = dict[str, bytes | None]


def numbered(stem: str, first: int = 0) -> Iterator[str]:
    """The names to try for something new: the stem and then `stem-2`, or else from the `first` number."""
    if not first:
        yield stem
    yield from (f"{stem}-{number}" for number in count(first or 2))


class SourceFile:
    """`text` has plain line ends and composed characters, as places count them. A table has its game's `encoding`."""

    def __init__(self, data: bytes, name: str, encoding: str | None = None) -> None:
        self.name = name
        self.data = data
        self.encoding = encoding
        self.text, found, _ = decoded(data, name, stated=encoding)
        self._codec = _codec(data, found)
        self._raw = data.decode(self._codec)
        line_ends = list(_LINE_END.finditer(self._raw))
        self._line_end = line_ends[0][0] if line_ends else "\n"
        first = len(self._raw) - len(self._raw.lstrip("\ufeff"))
        self._starts = [first, *(found.end() for found in line_ends), len(self._raw)]

    @cached_property
    def yaml(self) -> YamlText:
        return YamlText(self.text)

    @cached_property
    def table(self) -> TableText:
        return TableText(self.text, self.name)

    def saved(self, text: str) -> bytes:
        """The file's bytes, changed only where this text differs from its own."""
        text = tidied(str(text))
        parts, reached = [], 0
        with suppress(UnicodeError, CardgenError):
            for start, end, new in _differences(self.text, text):
                parts.append(self.data[reached : self._byte_at(start)])
                parts.append(new.replace("\n", self._line_end).encode(self._codec))
                reached = self._byte_at(end)
            data = b"".join([*parts, self.data[reached:]])
            limits.TEXT_FILE.check(len(data))
            if decoded(data, self.name, stated=self.encoding).text == text:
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


def _codec(data: bytes, encoding: str) -> str:
    """One that leaves a byte-order mark in the text, so that offsets count it."""
    if encoding in ("utf_16", "utf_32"):
        return f"{encoding}_le" if data.startswith(codecs.BOM_UTF16_LE) else f"{encoding}_be"
    return encoding


def _differences(old: str, new: str) -> Iterator[tuple[int, int, str]]:
    """Each stretch of the old text that differs, and what takes its place."""
    lines = old.splitlines(keepends=True)
    starts = [0, *accumulate(map(len, lines))]
    for hunk in hunks(lines, new.splitlines(keepends=True)):
        before, after = old[starts[hunk.start] : starts[hunk.end]], hunk.text
        head = in_common(before, after)
        tail = in_common(before[head:][::-1], after[head:][::-1])
        yield starts[hunk.start] + head, starts[hunk.end] - tail, after[head : len(after) - tail]


class FileChanges:
    """One edit as it is put together: the `files` so far, and the `project` that they give.

    `opened` keeps each file as it was last parsed, from one edit to the next.
    """

    def __init__(
        self, project: Project, opened: dict[str, SourceFile], encodings: Mapping[str, str] | None = None
    ) -> None:
        self._encodings = {tidy_name(name): codec for name, codec in (encodings or {}).items()}
        self.project = project
        self.files: Files = {}
        self._opened = opened

    def file(self, label: str) -> SourceFile:
        """A bundled template is saved among the game's own, where it then takes precedence."""
        name = tidy_name(label.replace(BUNDLED, "templates/", 1) if label.startswith(BUNDLED) else label)
        ours, bundled = Folder(assets.TEMPLATES), name.removeprefix("templates/")
        if bundled != name and not self.project.has_file(name) and ours.has_file(bundled):
            data = ours.read(bundled)
        else:
            data = self.project.read(name, limit=limits.TEXT_FILE)
        known, encoding = self._opened.get(name), self._encodings.get(name)
        if known is None or (known.data, known.encoding) != (data, encoding):
            self._opened[name] = SourceFile(data, name, encoding)
        return self._opened[name]

    def write(self, label: str, text: str) -> None:
        file = self.file(label)
        if text != file.text:
            self.put({file.name: file.saved(text)})

    def put(self, files: Mapping[str, bytes | None]) -> None:
        if files:
            self.files |= files
            self.project = self.project.with_files(files)
