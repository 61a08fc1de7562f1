"""A text file as it is saved, and as the loader reads it. Whatever an edit does not touch keeps its bytes."""

import codecs
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import count

from cardgen.load.folder import Folder
from cardgen.model.game import BUNDLED
from cardgen.model.project import Project, tidy_name
from cardgen.runtime import assets, limits
from cardgen.runtime.diagnostics import CardgenError, Fault, Place
from cardgen.runtime.messages import msg
from cardgen.splices.merging import differences
from cardgen.splices.parts import Route, YamlText
from cardgen.splices.table_splices import TableText
from cardgen.tables.decode import decoded, tidied


def numbered(stem: str, first: int = 0) -> Iterator[str]:
    """The names to try for something new: the stem and then `stem-2`, or else from the `first` number."""
    if not first:
        yield stem
    yield from (f"{stem}-{number}" for number in count(first or 2))


def free_name(stem: str, taken: Iterable[str], first: int = 0) -> str:
    """Not taken even in another case, which many disks do not tell apart."""
    folded = {name.casefold() for name in taken}
    return next(name for name in numbered(stem, first) if name.casefold() not in folded)


class SourceFile:
    """`text` has plain line ends and composed characters, as places count them. A table has its game's `encoding`."""

    def __init__(self, data: bytes, name: str, encoding: str | None = None) -> None:
        self.name = name
        self.data = data
        self.encoding = encoding
        self.text, codec, _ = decoded(data, name, stated=encoding)
        if codec in ("utf_16", "utf_32"):
            # These leave the byte-order mark in the text, so that offsets count it.
            codec += "_le" if data.startswith(codecs.BOM_UTF16_LE) else "_be"
        self._codec = codec

    @cached_property
    def yaml(self) -> YamlText:
        return YamlText(self.text)

    @cached_property
    def table(self) -> TableText:
        return TableText(self.text, self.name)

    def saved(self, text: str) -> bytes:
        """The file's bytes, changed only where this text differs from its own."""
        text, raw = tidied(str(text)), self.data.decode(self._codec)
        line_ends = list(re.finditer(r"\r\n?|\n", raw))
        line_end = line_ends[0][0] if line_ends else "\n"
        starts = [len(raw) - len(raw.lstrip("\ufeff")), *(found.end() for found in line_ends), len(raw)]

        def byte_at(offset: int) -> int:
            line = self.text.count("\n", 0, offset)
            before = self.text[self.text.rfind("\n", 0, offset) + 1 : offset]
            typed, length = raw[starts[line] : starts[line + 1]].rstrip("\r\n"), len(before)
            if tidied(typed) != typed:
                # A decomposed character is longer in the file than in the text.
                length = next((each for each in range(len(typed), -1, -1) if tidied(typed[:each]) == before), length)
            return len(raw[: starts[line] + length].encode(self._codec))

        parts, reached = [], 0
        with suppress(UnicodeError, CardgenError):
            for start, end, new in differences(self.text, text):
                parts += [self.data[reached : byte_at(start)], new.replace("\n", line_end).encode(self._codec)]
                reached = byte_at(end)
            data = b"".join([*parts, self.data[reached:]])
            limits.TEXT_FILE.check(len(data))
            if decoded(data, self.name, stated=self.encoding).text == text:
                return data
        message = msg("this file's encoding cannot hold the new text, so nothing was changed")
        hint = msg("save the file as UTF-8 (in Excel, choose 'CSV UTF-8')")
        raise Fault("encoding", message, hint, Place(self.name))


class FileChanges:
    """One edit as it is put together: the `files` so far, with None for one that goes, and the `project` they give.

    `opened` keeps each file as it was last parsed, from one edit to the next.
    """

    def __init__(
        self, project: Project, opened: dict[str, SourceFile], encodings: Mapping[str, str] | None = None
    ) -> None:
        self._encodings = {tidy_name(name): codec for name, codec in (encodings or {}).items()}
        self.project = project
        self.files: dict[str, bytes | None] = {}
        self._opened = opened

    def file(self, label: str) -> SourceFile:
        """A bundled template is saved among the game's own, where it then takes precedence."""
        name = tidy_name(label.replace(BUNDLED, "templates/", 1) if label.startswith(BUNDLED) else label)
        project, source = self.project, name
        if name.startswith("templates/") and not project.has_file(name):
            ours, bundled = Folder(assets.TEMPLATES), name.removeprefix("templates/")
            project, source = (ours, bundled) if ours.has_file(bundled) else (project, name)
        data = project.read(source, limit=limits.TEXT_FILE)
        known, encoding = self._opened.get(name), self._encodings.get(name)
        if known is None or (known.data, known.encoding) != (data, encoding):
            self._opened[name] = SourceFile(data, name, encoding)
        return self._opened[name]

    def template(self, name: str) -> SourceFile:
        return self.file(f"templates/{name}.yaml")

    def template_names(self) -> list[str]:
        return [name.removesuffix(".yaml") for name in self.project.walk("templates") if name.endswith(".yaml")]

    def new_template(self, name: str, text: str) -> str:
        """Gives the name that it got."""
        name = free_name(name, self.template_names())
        self.put({f"templates/{name}.yaml": text.encode()})
        return name

    def home_of(self, key: str) -> tuple[SourceFile, Route]:
        """The file where a key of game.yaml has its value, and the route to it there."""
        top = self.file(assets.GAME_FILE)
        name = top.yaml.root.text(key)
        return (self.file(name), ()) if name.lower().endswith((".yaml", ".yml")) else (top, (key,))

    def write(self, label: str, text: str) -> None:
        file = self.file(label)
        if text != file.text:
            self.put({file.name: file.saved(text)})

    def put(self, files: Mapping[str, bytes | None]) -> None:
        if files:
            self.files |= files
            self.project = self.project.with_files(files)
