"""The files that game.yaml names, and notes on how each was read."""

import posixpath
from collections.abc import Iterable, Sequence
from contextlib import suppress

from cardgen.load.nodes import Node, parse_yaml
from cardgen.load.reuse import is_reusing
from cardgen.load.stretches import parse_in_stretches
from cardgen.model.project import Project
from cardgen.runtime import assets, limits
from cardgen.runtime.diagnostics import CardgenError, Fault, Report
from cardgen.runtime.ledger import recording
from cardgen.runtime.messages import Message, joined, msg
from cardgen.tables.book import Book, size_limit
from cardgen.tables.decode import decoded
from cardgen.tables.sheet import CellPicture


class GameFiles:
    def __init__(self, project: Project, report: Report) -> None:
        self.project = project
        self._report = report
        self._notes: list[Message] = []
        # Several decks may come from one workbook, which is opened once.
        self._books: dict[str, Book] = {}
        self._pictures: dict[str, bytes] = {}
        self._sheets_used: dict[str, list[str]] = {}

    @property
    def notes(self) -> tuple[Message, ...]:
        notes: list[Message] = []
        for name, titles in self._sheets_used.items():
            notes += self._books[name].notes(titles)
        return tuple(dict.fromkeys(notes + self._notes))

    def note(self, note: Message) -> None:
        self._notes.append(note)

    def yaml(self, name: str) -> Node:
        parse = parse_in_stretches if is_reusing() else parse_yaml
        return parse(self._text(name), name, self._report)

    def part(self, key: str, node: Node, other_endings: Sequence[str] = ()) -> Node:
        """A key's value, or the contents of the YAML file that it names."""
        name = node.value
        if not isinstance(name, str) or not name:
            return node
        try:
            if not name.lower().endswith((".yaml", ".yml")):
                endings = joined([".yaml", *other_endings])
                hint = msg("write the {key} here, or name a {endings} file", key=key, endings=endings)
                raise Fault("value", msg("cannot read '{name}'", name=name), hint)
            return self.yaml(name)
        except CardgenError as error:
            raise error.about(key, node.place) from None

    def book(self, name: str, languages: Sequence[str], encoding: str | None) -> Book:
        if name not in self._books:
            self._books[name] = Book(self.project.read(name, limit=size_limit(name)), name, languages, encoding)
        return self._books[name]

    @property
    def encodings(self) -> dict[str, str]:
        """Of each table that is text, so that an edit is saved as the table was read."""
        return {name: book.encoding for name, book in self._books.items() if book.encoding}

    def add_picture(self, workbook: str, picture: CellPicture) -> str:
        """Gives a workbook's picture a name among the game's files."""
        name = f"{posixpath.splitext(workbook)[0]} pictures/{posixpath.basename(picture.name)}"
        if picture.read and name not in self._pictures:
            self._pictures[name] = picture.read()
        return name

    def with_pictures(self) -> Project:
        return self.project.with_files(self._pictures) if self._pictures else self.project

    def use_sheets(self, name: str, titles: Iterable[str]) -> None:
        self._sheets_used.setdefault(name, []).extend(titles)

    def has_template(self, name: str) -> bool:
        file = f"templates/{name}.yaml"
        with suppress(CardgenError, OSError, ValueError):
            # The game depends on which templates there are, and not on what they say.
            self.project.has_folder(posixpath.dirname(file))
            with recording():
                return self.project.has_file(file) or (assets.TEMPLATES / f"{name}.yaml").is_file()
        return False

    def note_encodings(self, documents: Iterable[str]) -> None:
        """For the templates and documents. They are read when they are drawn, which is when their faults are told."""
        names = list(documents)
        with suppress(CardgenError):
            names += [f"templates/{name}" for name in self.project.walk("templates") if name.endswith(".yaml")]
        for name in names:
            # Only a note depends on this, so it does not count among the game's reads.
            with suppress(CardgenError), recording():
                self._text(name)

    def _text(self, name: str) -> str:
        text, _, notes = decoded(self.project.read(name, limit=limits.TEXT_FILE), name)
        self._notes += notes
        return text
